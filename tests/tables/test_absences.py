from dataclasses import replace

import pytest

from bot.league.ledger import Mover
from bot.rules.toyon.actions import Draw
from bot.tables import moderation, play, presence, stopping
from bot.tables.ranking import verdict
from bot.tables.refusals import PlaysHere
from bot.tables.table import Closing, Status
from tests.support.tables import direct_for, quiet_toyon, table_in

A_ROUND = ((1, 0, 0, 0),)


def voted(table, *user_ids, moderator=False):
    for user_id in user_ids:
        table = stopping.follow_votes(table, stopping.vote(table, user_id, moderator=moderator))
    return table


def test_the_hosts_role_goes_to_the_first_player_present():
    table = presence.leave(presence.leave(table_in(quiet_toyon(), [1, 2, 3]), 2), 1)
    assert presence.follow_absences(table).host == 3


def test_computers_never_play_on_alone():
    table = presence.leave(table_in(quiet_toyon(), [1]), 1)
    assert presence.follow_absences(table).status is Status.PAUSED


def test_any_player_resumes_a_paused_table_even_one_who_had_left():
    table = replace(presence.leave(table_in(quiet_toyon(), [1, 2]), 2), status=Status.PAUSED)
    resumed = presence.come_back(table, 2)
    assert (resumed.status, resumed.present) == (Status.PLAYING, [1, 2])


def test_a_lone_players_claim_is_made_for_them_since_a_pause_would_give_it_away():
    table = table_in(direct_for(2), [1, 2, 3])
    table = play.answer(
        table, 1, 0, lambda view: table.rules.legal(table.state, 0).actions[0]
    ).table
    alone = presence.leave(presence.leave(table, 1), 2)
    assert play.time_out(alone).table.points == ((0, 0, 2),)


def test_whoever_stays_away_or_lets_the_computer_play_most_turns_forfeits():
    table = presence.leave(table_in(quiet_toyon(4), [1, 2, 3]), 3)
    table = play.act(table, 0, Draw(), Mover.TIMEOUT).table
    table = play.act(table, 1, Draw(), Mover.PLAYER).table
    assert verdict(table).forfeits == {0: "missed_turns", 2: "away"}


def test_half_is_not_a_majority_and_must_vote_again_if_someone_else_leaves():
    table = voted(replace(table_in(quiet_toyon(4), [1, 2, 3, 4]), points=A_ROUND), 1, 2)
    assert table.status is Status.PLAYING
    table = stopping.follow_votes(table, presence.leave(table, 4))
    assert (table.status, table.stop_votes) == (Status.PLAYING, ())
    assert voted(table, 1, 2).closing is Closing.STOPPED


@pytest.mark.parametrize(("points", "ranked"), [((), False), (A_ROUND, True)])
def test_a_match_that_everyone_stops_is_ranked_once_a_round_is_finished(points, ranked):
    table = voted(replace(table_in(quiet_toyon(4), [1, 2]), points=points), 1, 2)
    assert (table.closing, verdict(table).is_ranked) == (Closing.STOPPED, ranked)


def test_a_moderator_has_no_powers_over_their_own_rated_match():
    table = voted(replace(table_in(quiet_toyon(4), [1, 2, 3]), points=A_ROUND), 2, moderator=True)
    assert (table.status, table.overruled) == (Status.PLAYING, False)
    with pytest.raises(PlaysHere):
        moderation.kick(table, 2, True, 1)
    casual = replace(table, terms=replace(table.terms, rated=False), stop_votes=())
    assert voted(casual, 2, moderator=True).overruled


def test_nobody_waits_for_the_consent_of_a_player_who_is_away():
    table = presence.leave(replace(table_in(quiet_toyon(4), [1, 2]), points=A_ROUND), 2)
    table = voted(table, 1)
    assert (table.closing, verdict(table).is_ranked) == (Closing.STOPPED, True)


def test_a_leader_who_would_be_placed_last_is_asked_before_a_stop_is_ranked():
    table = replace(table_in(quiet_toyon(4), [1, 2, 3]), points=A_ROUND).with_seat(
        0, missed_turns=1
    )
    assert voted(table, 2, 3).status is Status.STOPPING


def test_a_moderators_stop_is_not_ranked_on_one_losers_vote():
    table = voted(replace(table_in(quiet_toyon(4), [1, 2]), points=A_ROUND), 2)
    assert not verdict(voted(table, 9, moderator=True)).is_ranked
