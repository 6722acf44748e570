"""Who may read the names that a moderator has hidden with `/mod hide-names`.

The rule is that only a list's owner reads its names. A theme's owner is its author. Whatever reads
birthdays from the database for a screen passes them through here, so screens never check the
setting: they show a birthday that has no name as its date. bot/tables/hidden_names.py does the
same for open tables.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from msgspec import structs
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.members import has_names_hidden
from bot.league.results import MatchResult
from bot.league.themes import Theme
from bot.rosters.lists import Entry
from bot.rules.contract import Birthday, Event, RoundScore, redacted
from bot.storage.events import load_event
from bot.storage.models.league import Member

Named = TypeVar("Named", Birthday, Entry)


@dataclass(frozen=True, slots=True)
class ShownResult(MatchResult):
    """A past match for one reader. The scores hold no name that is hidden from that reader."""

    hidden_seats: frozenset[int] = frozenset()

    def event(self, stored: dict[str, Any]) -> Event:
        """Load one of the match's stored events, without any hidden name."""
        return redacted(load_event(self.match.game, stored), self.hidden_seats)


async def birthdays_for(
    session: AsyncSession,
    reader_id: int | None,
    birthdays: Iterable[Named],
    *,
    guild_id: int | None,
    owner_id: int | None,
) -> list[Named]:
    """One owner's birthdays, as a reader may see them. A reader of None is the whole channel."""
    if guild_id is None or owner_id is None or owner_id == reader_id:
        return list(birthdays)
    if await has_names_hidden(session, guild_id, owner_id):
        return [_nameless(birthday) for birthday in birthdays]
    return list(birthdays)


def result_for(
    reader_id: int | None, result: MatchResult, members: Mapping[int, Member]
) -> ShownResult:
    """A past match, as a reader may see it. `members` must have its players and theme's author."""
    owners = {user_id for user_id, member in members.items() if member.names_hidden}
    owners.discard(reader_id)
    match = result.match
    hidden = frozenset(
        seat.seat
        for seat in result.seats
        if (seat.user_id if match.theme_id is None else match.theme_author_id) in owners
    )
    scores = [_without_names(score, hidden) for score in result.scores]
    return ShownResult(match, result.seats, scores, members, hidden)


def theme_for(
    reader_id: int, theme: Theme, entries: Sequence[Entry], *, may_edit: bool
) -> tuple[Theme, list[Entry]]:
    """A theme and its entries, as a reader may see them. The theme's editors see the names."""
    if not theme.names_hidden or may_edit or theme.author_id == reader_id:
        return theme, list(entries)
    return structs.replace(theme, typed_name=""), [_nameless(entry) for entry in entries]


def _nameless(named: Named) -> Named:
    return named.without_name() if isinstance(named, Birthday) else replace(named, name="")


def _without_names(score: RoundScore, seats: frozenset[int]) -> RoundScore:
    won_with = tuple(
        birthday.without_name() if birthday and seat in seats else birthday
        for seat, birthday in enumerate(score.won_with)
    )
    return replace(score, won_with=won_with)
