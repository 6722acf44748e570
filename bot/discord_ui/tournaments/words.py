"""What a tournament's screens call it, its stages and its players."""

from datetime import timedelta
from fractions import Fraction
from math import floor

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import NAME_LIMIT
from bot.discord_ui.kit.text import clip, plain, pts
from bot.league.results import is_former
from bot.league.tournaments import Entry
from bot.locales import Language
from bot.swiss.scoring import Score
from bot.tables.table import Clock, Terms
from bot.tournaments.tournament import Tournament

ACCENT = 0xE0A526
MEDALS = ("🥇", "🥈", "🥉")
SLOW_TURN = timedelta(hours=1)
"""What a turn is expected to take on the slow clock."""


def name_of(tournament: Tournament, _: Language) -> str:
    """It is not escaped."""
    return tournament.name or _("{game} tournament", game=GAME_UIS[tournament.terms.game].title(_))


def heading(tournament: Tournament, _: Language) -> str:
    return f"## 🏆 {plain(name_of(tournament, _))}"


def stage_name(tournament: Tournament, number: int, _: Language) -> str:
    if number > tournament.stage_count:
        return _("Final")
    return _("Stage {n} of {stages}", n=number, stages=tournament.stage_count)


def thread_name(tournament: Tournament, index: int, _: Language) -> str:
    """A phone cuts a long name off, so what tells it from the others comes first."""
    table = _("Table {table}, stage {stage}", table=index + 1, stage=len(tournament.stages))
    return f"{_('Final') if tournament.stages[-1].is_final else table} · {name_of(tournament, _)}"


def player(tournament: Tournament, number: int, _: Language) -> str:
    entrant = tournament.entrants[number]
    if is_former(entrant.user_id):
        return _("Former player")
    return plain(clip(entrant.name, NAME_LIMIT)) or _("Unknown player")


def share(won: Fraction) -> str:
    return f"{floor(won * 100 + Fraction(1, 2)) / 100:g}"


def standing(tournament: Tournament, place: int, number: int, score: Score, _: Language) -> str:
    name, entry = player(tournament, number, _), tournament.entrants[number].entry
    figures = f"**{share(score.share)}** ({pts(score.points, _)})"
    if entry is Entry.PLAYING:
        if score.forfeits:
            figures += " · " + _.plural("{n} forfeit", "{n} forfeits", score.forfeits)
        return f"`{place:>2}` {name} · {figures}"
    out = _("removed") if entry is Entry.REMOVED else _("withdrew")
    return f"` –` {name} · {figures} · {out}"


def match_time(terms: Terms, _: Language) -> timedelta:
    length = GAME_UIS[terms.game].length(terms.game_options, _)
    if terms.clock is Clock.SLOW:
        return length.turns * SLOW_TURN
    return timedelta(minutes=length.minutes)


def duration(time: timedelta, _: Language) -> str:
    """Rounded to a unit of which it has at least two."""
    minutes = time.total_seconds() / 60
    if minutes < 2 * 60:
        return _.plural("{n} minute", "{n} minutes", round(minutes))
    if minutes < 48 * 60:
        return _.plural("{n} hour", "{n} hours", round(minutes / 60))
    return _.plural("{n} day", "{n} days", round(minutes / 60 / 24))
