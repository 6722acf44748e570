"""Joining a tournament, leaving it, and who may remove others from it."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from bot.league.tournaments import EntrantStatus
from bot.swiss.stages import was_seated
from bot.tournaments import schedule
from bot.tournaments.refusals import (
    IsAPlayer,
    IsAReferee,
    IsBarred,
    IsFull,
    NotEntered,
    NotRemoved,
    TooLateToJoin,
    TournamentRefusal,
    WasRemoved,
)
from bot.tournaments.standings import final_table
from bot.tournaments.tournament import (
    MOST_PLAYERS,
    Cancellation,
    Entrant,
    Tournament,
    TournamentPhase,
)


def join(tournament: Tournament, user_id: int, name: str) -> Tournament:
    """A latecomer starts with no points. A player who rejoins keeps their earlier points."""
    number = tournament.number_of(user_id)
    entry = None if number is None else tournament.entrants[number].entry
    if entry is EntrantStatus.PLAYING:
        return tournament
    if entry is EntrantStatus.REFEREE:
        raise IsAReferee
    if entry is EntrantStatus.REMOVED:
        raise WasRemoved
    if user_id in tournament.barred:
        raise IsBarred
    if not (tournament.has_stages_to_seat or _could_play_the_final(tournament, number)):
        raise TooLateToJoin
    if len(tournament.playing) >= MOST_PLAYERS:
        raise IsFull
    if number is None:
        return replace(tournament, entrants=(*tournament.entrants, Entrant(user_id, name)))
    return tournament.with_entry(number, EntrantStatus.PLAYING)


def may_join(tournament: Tournament, user_id: int) -> bool:
    try:
        join(tournament, user_id, "")
    except TournamentRefusal:
        return False
    return tournament.ended_at is None


def withdraw(tournament: Tournament, user_id: int) -> Tournament:
    if (number := tournament.number_of(user_id)) is None or number not in tournament.playing:
        raise NotEntered
    return tournament.with_entry(number, EntrantStatus.WITHDRAWN)


def without(tournament: Tournament, user_ids: Collection[int]) -> Tournament:
    for number in tournament.playing:
        if tournament.entrants[number].user_id in user_ids:
            tournament = tournament.with_entry(number, EntrantStatus.WITHDRAWN)
    return tournament


def with_referee(tournament: Tournament, user_id: int, name: str) -> Tournament:
    """Note that a user is using a moderator's power on the tournament, or refuse them.

    Once play has begun, a player cannot become a referee, nor a referee a player. A player who
    has withdrawn still counts as a player, since they could rejoin, or remove a rival as they go.
    """
    if tournament.phase is TournamentPhase.SIGN_UP:
        return tournament
    number = tournament.number_of(user_id)
    if number in tournament.playing or was_seated(tournament.stages, number):
        raise IsAPlayer
    if user_id in tournament.barred:
        raise IsBarred
    if number is not None:
        return tournament.with_entry(number, EntrantStatus.REFEREE)
    return _with_new_referee(tournament, user_id, name)


def cancel(tournament: Tournament, by: int, by_name: str, now: datetime) -> Tournament:
    """Even a player may cancel, so the tournament records who did."""
    if tournament.number_of(by) is None:
        tournament = _with_new_referee(tournament, by, by_name)
    tournament = replace(tournament, cancelled_by=tournament.number_of(by))
    return schedule.cancel(tournament, Cancellation.BY_ORGANISER, now)


def _with_new_referee(tournament: Tournament, user_id: int, name: str) -> Tournament:
    referee = Entrant(user_id, name, EntrantStatus.REFEREE)
    return replace(tournament, entrants=(*tournament.entrants, referee))


def has_entered(tournament: Tournament, user_id: int) -> bool:
    number = tournament.number_of(user_id)
    return number is not None and tournament.entrants[number].entry is not EntrantStatus.REFEREE


def is_removed(tournament: Tournament, user_id: int) -> bool:
    number = tournament.number_of(user_id)
    return number is not None and tournament.entrants[number].entry is EntrantStatus.REMOVED


def remove(tournament: Tournament, user_id: int, by: int, by_name: str) -> Tournament:
    """Bar a player. This works after a withdrawal too, so that leaving cannot avoid it."""
    tournament = with_referee(tournament, by, by_name)
    if (number := tournament.number_of(user_id)) is None or not has_entered(tournament, user_id):
        raise NotEntered
    referee = tournament.number_of(by)
    if tournament.phase is not TournamentPhase.SIGN_UP and referee is not None:
        tournament = replace(tournament, removed_by=tournament.removed_by | {number: referee})
    return tournament.with_entry(number, EntrantStatus.REMOVED)


def readmit(tournament: Tournament, user_id: int, by: int, by_name: str) -> Tournament:
    """Let a removed player join again."""
    if (number := tournament.number_of(user_id)) is None or not is_removed(tournament, user_id):
        raise NotRemoved
    tournament = with_referee(tournament, by, by_name)
    # A manager who readmits themselves has just become a referee, and must stay a referee.
    if is_removed(tournament, user_id):
        return tournament.with_entry(number, EntrantStatus.WITHDRAWN)
    return tournament


def _could_play_the_final(tournament: Tournament, number: int | None) -> bool:
    """Such a player may rejoin after the last stage is seated, in case they left by mistake."""
    final = final_table(tournament)
    return number in final.players if final else was_seated(tournament.stages, number)
