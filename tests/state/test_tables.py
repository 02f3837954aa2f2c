import random

import pytest

from sieved import CorruptState, limits
from sieved.state import image, pages, tables


def random_state(rng):
    rows = [{rng.randrange(6): rng.randbytes(rng.randrange(3)) for _ in range(5)} for _ in range(2)]
    return dict(zip(rng.sample("abc", 2), rows, strict=True))


def test_deltas_lead_from_any_state_to_any_other():
    rng = random.Random(0)
    for _ in range(300):
        old, middle, new = (random_state(rng) for _ in range(3))
        before, deltas = (
            image.encode_state(old),
            [tables.diff(old, middle), tables.diff(middle, new)],
        )
        stored = [image.decode(image.encode_delta(delta)) for delta in deltas]
        assert image.encode_state(tables.apply(old, stored)) == image.encode_state(new)
        assert tables.growth(old, deltas[0]) == tables.size_of(middle) - tables.size_of(old)
        assert image.encode_state(old) == before


def test_the_shortcut_for_updated_tables_finds_the_same_changes():
    rng, family = random.Random(0), [{}]
    for _ in range(200):
        rows = {rng.randrange(30): rng.choice([b"a", b"b"]) for _ in range(3)}
        family.append(tables.updated(rng.choice(family[-2:]), rows))
        for old in family[-30:]:
            new = family[-1]
            assert tables.changed_rows(old, new) == tables.changed_rows(dict(old), dict(new))
            assert tables.changed_rows(new, old) == tables.changed_rows(dict(new), dict(old))


def test_a_delta_holds_only_what_changed():
    delta = tables.diff({"a": {0: b"x", 1: b"y", 2: b"z"}}, {"a": {0: b"x", 1: b"w"}})
    assert delta == tables.Delta({"a": {1: b"w"}}, {"a": [2]})


def test_a_newer_format_is_refused_by_name():
    saved = bytearray(image.encode_state({}))
    saved[6] = 99
    with pytest.raises(CorruptState, match="format 99"):
        image.decode(saved)


def test_rows_that_came_and_went_between_two_states_are_in_no_delta():
    first = tables.updated({}, {0: b"a", 1: b"b"})
    last = tables.updated(tables.updated(first, {2: b"c", 3: b"d"}), {4: b"e"}, removed=[0, 2, 4])
    assert tables.diff({"t": first}, {"t": last}) == tables.Delta({"t": {3: b"d"}}, {"t": [0]})


def test_a_state_from_outside_is_whole_and_has_only_so_many_rows(monkeypatch):
    state = {str(rows): dict.fromkeys(range(rows), b"") for rows in (15, 16, 70_000)}
    monkeypatch.setattr(limits, "STATE_ROWS", 70_031)
    assert image.decode_state(image.encode_state(state)) == state
    with pytest.raises(CorruptState, match="limit of 70031 rows"):
        image.decode_state(image.encode_state(state | {"more": {0: b""}}))
    with pytest.raises(CorruptState, match="malformed"):
        image.decode_state(image.encode_delta(tables.Delta({}, {"a": [1]})))


def test_appending_keeps_the_bytes_in_few_rows_and_rewrites_little():
    dice, table, whole, written = random.Random(0), {}, b"", 0
    for _ in range(2000):
        whole += (more := dice.randbytes(dice.choice([8] * 200 + [24, 2000])))
        former, table = table, pages.appended(table, more, 4096)
        delta = tables.diff({"t": former}, {"t": table})
        assert tables.apply({"t": former}, [delta]) == {"t": table}
        written += tables.size_of(delta.changed)
    assert pages.from_pages(table, "u1").tobytes() == whole
    assert len(table) < len(whole) / 4096 + 10
    assert written < 10 * len(whole)


def test_a_table_extends_only_one_whose_rows_it_has_unchanged():
    first = tables.updated({}, {1: b"a"})
    second, rival = (tables.updated(first, {2: row}) for row in (b"b", b"c"))
    for copy in (lambda table: table, dict):
        assert tables.extends(copy(second), first)
        assert tables.extends(copy(second), second)
        assert not tables.extends(copy(first), second)
        assert not tables.extends(copy(rival), second)
