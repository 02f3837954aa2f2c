"""Offline greedy and exact scores in plain NumPy: the yardstick, sharing no code with sieved."""

import heapq

import numpy as np

ROWS, CANDIDATES = 30_000, 15_000


def rbf(left, right, bandwidth):
    squared = left @ right.T
    squared *= -2
    squared += np.square(left).sum(axis=1)[:, None]
    squared += np.square(right).sum(axis=1)
    squared.clip(0, None, out=squared)
    squared *= -1 / bandwidth
    return np.exp(squared, out=squared)


def log_det(vectors, chosen, bandwidth):
    members = vectors[chosen].astype(float)
    return np.linalg.slogdet(np.eye(len(members)) + rbf(members, members, bandwidth))[1]


def facility_location(vectors, chosen, bandwidth):
    if not len(chosen):
        return 0.0
    return rbf(vectors.astype(float), vectors[chosen].astype(float), bandwidth).max(axis=1).mean()


def greedy_log_det(vectors, k, bandwidth):
    """Exact, over the whole stream."""
    vectors = vectors.astype(float)
    residual, factor, chosen = np.full(len(vectors), 2.0), np.zeros((k, len(vectors))), []
    for step in range(k):
        best = int(residual.argmax())
        column = (
            rbf(vectors, vectors[[best]], bandwidth)[:, 0] - factor[:step, best] @ factor[:step]
        )
        factor[step] = column / np.sqrt(residual[best])
        residual -= factor[step] ** 2
        residual[best] = -np.inf
        chosen.append(best)
    return chosen


def greedy_facility_location(vectors, k, bandwidth):
    """Lazy greedy: exact up to CANDIDATES items, and on random rows and candidates beyond."""
    order = np.random.default_rng(2).permutation(len(vectors))
    rows, candidates = vectors[order[:ROWS]], order[:CANDIDATES]
    similarities = rbf(vectors[candidates], rows, bandwidth)
    covered, chosen = np.zeros(len(rows), np.float32), []
    bounds = [(-np.inf, index) for index in range(len(candidates))]
    while len(chosen) < k:
        _, index = heapq.heappop(bounds)
        gain = np.maximum(similarities[index] - covered, 0).sum(dtype=float)
        if gain >= -bounds[0][0]:
            chosen.append(candidates[index])
            covered = np.maximum(covered, similarities[index])
        else:
            heapq.heappush(bounds, (-gain, index))
    return chosen


SCORE = {"log_det": log_det, "facility_location": facility_location}
GREEDY = {"log_det": greedy_log_det, "facility_location": greedy_facility_location}
