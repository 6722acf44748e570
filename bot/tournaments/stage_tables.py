"""Making the ordinary tables of a stage agree with the tournament.

Each step checks what already exists before it acts, and is stored afterwards. So a crash at any
point repeats nothing and skips nothing.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import erasure, kept_themes
from bot.league.results import Forfeit, is_former
from bot.league.servers import server_settings
from bot.league.themes import Theme, all_themes, with_id
from bot.league.tournaments import EntrantStatus
from bot.rules import GAMES
from bot.storage.database import Database
from bot.storage.models.league import Match
from bot.swiss.stages import StageTable
from bot.tables import in_tournament, lobby
from bot.tables.kinds import Kind
from bot.tables.open_tables import OpenTables
from bot.tables.refusals import ChannelTaken, NoTable
from bot.tables.table import Seat, Table
from bot.tables.terms import Terms
from bot.tournaments import gaps
from bot.tournaments.listener import ThreadGone, TournamentListener, TryLater
from bot.tournaments.substitutes import SeatOffer, with_offer
from bot.tournaments.tournament import Entrant, Tournament

OPENER = "tournament"

Note = Callable[[Callable[[Tournament], Tournament]], Awaitable[Tournament]]
"""Stores a change to the tournament, and gives the changed tournament."""


class StageTables:
    def __init__(
        self,
        database: Database,
        tables: OpenTables,
        listener: TournamentListener,
        lost_threads: set[int],
        note: Note,
    ) -> None:
        self._database, self._tables, self._listener, self._note = database, tables, listener, note
        self._lost_threads = lost_threads

    def needs_opening(self, planned: StageTable) -> bool:
        if not planned.was_opened:
            return True
        table = self._tables.find(planned.id)
        if table is None:  # the table has just closed
            return False
        is_misplaced = table.channel_id != planned.thread_id
        return (
            is_misplaced
            or planned.thread_lost_at is not None
            or not planned.were_players_called
            or bool(planned.substitutes_to_call)
        )

    async def open(self, tournament: Tournament, index: int, now: datetime) -> Tournament:
        """Give a table its thread, open it or move it there, and mention its players."""

        def noted(**changes: Any) -> Awaitable[Tournament]:
            return self._note(partial(Tournament.with_table, index=index, **changes))

        planned = tournament.open_tables[index]
        if planned.thread_id is None or planned.thread_lost_at:
            new = await self._listener.open_thread(tournament, index)
            tournament = await self._note(lambda latest: gaps.with_thread(latest, index, new, now))
            if tournament.hold:
                return tournament
            planned = tournament.open_tables[index]
        assert planned.thread_id
        try:
            await self._seat(tournament, planned)
            tournament = await noted(was_opened=True)
            is_call_owed = planned.substitutes_to_call or not planned.were_players_called
            if self._tables.find(planned.id) and is_call_owed:
                await self._listener.call_players(tournament, index)
        except (ThreadGone, ChannelTaken):
            self._lost_threads.add(planned.thread_id)
            raise TryLater(1) from None
        return await noted(were_players_called=True, substitutes_to_call=())

    async def follow(self, tournament: Tournament, now: datetime, *, is_reachable: bool) -> None:
        """Pass withdrawals, holds, the end of the stage's time and a cancellation to the tables."""
        ends_at = tournament.stages[-1].ends_at if tournament.stages else None
        # Calling the last round cannot be undone, and an outage may yet extend the stage.
        is_time_up = is_reachable and ends_at is not None and ends_at <= now
        for planned in tournament.open_tables.values():
            if planned.id:
                with suppress(NoTable):
                    await self._tables.impose(
                        planned.id, _following, tournament, planned, is_time_up
                    )

    async def offer_seat(self, tournament: Tournament, offer: SeatOffer, now: datetime) -> None:
        """Seat a substitute. An open table is changed first, because it may have dealt by now."""
        if table := self._tables.find(tournament.open_tables[0].id):
            player = _seat_for(tournament.entrants[offer.number], (), is_offered=True)
            with suppress(NoTable):
                await self._tables.update(
                    table.id, in_tournament.substitute, offer.seat, player, now
                )
        else:
            await self._note(partial(with_offer, offer=offer))

    async def _seat(self, tournament: Tournament, planned: StageTable) -> None:
        assert planned.id
        assert planned.thread_id
        if table := self._tables.find(planned.id):
            if table.channel_id != planned.thread_id:
                with suppress(NoTable):
                    await self._tables.move_to(table.id, planned.thread_id)
                self._lost_threads.discard(table.channel_id)
        elif not planned.was_opened:
            async with self._database.read() as session:
                if await session.get(Match, planned.id):  # the match has already been played
                    return
                being_erased = await erasure.unfinished(session)
                terms, themes = await _terms_now(session, tournament)
            venue = replace(
                tournament.venue,
                channel_id=planned.thread_id,
                parent_id=tournament.venue.channel_id,
            )
            people = [
                _seat_for(
                    tournament.entrants[n],
                    being_erased,
                    is_offered=n in planned.substitutes_to_call,
                )
                for n in planned.players
            ]
            seats = (*people, *[Seat()] * planned.computers)
            table = lobby.without_host(planned.id, venue, terms, seats, OPENER)
            await self._tables.open(lobby.offer_themes(table, themes))


async def _terms_now(session: AsyncSession, tournament: Tournament) -> tuple[Terms, list[Theme]]:
    """Check the terms again, as the server's standard rules may have changed since sign-up."""
    terms, guild_id = tournament.terms, tournament.venue.guild_id
    server = await server_settings(session, guild_id)
    themes = await all_themes(session, guild_id) if GAMES[terms.game].birthdays_needed else []
    season = with_id(themes, server.season_theme_id)
    kept = await kept_themes.theme(session, guild_id, tournament.id)
    now = terms.changed(
        tournament_id=tournament.id,
        kind=Kind.FINAL if tournament.stages[-1].is_final else Kind.TOURNAMENT,
        theme=kept or with_id(themes, tournament.theme_id),
        standard_rules=server.standard_rules.get(terms.game, {}),
        season_theme_id=season.id if season else None,
        rated=terms.rated,
    )
    return now, themes


def _seat_for(entrant: Entrant, being_erased: Sequence[int], *, is_offered: bool) -> Seat:
    if is_former(entrant.user_id) or entrant.user_id in being_erased:
        return Seat()
    is_out, excuse = (
        entrant.entry is not EntrantStatus.PLAYING,
        Forfeit.NOT_TAKEN if is_offered else None,
    )
    if entrant.entry is EntrantStatus.REMOVED:
        excuse = Forfeit.REMOVED
    return Seat(entrant.user_id, entrant.name, away=is_out, has_withdrawn=is_out, excuse=excuse)


def _following(
    table: Table, tournament: Tournament, planned: StageTable, is_time_up: bool
) -> Table:
    if tournament.ended_at:
        by = tournament.cancelled_by
        seat = planned.players.index(by) if by in planned.players else None
        return in_tournament.cancel(table, seat)
    for seat, number in enumerate(planned.players):
        entry = tournament.entrants[number].entry
        is_out, is_removed = entry is not EntrantStatus.PLAYING, entry is EntrantStatus.REMOVED
        table = in_tournament.set_withdrawn(table, seat, is_out, removed=is_removed)
    if tournament.hold:
        table = in_tournament.after_long_gap(table)
    has_thread = table.channel_id == planned.thread_id and not planned.thread_lost_at
    table = in_tournament.set_held(table, tournament.hold is not None or not has_thread)
    return in_tournament.call_last_round(table) if is_time_up and not table.is_held else table
