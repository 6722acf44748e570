"""From taps to Kinotake actions, and back."""

from bot.discord_ui.games.game_ui import Picks
from bot.rules.kinotake.actions import (
    Action,
    Declare,
    Discard,
    Give,
    PayBurst,
    PlaySet,
    PlaySuginoko,
    StopGiving,
)
from bot.rules.kinotake.cards import Card, Power, Side
from bot.rules.kinotake.refusals import NoFactionYet
from bot.rules.kinotake.state import Phase
from bot.rules.kinotake.view import View


def picked(view: View, picks: Picks) -> tuple[Card, ...]:
    return tuple(card for index, card in enumerate(view.hand) if index in picks)


def takes_companions(view: View, cards: tuple[Card, ...]) -> bool:
    return Power.TAKE_TWO_ALONG in map(view.options.power_of, cards)


def pick(view: View, picks: Picks, index: int) -> Picks:
    """On a turn, a card that cannot join the picks replaces them, which saves unpicking them."""
    if view.phase is Phase.FACTIONS:
        raise NoFactionYet
    card, cards = view.hand[index], picked(view, picks)
    same_set = card.side and all(other.side and other.number == card.number for other in cards)
    if view.phase is not Phase.HOLY_WAR or same_set or takes_companions(view, (*cards, card)):
        return picks | {index}
    return frozenset({index})


def play(cards: tuple[Card, ...], top: Side | None, target: int | None) -> PlaySet | PlaySuginoko:
    """The action that plays these cards, whether or not it is legal."""
    suginoko = [card for card in cards if card.side is None]
    if not suginoko:
        return PlaySet(cards, top)
    lead = max(suginoko, key=lambda card: card.power is Power.TAKE_TWO_ALONG)
    return PlaySuginoko(lead, tuple(card for card in cards if card != lead), top, target)


def action(view: View, picks: Picks, move: str) -> Action:
    cards = picked(view, picks)
    match move.split("."):
        case ["declare", side]:
            return Declare(Side(side))
        case ["play", *top]:
            return play(cards, Side(top[0]) if top else None, None)
        case ["flip", seat]:
            return play(cards, None, int(seat))
        case ["discard"] if len(cards) == 1:
            return Discard(cards[0])
        case ["pay", *top]:
            return PayBurst(cards, Side(top[0]) if top else None)
        case ["give", seat]:
            return Give(cards, int(seat))
        case ["done"] if not cards:
            return StopGiving()
    raise ValueError(move)


def code(chosen: Action) -> str:
    match chosen:
        case Declare(side):
            return f"declare.{side}"
        case PlaySuginoko(target=int(target)):
            return f"flip.{target}"
        case PlaySet(top=top) | PlaySuginoko(top=top):
            return f"play.{top}" if top else "play"
        case Discard():
            return "discard"
        case PayBurst(top=top):
            return f"pay.{top}" if top else "pay"
        case Give(to=to):
            return f"give.{to}"
        case StopGiving():
            return "done"


def steps(view: View, chosen: Action) -> tuple[Picks, str]:
    cards = () if isinstance(chosen, Declare | StopGiving) else chosen.cards
    return frozenset(map(view.hand.index, cards)), code(chosen)
