"""Texts to vectors, by the spec's encoder and only when they are asked for."""

import numpy as np

from sieved.core.vectors import Sparse, Vectors
from sieved.errors import WrongShape
from sieved.intake.batch import Encode
from sieved.intake.columns import Chosen, Column
from sieved.intake.encoders import models
from sieved.intake.encoders.words import word_keys
from sieved.intake.inputs import TextInput, model_of
from sieved.intake.json_columns import kind_of, unquoted
from sieved.intake.strings import Strings


def texts_in(column: Column, field: str) -> Strings:
    if (texts := column.texts()) is not None:
        return texts
    values = column.values()
    for index, kind in enumerate(map(kind_of, values)):
        if kind not in ("a string", "null"):
            raise WrongShape(f"it is {kind}, not a string", item=index, field=field)
    return unquoted(values)[1]


def encoder(texts: Strings, input_: TextInput) -> Encode:
    model = model_of(input_)

    def encode(rows: Chosen) -> Vectors:
        if model:
            return models.load(model.name, model.version).encode(texts[rows].decoded())
        bounds, keys = word_keys(texts[rows])
        return Sparse.from_bounds(bounds, keys, np.ones(len(keys)))

    return encode
