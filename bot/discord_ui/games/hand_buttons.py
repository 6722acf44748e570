"""A hand's cards and moves as buttons, for a table and for Try again."""

from collections.abc import Callable

from bot.discord_ui.games.game_ui import Hand, Picks
from bot.discord_ui.kit.screen import BLURPLE, GREEN, GREY, Button, Row, row, rows

CARDS_UNPAGED = 22
CARDS_A_PAGE = 20
"""Paged or not, the cards take at most 28 of a message's 40 components. That leaves room for the
text and for nine other buttons in two rows.
"""
OFFERS_A_ROW = 4


def to_bits(picks: Picks) -> int:
    return sum(1 << index for index in picks)


def from_bits(bits: int, cards: int) -> Picks:
    return frozenset(index for index in range(cards) if bits >> index & 1)


def page_of(index: int, cards: int) -> int:
    return next(number for number, page in enumerate(_pages(cards)) if index in page)


def _pages(cards: int) -> list[range]:
    size = CARDS_UNPAGED if cards <= CARDS_UNPAGED else CARDS_A_PAGE
    return [range(start, min(cards, start + size)) for start in range(0, cards or 1, size)]


class HandButtons:
    def __init__(
        self, hand: Hand, picks: Picks, page: int, move_id: Callable[[int, str], str]
    ) -> None:
        """`move_id` makes a `custom_id` from the picked cards' bits and a move's code."""
        self._hand, self._picks, self._move_id = hand, picks, move_id
        self._pages = _pages(len(hand.cards))
        self._shown = self._pages[min(page, len(self._pages) - 1)]

    def cards(self, card_id: Callable[[int], str], *, enabled: bool = True) -> list[Row]:
        """A card's picture stands alone, because with a label a phone fits only four in a row."""
        buttons = []
        for index in self._shown:
            label, picture, usable, move = self._hand.cards[index]
            custom_id = self._move_id(0, move) if move else card_id(index)
            style = BLURPLE if index in self._picks else GREY
            disabled = not (usable and enabled)
            buttons.append(Button(label, custom_id, style, disabled=disabled, art=picture))
        return rows(buttons)

    def pager(self, page_id: Callable[[int], str]) -> Row | None:
        if len(self._pages) == 1:
            return None
        return row(
            *(
                Button(
                    f"{cards.start + 1}–{cards.stop}",
                    page_id(number),
                    BLURPLE if cards == self._shown else GREY,
                )
                for number, cards in enumerate(self._pages)
            )
        )

    def offers(self, suggested: str | None = None) -> list[Button]:
        return [
            Button(
                offer.label,
                self._move_id(to_bits(self._picks), offer.move),
                GREEN if offer.commits else GREY,
                "💡" if offer.move == suggested else offer.emoji,
                disabled=not offer.enabled,
            )
            for offer in self._hand.offers
        ]
