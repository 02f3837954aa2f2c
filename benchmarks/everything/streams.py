"""Endless synthetic streams, as Arrow tables. `start` numbers the first item, and is a seed."""

import numpy as np
import pyarrow as pa

ELEMENTS = 120

_LAYOUT = np.random.default_rng(2027)
_WORDS = np.array(["".join(_LAYOUT.choice(list("ghiklmnoprstuvw"), 6)) for _ in range(5000)])
_FORMS = [" ".join(_LAYOUT.choice(_WORDS[:900], _LAYOUT.integers(5, 14))) for _ in range(700)]
_CENTRES = _LAYOUT.standard_normal((300, 1536), np.float32)


def _skewed(rng, most, shape):
    return (rng.zipf(1.25, shape) - 1) % most


def _lists(matrix):
    return pa.FixedSizeListArray.from_arrays(pa.array(matrix.ravel()), matrix.shape[1])


def _matrix(rng, count, dimension=48):
    """Unequal clusters with heavy tails."""
    spreads = (0.4 * rng.lognormal(0, 0.3, (count, 1))).astype(np.float32)
    noise = rng.standard_normal((count, dimension), np.float32)
    return _CENTRES[_skewed(rng, 300, count), :dimension] + spreads * noise


def _lines(rng, count):
    forms, words = _skewed(rng, 700, count).tolist(), _WORDS[_skewed(rng, 5000, count)].tolist()
    fields = zip(forms, words, rng.integers(10**7, size=count).tolist(), strict=True)
    return [f"{number} {_FORMS[form]} for {word}" for form, word, number in fields]


def _columns(name, rng, start, count):
    match name:
        case "vectors" | "wide vectors" | "points":
            dimension = {"vectors": 48, "wide vectors": 1536, "points": 2}[name]
            return {"vector": _lists(_matrix(rng, count, dimension))}
        case "amounts":
            return {"vector": _lists(np.tanh(_matrix(rng, count).clip(0) ** 2 / 8))}
        case "marked vectors":
            marks = {"score": rng.normal(size=count), "cost": rng.lognormal(0, 0.5, count)}
            marks |= {"group": _skewed(rng, 40, count), "at": 1.7e9 + start + np.arange(count)}
            return {"vector": _lists(_matrix(rng, count))} | marks
        case "drifting vectors":  # by a cluster's radius in 10,000 items
            way = np.outer(start % 10**7 + np.arange(count), 4e-5 * _CENTRES[-1, :48])
            return {"vector": _lists(_matrix(rng, count) + way.astype(np.float32))}
        case "rising scores":
            return {"vector": _lists(_matrix(rng, count)), "score": start + np.arange(count) / 2}
        case "lines":
            return {"text": _lines(rng, count)}
        case "records":
            numbers = {"amount": rng.lognormal(3, 1, count).round(2), "age": rng.poisson(40, count)}
            shops = {"shop": _WORDS[_skewed(rng, 30, count)], "paid": rng.random(count) < 0.9}
            return {"id": start + np.arange(count)} | numbers | shops
        case "tags":
            return {"tags": _lists(_WORDS[_skewed(rng, 5000, (count, 6))])}
        case "sparse":
            indices = np.cumsum(1 + _skewed(rng, 3000, (count, 12)), axis=1)
            parts = _lists(indices), _lists(rng.random((count, 12)).round(3))
            return {"sparse": pa.StructArray.from_arrays(parts, ["indices", "values"])}
        case "elements":
            return {"id": rng.integers(ELEMENTS, size=count)}
        case "keys":
            return {"key": np.char.add("user-", _skewed(rng, 10**7, count).astype(str))}
        case "edges":
            return dict(zip(("source", "target"), _skewed(rng, 50_000, (2, count)), strict=True))
    raise LookupError(name)


def items(name, start, count):
    return pa.table(_columns(name, np.random.default_rng(start), start, count))


def matrix_of(table):
    """Its dense vectors, if it has any."""
    if "vector" in table.column_names:
        return table["vector"].combine_chunks().flatten().to_numpy().reshape(len(table), -1)
    return None


def as_python(table):
    """As a user would most likely hold them."""
    if table.column_names == ["vector"]:
        return matrix_of(table).copy()
    if table.column_names == ["text"]:
        return table["text"].to_pylist()
    return table.to_pylist() if {"tags", "sparse"} & {*table.column_names} else table.to_pandas()
