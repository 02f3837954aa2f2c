"""Which models may be used, and where their files are: in a folder, or in the hub's cache."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from sieved.errors import InvalidSpec

VARIABLE = "SIEVED_MODELS"
COMMIT_OR_HASH = re.compile(r"[0-9a-f]{40,64}")

TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"
SENTENCE_CONFIG = "sentence_bert_config.json"
TOKENIZER_CONFIG = "tokenizer_config.json"
_GRAPHS = ("onnx/model.onnx", "model.onnx")
_WEIGHTS = tuple(f"{graph}_data" for graph in _GRAPHS)  # large graphs keep theirs apart
_FILES = [*_GRAPHS, *_WEIGHTS, TOKENIZER, POOLING, SENTENCE_CONFIG, TOKENIZER_CONFIG]

_HUB_ENTRY = re.compile(rf"(\w[\w.-]*/\w[\w.-]*)(?:@({COMMIT_OR_HASH.pattern}))?", re.ASCII)

_added: dict[str, None] = {}  # a set that keeps its order


def refusal(cause: str) -> InvalidSpec:
    return InvalidSpec(cause, field="input.encoder")


def allow(entry: str) -> None:
    """Adds an entry to those in SIEVED_MODELS, for this process. Those in the variable go first."""
    _added[entry] = None


@dataclass(frozen=True, slots=True)
class Source:
    """An entry of the allow-list. Without a folder, `name` is on the hub."""

    name: str
    folder: str | None = None
    commit: str | None = None

    @staticmethod
    def of(entry: str) -> "Source":
        if match := _HUB_ENTRY.fullmatch(entry):
            return Source(match[1], commit=match[2])
        name, _, folder = entry.partition("=")
        return Source(name.strip(), folder.strip() or name.strip())


def allowed_source(name: str, version: str | None) -> Source:
    """The entry that pins that version, or else the first for that name. Reads no file."""
    entries = [*os.environ.get(VARIABLE, "").split(","), *_added]
    sources = [Source.of(entry.strip()) for entry in entries if entry.strip()]
    sources = [source for source in sources if source.name == name]
    if not sources:
        raise refusal(f"that model is not allowed; add it to the variable {VARIABLE}")
    pinning = (source for source in sources if version and source.commit == version)
    return next(pinning, sources[0])


def graph_in(folder: Path) -> Path | None:
    """The ONNX file, if the folder has all that a model needs."""
    graphs = (folder / graph for graph in _GRAPHS if (folder / graph).is_file())
    return next(graphs, None) if (folder / TOKENIZER).is_file() else None


def locate(source: Source, version: str | None) -> tuple[Path, str]:
    """The model's folder, downloaded if need be, and the version that is in it."""
    if source.folder is None:
        snapshot = _snapshot(source, version or source.commit)
        return snapshot, snapshot.name
    folder = Path(source.folder).expanduser()
    return folder, _content_hash(folder)


def _content_hash(folder: Path) -> str:
    whole = hashlib.sha256()
    for name in _FILES:
        if (folder / name).is_file():
            with (folder / name).open("rb") as file:
                whole.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


def _snapshot(source: Source, commit: str | None) -> Path:
    import huggingface_hub

    def fetched(offline: bool) -> Path:
        return Path(
            huggingface_hub.snapshot_download(
                source.name, revision=commit, allow_patterns=_FILES, local_files_only=offline
            )
        )

    if commit is None:
        return fetched(offline=False)
    try:
        if graph_in(cached := fetched(offline=True)):
            return cached
    except FileNotFoundError:
        pass
    # Anyone can add a commit to a hub repository, by a pull request, so a request may not pick one.
    if commit != source.commit and commit != huggingface_hub.model_info(source.name).sha:
        raise refusal(
            "that version of the model is neither the latest nor already downloaded; "
            f"to allow it, add {source.name}@{commit} to the variable {VARIABLE}"
        )
    return fetched(offline=False)
