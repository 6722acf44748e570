"""From taps to Toyon actions, and back. A tap plays any card but an 8, which waits for its call."""

from bot.discord_ui.games.game_ui import Picks
from bot.rules.toyon.actions import Action, Claim, Draw, Keep, Pass, Play
from bot.rules.toyon.cards import Call
from bot.rules.toyon.view import View

_PLAIN: dict[str, Action] = {"draw": Draw(), "keep": Keep(), "claim": Claim(), "pass": Pass()}


def pick(view: View, picks: Picks, index: int) -> Picks:
    return frozenset({index})


def action(view: View, picks: Picks, move: str) -> Action:
    match move.split("."):
        case ["play", index] if int(index) in range(len(view.hand)):
            return Play(view.hand[int(index)])
        case ["call", call] if len(picks) == 1:
            return Play(view.hand[min(picks)], Call(call))
        case [name] if name in _PLAIN:
            return _PLAIN[name]
    raise ValueError(move)


def steps(view: View, chosen: Action) -> tuple[Picks, str]:
    if not isinstance(chosen, Play):
        return frozenset(), next(name for name, plain in _PLAIN.items() if plain == chosen)
    index = view.hand.index(chosen.card)
    return frozenset({index}), f"call.{chosen.call}" if chosen.call else f"play.{index}"
