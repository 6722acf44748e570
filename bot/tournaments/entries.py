"""Joining a tournament, and leaving it."""

from collections.abc import Collection
from dataclasses import replace

from bot.league.tournaments import Entry
from bot.tournaments.refusals import (
    IsFull,
    NotEntered,
    TooLateToJoin,
    TournamentRefusal,
    WasRemoved,
)
from bot.tournaments.standings import final_table
from bot.tournaments.tournament import MOST_PLAYERS, Entrant, Tournament


def join(tournament: Tournament, user_id: int, name: str) -> Tournament:
    """A latecomer has no points. Whoever comes back has those that they left with."""
    number = tournament.number_of(user_id)
    entry = None if number is None else tournament.entrants[number].entry
    if entry is Entry.PLAYING:
        return tournament
    if entry is Entry.REMOVED:
        raise WasRemoved
    if not (tournament.has_stages_to_seat or _could_play_the_final(tournament, number)):
        raise TooLateToJoin
    if len(tournament.playing) >= MOST_PLAYERS:
        raise IsFull
    if number is None:
        return replace(tournament, entrants=(*tournament.entrants, Entrant(user_id, name)))
    return tournament.with_entry(number, Entry.PLAYING)


def may_join(tournament: Tournament, user_id: int) -> bool:
    try:
        join(tournament, user_id, "")
    except TournamentRefusal:
        return False
    return tournament.ended_at is None


def withdraw(tournament: Tournament, user_id: int) -> Tournament:
    if (number := tournament.number_of(user_id)) is None or number not in tournament.playing:
        raise NotEntered
    return tournament.with_entry(number, Entry.WITHDRAWN)


def without(tournament: Tournament, user_ids: Collection[int]) -> Tournament:
    for number in tournament.playing:
        if tournament.entrants[number].user_id in user_ids:
            tournament = tournament.with_entry(number, Entry.WITHDRAWN)
    return tournament


def remove(tournament: Tournament, user_id: int) -> Tournament:
    """Also one who has withdrawn, or leaving just in time would be a way round it."""
    if (number := tournament.number_of(user_id)) is None:
        raise NotEntered
    return tournament.with_entry(number, Entry.REMOVED)


def readmit(tournament: Tournament, user_id: int) -> Tournament:
    """Let a removed player join again."""
    number = tournament.number_of(user_id)
    if number is None or tournament.entrants[number].entry is not Entry.REMOVED:
        return tournament
    return tournament.with_entry(number, Entry.WITHDRAWN)


def was_seated(tournament: Tournament, number: int | None) -> bool:
    return any(number in table.players for stage in tournament.stages for table in stage.tables)


def _could_play_the_final(tournament: Tournament, number: int | None) -> bool:
    """So someone who leaves by mistake after the last stage has been seated can undo that."""
    final = final_table(tournament)
    return number in final.players if final else was_seated(tournament, number)
