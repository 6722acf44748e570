"""What each game tells the league's screens, which otherwise know no game from another."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.discord_ui.games.render_context import RenderContext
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
    position: Callable[[Any, RenderContext], str]
    """One of the rules' positions of a recorded round."""
    highlight: type[Event]
    next_highlight: str
    """What a replay can jump to, and that button's label in English."""
