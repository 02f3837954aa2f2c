"""Budgets, quotas and scores in a stream."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

from sieved import InvalidInput, Summarizer, select
from tests.definitions import ALGORITHM_NAMES, OBJECTIVE_NAMES, fitted_to, piece
from tests.streams import blobs, positions, summarize
from tests.summary.test_every_pair import check_cuts_and_restores

LIMITS = {"budget": 12, "quotas": {"most": 2, "groups": {"0": 0, "1": 4}}}


def priced(count, objective="log_det", seed=0):
    rng, matrix = np.random.default_rng(seed), fitted_to(objective, blobs(count, seed=seed))[0]
    marks = {"cost": rng.lognormal(size=count), "group": rng.integers(6, size=count)}
    return pd.DataFrame({"vector": list(matrix), "score": rng.random(count)} | marks)


def check_limits(summary):
    assert 0 < sum(item.data["cost"] for item in summary.items) <= 12
    for group, count in Counter(item.data["group"] for item in summary.items).items():
        assert count <= {0: 0, 1: 4}.get(group, 2)


@pytest.mark.parametrize("objective", OBJECTIVE_NAMES)
@pytest.mark.parametrize("window", [None, {"items": 200}], ids=["whole", "window"])
def test_every_objective_keeps_to_both_however_the_stream_is_cut(objective, window):
    spec = {"k": 9, "objective": piece(objective), "window": window, "sample_size": 80, "seed": 0}
    summary = check_cuts_and_restores(spec | LIMITS, priced(400, piece(objective))).summary()
    check_limits(summary)
    assert (summary.spec["algorithm"]["type"], summary.guarantee) == ("density_swaps", None)


@pytest.mark.parametrize("algorithm", [*ALGORITHM_NAMES, "density_swaps"])
@pytest.mark.parametrize("refine", [False, True])
def test_every_algorithm_keeps_to_both_through_pins_merges_and_erasures(algorithm, refine):
    spec = {"k": 9, "objective": "log_det", "algorithm": piece(algorithm), "refine": refine}
    first, second, items = Summarizer(**spec | LIMITS), Summarizer(**spec | LIMITS), priced(1000)
    first.set_pinned([{"vector": [0, 0, 0, 0], "cost": 5, "group": 2}])
    first.set_known([[1, 1, 1, 1]])
    for step in (
        lambda: first.update(items[:500]),
        lambda: second.update(items[500:]) or first.merge(second),
        lambda: first.erase(first.summary().items[-1].id),
        lambda: first.update(items[:300]),
    ):
        step()
        check_limits(first.summary())
    assert Summarizer.from_bytes(first.to_bytes()).summary() == first.summary()


@pytest.mark.parametrize("objective", ["facility_location", "log_det", "feature_based"])
@pytest.mark.parametrize("limits", [{"budget": 6}, {"quotas": 2}, LIMITS], ids=str)
def test_a_stream_comes_near_offline_greedy(objective, limits):
    spec = {"k": 20, "objective": {"type": objective, "bandwidth": 20.0}} | limits
    items = priced(3000, objective)
    assert summarize(items, **spec).value >= 0.95 * select(items, **spec).value


@pytest.mark.parametrize("objective", ["log_det", "sum_redundancy", "score"])
@pytest.mark.parametrize("limits", [{"budget": 4}, {"budget": 40}, LIMITS], ids=str)
def test_screening_candidates_changes_nothing(objective, limits, monkeypatch):
    items, summarizer = priced(1500), Summarizer(9, objective=objective, **limits)
    summarizer.update(items)
    kind = type(summarizer._reducer._stream.panes[0].algorithm.best)
    monkeypatch.setattr(kind, "best_swap_gains", lambda *_: None)
    assert summarize(items, k=9, objective=objective, **limits) == summarizer.summary()


def test_a_costly_item_wins_if_it_is_worth_it_whichever_comes_first():
    cheap = [{"text": f"{word}x", "score": 1, "cost": 1} for word in "ghijklmnop"]
    for worth, expected in [(15, 15), (7, 10)]:
        costly = [{"text": "costly", "score": worth, "cost": 10}]
        for items in (cheap + costly, costly + cheap):
            assert summarize(items, k=10, objective="score", budget=10).value == expected


def test_scores_give_the_top_k_even_of_items_that_read_alike():
    items = priced(5000)
    assert positions(summarize(items, k=9, objective="score")) == sorted(
        items.score.nlargest(9).index
    )
    for alike in ({"text": "same"}, {"vector": [1, 2]}):
        twins = [alike | {"score": score} for score in (1, 5, 5, 2, 7)]
        assert positions(summarize(twins, k=3, objective="score")) == [1, 3, 4]


@pytest.mark.parametrize("limits", [{}, {"budget": 9}, {"quotas": 9}, {"window": {"items": 8}}])
@pytest.mark.parametrize("naming", [lambda at: {"id": at}, lambda at: {"text": f"user {at}"}])
def test_tied_scores_are_copies_only_if_the_items_are_the_same(naming, limits):
    rows = [(0, 5), (0, 5), (1, 5), (2, 1), (1, 5)]
    items = [naming(at) | {"score": score, "cost": 1, "group": 0} for at, score in rows]
    summary = summarize(items, k=2, objective="score", **limits)
    assert sorted(rows[at] for at in positions(summary)) == [(0, 5), (1, 5)]


@pytest.mark.parametrize("order", [1, -1, 0], ids=["rising", "falling", "shuffled"])
def test_scores_give_the_best_set_within_quotas_however_they_are_ordered(order):
    items = priced(600).assign(score=lambda frame: frame.score.round(2) - 0.98)
    items = items.sort_values("score")[::order] if order else items
    spec = {"k": 9, "objective": "score", "quotas": LIMITS["quotas"], "seed": 0}
    allowed = items.group.map({0: 0, 1: 4}).fillna(2)
    in_reach = items.groupby("group").score.rank("first", ascending=False) <= allowed
    summary = check_cuts_and_restores(spec, items.reset_index(drop=True)).summary()
    assert summary.value == pytest.approx(items.score[in_reach].nlargest(9).sum())


def test_a_known_or_pinned_item_keeps_its_copies_out_of_the_top_scores():
    items = [{"vector": [at % 4], "score": at % 4, "group": at % 2} for at in range(12)]
    summarizer = Summarizer(k=3, objective="score", quotas=1)
    summarizer.set_known(items[2:3])
    summarizer.set_pinned(items[1:2])
    summarizer.update(items)
    assert sorted(item.data["score"] for item in summarizer.summary().items) == [0, 1]


def test_beside_log_det_a_copy_with_more_replaces_its_twin():
    twins = [{"text": "same", "score": score} for score in (1, 5, -2)]
    parts = [{"objective": "log_det"}, {"objective": "score"}]
    assert positions(summarize(twins, k=3, objective={"type": "mixture", "parts": parts})) == [1]


def test_the_only_item_of_a_group_is_taken_though_it_misses_the_sample():
    vectors = np.random.default_rng(0).normal(size=(5000, 2)).tolist()
    items = [{"vector": each, "group": "ab"[at == 4990]} for at, each in enumerate(vectors)]
    assert 4990 in positions(summarize(items, k=3, quotas=2, sample_size=20))


@pytest.mark.parametrize("odd", [{"cost": 0.4}, {"vector": [9, 9]}], ids=["cheap", "unlike"])
def test_so_is_the_only_cheap_one_and_the_only_one_that_differs(odd):
    is_cheap = "cost" in odd
    items = [{"vector": [at % 50 * is_cheap, 0], "cost": 1 + is_cheap / 4} for at in range(5000)]
    items[4990] |= odd
    assert 4990 in positions(summarize(items, k=3, budget=3, sample_size=20))


def test_a_long_stream_is_judged_ever_less_and_alike_however_it_is_cut():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(40_000, 2)), columns=["x", "y"])
    frame = frame.assign(cost=rng.uniform(1, 2, len(frame)), group=rng.integers(5, size=len(frame)))
    whole, pieces = (Summarizer(8, budget=9, quotas=2, sample_size=100) for _ in range(2))
    whole.update(frame)
    for start in range(0, len(frame), 7777):
        pieces.update(frame[start : start + 7777])
        pieces = Summarizer.from_bytes(pieces.to_bytes())
    assert whole.to_bytes() == pieces.to_bytes()
    assert whole.summary().effort["evaluations"] < 5000


@pytest.mark.parametrize(("named", "written"), [("7.0", 7), ("7", "7.00"), ("True", True)])
def test_a_quota_finds_its_group_however_each_spells_it(named, written):
    items = [{"vector": [at], "group": written} for at in range(5)]
    assert len(summarize(items, k=4, quotas={"most": 3, "groups": {named: 1}}).items) == 1


def test_huge_scores_are_traded_under_a_budget():
    items = [{"vector": [at], "cost": 1, "score": (at + 1) * 1e50} for at in range(9)]
    summarizer = Summarizer(k=5, objective="score", budget=2)
    summarizer.update(items)
    assert positions(Summarizer.from_bytes(summarizer.to_bytes()).summary()) == [7, 8]


def test_a_late_high_score_is_caught_in_a_mixture_with_a_sampled_part():
    items = priced(20_000)
    items.loc[19_990, "score"] = 100
    parts = [{"objective": "facility_location"}, {"objective": "score", "weight": 0.01}]
    summary = summarize(items, k=5, objective={"type": "mixture", "parts": parts}, sample_size=50)
    assert summary.items[0].position == 19_990


def test_groups_and_costs_read_alike_in_every_format():
    table = b"text;customer;price\none;7;0,1\ntwo; 7;0,1\nthree;7.0;0,1\nfour;b;0,2\n"
    spec = {"budget": {"total": 0.3, "field": "price"}, "quotas": {"most": 1, "field": "customer"}}
    summarizer = Summarizer(k=4, **spec)
    summarizer.update(table, content_type="text/csv")
    assert sorted(item.data["price"] for item in summarizer.summary().items) == [0.1, 0.2]


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        ({"group": 1}, "cost"),
        ({"cost": -1, "group": 1}, "cost"),
        ({"cost": "dear", "group": 1}, "cost"),
        ({"cost": 1, "group": None}, "group"),
        ({"cost": 1, "group": {"a": 1}}, "group"),
        ({"cost": 1, "group": [1]}, "group"),
    ],
)
def test_a_bad_cost_or_group_is_refused_by_item(bad, field):
    summarizer, good = Summarizer(k=2, **LIMITS), {"text": "good", "cost": 1, "group": 1}
    with pytest.raises(InvalidInput) as refusal:
        summarizer.update([good, {"text": "bad"} | bad])
    assert (refusal.value.item, refusal.value.field) == (1, field)
    assert len(summarizer.update([good, {"text": "bad"} | bad], on_error="skip")) == 1
    assert summarizer.match(["no cost is needed"])[0].position == 0


def test_what_cannot_keep_to_them_is_refused():
    summarizer = Summarizer(k=2, **LIMITS)
    with pytest.raises(InvalidInput, match="bare vectors have no cost"):
        summarizer.update(blobs(9))
    with pytest.raises(InvalidInput, match="pinned items alone"):
        summarizer.set_pinned([{"text": "dear", "cost": 13, "group": 1}])
    with pytest.raises(InvalidInput, match="needs a budget"):
        Summarizer(k=2, algorithm="density_swaps")
