"""The position that a Kinotake move leaves, as far as its mover can tell."""

from dataclasses import dataclass

from bot.computer.kinotake.candidates import Candidate, worst_first
from bot.computer.kinotake.normal import banner_of
from bot.rules.kinotake.actions import Declare, PayBurst, PlaySuginoko
from bot.rules.kinotake.cards import Card, Power, Side, pile_side
from bot.rules.kinotake.state import LIMIT
from bot.rules.kinotake.turn import count_after, power_used, wins
from bot.rules.kinotake.view import View
from bot.rules.seats import with_seat, without


@dataclass(slots=True)
class Aftermath:
    hand: tuple[Card, ...]
    banner: Side
    banners: tuple[Side | None, ...]
    count: int
    pile_side: Side | None
    direction: int
    owed: int = 0
    """For a burst, which is taken to be paid with the worst cards and leaves the side open."""
    is_winner: bool = False

    @property
    def is_ceasefire(self) -> bool:
        return self.is_winner or not self.hand


def aftermath(view: View, move: Candidate) -> Aftermath:
    banners, direction = view.banners, view.direction
    if isinstance(move, Declare):
        banners = with_seat(banners, view.turn, move.side)
        return Aftermath(view.hand, move.side, banners, view.count, view.pile_side, direction)
    hand, banner = without(view.hand, move.cards), banner_of(view, view.turn)
    side = getattr(move, "top", None) or pile_side(move.cards) or view.pile_side
    if isinstance(move, PayBurst):
        return Aftermath(hand, banner, banners, view.count, side, direction)
    if power_used(move, view.options) is Power.REVERSE:
        direction = -direction
    if isinstance(move, PlaySuginoko) and move.target is not None:
        banners = with_seat(banners, move.target, banner_of(view, move.target).opposite)
    count = count_after(move, view.count, view.options)
    if count <= LIMIT:
        is_winner = wins(move, view.count, view.options)
        return Aftermath(hand, banner, banners, count, side, direction, is_winner=is_winner)
    banner, owed = banner.opposite, count - LIMIT
    hand = tuple(worst_first(hand, banner, view.bonus)[owed:])
    return Aftermath(hand, banner, with_seat(banners, view.turn, banner), 0, None, direction, owed)
