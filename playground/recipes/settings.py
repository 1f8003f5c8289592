"""Reads the ranges and help texts off a dataclass, so that sliders, flags and checks all follow them."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from playground.errors import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    title: str
    help: str
    annotation: Any
    kind: Any  # int, float, bool, or a Literal of the choices
    least: Any
    most: Any

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.kind)

    @property
    def allowed(self) -> str:
        if self.least is not None:
            return f"{'a whole number' if self.kind is int else 'a number'} from {self.least:,} to {self.most:,}"
        return " or ".join(self.choices or ("True", "False"))


@cache
def declared(holder: type) -> dict[str, Setting]:
    """The settings that users may change: the fields that have a title."""
    found = {}
    for name, annotation in get_type_hints(holder, include_extras=True).items():
        for meta in getattr(annotation, "__metadata__", ()):
            if meta.title:
                kind = annotation.__origin__
                found[name] = Setting(meta.title, meta.description, annotation, kind, meta.ge, meta.le)
    return found


def checked(holder: type[T], values: dict[str, Any]) -> T:
    """An instance of `holder`, or a refusal that names the setting, its range and the value given."""
    known = declared(holder)  # type: ignore[arg-type]
    if strangers := values.keys() - {field.name for field in fields(holder)}:  # type: ignore[arg-type]
        raise Refusal(f"There is no setting {min(strangers)!r}. The settings are {', '.join(known)}.")
    values = {name: value.item() if hasattr(value, "item") else value for name, value in values.items()}  # NumPy's
    try:
        return msgspec.convert(values, holder)
    except msgspec.ValidationError as error:
        name = str(error).rpartition("$.")[2].rstrip("`")
        if name not in known:
            raise Refusal(f"{error}.") from error
        raise Refusal(f"{known[name].title} must be {known[name].allowed}; got {values[name]!r}.") from error
