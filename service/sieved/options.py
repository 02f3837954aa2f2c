"""The base of every spec, and how a user's JSON becomes one, or a clear error."""

import difflib
import functools
import json
import operator
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    ValidationError,
)
from pydantic_core import CoreSchema, ErrorDetails

from sieved import limits
from sieved.errors import InvalidInput, InvalidSpec, SpecConflict

FieldPath = Annotated[str, Field(min_length=1, max_length=200)]

_WEIGHED_FAULTS = 100


def _fail_fast(schema: Any) -> None:
    """Makes each list stop at its first fault. An error for each of millions takes gigabytes."""
    if isinstance(schema, dict):
        if schema.get("type") == "list":
            schema["fail_fast"] = True
        schema = list(schema.values())
    if isinstance(schema, list | tuple):
        for part in schema:
            _fail_fast(part)


class Options(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        strict=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
    )

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        _fail_fast(handler.resolve_ref_schema(schema := handler(source)))
        return schema

    @classmethod
    def parse(cls, text: bytes) -> Self:
        return validated(cls, json_object(text))

    def patched(self, text: bytes) -> Self:
        """With a JSON merge patch (RFC 7396) applied. null puts a field back to its default."""
        return validated(type(self), _merged(self._to_patch(), json_object(text)))

    def _to_patch(self) -> dict[str, Any]:
        return self.model_dump()


Model = TypeVar("Model", bound=Options)


def by_type(*choices: type[Options]) -> dict[str, Any]:
    return {choice.model_fields["type"].default: choice for choice in choices}


def one_of(*choices: type[Options], by_name_alone: bool = True) -> Any:
    """The choice that `type` names, or the first. A string stands for {"type": string}."""
    names = tuple(by_type(*choices))
    union = functools.reduce(operator.or_, choices)

    def spelled_out(value: Any) -> Any:
        value = {"type": value} if isinstance(value, str) else value
        if not isinstance(value, dict):
            raise ValueError(f"expected one of {', '.join(names)}, or an object with that `type`")
        if (name := value.get("type", names[0])) not in names:
            raise ValueError(f"unknown type {name!r}; choose from {', '.join(names)}")
        return {**value, "type": name}

    accepted = union | Literal[names] if by_name_alone else union
    return Annotated[union, Field(discriminator="type"), BeforeValidator(spelled_out, accepted)]


def check_same(name: str, wanted: dict[str, Any], existing: dict[str, Any], remedy: str) -> None:
    """A PUT may repeat a resource's spec, and never changes it."""
    if differing := [field for field in wanted if wanted[field] != existing.get(field)]:
        differing = ["type"] if "type" in differing else differing
        raise SpecConflict(f"{name!r} exists with another {' and '.join(differing)}; {remedy}")


def json_object(text: bytes) -> dict[str, Any]:
    if text.count(b"[") + text.count(b"{") > limits.SPEC_CONTAINERS:  # each takes some 80 bytes
        raise InvalidSpec(
            f"it has more than the limit of {limits.SPEC_CONTAINERS} lists and objects"
        )
    try:
        fields = json.loads(text, object_hook=_unless_too_wide)
    except (ValueError, RecursionError) as error:
        raise InvalidSpec(f"the body must be a JSON object: {error}") from None
    if not isinstance(fields, dict):
        raise InvalidSpec("the body must be a JSON object")
    return fields


def _unless_too_wide(members: dict[str, Any]) -> dict[str, Any]:
    if len(members) > limits.MEMBERS:
        raise ValueError(f"the limit for one is {limits.MEMBERS} fields")
    return members


def _merged(fields: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    merged = fields | patch
    for name, value in patch.items():
        if value is None and name in fields:
            del merged[name]
        elif isinstance(value, dict) and isinstance(fields.get(name), dict):
            merged[name] = _merged(fields[name], value)
    return merged


def validated(model: type[Model], fields: dict[str, Any]) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        # A misspelt name is the likeliest cause of whatever else is wrong.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        del faults[_WEIGHED_FAULTS:]
    fault, (path, owner) = faults[0], _follow(model, faults[0])
    if fault["type"] == "extra_forbidden":
        name, known = str(fault["loc"][-1]), list(owner.model_fields)
        listed = ", ".join(known) or "none"
        close = difflib.get_close_matches(name, known, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"the options are {listed}"
        raise InvalidSpec(f"unknown option; {hint}", field=".".join([*path, name]))
    raised = fault.get("ctx", {}).get("error")
    if isinstance(raised, InvalidInput):
        cause, path = raised.cause, [*path, *filter(None, [raised.field])]
    else:  # a union fails once for each of its branches
        texts = [str(raised or each["msg"]) for each in faults if _follow(model, each)[0] == path]
        cause = ", or ".join(dict.fromkeys(text[0].lower() + text[1:] for text in texts))
    raise InvalidSpec(cause, field=".".join(path) or None)


def _follow(model: type[Options], fault: ErrorDetails) -> tuple[list[str], type[Options]]:
    """The fields on the way to a fault, less pydantic's names for branches, and the last model."""
    path, choices = [], [model]
    for step in fault["loc"]:
        tagged = by_type(*(choice for choice in choices if "type" in choice.model_fields))
        fields = choices[0].model_fields if choices else {}
        spelled = {field.alias or name: field for name, field in fields.items()}
        if step in tagged:
            choices = [tagged[str(step)]]
        elif step in spelled:
            path.append(str(step))
            choices = list(_models_in(spelled[str(step)].annotation))
        model = choices[0] if choices else model
    return path, model


def _models_in(annotation: Any) -> Iterator[type[Options]]:
    if isinstance(annotation, type) and issubclass(annotation, Options):
        yield annotation
    for part in get_args(annotation):
        yield from _models_in(part)
