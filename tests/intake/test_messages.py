import json
import random

import numpy as np
import pytest

from sieved import InvalidInput
from sieved.intake.bodies import read_body
from sieved.intake.inputs import Shape, VectorInput
from sieved.intake.media_types import JSON, NDJSON
from sieved.intake.messages import read_messages
from tests.streams import npy

BAD = [
    b'{"vector": [1]}',
    b'{"vector":',
    b"[1, 2]}",
    b"",
    b'{"vector":[1,2]}{"vector":[1,2]}',
    b"[1, NaN]",
]


def message(rng, bad_share):
    if rng.random() < bad_share:
        return rng.choice(BAD), rng.choice([JSON] * 9 + ["text/html"])
    item = {"id": rng.randrange(99), "vector": [rng.random(), 1]}
    forms = [(item, JSON), (item["vector"], JSON), ([item, item], JSON), ([], JSON), (item, NDJSON)]
    content, media_type = rng.choices(forms, [30, 9, 1, 1, 1])[0]
    if rng.random() < 0.02:
        return npy(np.ones((3, 2))), "application/x-npy"
    return json.dumps(content).encode(), media_type


@pytest.mark.parametrize("bad_share", [0, 0.02, 0.5, 1])
def test_together_messages_read_just_as_they_do_alone(bad_share):
    rng, shape = random.Random(0), Shape(VectorInput(), 2)
    messages = [message(rng, bad_share) for _ in range(600)]
    batch, counts, errors = read_messages(*zip(*messages, strict=True), shape)
    row = 0
    for index, (body, media_type) in enumerate(messages):
        try:
            alone, error = read_body(body, media_type, shape), None
        except InvalidInput as raised:
            alone, error = [], raised
        assert (counts[index], str(errors.get(index))) == (len(alone), str(error))
        for item in range(len(alone)):
            assert (
                batch.vectors(slice(row, row + 1)) == alone.vectors(slice(item, item + 1))
            ).all()
            assert batch.payload(row) == alone.payload(item)
            row += 1
    assert row == len(batch)


def test_the_first_good_message_sets_the_dimension():
    bodies = [b"[1, NaN, 1]", b"[1, 2]", b"[1, 2, 3]", b"[[3, 4]]"]
    batch, _, errors = read_messages(bodies, [JSON] * 4, Shape())
    assert (batch.vectors(slice(None)).tolist(), sorted(errors)) == ([[1, 2], [3, 4]], [0, 2])
