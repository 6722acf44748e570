"""What a table writes down as it plays, in the same transaction as the table itself."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from types import MappingProxyType

import msgspec
from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.counting import count
from bot.league.members import note_names
from bot.league.ratings import RatingChange
from bot.league.results import Forfeit, Outcome, Player, final_places, load_results, totals
from bot.league.seasons import roll_over
from bot.league.servers import lock_server
from bot.league.themes import Theme
from bot.rules.contract import Event, RoundScore
from bot.storage.events import dump_event
from bot.storage.models.league import Match, Move, Round, Seat
from bot.storage.writes import Write

__all__ = [
    "Mover",
    "Outcome",
    "Player",
    "RatingChange",
    "close_match",
    "move_made",
    "open_match",
    "round_scored",
]

_INSERT_MOVE = insert(Move)
_INSERT_ROUND = insert(Round)


class Mover(StrEnum):
    PLAYER = "player"
    COMPUTER = "computer"
    TIMEOUT = "timeout"
    DEALER = "dealer"


async def open_match(
    session: AsyncSession,
    *,
    match_id: int,
    guild_id: int,
    channel_id: int,
    game: str,
    options: Mapping[str, int],
    players: Sequence[Player],
    at: datetime,
    language: str | None = None,
    rated: bool = True,
    parent_id: int | None = None,
    was_public: bool = False,
    theme: Theme | None = None,
) -> None:
    """`language` is the table's. A server that has chosen none hears of its podium in that."""
    await lock_server(session, guild_id)
    await session.execute(
        insert(Match).values(
            id=match_id,
            guild_id=guild_id,
            channel_id=channel_id,
            language=language,
            game=game,
            options=dict(options),
            started_at=at,
            rated=rated,
            parent_id=parent_id,
            was_public=was_public,
            theme_id=theme.id if theme else None,
            theme_author_id=theme.author_id if theme else None,
        )
    )
    await note_names(session, guild_id, {p.user_id: p.name for p in players if p.user_id})
    session.add_all(
        Seat(match_id=match_id, seat=seat, forfeited=False, **player._asdict())
        for seat, player in enumerate(players)
    )


def move_made(
    *,
    match_id: int,
    number: int,
    seat: int | None,
    by: Mover,
    events: Sequence[Event],
    at: datetime,
) -> Write:
    """A number that the match has used already is rejected: it means a second writer."""
    move = {
        "match_id": match_id,
        "number": number,
        "seat": seat,
        "mover": by,
        "events": [dump_event(event) for event in events],
        "made_at": at,
    }
    return Write(_INSERT_MOVE, move)


def round_scored(*, match_id: int, number: int, score: RoundScore) -> Write:
    row = {"match_id": match_id, "number": number, **msgspec.to_builtins(score)}
    return Write(_INSERT_ROUND, row)


async def close_match(
    session: AsyncSession,
    *,
    match_id: int,
    at: datetime,
    outcome: Outcome,
    ranked: bool,
    forfeits: Mapping[int, Forfeit] = MappingProxyType({}),
) -> Mapping[int, RatingChange]:
    """End a match on the totals of its closed rounds, and give each rated seat's change.

    Closing it again changes nothing, and gives the same answer. Nor does closing one that was
    never opened, as happens when a lobby cannot be read back.
    """
    match = await session.get(Match, match_id)
    if match is None:
        return {}
    server = await lock_server(session, match.guild_id)
    await session.refresh(match)  # it may have been closed while this waited for the lock
    (result,) = await load_results(session, [match])
    if match.ended_at is None:
        server.matches_ended += 1
        match.number, match.ended_at, match.outcome = server.matches_ended, at, outcome
        points = totals(len(result.seats), result.scores)
        placed = final_places(points, forfeits)
        for seat in result.seats:
            seat.total, seat.place = points[seat.seat], placed[seat.seat]
            seat.forfeited, seat.forfeit_reason = seat.seat in forfeits, forfeits.get(seat.seat)
        if ranked and result.scores:
            season = await roll_over(session, server, at)
            season.matches += 1
            match.season = season.number
            await count(session, result)
    return {
        seat.seat: RatingChange(seat.rating_before, seat.rating_after)
        for seat in result.seats
        if seat.rating_before is not None and seat.rating_after is not None
    }
