"""Votes to stop, and whether the stopped match is ranked."""

from dataclasses import replace

import pytest

from bot.rules.toyon.actions import Claim
from bot.tables import erasure, moderation, stopping
from bot.tables.table import Closing, Status
from tests.support.tables import direct_for, quiet_toyon
from tests.support.timeline import AOI, BEN, CHIKA, DAI, MODERATOR, Timeline, refused


@pytest.fixture
async def game():
    return await Timeline.with_a_round_won(humans=3)


@pytest.mark.parametrize("how", ["silence", "refusal", "leaving"])
async def test_without_everyones_consent_the_match_is_not_ranked(game, how):
    await game.stop(AOI, BEN)
    match how:
        case "silence":
            await game.wait(90)
        case "refusal":
            await game.do(stopping.withdraw, CHIKA)
        case "leaving":
            await game.leave(CHIKA)
    assert game.outcome == (Closing.STOPPED, False)
    assert "2 pts" in game.shown()


async def test_a_vote_lapses_with_its_round_so_that_it_cannot_be_accepted_on_other_totals():
    game = Timeline.at(direct_for(1), humans=2)
    await game.stop(AOI)
    await game.play_first_card(AOI)
    assert game.table.stop_votes == (AOI,)
    await game.move(BEN, Claim())
    await game.stop(BEN)
    assert (game.table.status, game.table.stop_votes) == (Status.PLAYING, (BEN,))


@pytest.mark.parametrize("last", [CHIKA, MODERATOR])
async def test_until_a_round_is_finished_stopping_a_rated_match_takes_everyone_or_a_referee(last):
    game = Timeline.at(quiet_toyon(3))
    await game.stop(AOI, BEN)
    assert game.table.status is Status.PLAYING
    assert "It takes 1 more vote.\n-# In a rated first round, everyone must agree." in game.shown()
    await game.stop(last)
    assert game.outcome == (Closing.STOPPED, False)


async def test_a_majority_stops_a_casual_match_in_its_first_round():
    game = Timeline.at(quiet_toyon(3), rated=False)
    await game.stop(AOI, BEN)
    assert game.outcome == (Closing.STOPPED, False)


async def test_a_majority_from_the_first_round_does_not_pass_when_that_round_ends():
    game = Timeline.at(direct_for(1), humans=3)
    await game.stop(AOI, CHIKA)
    await game.play_first_card(AOI)
    await game.move(BEN, Claim())
    assert (game.table.status, game.table.stop_votes) == (Status.PLAYING, ())


async def test_agreeing_to_a_withdrawn_vote_says_so_and_begins_no_new_vote(game):
    await game.stop(AOI)
    await game.do(stopping.withdraw, AOI)
    with refused("Nobody is asking to stop"):
        await game.do(stopping.agree, BEN)


async def test_a_moderator_needs_no_seat_and_no_majority(game):
    await game.stop(MODERATOR)
    assert game.outcome == (Closing.STOPPED, False)


@pytest.mark.parametrize(
    ("rated", "refusal"), [(True, "Only the players who stay"), (False, "Take your seat back")]
)
async def test_players_who_have_left_cannot_outvote_those_present(rated, refusal):
    game = Timeline.at(quiet_toyon(5), rated=rated)
    for user_id in (AOI, BEN):
        await game.stop(user_id)
        await game.leave(user_id)
    await game.leave(CHIKA)
    with refused(refusal):
        await game.stop(CHIKA)
    await game.stop(DAI)
    assert (game.table.status, game.table.stop_votes) == (Status.PLAYING, (DAI,))


async def test_two_losers_cannot_stop_the_match_unranked_while_the_leader_sleeps(game):
    await game.stop(AOI, CHIKA)
    assert game.outcome == (Closing.STOPPED, True)


async def test_three_losers_of_five_cannot_either_whatever_the_fourth_does():
    game = Timeline(replace(Timeline.at(quiet_toyon(5)).table, points=((9, 0, 0, 0, 0),)))
    await game.stop(BEN, CHIKA, DAI)
    assert game.outcome == (Closing.STOPPED, True)


async def test_whoever_asked_to_stop_cannot_then_keep_it_from_being_ranked(game):
    await game.stop(AOI, BEN)
    with refused("for the others to say"):
        await game.do(stopping.withdraw, AOI)
    with refused("for the others to say"):
        await game.leave(AOI)
    await game.stop(CHIKA)
    assert game.outcome == (Closing.STOPPED, True)


async def test_a_kick_cannot_have_a_stopped_match_ranked_without_consent(game):
    await game.stop(AOI, BEN)
    with refused("has been stopped"):
        await game.do(moderation.kick, MODERATOR, True, AOI)
    await game.do(stopping.withdraw, CHIKA)
    assert game.outcome == (Closing.STOPPED, False)


@pytest.mark.parametrize("how", ["leaves", "runs out of time", "deletes their data"])
async def test_a_vote_is_dropped_rather_than_passed_when_the_other_player_goes(how):
    game = await Timeline.with_a_round_won()
    await game.stop(AOI)
    match how:
        case "leaves":
            await game.leave(BEN)
        case "runs out of time":
            while not game.table.seats[1].away:
                await (game.move(AOI) if game.is_asked(AOI) else game.wait(90))
        case "deletes their data":
            await game.do(erasure.forget, BEN)
    assert (game.table.status, game.table.stop_votes) == (Status.PLAYING, ())
    await game.stop(AOI)
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [1, 3])


async def test_asking_again_passes_a_vote_that_only_departed_members_held_up(game):
    await game.stop(AOI)
    await game.do(stopping.count_without, [BEN, CHIKA])
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [1, 3, 3])
