import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import huggingface_hub
import numpy as np
import pytest

from sieved.errors import InvalidSpec
from sieved.intake.encoders import model_files, models

HUB_MODEL = "Xenova/all-MiniLM-L6-v2"
OTHER_COMMIT = "0123456789" * 4
TABLE = np.float32([[1, 1, 1], [3, 0, 0], [0, 4, 0]])  # a row for each word: unknown, red, green


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch):
    monkeypatch.delenv("SIEVED_MODELS", raising=False)
    monkeypatch.setattr(model_files, "_added", {})
    monkeypatch.setattr(models, "_loaded", {})


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields):
    """Protocol buffers by hand, to spare the tests the onnx package."""
    encoded = b""
    for number, value in fields:
        if isinstance(value, int):
            encoded += varint(number << 3) + varint(value)
        else:
            body = value.encode() if isinstance(value, str) else value
            encoded += varint(number << 3 | 2) + varint(len(body)) + body
    return encoded


def lookup_graph(pooled):
    """Takes only input_ids, and gives their rows of TABLE. `pooled` adds the largest of those."""

    def tensor(name, element_type):
        return message((1, name), (2, message((1, message((1, element_type))))))

    fields = [
        (1, message((1, "table"), (1, "input_ids"), (2, "tokens"), (4, "Gather"))),
        (5, message((1, 3), (1, 3), (2, 1), (8, "table"), (9, TABLE.tobytes()))),
        (11, tensor("input_ids", 7)),
        (12, tensor("tokens", 1)),
    ]
    if pooled:
        axes = message((1, "axes"), (8, 1), (20, 7))
        keepdims = message((1, "keepdims"), (3, 0), (20, 2))
        ends = (1, "tokens"), (2, "sentence_embedding")
        fields.append((1, message(*ends, (4, "ReduceMax"), (5, axes), (5, keepdims))))
        fields.append((12, tensor("sentence_embedding", 1)))
    return message((1, 8), (7, message((2, "lookup"), *fields)), (8, message((2, 13))))


def write_model(folder, pooled=False, settings=None):
    vocabulary = {"?": 0, "red": 1, "green": 2}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "?"},
    }
    for name, content in {"tokenizer.json": tokenizer, **(settings or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    (folder / "model.onnx").write_bytes(lookup_graph(pooled))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    write_model(tmp_path)
    monkeypatch.setenv("SIEVED_MODELS", f"some/other, tiny={tmp_path}")
    return tmp_path


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A hub whose latest commit is all a's, with an empty cache. Gives the commits downloaded."""
    downloads = []

    def snapshot_download(name, revision, allow_patterns, local_files_only):
        snapshot = tmp_path / (revision or "a" * 40)
        if not local_files_only:
            downloads.append(snapshot.name)
            write_model(snapshot)
        if not snapshot.exists():
            raise FileNotFoundError
        return str(snapshot)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", snapshot_download)
    monkeypatch.setattr(huggingface_hub, "model_info", lambda name: SimpleNamespace(sha="a" * 40))
    return downloads


def test_a_real_model_knows_meaning_and_ignores_its_batch(monkeypatch):
    models.allow(HUB_MODEL)
    model = models.load(HUB_MODEL, None)
    texts = ["I lost my card", "My bank card has gone missing", "Rain is due", "", "so " * 300_000]
    vectors = model.encode(texts)
    assert (vectors.shape, vectors.dtype, model.dimension) == ((5, 384), np.float32, 384)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-6)
    assert vectors[0] @ vectors[1] > 0.5 > 0.2 > vectors[0] @ vectors[2]

    def cached_only(*names, local_files_only, **options):
        assert local_files_only
        return download(*names, local_files_only=True, **options)

    download = huggingface_hub.snapshot_download
    monkeypatch.setattr(huggingface_hub, "snapshot_download", cached_only)
    monkeypatch.setattr(models, "_loaded", {})
    again = models.load(HUB_MODEL, model.version)
    assert again is not model
    assert [again.encode([text]).tobytes() for text in texts] == [v.tobytes() for v in vectors]


def test_a_name_off_the_list_is_refused_before_any_access(folder, monkeypatch):
    monkeypatch.delattr(model_files, "locate")
    for name in ("some/model", str(folder), "tiny/..", ""):
        with pytest.raises(InvalidSpec, match=r"not allowed.*SIEVED_MODELS") as refused:
            models.load(name, None)
        assert refused.value.field == "input.encoder"
        assert str(folder) not in str(refused.value)


@pytest.mark.parametrize("version", ["", "main", "refs/pr/1", "a" * 39, "a" * 65, "a" * 40 + "\n"])
def test_a_version_must_be_a_hash(folder, version):
    with pytest.raises(InvalidSpec, match="hex digits"):
        models.load("tiny", version)


def test_only_the_latest_commit_or_a_pinned_one_is_downloaded(hub):
    models.allow("some/model")
    with pytest.raises(InvalidSpec, match=f"add some/model@{OTHER_COMMIT}"):
        models.load("some/model", OTHER_COMMIT)
    assert models.load("some/model", "a" * 40).version == "a" * 40
    models.allow(f"some/model@{OTHER_COMMIT}")
    assert models.load("some/model", OTHER_COMMIT).version == OTHER_COMMIT
    assert hub == ["a" * 40, OTHER_COMMIT]


def test_a_pinned_commit_is_the_default(hub):
    models.allow(f"some/model@{OTHER_COMMIT}")
    assert models.load("some/model", None).version == OTHER_COMMIT


def test_racing_threads_share_one_load(hub):
    models.allow("some/model")
    with ThreadPoolExecutor(8) as pool:
        loaded = set(pool.map(models.load, ["some/model"] * 16, [None, "a" * 40] * 8))
    assert len(loaded) == 1


def test_a_folder_is_versioned_by_its_content(folder):
    version = models.load("tiny", None).version
    models.allow(str(folder))
    assert models.load(str(folder), version).version == version
    models._loaded.clear()
    write_model(folder, pooled=True)
    with pytest.raises(InvalidSpec, match="has changed"):
        models.load("tiny", version)


@pytest.mark.parametrize(
    ("pooled", "settings", "direction"),
    [
        (False, {}, [3, 8, 0]),
        (True, {}, [3, 4, 0]),
        (False, {"1_Pooling/config.json": {"pooling_mode_cls_token": True}}, [1, 0, 0]),
        (False, {"sentence_bert_config.json": {"max_seq_length": 2}}, [3, 4, 0]),
        (False, {"tokenizer_config.json": {"model_max_length": 1}}, [1, 0, 0]),
    ],
)
def test_pooling_and_length_follow_the_model(folder, pooled, settings, direction):
    write_model(folder, pooled, settings)
    vector = models.load("tiny", None).encode(["red green green"])[0]
    assert vector == pytest.approx(direction / np.linalg.norm(direction))


def test_the_most_recent_texts_are_remembered(folder, monkeypatch):
    monkeypatch.setattr(models, "_REMEMBERED_TEXTS", 2)
    model = models.load("tiny", None)
    model.encode(["red", "green", "red", "", "red"])[:] = 0
    assert model.encode(["red"]).tolist() == [[1, 0, 0]]
    assert model.encoded == 3
    model.encode(["green"])
    assert model.encoded == 4


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json"])
@pytest.mark.parametrize(("damage", "cause"), [(Path.unlink, "needs"), (Path.touch, "be read")])
def test_a_broken_folder_is_explained_without_its_path(folder, name, damage, cause):
    (folder / name).write_bytes(b"broken")
    damage(folder / name)
    with pytest.raises(InvalidSpec, match=cause) as refused:
        models.load("tiny", None)
    assert str(folder) not in str(refused.value)


def test_a_failed_download_can_be_tried_again(hub, monkeypatch):
    def unreachable(*_, **__):
        raise ConnectionError

    models.allow("some/model")
    with monkeypatch.context() as patch:
        patch.setattr(huggingface_hub, "snapshot_download", unreachable)
        with pytest.raises(InvalidSpec, match="could not be downloaded"):
            models.load("some/model", None)
    assert models.load("some/model", None).dimension == 3


def test_a_missing_package_names_the_extra(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(InvalidSpec, match=r"pip install 'sieved\[models\]'"):
        models.load("tiny", None)
