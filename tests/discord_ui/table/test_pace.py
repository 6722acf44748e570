"""How long play waits for people to follow it. Here the pauses are at their real length."""

import pytest

from bot.tables.kinds import Kind
from bot.tables.table import Status
from bot.tables.terms import Pace
from tests.rules.toyon.notation import position
from tests.support.players import find, pings, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import direct_for, moves, quiet_toyon, sit, stored, time_shown


@pytest.fixture(autouse=True)
def real_pauses(server):
    server.settings.pause_scale = 1


def six_seats():
    """After the first player's 3 of hearts, each computer can only draw."""
    hands = ("3h 4c 7s", "4d 6c 7d", "6d 5c 7c", "10c 10d", "11c 11d", "12c 12d")
    return position(*hands, dates=dict.fromkeys(range(6), "9/13"), stock="1c 1d 1s 2c 2d 2s")


async def test_a_lone_player_sees_the_computers_moves_in_one_redraw_that_lists_them_all(server):
    (aoi,) = await sit(server, six_seats(), humans=1)
    await aoi.tap("play.0")
    with server.requests() as made:
        await server.wait(1)
    assert (aoi.is_asked, aoi.sees.count("drew 1 card")) == (True, 5)
    assert text(table_message(server)).count("drew 1 card") == 5
    assert [request.method for request in made] == ["PATCH", "PATCH"]  # the table and the hand


@pytest.mark.parametrize(
    ("humans", "pace", "moved"), [(1, Pace.RELAXED, 2), (2, None, 2), (2, Pace.QUICK, 5)]
)
async def test_relaxed_is_the_default_for_several_people_and_either_can_be_chosen(
    server, humans, pace, moved
):
    players = await sit(server, six_seats(), humans=humans, terms={"pace": pace})
    await players[0].tap("play.0")
    if humans == 2:
        await players[1].tap("draw")
    await server.wait(2)
    assert len(await moves(server)) == moved + humans - 1


async def test_a_chosen_pace_is_shown_and_kept_by_rematch(server):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False, pace="relaxed")
    assert "Pace: relaxed" in text(table_message(server))
    await aoi.press("lobby.start")
    await aoi.stop()
    await aoi.press("rematch", standings(server))
    await aoi.press("lobby.leave")
    await aoi.press("rematch", standings(server))
    assert (await stored(server)).terms.pace is Pace.RELAXED


async def after_a_round(server, humans):
    players = await sit(server, direct_for(1), humans=humans)
    await players[0].tap("play.0")
    await (players[1].tap("claim") if humans > 1 else server.wait(1))
    return players


async def round_number(server):
    return (await stored(server)).state.match.round


async def test_a_lone_players_result_waits_for_next_round_even_across_a_restart(server):
    (aoi,) = await after_a_round(server, 1)
    await server.wait(600)
    assert ("DIRECT!" in aoi.sees, "**Computer A** · **2 pts**" in aoi.sees) == (
        True,
        True,
    )
    assert aoi.hand.id > server.messages()[-1].id  # below the result, where a phone shows it
    await server.restart()
    assert await round_number(server) == 1
    await aoi.press("hand.next", aoi.hand)
    assert await round_number(server) == 2


async def test_a_lone_player_who_never_presses_it_leaves_a_paused_table(server):
    (aoi,) = await after_a_round(server, 1)
    await server.wait(15 * 60)
    assert (await stored(server)).status is Status.PAUSED
    await aoi.press("table.back", server.messages()[-1])
    assert await round_number(server) == 2


async def test_the_deal_comes_once_all_present_have_pressed_next_round(server):
    aoi, ben, chika = await after_a_round(server, 3)
    await aoi.press("hand.next", aoi.hand)
    assert (find(aoi.hand, "hand.next"), "**Ben**, **Chika**" in aoi.sees) == ([], True)
    await chika.leave()
    assert await round_number(server) == 1
    await ben.press("hand.next", ben.hand)
    assert await round_number(server) == 2


async def test_next_round_pressed_twice_skips_no_result(server):
    (aoi,) = await after_a_round(server, 1)
    again = aoi.delayed(aoi.hand, find(aoi.hand, "hand.next")[0])
    await aoi.press("hand.next", aoi.hand)
    again()
    await server.env.settle()
    assert not (await stored(server)).seats[0].is_ready


async def test_practice_that_release_1_1_opened_in_a_channel_goes_on_there_with_no_clock(server):
    practice = {"kind": Kind.PRACTICE, "rated": False}
    (aoi,) = await sit(server, quiet_toyon(), humans=1, terms=practice)
    assert (time_shown(server, aoi.hand), time_shown(server, table_message(server))) == (None, None)
    await server.wait(13 * 60)
    assert (aoi.is_asked, pings(server), (await stored(server)).status) == (
        True,
        [],
        Status.PLAYING,
    )
    await server.wait(3 * 60)
    assert (await stored(server)).status is Status.PAUSED  # so that it holds no channel for ever
    assert "nobody has played for a while" in text(table_message(server))
    await aoi.stop()
    again = await aoi.press("rematch", server.messages()[-1])
    assert ("Practice" in text(again), await stored(server)) == (True, None)


async def test_a_lone_player_who_has_lost_their_hand_finds_it_under_the_result(server):
    (aoi,) = await after_a_round(server, 1)
    (result,) = [message for message in server.messages() if "DIRECT!" in text(message)]
    await aoi.press("table.hand", result)
    await aoi.press("hand.next", aoi.hand)
    (result,) = [message for message in server.messages() if "DIRECT!" in text(message)]
    assert (await round_number(server), find(result, "table.hand")) == (2, [])
