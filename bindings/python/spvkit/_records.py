"""Turns the library's JSON into frozen dataclasses, as their annotations direct."""

import dataclasses
import functools
import json
from collections.abc import Callable
from types import UnionType
from typing import Any, TypeVar, dataclass_transform, get_args, get_origin, get_type_hints

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(dataclasses.field,))
def record(cls: type[T]) -> type[T]:
    """Fields go by keyword alone, so that later releases can add more."""
    return dataclasses.dataclass(frozen=True, kw_only=True)(cls)


def _converter(hint: Any) -> Callable[[Any], Any] | None:
    """What makes a JSON value other than null into that type, or None if it is one already."""
    if get_origin(hint) is UnionType:
        return _converter(get_args(hint)[0])
    if get_origin(hint) is tuple:
        item = _converter(get_args(hint)[0])
        return tuple if item is None else lambda values: tuple(map(item, values))
    return functools.partial(_build, hint) if dataclasses.is_dataclass(hint) else None


@functools.cache
def _fields(cls: type) -> list[tuple[str, Callable[[Any], Any] | None]]:
    return [(name, _converter(hint)) for name, hint in get_type_hints(cls).items()]


def _build(cls: Any, values: dict[str, Any]) -> Any:
    fields = {}
    for name, convert in _fields(cls):
        if name in values:
            value = values[name]
            fields[name] = value if convert is None or value is None else convert(value)
    return cls(**fields)


def from_json(cls: type[T], text: bytes, /, **more: object) -> T:
    """`more` has fields that the text lacks, in their final form."""
    built: T = _build(cls, json.loads(text))
    return dataclasses.replace(built, **more) if more else built  # type: ignore[type-var]
