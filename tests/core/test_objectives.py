"""Each objective's scans, tables and offline form against its definition."""

import numpy as np
import pytest

from sieved.core.frame import Frame
from sieved.core.ground import Ground
from sieved.core.items import Arrivals
from sieved.core.objectives.selection import Bar, Selection
from sieved.core.sample import Sample
from sieved.intake.formats.python_objects import read_python
from sieved.summary.spec import SummarySpec
from tests.definitions import OBJECTIVE_NAMES, exact_value, fitted_to, piece
from tests.streams import as_sparse_items, blobs

KERNELS = [{"kernel": "rbf", "bandwidth": 20.0}, {"kernel": "cosine"}]
ANYTHING = Bar(-1e9)


def near(expected):
    return pytest.approx(expected, abs=1e-4, rel=1e-5)


def prepared(described, stream, is_sparse):
    spec = SummarySpec(k=1, objective=described)
    stream, items = fitted_to(described, stream)
    batch = read_python(as_sparse_items(items) if is_sparse else items, spec.shape)
    frame = Frame(spec.objective.similarity(None), batch.dimension, marks=spec.marks)
    return spec.objective, frame, stream, Arrivals(batch, 0)


def candidates(described, stream, capacity, is_sparse=False):
    """Yields each block and index, with f as it stands once that candidate has arrived."""
    options, frame, stream, arrivals = prepared(described, stream, is_sparse)
    objective, reservoir, count = options.build(frame), {}, 0
    sample, entrants = Sample(capacity, frame.dimension, 0).admit(arrivals, frame.similarity)
    slot_of = dict(zip(entrants.arrivals.positions, entrants.slots, strict=True))
    if options.judges_every_item or is_sparse:  # any objective must bear that, as in a mixture
        entrants = entrants.among(arrivals, sample.count, np.ones(len(arrivals), bool))

    def value(members):
        vectors, sampled = (stream[list(each)] for each in (members, reservoir.values()))
        return exact_value(members=vectors, stream=sampled, count=count, **described)

    for block in objective.blocks(arrivals, entrants):
        for index, position in enumerate(block.positions):
            if position in slot_of:
                reservoir[slot_of[position]] = position
            count = position + 1
            yield objective, block, index, value


@pytest.mark.parametrize("name", OBJECTIVE_NAMES)
@pytest.mark.parametrize(
    ("kernel", "capacity", "k", "is_sparse"),
    [(0, 5, 2, False), (1, 40, 4, False), (0, 90, 18, False), (1, 30, 3, True), (0, 70, 9, True)],
)
def test_gains_swaps_and_values_match_the_definition(name, kernel, capacity, k, is_sparse):
    stream = blobs(200, seed=capacity)
    stream[25], stream[::3, 1] = 0, 0
    selection, swaps = None, 0
    for objective, block, index, value in candidates(
        piece(name, **KERNELS[kernel]), stream, capacity, is_sparse
    ):
        selection = objective.select(()) if selection is None else selection
        members, item = [member.position for member in selection.members], block.item(index)
        now, onwards = value(members), np.arange(index, min(index + 11, len(block)))
        assert selection.value_at(block, index) == near(now)
        assert selection.values(block, onwards)[0] == near(now)
        found, gain = selection.first_gaining(block, index, len(block), ANYTHING)
        assert (found, gain) == (index, near(value([*members, item.position]) - now))
        assert selection.gains(block, onwards[::-1].copy())[-1] == near(gain)
        just_above = Bar(gain - abs(now) / 2 + 1e-3, 0.5)
        assert selection.first_gaining(block, index, index + 1, just_above)[0] == index + 1
        if len(members) < k:
            selection = selection.add(item)
            continue
        rests = [members[:at] + members[at + 1 :] for at in range(k)]
        swapped = [value([*rest, item.position]) - now for rest in rests]
        assert selection.swap_gains(block, onwards)[0] == near(swapped)
        if (best := selection.best_swap_gains(block, onwards)) is not None:
            assert (best >= selection.swap_gains(block, onwards).max(axis=1)).all()
        if index % 7 == 0:
            assert selection.losses(block, index) == near([now - value(rest) for rest in rests])
        assert selection.first_swap(block, index, index + 1, Bar(max(swapped) + 1e-3))[0] > index
        found, leaving = selection.first_swap(block, index, index + 1, Bar(max(swapped) - 1e-3))
        assert (found, swapped[leaving]) == (index, near(max(swapped)))
        if swapped[leaving] > 0 or index % 50 == 0:
            selection, swaps = selection.remove(leaving).add(item), swaps + 1
    assert swaps > 0


@pytest.mark.parametrize("name", OBJECTIVE_NAMES)
def test_a_long_scan_stops_where_single_steps_do(name):
    selection, hits = None, 0
    for objective, block, index, _ in candidates(piece(name, **KERNELS[0]), blobs(400), 200):
        if selection is None or len(selection) < 6:
            selection = (selection or objective.select(())).add(block.item(index))
        elif index % 13 == 0:
            rest = np.arange(index, stop := len(block))
            best = selection.swap_gains(block, rest).max(axis=1)
            bar = Bar(best.max() - 1e-4)
            singly = (at for at in rest if selection.first_swap(block, at, at + 1, bar)[0] == at)
            expected = next(singly, stop)
            assert selection.first_swap(block, index, stop, bar)[0] == expected
            hits += index < expected < stop
    assert hits > 0


@pytest.mark.parametrize("name", ["facility_location", "log_det", "feature_based"])
@pytest.mark.parametrize(("k", "is_sparse"), [(5, False), (20, True), (210, False)])
def test_a_run_of_swaps_ends_where_the_tables_lead(name, k, is_sparse):
    quick = plain = first = None
    described, bar = piece(name, **KERNELS[0]), Bar(1e-5)
    for objective, block, index, value in candidates(described, blobs(700), 400, is_sparse):
        if plain is None or len(plain) < k:
            quick = plain = first = (plain or objective.select(())).add(block.item(index))
            start = block.positions[index] + 1
        elif index == len(block) - 1:
            start_here = block.index_after(start - 1)
            quick = quick.after_swaps(block, start_here, len(block), bar)
            while (found := Selection.first_swap(plain, block, start_here, len(block), bar))[
                1
            ] >= 0:
                plain, start_here = plain.remove(found[1]).add(block.item(found[0])), found[0] + 1
            assert quick.members == plain.members
            positions = [member.position for member in quick.members]
            assert quick.value_at(block, index) == near(value(positions))
            rest = value(positions) - quick.losses(block, index)[0]
            assert rest == near(value(positions[1:]))
            swaps = quick.swap_gains(block, np.array([index]))[0]
            swapped = value([*positions[1:], block.positions[index]])
            assert swaps[0] == near(swapped - value(positions))
    assert quick.members != first.members


@pytest.mark.parametrize("name", OBJECTIVE_NAMES)
@pytest.mark.parametrize(("kernel", "is_sparse"), [(0, False), (1, False), (0, True)])
def test_the_offline_form_matches_the_definition(name, kernel, is_sparse):
    described = piece(name, **KERNELS[kernel])
    options, frame, stream, arrivals = prepared(described, blobs(40), is_sparse)
    pool = options.pool(Ground(frame, arrivals))

    def check():
        def value(chosen):
            return exact_value(members=stream[chosen], stream=stream, **described)

        others = np.setdiff1d(np.arange(40), pool.chosen)[::-1].copy()
        expected = [value([*pool.chosen, other]) - value(pool.chosen) for other in others]
        assert pool.gains(others) == near(expected)

    for change, argument in [("add", 7), ("add", 3), ("add", 20), ("remove", 3), ("set", [9, 1])]:
        check()
        getattr(pool, change)(argument)
    check()
    assert pool.chosen == [9, 1]
