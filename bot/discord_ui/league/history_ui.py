"""What each game tells the league's screens, which otherwise know no game from another."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.discord_ui.table.render_context import RenderContext
from bot.locales import Language
from bot.rules.contract import Event


@dataclass(frozen=True)
class HistoryUi:
    ending: Callable[[str, Language], str]
    """The word for the way in which a round ended."""
    figures: Callable[[Counter[str], Language], Sequence[str]]
    """Lines for /stats, from a player's tallies."""
    season_news: Callable[[Counter[str], Language], str | None]
    """What /stats says of the whole server, from its tallies this season."""
    moves: Callable[[Sequence[Event], Language], Sequence[Sequence[Event]]]
    """A round's events as the steps of a replay, starting with the deal."""
    position: Callable[[Sequence[Event], RenderContext], str]
    """The table after these events of a round, with every hand face up."""


def split_moves(events: Sequence[Event], openers: tuple[type[Event], ...]) -> list[list[Event]]:
    """The deal, and then each event of these types together with what followed from it."""
    moves: list[list[Event]] = [[]]
    for event in events:
        if isinstance(event, openers):
            moves.append([])
        moves[-1].append(event)
    return moves
