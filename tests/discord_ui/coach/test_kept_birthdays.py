import json

from sqlalchemy import select

from bot.coach import store
from bot.storage.models.league import Member
from bot.storage.models.reviews import StoredReview
from tests.support.birthdays import message_of
from tests.support.players import Player, play, seat
from tests.support.server import DAY
from tests.support.tables import direct_for, outcomes, quiet_toyon, rows, sit
from tests.support.themes import store_theme


async def kept(server):
    found = await rows(server, select(StoredReview))
    return {row.user_id: [one["name"] for one in row.birthdays] for row in found}


async def finished(server):
    aoi, ben = await sit(server, direct_for(1, target=5, given=(0, 4, 0)), humans=2)
    await aoi.tap("play.0")
    await ben.tap("claim")
    return aoi, ben


async def test_each_humans_own_birthdays_are_kept_for_seven_days_and_no_computers(server):
    aoi, ben = await finished(server)
    await server.wait(7 * DAY - 60)
    assert await kept(server) == {aoi.id: ["9/13"], ben.id: ["12/3"]}
    await server.wait(120)
    assert await kept(server) == {}


async def test_those_that_expire_while_the_bot_is_down_go_when_it_starts(server):
    await finished(server)
    await server.restart(down_for=8 * DAY)
    assert await kept(server) == {}


async def test_none_are_kept_of_a_match_with_no_finished_round(server):
    (aoi,) = await sit(server, quiet_toyon(), humans=1)
    await aoi.stop()
    assert (await outcomes(server), await kept(server)) == ([], {})


async def delete(player):
    asked = message_of(await player.slash("privacy delete"))
    await player.member.click(asked, label="Delete my data")


async def with_a_theme(server):
    """Its author, and a player who has finished a round with it."""
    mio = Player(server, "Mio")
    await store_theme(server, mio.member)
    (aoi,) = await seat(server, "toyon", "Aoi", theme="Heroes", computers=5)
    await play([aoi], until=lambda: "Round 1 " not in aoi.sees)
    await aoi.stop()
    return mio, aoi


async def exported_names(player):
    file = message_of(await player.slash("privacy export")).message.attachments[0]
    (review,) = json.loads(await file.read())["reviews"]
    return [one["name"][:4] for one in review["birthdays"]]


async def test_a_themes_hidden_names_are_in_neither_the_export_nor_the_review(server):
    mio, aoi = await with_a_theme(server)
    async with server.client.database.write() as session:
        match_id = await session.scalar(select(StoredReview.match_id))
        await session.merge(
            Member(guild_id=server.guild.id, user_id=mio.id, name="Mio", names_hidden=True)
        )
        match = await store.load(session, server.guild.id, match_id, aoi.id, server.env.now())
    assert {one.name for decision in match.decisions for one in decision.view.birthdays} == {""}
    assert await exported_names(aoi) == [""] * 15


async def test_they_are_exported_lose_a_deleted_themes_names_and_go_with_their_owner(server):
    mio, aoi = await with_a_theme(server)
    assert await exported_names(aoi) == ["hero"] * 15
    await delete(mio)
    assert await kept(server) == {aoi.id: [""] * 15}
    await delete(aoi)
    assert await kept(server) == {}
