import json

import numpy as np
import pytest

from sieved.intake.scalars.numerals import read_numbers, read_numerals
from sieved.intake.strings import Strings


def strings(*texts):
    return Strings.of([text.encode() for text in texts])


@pytest.mark.parametrize(
    ("text", "comma", "written"),
    [
        (" -1.50 ", False, "-1.50"),
        ("+5", False, "5"),
        (".5", False, "0.5"),
        ("5.", False, "5"),
        ("1E+3", False, "1e+3"),
        ("1,234,567.8", False, "1234567.8"),
        ("1.234,5", True, "1234.5"),
        ("1\u202f234,50 €", True, "1234.50"),
        ("1'234", False, "1234"),
        ("-$3", False, "-3"),
        ("($1,200.00)", False, "-1200.00"),
        ("\u22122", False, "-2"),
        ("12.5 %", False, "12.5e-2"),
        ("0e999", False, "0e999"),
    ],
)
def test_a_number_keeps_its_digits(text, comma, written):
    numbers, numerals = read_numerals(strings(text, "9"), comma)
    assert numerals.decoded() == [written, "9"]
    assert numbers.tolist() == [float(written), 9]


def test_other_strings_are_not_numbers():
    texts = (
        "|.|-|007|1,5|0,123|1,2345|1234,567|1.2.3|1e|1e+|1e999|inf|nan|(1|1)|--1|+4912345|1 2|5a"
    )
    assert np.isnan(read_numbers(strings(*texts.split("|")))).all()


def test_floats_come_back_from_their_digits():
    random = np.random.default_rng(0)
    floats = random.normal(size=5000) * 10.0 ** random.integers(-300, 300, 5000)
    read = read_numbers(strings(*map(repr, floats.tolist())))
    np.testing.assert_allclose(read, floats, rtol=1e-15)
    short = random.normal(size=5000).round(6)
    assert (read_numbers(strings(*map(repr, short.tolist()))) == short).all()


def test_whatever_is_a_number_is_valid_json():
    random = np.random.default_rng(0)
    texts = ["".join(random.choice(list("0123,.e-+ %(€)"), n % 7)) for n in range(5000)]
    numbers, numerals = read_numerals(strings(*texts), False)
    for number, numeral in zip(numbers, numerals.decoded(), strict=True):
        assert number == pytest.approx(json.loads(numeral or "NaN"), nan_ok=True)
