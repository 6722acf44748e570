"""The list of champions, the question before a season is ended, and the podium."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.discord_ui.kit.paging import pager
from bot.discord_ui.kit.router import Route, escaped
from bot.discord_ui.kit.screen import RED, Button, Divider, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, small
from bot.discord_ui.league import words
from bot.discord_ui.league.access import a_count
from bot.league.boards import BoardPage
from bot.league.counting import RATED
from bot.league.seasons import Stage
from bot.locales import Language
from bot.storage.models.league import Season

A_PAGE = 3
"""As many seasons as fit in a message when ten players share each title."""
NAME_LIMIT = 40


def _a_name(part: str) -> str:
    if len(part) > NAME_LIMIT or any(character < " " for character in part):
        raise ValueError(part)
    return part


LIST: Route[int] = Route("season.list", a_count)
END: Route[int, str] = Route("season.end", a_count, _a_name)
"""The season to end, and the name of the next."""
KEEP: Route[()] = Route("season.keep")


class Listed(NamedTuple):
    season: Season
    podiums: Sequence[BoardPage]


def list_screen(listed: Sequence[Listed], page: int, has_more: bool, _: Language) -> Screen:
    return screen(
        "## 👑 " + _("Seasons"),
        *(block for entry in listed for block in (Divider(), _entry(*entry, _))),
        pager(page, has_more, LIST, _),
        accent=words.GOLD,
    )


def confirm_screen(season: Season, next_name: str, _: Language) -> Screen:
    if next_name:
        follows = _("The next season will be called **{name}**.", name=plain(next_name))
    else:
        follows = _("To name the next season, use `/season end` with `name`.")
    return screen(
        lines(
            "### " + _("End {season} now?", season=words.season_name(season, _)),
            _(
                "Its standings become final and its podium is announced. Ratings start afresh, "
                "and matches still being played count in the next season. This cannot be undone."
            ),
            follows,
        ),
        row(
            Button(_("End the season"), END(season.number, escaped(next_name)), RED),
            Button(_("Cancel"), KEEP()),
        ),
    )


def begun_screen(season: Season, _: Language) -> Screen:
    begun = _(
        "The season is over, and **{season}** has begun.", season=words.season_name(season, _)
    )
    return screen(lines(begun, small(words.season_end(season, _))))


def podium_screen(season: Season, podiums: Sequence[BoardPage], _: Language) -> Screen:
    sections = [
        lines(f"### {_title(page, _)}", *(words.board_row(ranked, _) for ranked in page.rows))
        for page in podiums
    ]
    return screen(
        lines("## 🏆 " + _("The season is over!"), f"**{words.season_name(season, _)}**"),
        *sections,
        words.provisional_note((ranked for page in podiums for ranked in page.rows), _),
        Divider(),
        _("Congratulations! A new season has begun, and everyone starts level."),
        accent=words.GOLD,
    )


def _entry(season: Season, podiums: Sequence[BoardPage], _: Language) -> str:
    title, started = f"### {words.season_name(season, _)}", words.day(season.starts_at)
    played = _.plural("{n} match", "{n} matches", season.matches)
    if season.stage == Stage.OPEN or season.ends_at is None:
        return lines(title, small(_("In progress") + f" · {played}"), words.season_end(season, _))
    champions = [
        f"{_title(page, _)}\n👑 "
        + _(", ").join(
            words.person(won.user_id, won.name, _) for rank, won in page.rows if rank == 1
        )
        for page in podiums
    ]
    dates = small(f"{started} – {words.day(season.ends_at)} · {played}")
    return lines(title, dates, *champions or [_("Nobody played this season.")])


def _title(page: BoardPage, _: Language) -> str:
    game = words.game_name(page.game, _)
    return game if page.board == RATED else f"{game} · {words.board_name(page.board, _)}"
