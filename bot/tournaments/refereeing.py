"""What a moderator's exclusion or void means for the running tournament that it touches.

`entries.with_referee` has the rule on who may act. `check` and `step_in` raise its refusals.
"""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.mod_log import Request
from bot.league.servers import lock_server
from bot.rules.seats import with_seat
from bot.tournaments import store
from bot.tournaments.entries import has_entered, with_referee
from bot.tournaments.standings import final_table
from bot.tournaments.tournament import Tournament, TournamentPhase

Touches = Callable[[Tournament], bool]
"""Says whether a moderator's action affects a tournament."""


def of_player(user_id: int) -> Touches:
    """A player who has withdrawn counts too, as an exclusion would keep them from rejoining."""
    return lambda tournament: has_entered(tournament, user_id)


def of_match(match_id: int) -> Touches:
    return lambda tournament: tournament.stage_of(match_id) is not None


async def check(session: AsyncSession, request: Request, touches: Touches) -> bool:
    """Refuse a moderator who is a player. Otherwise, True if acting makes them a referee."""
    touched = filter(touches, await store.running_in(session, request.guild_id))
    after = [with_referee(tournament, request.user_id, request.name) for tournament in touched]
    return any(tournament.phase is not TournamentPhase.SIGN_UP for tournament in after)


async def step_in(
    session: AsyncSession,
    request: Request,
    touches: Touches,
    change: Callable[[Tournament], Tournament] = lambda tournament: tournament,
) -> None:
    """Make the moderator a referee of each affected tournament, and store `change` too."""
    await lock_server(session, request.guild_id)
    for before in filter(touches, await store.running_in(session, request.guild_id)):
        after = change(with_referee(before, request.user_id, request.name))
        await store.save(session, before, after)


def follows_voids(tournament: Tournament) -> bool:
    """Once the final is seated, the standings that chose its players can no longer change."""
    return tournament.ended_at is None and final_table(tournament) is None


def with_voided(tournament: Tournament, match_id: int, voided: bool) -> Tournament:
    number = tournament.stage_of(match_id)
    if number is None or not follows_voids(tournament):
        return tournament
    stage = tournament.stages[number - 1]
    tables = tuple(replace(t, is_voided=voided) if t.id == match_id else t for t in stage.tables)
    stages = with_seat(tournament.stages, number - 1, replace(stage, tables=tables))
    return replace(tournament, stages=stages)


def is_voided(tournament: Tournament, match_id: int) -> bool:
    return any(t.is_voided for stage in tournament.stages for t in stage.tables if t.id == match_id)
