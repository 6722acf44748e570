"""What a tournament's screens call it, its stages and its players."""

from datetime import timedelta
from fractions import Fraction
from math import floor

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import NAME_LIMIT
from bot.discord_ui.games.tournaments import name_of, struck
from bot.discord_ui.kit.labels import THREAD_NAME, fitted
from bot.discord_ui.kit.text import clip, countdown, lines, plain, pts, small
from bot.league.results import is_former
from bot.league.tournaments import EntrantStatus
from bot.locales import Language
from bot.swiss.scoring import Score
from bot.swiss.stages import StageTable
from bot.tables.terms import Clock, Terms
from bot.tournaments.standings import contenders, final_table
from bot.tournaments.tournament import Hold, Tournament

ACCENT = 0xE0A526
MEDALS = ("🥇", "🥈", "🥉")
SLOW_TURN = timedelta(hours=1)
"""What a turn is expected to take on the slow clock."""


def heading(tournament: Tournament, _: Language) -> str:
    return f"## 🏆 {plain(name_of(tournament, _))}"


def thread_name(tournament: Tournament, index: int, _: Language) -> str:
    """A phone cuts a long name off, so the table and the stage come first."""
    name = f"{neutral_thread_name(tournament, index, _)} · {name_of(tournament, _)}"
    return fitted(name, THREAD_NAME)  # as it will be sent, because a restart finds it by name


def neutral_thread_name(tournament: Tournament, index: int, _: Language) -> str:
    """A name with none of the organiser's text, which AutoMod might block."""
    table = _("Table {table}, stage {stage}", table=index + 1, stage=len(tournament.stages))
    return _("Final") if tournament.stages[-1].is_final else table


def player(tournament: Tournament, number: int, _: Language) -> str:
    entrant = tournament.entrants[number]
    if is_former(entrant.user_id):
        return _("Former player")
    return plain(clip(entrant.name, NAME_LIMIT)) or _("Unknown player")


def medal(tournament: Tournament, place: int, text: str, _: Language) -> str:
    """A line of the podium: the medal for `place`, counting from 0, followed by `text`."""
    shown, holder = f"{MEDALS[place]} {text}", tournament.entrants[tournament.podium[place]]
    return struck(shown, _) if holder.is_excluded else shown


def share(won: Fraction) -> str:
    return f"{floor(won * 100 + Fraction(1, 2)) / 100:g}"


def standings_heading(tournament: Tournament, _: Language) -> str | None:
    """Without this heading, the standings could be taken for the result of the final."""
    return "**" + _("Standings before the final") + "**" if final_table(tournament) else None


def standing(tournament: Tournament, place: int, number: int, score: Score, _: Language) -> str:
    name, entry = player(tournament, number, _), tournament.entrants[number].entry
    figures = f"**{share(score.share)}** ({pts(score.points, _)})"
    if entry is EntrantStatus.PLAYING:
        if score.forfeits:
            figures += " · " + _.plural("{n} forfeit", "{n} forfeits", score.forfeits)
        return f"`{place:>2}` {name} · {figures}"
    mark = place if number in contenders(tournament) else "–"
    return f"`{mark:>2}` {name} · {figures} · {_why_out(tournament, number, _)}"


def _why_out(tournament: Tournament, number: int, _: Language) -> str:
    if tournament.entrants[number].entry is not EntrantStatus.REMOVED:
        return _("withdrew")
    if (referee := tournament.removed_by.get(number)) is None:
        return _("removed")
    return _("removed by {name}", name=player(tournament, referee, _))


def watch_final(final: StageTable, _: Language) -> str | None:
    if final.thread_id is None:
        return None
    return _("👀 Watch the final: <#{channel_id}>", channel_id=final.thread_id)


def paused(hold: Hold, _: Language) -> str:
    why = _("⏸️ **Paused** after a long interruption. It waits for the organiser to carry on.")
    if hold.ends_at is None:
        return why
    return lines(why, small(_("Otherwise it is cancelled {when}.", when=countdown(hold.ends_at))))


def match_time(terms: Terms, _: Language) -> timedelta:
    length = GAME_UIS[terms.game].length(terms.game_options, _)
    if terms.clock is Clock.SLOW:
        return length.turns * SLOW_TURN
    return timedelta(minutes=length.minutes)


def duration(time: timedelta, _: Language) -> str:
    """Rounded to the largest unit that gives a number of at least two."""
    minutes = time.total_seconds() / 60
    if minutes < 2 * 60:
        return _.plural("{n} minute", "{n} minutes", round(minutes))
    if minutes < 48 * 60:
        return _.plural("{n} hour", "{n} hours", round(minutes / 60))
    return _.plural("{n} day", "{n} days", round(minutes / 60 / 24))
