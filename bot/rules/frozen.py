"""Making and copying large frozen dataclasses quickly. The classes must not use slots.

The standard library sets a frozen dataclass's fields one slow call at a time, and every move copies
its state two or three times. These functions set all the fields at once.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, ParamSpec, TypeVar, cast

__all__ = ["maker", "replace"]

Fields = ParamSpec("Fields")
T = TypeVar("T")


def maker(kind: Callable[Fields, T]) -> Callable[Fields, T]:
    """A faster constructor for a class. The caller must pass every field, by name."""

    def make(*_: Fields.args, **fields: Fields.kwargs) -> T:
        made = object.__new__(cast("type[T]", kind))
        object.__setattr__(made, "__dict__", fields)
        return made

    return make


if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the fields passed to the standard `replace`
else:

    def replace(original, /, **changes):
        copy = object.__new__(type(original))
        object.__setattr__(copy, "__dict__", original.__dict__ | changes)
        return copy
