"""What several features show of a tournament: its name, its stages, and the button to leave it."""

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.router import Route
from bot.locales import Language
from bot.tournaments.tournament import Tournament

WITHDRAW: Route[int] = Route("tournament.withdraw", int)


def name_of(tournament: Tournament, _: Language) -> str:
    """The tournament's name, or a default. The caller must escape it."""
    return tournament.name or _("{game} tournament", game=GAME_UIS[tournament.terms.game].title(_))


def stage_name(tournament: Tournament, number: int, _: Language) -> str:
    if number > tournament.stage_count:
        return _("Final")
    return _("Stage {n} of {stages}", n=number, stages=tournament.stage_count)


def struck(trophy: str, _: Language) -> str:
    """Strike out an excluded player's trophy. Words follow, since the line may not show on an
    emoji.
    """
    return f"~~{trophy}~~ · " + _("struck off")
