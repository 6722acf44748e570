"""The slow clock, and finding one's tables."""

import pytest
from sqlalchemy import select

from bot.storage.models.league import Seat
from bot.tables.table import Status
from tests.support.players import Player, pings, standings
from tests.support.server import text
from tests.support.tables import lay, outcomes, quiet_toyon, rows, sit, stored, with_a_round_won

HOUR = 3600


async def test_a_slow_turn_gets_one_reminder_an_hour_before_its_end(server):
    aoi, *_ = await sit(server, quiet_toyon(), clock="slow")
    await server.wait(10.9 * HOUR)
    (first,) = pings(server)
    await server.wait(0.2 * HOUR)
    (reminder,) = pings(server)
    assert (reminder != first, f"<@{aoi.id}>, you have an hour left" in text(reminder)) == (
        True,
        True,
    )
    await server.wait(0.8 * HOUR)
    assert pings(server) == [reminder]


async def test_on_the_slow_clock_the_last_player_is_pinged_and_has_12_hours_to_agree(server):
    aoi, ben, chika = await with_a_round_won(server, humans=3, clock="slow")
    await aoi.stop()
    await ben.stop()
    await server.wait(11 * HOUR)
    (ping,) = pings(server)
    assert text(ping).startswith(f"<@{chika.id}>, Toyon was stopped")
    await chika.press("table.hand", ping)
    await chika.confirm(await chika.press("table.rank", chika.hand))
    assert (await outcomes(server), pings(server)) == ([("stopped", True)], [])


async def three_tables(server):
    """Aoi is on turn in the first and the last, and waits in the second."""
    channels = [server.channel, *(server.guild.create_text_channel(name) for name in "bc")]
    aoi = Player(server, "Aoi")
    for channel, turn in zip(channels, (0, 1, 0), strict=True):
        await lay(server, quiet_toyon(turn=turn), channel=channel, clock="slow", first=aoi)
    await server.restart()
    return aoi, [f"<#{channel.id}>" for channel in channels]


async def test_the_list_has_the_tables_that_wait_first_and_is_also_given_where_there_is_none(
    server,
):
    aoi, (first, second, last) = await three_tables(server)
    listed = text(await aoi.slash("table list"))
    assert listed.index(first) < listed.index(last) < listed.index(second)
    assert (listed.count("Your turn"), listed.count("Waiting for the others")) == (2, 1)
    empty = server.guild.create_text_channel("chat")
    assert text(await aoi.member.slash(empty, "table hand")) == listed
    assert "You have no table" in text(await Player(server, "Emi").slash("table list"))


async def test_after_a_slow_move_the_hand_links_to_the_next_table_that_waits(server):
    aoi, (_, _, last) = await three_tables(server)
    await aoi.slash("table hand")
    await aoi.tap("play.0")
    assert f"Another table is waiting for you: {last}" in aoi.sees


async def test_a_reminder_goes_when_the_turn_gets_a_fresh_clock(server):
    await sit(server, quiet_toyon(), clock="slow")
    await server.wait(11.1 * HOUR)
    await server.restart()
    await server.wait(60)
    assert ["it's your turn" in text(ping) for ping in pings(server)] == [True]
    await server.wait(11 * HOUR)
    assert ["an hour left" in text(ping) for ping in pings(server)] == [True]


async def test_a_slow_hand_has_the_last_rounds_points(server):
    *_, chika = await with_a_round_won(server, humans=3, clock="slow")
    assert "Last round: 🔴 0 🟦 +2 🌙 0" in chika.sees


async def stopped_without_chika(server):
    """Ben leads."""
    aoi, ben, chika = await with_a_round_won(server, humans=3, clock="slow")
    await aoi.stop()
    await ben.stop()
    return aoi, ben, chika


@pytest.mark.parametrize("voter", [0, 1])
@pytest.mark.parametrize(("answer", "is_ranked"), [("Agree", True), ("Don't rank it", False)])
async def test_whoever_has_agreed_to_stop_can_delete_their_data_and_decides_nothing_by_it(
    server, voter, answer, is_ranked
):
    players = await stopped_without_chika(server)
    leaver, chika = players[voter], players[2]
    asked = await leaver.slash("privacy delete")
    await leaver.member.click(asked.response, label="Delete my data")
    await server.wait(5)
    assert leaver.id not in [seat.user_id for seat in await rows(server, select(Seat))]
    await server.restart()
    await chika.slash("table hand")
    await chika.confirm(await chika.member.click(chika.shown, label=answer))
    await server.wait(5)
    assert [ranked for _, ranked in await outcomes(server)] == [is_ranked]
    assert "placed last" not in text(standings(server))
    if is_ranked:
        seats = await rows(server, select(Seat).order_by(Seat.seat))
        assert [seat.place for seat in seats] == [2, 1, 2]


async def test_a_slow_stop_that_ran_out_while_the_bot_was_down_has_its_whole_time_again(server):
    await stopped_without_chika(server)
    await server.restart(down_for=13 * HOUR)
    await server.wait(11.9 * HOUR)
    assert (await stored(server)).status is Status.STOPPING
    await server.restart()
    await server.wait(HOUR / 2)
    assert await stored(server) is None


@pytest.mark.parametrize("keeps", [True, False])
async def test_the_ping_moves_on_after_a_turn_that_ends_with_nothing_to_tell(server, keeps):
    state = quiet_toyon(rules={"play_drawn": 1}, stock="1c 1d 1s")
    aoi, ben, _ = await sit(server, state, clock="slow")
    await aoi.tap("draw")
    await server.wait(30)
    await (aoi.tap("keep") if keeps else server.wait(12 * HOUR))
    for wait, words in [(60, "it's your turn"), (11.1 * HOUR, "an hour left")]:
        await server.wait(wait)
        (ping,) = map(text, pings(server))
        assert (f"<@{ben.id}>" in ping, words in ping) == (True, True)
