from datetime import UTC, datetime

import numpy as np
import pytest

from sieved.errors import WrongShape
from sieved.intake.columns import Scalars
from sieved.intake.scalars.times import looks_like_time, read_times
from sieved.intake.strings import Strings

DAY = datetime(2024, 3, 15, tzinfo=UTC).timestamp()
MOMENT = DAY + 14 * 3600 + 30 * 60
DAYS = ["2024-03-15", "2024/3/15", "15.03.2024", "15/03/24", "3/15/2024", "March 15th, 2024"]
DAYS += ["15-Mar-24", "15 MARCH 2024"]
MOMENTS = [
    "2024-03-15T14:30:00Z",
    " 2024-03-15 14:30 ",
    "2024-03-15 14:30:00,000 UTC",
    "2024-03-15t16:00:00+01:30",
    "20240315T093000-0500",
    "2024-03-15 2:30 PM",
    "Fri, 15 Mar 2024 14:30:00 GMT",
    "Fri Mar 15 2024 15:30:00 GMT+0100",
    "Fri Mar 15 14:30:00 2024",
    "[15/Mar/2024:07:30:00 -0700]",
    "3/15/2024 2:30:00 pm",
    "15.03.2024 15:30 +01:00",
]


def strings(texts):
    return Strings.of([text.encode() for text in texts])


def read(*values, time_format=None):
    numbers = np.array([np.nan if isinstance(value, str) else value for value in values], float)
    texts = strings([value if isinstance(value, str) else "" for value in values])
    return read_times(Scalars(numbers, texts), "at", time_format).tolist()


@pytest.mark.parametrize("text", DAYS + MOMENTS)
def test_spellings(text):
    assert read(text) == [DAY if text in DAYS else MOMENT]
    assert looks_like_time(strings([text])).all()


def test_numbers_count_from_1970_in_the_unit_that_their_size_suggests():
    assert read(MOMENT, MOMENT * 1e3, MOMENT * 1e6, MOMENT * 1e9, f"{MOMENT}") == [MOMENT] * 5


def test_iso_agrees_with_numpy():
    milliseconds = np.random.default_rng(0).integers(-(10**13), 10**13, 3000)
    texts = np.datetime_as_string(milliseconds.astype("datetime64[ms]")).tolist()
    np.testing.assert_allclose(read(*texts), milliseconds / 1e3, rtol=0, atol=1e-5)


def test_every_hour_of_a_twelve_hour_clock():
    texts = [f"3/15/2024 {hour % 12 or 12}:05 {'AP'[hour // 12]}M" for hour in range(24)]
    assert read(*texts) == [DAY + hour * 3600 + 300 for hour in range(24)]


def test_other_values_or_a_format_settle_day_and_month():
    assert read("01/03/2024", "15/03/2024") == [DAY - 14 * 86400, DAY]
    assert read("03/01/2024", "03/15/2024") == [DAY - 14 * 86400, DAY]
    assert read("01/03/2024", time_format="%d/%m/%Y") == read("1.3.2024") == [DAY - 14 * 86400]
    assert read(20240315, time_format="%Y%m%d") == [DAY]
    assert read(45366, "45366.5", time_format="excel") == [DAY, DAY + 43200]
    assert read(45366) == [45366]
    with pytest.raises(WrongShape, match="number of days"):
        read("2024-03-15", time_format="excel")


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("01/03/2024", "'01/03/2024' may have.*window.time_format"),
        ("", "missing"),
        ("soon", "not a date"),
        ("2023-02-29", "not a date"),
        ("2024-13-01", "not a date"),
        ("13/13/2024", "not a date"),
        ("Mar 15 14:30:00", "lacks a year"),
        ("14:30", "lacks a year"),
        ("2024-03-15 14:30 IST", "zone 'IST'"),
        (1e30, "9999"),
    ],
)
def test_nothing_is_guessed(value, message):
    with pytest.raises(WrongShape, match=f"item 1, field 'at'.*{message}"):
        read("2024-03-15", value)


def test_a_column_has_one_order():
    with pytest.raises(WrongShape, match="different orders"):
        read("15/03/2024", "03/15/2024")


def test_what_only_resembles_a_time():
    texts = "|1.2.3|1.2.24|10.0.0.1|10.10.10.10|May|12|3.5|1:2|due 2024-03-15|555-12-1234|am|1-2-3"
    assert not looks_like_time(strings(texts.split("|"))).any()
    assert looks_like_time(strings(["14:30", "2:30:05.123 PM", "Mar 15 14:30:00"])).all()
