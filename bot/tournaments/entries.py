"""Joining a tournament, leaving it, and who may remove others from it."""

from collections.abc import Collection
from dataclasses import replace

from bot.league.tournaments import Entry
from bot.tournaments.refusals import (
    IsAPlayer,
    IsAReferee,
    IsFull,
    NotEntered,
    TooLateToJoin,
    TournamentRefusal,
    WasRemoved,
)
from bot.tournaments.standings import final_table
from bot.tournaments.tournament import MOST_PLAYERS, Entrant, Phase, Tournament


def join(tournament: Tournament, user_id: int, name: str) -> Tournament:
    """A latecomer has no points. Whoever comes back has those that they left with."""
    number = tournament.number_of(user_id)
    entry = None if number is None else tournament.entrants[number].entry
    if entry is Entry.PLAYING:
        return tournament
    if entry is Entry.REFEREE:
        raise IsAReferee
    if entry is Entry.REMOVED or user_id in tournament.barred:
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


def with_referee(tournament: Tournament, user_id: int, name: str) -> Tournament:
    """Note that a user is using a moderator's power on the tournament, or refuse them.

    Once play has begun, nobody is both a player and a referee, in either order. A player who has
    withdrawn is still a player: they could rejoin, or take a rival with them.
    """
    if tournament.phase is Phase.SIGN_UP:
        return tournament
    number = tournament.number_of(user_id)
    if number in tournament.playing or was_seated(tournament, number):
        raise IsAPlayer
    if number is not None:
        return tournament.with_entry(number, Entry.REFEREE)
    referee = Entrant(user_id, name, Entry.REFEREE)
    return replace(tournament, entrants=(*tournament.entrants, referee))


def has_entered(tournament: Tournament, user_id: int) -> bool:
    number = tournament.number_of(user_id)
    return number is not None and tournament.entrants[number].entry is not Entry.REFEREE


def is_removed(tournament: Tournament, user_id: int) -> bool:
    if (number := tournament.number_of(user_id)) is None:
        return user_id in tournament.barred
    return tournament.entrants[number].entry is Entry.REMOVED


def remove(tournament: Tournament, user_id: int, by: int, by_name: str) -> Tournament:
    """Bar a player. This works after a withdrawal too, or leaving would dodge the removal."""
    tournament = with_referee(tournament, by, by_name)
    if (number := tournament.number_of(user_id)) is None or not has_entered(tournament, user_id):
        raise NotEntered
    referee = tournament.number_of(by)
    if tournament.phase is not Phase.SIGN_UP and referee is not None:
        tournament = replace(tournament, removed_by=tournament.removed_by | {number: referee})
    return tournament.with_entry(number, Entry.REMOVED)


def readmit(tournament: Tournament, user_id: int, by: int, by_name: str) -> Tournament:
    """Let a removed player join again."""
    if not is_removed(tournament, user_id):
        return tournament
    tournament = with_referee(tournament, by, by_name)
    number = tournament.number_of(user_id)
    if number is not None and is_removed(tournament, user_id):
        tournament = tournament.with_entry(number, Entry.WITHDRAWN)
    return replace(tournament, barred=tournament.barred - {user_id})


def was_seated(tournament: Tournament, number: int | None) -> bool:
    return any(number in table.players for stage in tournament.stages for table in stage.tables)


def _could_play_the_final(tournament: Tournament, number: int | None) -> bool:
    """So someone who leaves by mistake after the last stage has been seated can undo that."""
    final = final_table(tournament)
    return number in final.players if final else was_seated(tournament, number)
