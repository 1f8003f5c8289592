"""A page's state is one dataclass. The address, Reset and the widgets all follow from its fields.

The address is read once, when a visitor first comes to the page. From then on the state leads: `frame` writes the
address after every run, and a widget that is `bound` to a field shows that field and changes it.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import MISSING, astuple, field, fields, is_dataclass
from typing import Any, TypeVar, get_origin

import msgspec
import streamlit as st

from playground.analysis.units import Unit
from playground.recipes import settings

T = TypeVar("T")


def like(holder: type, name: str, default: Any = MISSING) -> Any:
    """A field with the range of a declared setting and, unless another is given, its default."""
    default = getattr(holder, name) if default is MISSING else default
    return field(default=default, metadata={"type": settings.declared(holder)[name].annotation})


def of_visitor(name: str, make: Callable[[], T]) -> T:
    """This visitor's own value, made on first use. It lasts until they reload or leave."""
    if name not in st.session_state:
        st.session_state[name] = make()
    return st.session_state[name]  # type: ignore[no-any-return]


def linked(kind: type[T], prefix: str = "") -> T:
    """This visitor's state of a kind, which begins as their address says."""
    return of_visitor(f"{prefix}{kind.__name__}", lambda: from_address(kind(), st.query_params, prefix))


def become(state: T, other: T) -> None:
    """In place, since the callbacks of the widgets on show still hold `state`."""
    vars(state).update(vars(other))


def from_address(state: T, parameters: Mapping[str, str], prefix: str) -> T:
    """Fills in the state. A value that does not fit its field is passed over."""
    for each in fields(state):  # type: ignore[arg-type]
        name = prefix + each.name
        if is_dataclass(each.type):
            from_address(getattr(state, each.name), parameters, f"{name}.")
        elif name in parameters:
            with suppress(msgspec.ValidationError):
                setattr(state, each.name, _parsed(parameters[name], each.metadata.get("type", each.type)))
    return state


def to_address(state: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """The fields that differ from their defaults."""
    for each in fields(state):
        value = getattr(state, each.name)
        if is_dataclass(each.type):
            yield from to_address(value, f"{prefix}{each.name}.")
        elif value != each.default:
            yield prefix + each.name, _written(value)


def _parsed(text: str, kind: Any) -> Any:
    if kind == Unit | None:
        return Unit(*_parsed(text, tuple[int, str, int]))
    return msgspec.convert(text.split(",") if get_origin(kind) is tuple else text, kind, strict=False)


def _written(value: object) -> str:
    if isinstance(value, Unit):
        return _written(astuple(value))
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def bound(
    state: object, name: str, shown: Any = MISSING, change: Callable[[Any], None] | None = None, among: object = ""
) -> dict[str, Any]:
    """A widget's `key` and `on_change`, which tie it to a field.

    `shown` stands in for the field's value, and `change` for setting it. `among` is the widget's range or options,
    where those can change: Streamlit would then reset the widget, so it is made a new one.
    """
    key = f"{name}.{id(state)}.{hash(str(among))}"
    value = getattr(state, name) if shown is MISSING else shown
    if st.session_state.get(key, MISSING) != value:
        st.session_state[key] = value

    def changed() -> None:
        if change:
            change(st.session_state[key])
        else:
            setattr(state, name, st.session_state[key])

    return {"key": key, "on_change": changed}
