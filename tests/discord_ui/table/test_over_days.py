"""The slow clock, and finding one's tables."""

from sqlalchemy import select

from bot.storage.models.league import Seat
from tests.support.players import Player, pings, seat
from tests.support.server import text
from tests.support.tables import lay, outcomes, quiet_toyon, rows, sit, stored, with_a_round_won

HOUR = 3600


async def test_a_slow_lobby_stays_open_for_48_hours(server):
    _, ben = await seat(server, "toyon", "Aoi", "Ben", start=False, clock="slow")
    await server.wait(HOUR)
    assert "Only the host" in text(await ben.press("lobby.start"))
    await server.wait(46.9 * HOUR)
    assert await stored(server)
    await server.wait(0.2 * HOUR)
    assert await stored(server) is None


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
    await aoi.slash("table stop")
    await ben.slash("table stop")
    await server.wait(11 * HOUR)
    (ping,) = pings(server)
    assert text(ping).startswith(f"<@{chika.id}>, Toyon was stopped")
    await chika.press("table.hand", ping)
    await chika.press("table.stop", chika.hand)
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


async def test_a_restart_does_not_keep_a_slow_lobby_open_longer(server):
    await seat(server, "toyon", "Aoi", start=False, clock="slow")
    await server.wait(40 * HOUR)
    await server.restart()
    await server.wait(8.1 * HOUR)
    assert await stored(server) is None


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


async def test_whoever_has_agreed_to_stop_can_delete_their_data_at_once(server):
    aoi, ben, _ = await with_a_round_won(server, humans=3, clock="slow")
    await aoi.slash("table stop")
    await ben.slash("table stop")
    asked = await aoi.slash("privacy delete")
    await aoi.member.click(asked.response, label="Delete my data")
    await server.wait(5)
    assert aoi.id not in [seat.user_id for seat in await rows(server, select(Seat))]
