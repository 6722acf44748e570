"""Leaving, pausing and replacing a table are no way round a loss."""

import json
from dataclasses import replace

import pytest

from bot.rules.toyon.actions import Claim
from bot.tables import clocks, erasure, in_tournament, moderation, presence, snapshot, stopping
from bot.tables.endings import with_consequences, would_walk_out
from bot.tables.kinds import Kind
from bot.tables.ranking import verdict
from bot.tables.table import Closing, Status, Table
from tests.discord_ui.table.screens.scenes import NOW
from tests.support.tables import direct_for, quiet_toyon, table_in
from tests.support.timeline import AOI, BEN, CHIKA, HOUR, MINUTE, WEEK, Timeline, refused


@pytest.fixture
async def game():
    """Ben leads."""
    return await Timeline.with_a_round_won()


@pytest.fixture
async def walked_out(game):
    """Aoi has left, and Ben has missed one clock."""
    await game.leave(AOI)
    await game.wait(91)
    assert game.table.status is Status.PAUSED
    return game


async def aoi_plays_until_ben_has_lost_his_seat(game):
    while not game.table.seats[1].away:
        await (game.move(AOI) if game.is_asked(AOI) else game.wait(90))


async def take_turns(game, *user_ids):
    """Each of these takes a turn, in this order. Anyone who is asked sooner plays as well."""
    for user_id in user_ids:
        seat = game.table.seat_of(user_id)
        turns = game.table.seats[seat].own_turns
        while game.table.seats[seat].own_turns == turns:
            await game.move(next(one for one in game.table.present if game.is_asked(one)))


def last(game):
    return set(verdict(game.table).forfeits)


@pytest.mark.parametrize("how", ["replaced", "expires", "stopped", "deleted", "both leave"])
async def test_whoever_left_first_is_last_however_the_table_closes(walked_out, how):
    game = walked_out
    match how:
        case "replaced":
            await game.wait(15 * MINUTE)
            await game.do(stopping.close_for_another, AOI, game.now, moderator=False)
        case "expires":
            await game.wait(WEEK)
        case "stopped":
            await game.stop(BEN)
        case "deleted":
            await game.do(Table.closed, Closing.GONE)
        case "both leave":
            await game.leave(BEN)
            await game.stop(BEN)
    assert (verdict(game.table).is_ranked, game.places) == (True, [3, 1])


@pytest.mark.parametrize("returns_after", [85, 91], ids=["before the pause", "during it"])
async def test_the_computer_takes_no_turn_for_someone_who_was_left_alone(game, returns_after):
    await game.leave(AOI)
    await game.wait(returns_after)
    await game.do(presence.come_back, AOI)
    made = list(game.moves)
    await game.wait(HOUR)
    assert (game.moves, game.table.status) == (made, Status.PAUSED)
    assert "because **Ben** ran out of time" in game.shown()
    await game.wait(WEEK)
    assert (game.outcome, game.places) == ((Closing.IDLE, True), [3, 1])


async def test_losing_ones_seat_to_the_clock_is_leaving_and_play_waits_for_whoever_stayed(game):
    await aoi_plays_until_ben_has_lost_his_seat(game)
    await game.leave(AOI)
    await game.do(presence.come_back, BEN)
    assert (game.table.status, game.table.seats[1].away) == (Status.PAUSED, False)
    assert "**Paused** until **Aoi** comes back" in game.shown(BEN)
    await game.do(presence.come_back, AOI)
    await take_turns(game, BEN, AOI)
    assert "🔒" not in game.shown(BEN)


async def test_whoever_plays_on_with_a_returned_opponent_can_forfeit_again(walked_out):
    await walked_out.do(presence.come_back, AOI)
    await take_turns(walked_out, AOI, BEN)
    await walked_out.leave(BEN)
    await walked_out.stop(AOI)
    assert walked_out.places == [1, 3]


async def test_coming_back_just_before_the_stayers_move_does_not_reopen_the_result(walked_out):
    await walked_out.do(presence.come_back, AOI)
    assert "placed last even if you leave too" in walked_out.shown(BEN)
    await walked_out.move(BEN)
    await walked_out.leave(BEN)
    assert last(walked_out) == {0}


async def test_both_are_told_what_reopens_the_result_and_the_stayer_is_told_when(walked_out):
    game = walked_out
    await game.do(presence.come_back, AOI)
    assert "unless they take a turn and **Ben** then plays on" in game.shown()
    assert "You are back, but you are placed last until you take a turn" in game.shown(AOI)
    assert "`/table stop` takes the result now" in game.shown(BEN)
    await take_turns(game, AOI)
    assert "cancelled when someone who stayed plays on" in game.shown(AOI)
    assert "if you take a turn, the match is open again" in game.shown(BEN)
    await take_turns(game, BEN)
    assert "The result is open again" in game.shown(BEN)
    await take_turns(game, BEN)
    assert "open again" not in game.shown(BEN)
    await game.stop(AOI, BEN)
    assert (game.outcome, last(game)) == ((Closing.STOPPED, True), set())


async def test_leaving_again_before_being_forgiven_takes_another_turn_to_make_up(walked_out):
    await walked_out.do(presence.come_back, AOI)
    await take_turns(walked_out, AOI)
    await walked_out.leave(AOI)
    await walked_out.do(presence.come_back, AOI)
    await take_turns(walked_out, BEN)
    assert last(walked_out) == {0}


async def test_taking_a_seat_back_with_no_turn_does_not_beat_those_who_leave_later():
    game = Timeline.at(quiet_toyon())
    await game.leave(CHIKA)
    await game.do(presence.come_back, CHIKA)
    await take_turns(game, AOI, BEN)
    assert "You are back, but you are placed last" in game.shown(CHIKA)
    await game.leave(AOI, BEN)
    assert last(game) == {0, 2}


async def test_a_player_left_alone_has_no_missed_turns_to_make_up_by_playing_alone(game):
    game.table = game.table.with_seat(1, missed_turns=9)
    await game.leave(AOI)
    assert last(game) == {0}


@pytest.mark.parametrize(("arrives", "expected"), [(True, {0}), (False, {1})])
async def test_a_latecomer_to_a_tournaments_table_has_walked_out_on_nobody(arrives, expected):
    table = table_in(quiet_toyon(), [AOI, BEN])
    table = replace(table, terms=replace(table.terms, kind=Kind.TOURNAMENT))
    undealt = replace(table, state=None, status=Status.LOBBY)
    game = Timeline(with_consequences(undealt, table.with_seat(1, away=True), NOW))
    if arrives:
        await game.do(in_tournament.get_ready, BEN)
    await game.leave(AOI)
    assert last(game) == expected


async def test_a_removal_does_not_excuse_someone_who_walked_out_and_came_back():
    game = await Timeline.with_a_round_won(kind=Kind.TOURNAMENT)
    await game.leave(AOI)
    await game.do(presence.come_back, AOI)
    await game.do(in_tournament.set_withdrawn, 0, True, removed=True)
    await game.leave(BEN)
    assert (game.outcome, game.places) == ((Closing.FORFEITED, True), [3, 1])


async def test_someone_who_is_removed_and_let_back_has_not_walked_out():
    game = await Timeline.with_a_round_won(kind=Kind.TOURNAMENT)
    await game.do(in_tournament.set_withdrawn, 0, True, removed=True)
    await game.do(in_tournament.set_withdrawn, 0, False)
    await game.do(presence.come_back, AOI)
    assert last(game) == set()


@pytest.mark.parametrize(
    "change", [(in_tournament.set_withdrawn, 1, True), (erasure.forget, BEN)], ids=["out", "erased"]
)
async def test_a_stayer_who_withdraws_or_deletes_their_data_forfeits_too(change):
    game = await Timeline.with_a_round_won(kind=Kind.TOURNAMENT)
    await game.leave(AOI)
    await game.do(*change)
    assert last(game) == {0, 1}


async def test_a_moderator_who_leaves_and_deletes_their_data_cannot_undo_the_result(game):
    await game.leave(AOI)
    await game.do(erasure.forget, AOI)
    with refused("the result is fixed"):
        await game.do(moderation.kick, AOI, True, BEN)
    await game.do(stopping.vote, AOI, moderator=True)
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [3, 1])


@pytest.mark.parametrize("has_left", [True, False])
async def test_a_cancelled_tournaments_match_is_ranked_if_someone_had_walked_out(has_left):
    game = await Timeline.with_a_round_won(kind=Kind.TOURNAMENT)
    if has_left:
        await game.leave(AOI)
    await game.do(in_tournament.cancel, None)
    assert game.outcome == (Closing.CANCELLED, has_left)


async def test_only_someone_who_would_give_a_rated_match_away_is_asked_before_leaving(game):
    assert would_walk_out(game.table, AOI)
    await game.leave(AOI)
    casual = Timeline.at(quiet_toyon(), rated=False)
    for other in (game, casual, Timeline.at(quiet_toyon(), humans=1), Timeline.in_a_lobby(2)):
        assert not any(would_walk_out(other.table, user_id) for user_id in other.table.humans)


def test_leaving_a_casual_tournaments_table_is_asked_about_too():
    table = Timeline.at(quiet_toyon(), rated=False).table
    assert would_walk_out(replace(table, terms=replace(table.terms, kind=Kind.TOURNAMENT)), AOI)


async def test_if_both_stop_playing_the_first_to_run_out_twice_is_warned_and_is_last():
    game = Timeline.at(quiet_toyon(2))
    game.table = game.table.with_seat(0, own_turns=5).with_seat(1, own_turns=5)
    await game.wait(2 * 90)
    assert "If your time runs out again, you are placed last" in game.shown(AOI)
    await game.wait(HOUR)
    assert last(game) == {0}


async def test_a_player_who_locks_the_thread_and_replaces_the_table_has_left_it(game):
    await game.do(clocks.cut_off)
    await game.do(stopping.close_for_another, AOI, game.now, moderator=True)
    assert (game.outcome, game.places) == ((Closing.REPLACED, True), [3, 1])


async def test_a_lock_does_not_let_a_player_replace_the_match_before_it_counts():
    game = Timeline.at(quiet_toyon(), humans=2)
    await game.do(clocks.cut_off)
    with refused("Only the players who stay"):
        await game.do(stopping.close_for_another, AOI, game.now, moderator=True)


async def test_whoever_left_a_casual_match_may_still_stop_it():
    game = await Timeline.with_a_round_won(rated=False)
    await game.leave(AOI, BEN)
    await game.stop(AOI)
    assert (game.outcome, game.places) == ((Closing.STOPPED, False), [3, 1])


async def test_a_paused_table_says_who_would_be_placed_last(game):
    await game.leave(BEN)
    await game.wait(10 * MINUTE)
    assert "it is ranked on the totals so far" in game.shown(AOI)
    assert "it is ranked, and you are placed last" in game.shown(BEN)
    assert "it is ranked, with **Ben** placed last" in game.shown()
    await game.wait(WEEK)
    assert (game.outcome, game.places[1]) == ((Closing.IDLE, True), 3)


async def test_two_who_come_back_stay_last_unless_the_one_who_stayed_is_gone_for_good():
    game = await Timeline.with_a_round_won(humans=3)
    await game.leave(AOI, BEN, CHIKA)
    for user_id in (AOI, BEN):
        await game.do(presence.come_back, user_id)
    assert (game.table.status, game.places) == (Status.PAUSED, [3, 3, 1])
    await game.do(erasure.forget, CHIKA)
    await game.do(presence.come_back, BEN)
    await game.move(AOI if game.is_asked(AOI) else BEN)
    assert last(game) == {0, 1, 2}
    await take_turns(game, AOI if game.is_asked(AOI) else BEN)
    assert last(game) == {2}


async def test_a_leaver_cannot_stop_the_match_before_it_counts():
    game = Timeline.at(direct_for(1), humans=2)
    await game.play_first_card(AOI)
    await game.leave(AOI)  # while Ben is being asked about a claim
    assert "Finish this round to make it count" in game.shown(BEN)
    await game.do(presence.come_back, AOI)
    with refused("Only the players who stay"):
        await game.stop(AOI)
    await game.move(BEN, Claim())  # which is no turn
    await game.stop(BEN)
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [3, 1])


async def test_a_leaver_who_plays_the_first_round_out_against_the_computer_is_last():
    game = Timeline.at(direct_for(1), humans=2)
    await game.leave(BEN, AOI)
    await game.wait(HOUR)
    with refused("Only the players who stay"):
        await game.do(stopping.close_for_another, BEN, game.now, moderator=True)
    await game.do(presence.come_back, BEN)
    while not game.table.points:
        await game.move(BEN)
    await game.wait(15 * MINUTE)
    await game.do(stopping.close_for_another, BEN, game.now, moderator=False)
    assert (game.outcome, game.places[1]) == ((Closing.REPLACED, True), 3)
    assert game.places[0] < 3


async def test_locking_the_thread_does_not_keep_a_lone_players_match_from_counting():
    game = await Timeline.with_a_round_won(humans=1)
    await game.do(clocks.cut_off)
    await game.do(stopping.close_for_another, AOI, game.now, moderator=True)
    assert game.outcome == (Closing.REPLACED, True)


def as_release_1_1_stored_it(table, left_alone):
    stored = json.loads(snapshot.dump(table)) | {"version": 2}
    stored["table"]["left_alone"] = left_alone
    for seat in stored["table"]["seats"]:
        del seat["attendance"], seat["keeps_points"]
    return snapshot.load(json.dumps(stored).encode())


@pytest.mark.parametrize(
    ("people", "left_alone", "away", "expected"),
    [
        pytest.param(2, [1], [0, 1], {0}, id="left alone, and then left too"),
        pytest.param(2, [1, 0], [1], {0}, id="the leaver came back while the stayer was away"),
        pytest.param(2, [], [0, 1], {0}, id="left alone in the first round"),
        pytest.param(3, [0], [0], set(), id="two came back and played on"),
        pytest.param(3, [], [2], {2}, id="one of three left"),
    ],
)
async def test_whoever_release_1_1_left_alone_first_keeps_their_points(
    people, left_alone, away, expected
):
    table = replace(table_in(quiet_toyon(), [AOI, BEN, CHIKA][:people]), host=BEN)
    for seat in away:
        table = table.with_seat(seat, away=True)
    game = Timeline(as_release_1_1_stored_it(table, left_alone))
    assert last(game) == expected
    await game.do(presence.come_back, BEN if 0 in left_alone[:1] else AOI)
    await game.wait(1)
    assert last(game) == expected


async def test_a_leaver_cannot_win_by_coming_back_to_play_the_computer(walked_out):
    game = walked_out
    await game.leave(BEN)
    await game.wait(HOUR)
    await game.do(presence.come_back, AOI)
    game.table = replace(game.table, points=(*game.table.points, (9, 0, 0)))  # however she got them
    await game.wait(WEEK)
    assert (game.outcome, game.places) == ((Closing.IDLE, True), [3, 1])


async def test_a_leader_who_left_first_cannot_win_by_resuming_and_stopping(game):
    await game.leave(BEN, AOI)
    await game.do(presence.come_back, BEN)
    with refused("Only the players who stay"):
        await game.stop(BEN)
    await game.stop(AOI)
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [1, 3])
    assert "placed last: left, and" in game.shown()
