import itertools
import unicodedata
import uuid

import numpy as np
import pytest

from sieved.intake.encoders import characters, words
from sieved.intake.encoders.words import MOST_KEYS, is_phrase, value_keys, word_keys
from sieved.intake.strings import Strings


def strings(*texts):
    return Strings.of([text.encode() for text in texts])


def key_lists(given):
    bounds, keys = word_keys(given)
    return [keys[start:stop].tolist() for start, stop in itertools.pairwise(bounds)]


def keys_of(text):
    return key_lists(strings(text))[0]


def test_the_keys_of_version_1_never_change():
    assert keys_of("Disk /dev/sda is FULL at 12:00, café 磁盘满 🔥") == [
        445643365,
        549059838,
        1431567890,
        1711580227,
        2680297410,
        2910923636,
        3112190296,
        3296854452,
        3685851012,
    ]
    assert value_keys(strings("Eu-West-1", "Zürich")).tolist() == [1371467382, 3313507410]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("took 5 ms, offset=-1.5e-3", "took 1,200 ms, offset=7"),
        ("block blk_-751 on 10.0.0.1:50010", "block blk_42 on fe80::abcd:1"),
        ("link aa:bb:cc:dd:ee:ff up", "link 00:1a:2b:3c:4d:5e up"),
        ("at ffffffff in abcdefa", "at 0x00c0 in 9fceb02"),
        ("req abcdefab-abcd-4abc-abcd-abcdefabcdef", f"req {uuid.UUID(int=7)}"),
        ("GET /users/17/cart", "GET /users/a3f-77/cart"),
        ("[Sun Dec 04 04:47:44 2005] up", "[Mon Jan  9 11:00:00 2006] up"),
        ("[04/Dec/2005:04:47 +0000] up", "Friday, 3 March 2006 4:47 PM up"),
        ("2024-01-02T03:04:05Z up", "up"),
        ("用户12登录失败", "用户98765登录失败"),
        ("ผู้ใช้๑๒เข้าสู่ระบบ", "ผู้ใช้7เข้าสู่ระบบ"),
        ("خطأ ١٢٣", "خطأ 7"),
        ("Disk FULL disk", "full disk"),
        ("ОШИБКА ДИСКА", "ошибка диска"),
        ("ΛΆΘΟΣ", "λάθος"),
        ("STRASSE", "Straße"),
        ("İPTAL KAPI", "iptal kap\u0131"),
        ("\uff25\uff32\uff32 \uff11 ｶﾞｽ", "err ガス"),
        ("việt 한국어", unicodedata.normalize("NFD", "việt 한국어")),
        ("e\u0302\u0323", "e\u0323\u0302"),
        ("don\u2019t top-up co\u00adop", "'don't' topup coop"),
        ("ok❤\ufe0f", "❤ ok"),
        ("", "12 ... 0x1f"),
    ],
)
def test_texts_that_are_alike(one, other):
    assert keys_of(one) == keys_of(other)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("", 1),
        ("add a bad face: decade", 5),
        ("you may march in the sun", 6),
        ("org.example.Client read /var/lib/data. Done", 4),
        ("ошибка чтения диска", 3),
        ("किताब कातिब", 2),
        ("디스크 오류", 2),
        ("磁盘已满", 3),
        ("第3章", 2),
        ("磁盘full了", 3),
        ("𠮷野家", 2),
        ("น้ำดี", 2),
        ("fire🔥🚒", 3),
    ],
)
def test_how_many_words(text, count):
    assert len(keys_of(text)) == count


def test_every_date_word_is_masked():
    for name in words._CALENDAR.split():
        assert keys_of(f"{name} 5 up {name[:3]} 6") == keys_of("up")


def test_a_long_text_keeps_its_smallest_keys():
    vocabulary = ["".join(each) for each in itertools.product("ghijklmnopqrstuvwxyz", repeat=3)]
    alone = key_lists(strings(*vocabulary))
    assert len({key for [key] in alone}) == len(vocabulary)
    smallest = [key for [key] in sorted(alone)[:MOST_KEYS]]
    assert key_lists(strings(*[" ".join(vocabulary * 4)] * 5)) == [smallest] * 5


def test_no_character_outgrows_the_room_to_fold_it():
    bounds, _ = characters.folding_for(Strings.encoding(["é"]))
    sizes = [len(chr(code).encode(errors="surrogatepass")) for code in range(len(bounds) - 1)]
    assert (np.diff(bounds) / sizes).max() == characters._MOST_PER_BYTE
    assert (np.diff(bounds[:0x800]) <= 2 * characters._MOST_PER_BYTE).all()  # overlong forms
    assert len(keys_of("\ufdfa" * 1000)) == 5


def test_any_bytes_give_ordered_keys_that_depend_on_them_alone():
    random = np.random.default_rng(0)
    pieces = [bytes([byte]) for byte in range(256)]
    pieces += [each.encode() for each in (":", "/", " ", "ab", "may", "磁", "\u0301", "🔥")] * 20
    texts = [
        b"".join(pieces[pick] for pick in random.integers(len(pieces), size=size))
        for size in random.integers(40, size=2000)
    ]
    together = key_lists(Strings.of(texts))
    assert together == [key_lists(Strings.of([text]))[0] for text in texts]
    for keys in together:
        assert keys == sorted(set(keys))
        assert 0 <= keys[0] <= keys[-1] < 2**32
    values = value_keys(Strings.of(texts)).tolist()
    assert values == [value_keys(Strings.of([text]))[0] for text in texts]


def test_no_strings():
    assert key_lists(strings()) == []
    assert len(value_keys(strings())) == len(is_phrase(strings())) == 0


def test_values_ignore_only_case_and_the_space_around_them():
    assert len(set(value_keys(strings("Zürich 1", " ZÜRICH 1\n", "zürich 1\u00a0")))) == 1
    different = ["", "a-1", "a-2", "a1", "a 1", "1a", "é", "e", *map(str, range(10_000))]
    assert len(set(value_keys(strings(*different)))) == len(different)


def test_phrases():
    assert is_phrase(strings("disk full", "1\t2", "磁盘空间不足", "디스크 오류")).all()
    assert not is_phrase(strings("", "  ", " a3f-77 ", "/api/users", "北京市")).any()
