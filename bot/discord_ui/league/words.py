"""What the league's screens call people, seasons and boards, and how they show a row."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from babel.dates import format_interval, format_skeleton

from bot.computer.levels import Level
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import NAME_LIMIT, computer_name
from bot.discord_ui.games.terms import LEVELS
from bot.discord_ui.kit.text import clip, plain, small
from bot.league.boards import Ranked
from bot.league.counting import RATED
from bot.league.periods import SeasonLength
from bot.league.ratings import PROVISIONAL_MATCHES
from bot.league.results import is_former
from bot.locales import Language
from bot.storage.models.league import Season, Seat, Standing

GOLD = 0xE0A526

_INSTANT = timedelta(microseconds=1)
_ZONES_APART = timedelta(hours=26)
"""After a change of time zone, a season's first hours can fall in the month before."""
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def person(user_id: int, name: str | None, _: Language) -> str:
    """By name where possible: a phone shows a mention of someone it has not seen as a number."""
    if is_former(user_id):
        return _("Former player")
    return plain(clip(name or "", NAME_LIMIT)) or f"<@{user_id}>"


def seat_names(seats: Sequence[Seat], _: Language) -> list[str]:
    computers = count()
    return [
        computer_name(next(computers), _)
        if seat.user_id is None
        else person(seat.user_id, seat.name, _)
        for seat in seats
    ]


def level_name(level: str, _: Language) -> str:
    return _(LEVELS[Level(level)])


def game_name(game: str, _: Language) -> str:
    return f"{GAME_UIS[game].emoji} {GAME_UIS[game].title(_)}"


def board_name(board: str, _: Language) -> str:
    if board == RATED:
        return _("Rating")
    return _("Against computers: {level}", level=level_name(board, _))


def season_label(season: Season, _: Language) -> str:
    """A season's name as a menu shows it, not escaped."""
    if season.name:
        return season.name
    numbered = _("Season {number}", number=season.number)
    if season.length == SeasonLength.MANUAL or season.ends_at is None:
        return numbered
    # The months that it ran in, which an early end or a change of length makes unlike its period's.
    last_moment = max(season.starts_at, season.ends_at - _INSTANT)
    span = (min(season.starts_at + _ZONES_APART, last_moment), last_moment)
    first, last = (moment.astimezone(ZoneInfo(season.time_zone)).date() for moment in span)
    # Months, not "Q1", which in Japan is as likely to mean April to June.
    if (first.year, first.month) == (last.year, last.month):
        return f"{numbered} · {format_skeleton('yMMM', first, locale=_.code)}"
    return f"{numbered} · {format_interval(first, last, 'yMMM', locale=_.code)}"


def season_name(season: Season, _: Language) -> str:
    return plain(season_label(season, _))


def day(moment: datetime) -> str:
    """A date that each reader's Discord shows in their own way."""
    return f"<t:{int(moment.timestamp())}:d>"


def instant(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:f>"


def season_end(season: Season, _: Language) -> str:
    if season.ends_at is None:
        return _("Runs until a manager ends it")
    return _("Ends {time}", time=instant(season.ends_at))


def number(value: int) -> str:
    return str(value).replace("-", "−")


def points(value: int, _: Language) -> str:
    return _.plural("{n} point", "{n} points", value).replace("-", "−")


def place_mark(place: int) -> str:
    return _MEDALS.get(place, f"`#{place}`")


def _is_provisional(standing: Standing) -> bool:
    return standing.board == RATED and standing.matches < PROVISIONAL_MATCHES


def rating(standing: Standing) -> str:
    return f"**{number(standing.merit)}**{'?' if _is_provisional(standing) else ''}"


def provisional_note(rows: Iterable[Ranked | None], _: Language) -> str | None:
    """What the question mark means, if any of these rows has one."""
    if not any(ranked and _is_provisional(ranked.standing) for ranked in rows):
        return None
    return small(_("? marks a provisional rating: fewer than {n} matches.", n=PROVISIONAL_MATCHES))


def wins_matches_points(standing: Standing, _: Language) -> str:
    return " · ".join(
        (
            _.plural("{n} win", "{n} wins", standing.wins),
            _.plural("{n} match", "{n} matches", standing.matches),
            points(standing.points, _),
        )
    )


def board_row(ranked: Ranked, _: Language) -> str:
    """Two short lines, which a phone does not wrap."""
    standing = ranked.standing
    who = f"{place_mark(ranked.rank)} {person(standing.user_id, standing.name, _)}"
    first = f"{who} {rating(standing)}" if standing.board == RATED else who
    return f"{first}\n-# {wins_matches_points(standing, _)}"
