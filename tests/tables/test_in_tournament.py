from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.league.ledger import Mover
from bot.league.results import Forfeit
from bot.tables import clocks, in_tournament, lobby, moderation, play, presence, stopping
from bot.tables.endings import with_consequences
from bot.tables.erasure import forget
from bot.tables.kinds import Kind
from bot.tables.ranking import verdict
from bot.tables.refusals import ChannelTaken, NoKickInTournament, TournamentIsWaiting
from bot.tables.table import Closing, Seat, Venue
from bot.tables.terms import Terms
from bot.tables.view import view

NOW = datetime(2027, 1, 1, tzinfo=UTC)


def undealt(kind=Kind.TOURNAMENT):
    seats = [Seat(user_id, is_ready=user_id == 1) for user_id in (1, 2, 3)]
    terms = Terms("kinotake", {}, kind=kind, tournament_id=9)
    return lobby.without_host(5, Venue(7, 8, "en", "UTC"), terms, seats, "tournament")


def dealt():
    return play.begin(undealt(), ()).table


def removed(table, seat):
    return in_tournament.set_withdrawn(table, seat, True, removed=True)


def held(table, is_held=True):
    return with_consequences(table, in_tournament.set_held(table, is_held), NOW)


def test_a_removal_excuses_someone_at_the_table_but_not_someone_who_had_left():
    table = in_tournament.set_withdrawn(presence.leave(dealt(), 2), 2, True)
    for seat in range(3):
        table = removed(table, seat)
    assert verdict(table).forfeits == {0: "removed", 1: "away", 2: "away"}


def test_someone_who_is_let_back_is_not_blamed_for_the_computers_turns_but_is_for_leaving():
    seat = dealt().question.seat
    table = removed(dealt(), seat)
    move = play.suggest("kinotake", table.rules.view(table.state, seat), "seed")
    table = play.act(table, seat, move, Mover.COMPUTER).table
    table = presence.come_back(in_tournament.set_withdrawn(table, seat, False), seat + 1)
    assert verdict(table).forfeits == {}
    assert verdict(presence.leave(table, seat + 1)).forfeits == {seat: "away"}


def test_a_match_is_ranked_after_a_removal_only_if_two_people_are_left():
    ended = replace(dealt(), points=((1, 2, 3),)).closed(Closing.FINISHED)
    assert verdict(removed(ended, 0)).is_ranked
    assert not verdict(removed(removed(ended, 0), 1)).is_ranked


@pytest.mark.parametrize("position", [undealt, dealt])
def test_no_player_can_resume_or_replace_a_held_table_and_it_gets_a_full_clock_back(position):
    table = held(position())
    assert (table.closing, view(table).deadline, view(table, 2).awaits_viewer) == (
        None,
        None,
        False,
    )
    with pytest.raises(TournamentIsWaiting):
        in_tournament.get_ready(table, 2)
    with pytest.raises(ChannelTaken):
        stopping.close_for_another(table, 2, NOW + timedelta(days=1), moderator=True)
    released = held(table, False)
    seconds = (released.deadline - NOW).total_seconds()
    assert (released.status, seconds) == (position().status, 90 if table.state else 120)


@pytest.mark.parametrize("position", [undealt, dealt])
def test_nobody_can_be_kicked(position):
    with pytest.raises(NoKickInTournament):
        moderation.kick(position(), 9, True, 2)


def after_lock(table, seconds_left, meanwhile=lambda table: table):
    """The table in a new thread, a minute after a lock, and the seconds then on its clock."""
    now = table.deadline - timedelta(seconds=seconds_left)
    table = meanwhile(with_consequences(table, in_tournament.set_held(table, True), now))
    now += timedelta(minutes=1)
    table = with_consequences(table, in_tournament.in_new_thread(table, 99), now)
    return table, (table.deadline - now).total_seconds()


@pytest.mark.parametrize(("position", "full"), [(undealt, 120), (dealt, 90)])
def test_only_a_turns_first_new_thread_gives_a_full_clock_and_none_costs_time(position, full):
    table, first = after_lock(clocks.with_deadline(position(), NOW), 10)
    table, second = after_lock(table, 20)
    table, third = after_lock(table, 5)
    assert (first, second, third) == (full, 20, 5)
    assert after_lock(table, 1, in_tournament.after_long_gap)[1] == full
    assert after_lock(replace(table, moves=table.moves + 1), 1)[1] == full


def test_deleting_ones_data_at_a_held_lobby_leaves_the_seat_to_a_computer():
    assert forget(held(undealt()), 2).humans == [1, 3]


def test_a_substitute_has_the_whole_wait_for_ready_unless_the_cards_are_dealt():
    table = in_tournament.substitute(undealt(Kind.FINAL), 1, Seat(4), NOW)
    assert (table.humans, table.deadline) == ([1, 4, 3], NOW + timedelta(minutes=2))
    assert in_tournament.substitute(dealt(), 1, Seat(4), NOW).humans == [1, 2, 3]


def test_an_offered_seat_is_excused_until_it_is_taken():
    offered = in_tournament.substitute(undealt(), 1, Seat(4, excuse=Forfeit.NOT_TAKEN), NOW)
    table = play.begin(in_tournament.as_dealt(offered, ()), ()).table
    assert verdict(table).forfeits == {1: "not_taken", 2: "away"}
    for moment in (offered, table):
        taken = in_tournament.get_ready(moment, 4)
        assert verdict(presence.leave(taken, 4)).forfeits[1] == "away"


@pytest.mark.parametrize(("by_seat", "expected"), [(None, (False, {})), (1, (True, {1: "away"}))])
def test_a_player_who_cancels_the_tournament_has_left_their_own_match(by_seat, expected):
    table = replace(dealt(), points=((3, 1, 2),))
    assert verdict(in_tournament.cancel(table, by_seat)) == expected


def test_the_last_to_leave_keeps_their_points():
    table = dealt()
    for user_id in (2, 3, 1):
        table = with_consequences(table, presence.leave(table, user_id), NOW)
    assert (table.closing, set(verdict(table).forfeits)) == (Closing.FORFEITED, {1, 2})
