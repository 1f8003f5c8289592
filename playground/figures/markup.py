"""Elements of SVG and HTML, and the one place where text is escaped on its way into them.

Any attribute, and any element's text, can be `Varying`: a value for each frame, of which the player shows the current
one. So a panel that changes at every step is drawn once. The player also acts on these attributes:

    data_tip      shown on hover or tap, followed by `data_number` or `data_value`
    data_number   a signed number
    data_value    the same, which the style sheet also reads as --value
    data_frame    the frame that the element belongs to; the player marks it as past, now or future
    data_click    the name under which a click is reported, along with `data_detail`
    data_go       a click goes to this frame
"""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.networks.arrays import Array


@dataclass(frozen=True, eq=False)
class Varying:
    """A value for each frame or, inside `shapes.repeat`, for each copy."""

    values: Sequence[Any]


def numbers(values: Array, decimals: int = 2) -> Varying:
    return Varying(np.asarray(values, float).round(decimals).tolist())


@dataclass(frozen=True)
class Element:
    tag: str
    attributes: Mapping[str, Any]
    children: Sequence["Element | str | Varying | None"]


def element(
    tag: str, look: str | Varying = "", *children: Element | str | Varying | None, **attributes: Any
) -> Element:
    """`look` is the element's classes. `data_tip` becomes data-tip, and `var_x` the CSS variable --x.

    A child or attribute that is None is left out. A `Varying` child must be the only one.
    """
    return Element(tag, {"class": look or None, **attributes}, children)


def escape(text: str, in_attribute: bool = False) -> str:
    return html.escape(text, quote=in_attribute)


def render(root: Element) -> tuple[str, list[Sequence[Any]]]:
    """The markup, and the tracks: the values of each `Varying`, to which `data-bind` refers by number."""
    parts: list[str] = []
    tracks: dict[Varying, int] = {}

    def write(node: Element) -> None:
        bindings, variables = [], []
        parts.append(f"<{node.tag}")
        for key, value in node.attributes.items():
            name = key.replace("var_", "--").replace("_", "-")
            if value is None:
                continue
            if isinstance(value, Varying):
                bindings.append(f"{name}:{tracks.setdefault(value, len(tracks))}")
            elif name.startswith("--"):
                variables.append(f"{name}:{value}")
            else:
                parts.append(f' {name}="{escape(str(value), in_attribute=True)}"')
                if name == "data-value":
                    variables.append(f"--value:{value}")
        if node.children and isinstance(node.children[0], Varying):
            bindings.append(f"text:{tracks.setdefault(node.children[0], len(tracks))}")
        if bindings:
            parts.append(f' data-bind="{" ".join(bindings)}"')
        if variables:
            parts.append(f' style="{escape(";".join(variables), in_attribute=True)}"')
        parts.append(">")
        for child in node.children:
            if isinstance(child, Element):
                write(child)
            elif isinstance(child, str):
                parts.append(escape(child))
        parts.append(f"</{node.tag}>")

    write(root)
    return "".join(parts), [varying.values for varying in tracks]
