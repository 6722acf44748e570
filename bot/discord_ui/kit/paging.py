"""One page of a longer sequence, and the buttons that turn it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.discord_ui.kit.screen import Button, Row, row
from bot.locales import Language

T = TypeVar("T")

LEAP = 10


def page_buttons(
    number: int, has_more: bool, custom_id: Callable[[int], str], back: str, forward: str
) -> list[Button]:
    """The buttons to the page before and the page after, counted from 0."""
    return [
        Button(back, custom_id(number - 1), disabled=not number),
        Button(forward, custom_id(number + 1), disabled=not has_more),
    ]


def pager(number: int, has_more: bool, custom_id: Callable[[int], str], _: Language) -> Row | None:
    """For pages that are read one at a time, so that their count is unknown."""
    buttons = page_buttons(number, has_more, custom_id, _("Previous"), _("Next"))
    return row(*buttons) if number or has_more else None


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    count: int

    @classmethod
    def of(cls, items: Sequence[T], number: int, size: int) -> "Page[T]":
        """The nearest page that exists, as the sequence may have shrunk under an old button."""
        count = max(1, -(-len(items) // size))
        number = min(max(number, 0), count - 1)
        return cls(items[number * size : (number + 1) * size], number, count)

    def buttons(self, custom_id: Callable[[int], str]) -> list[Button]:
        if self.count == 1:
            return []
        first, last = self.number == 0, self.number == self.count - 1
        buttons = page_buttons(self.number, not last, custom_id, "‹", "›")
        where = f"{self.number + 1}/{self.count}"
        buttons.insert(1, Button(where, custom_id(self.number), disabled=True))
        if self.count <= LEAP:
            return buttons
        back = Button("«", custom_id(self.number - LEAP), disabled=first)
        return [back, *buttons, Button("»", custom_id(self.number + LEAP), disabled=last)]
