import json

import discord
from sqlalchemy import select

from bot.league.export import export_user
from bot.storage.models import Base
from bot.storage.models.tournaments import StoredEntrant, StoredTournament
from tests.support.players import Player
from tests.support.server import DAY, text
from tests.support.tables import rows
from tests.support.tournaments import Evening


async def confirm(player, command, route, **options):
    await player.slash(command, **options)
    return await player.press(route, player.server.messages(player.member, player.channel)[-1])


async def won_by_aoi(server):
    evening = await Evening.started(server, 4, stages=1, name="Olive's Cup")
    await evening.play_to_the_end(absent=evening.players[1:])
    return evening, evening.players[0]


async def exported(server, player):
    (file,) = [file async for file in export_user(server.client.database, player.id, 10**7)]
    return json.loads(file.data)["tournaments"]


async def everything_stored(server):
    async with server.client.database.read() as session:
        tables = [list(await session.execute(select(t))) for t in Base.metadata.sorted_tables]
    return repr(tables)


async def test_an_excluded_member_is_withdrawn_and_cannot_join_until_restored(server):
    evening = await Evening.signed_up(server, 4)
    aoi, moderator = evening.players[0], Player(server, "Mod", manage_guild=True)
    await confirm(moderator, "mod exclude", "mod.exclude", user=aoi.member)
    assert "Aoi" not in evening.says
    assert "excluded you" in text(await evening.press(aoi, "join"))
    await moderator.slash("mod restore", user=aoi.member)
    await evening.press(aoi, "join")
    assert "Aoi" in evening.says


async def test_an_excluded_member_loses_their_seat_too(server):
    evening = await Evening.started(server, 4, rated=True)
    (aoi, _), moderator = evening.tables()[0], Player(server, "Mod", manage_guild=True)
    await confirm(moderator, "mod exclude", "mod.exclude", user=aoi.member)
    assert "out of this tournament" in text(await aoi.press("lobby.ready"))


async def test_an_export_has_ones_own_part_and_a_deletion_leaves_no_trace_of_it(server):
    evening, aoi = await won_by_aoi(server)
    olive = evening.organiser
    (entered,), (organised,) = await exported(server, aoi), await exported(server, olive)
    assert (entered["trophy"], entered["game"], "name" in entered) == (1, "kinotake", False)
    assert (organised["organised"], organised["name"]) == (True, "Olive's Cup")

    for player in (aoi, olive):
        await confirm(player, "privacy delete", "privacy.delete")
        await server.wait(5)
    stored = await everything_stored(server)
    assert [trace for trace in (aoi.id, olive.id, "Aoi", "Olive") if str(trace) in stored] == []
    listed = text(await evening.players[1].slash("tournament list"))
    assert "**Kinotake tournament**\n🥇 Former player" in listed


async def test_deleting_ones_data_before_the_deal_gives_the_seat_to_a_computer(server):
    evening = await Evening.started(server, 6)
    gone, *others = evening.tables()[0]
    assert "You have a seat" in text(await gone.slash("privacy delete"))
    await gone.slash("table leave")
    await confirm(gone, "privacy delete", "privacy.delete")
    await server.wait(5)
    await evening.get_ready(others)
    await evening.play(others)
    stored = await everything_stored(server)
    assert (str(gone.id) in stored, gone.name in stored) == (False, False)
    assert "Former player" in evening.says


async def test_a_tournament_in_a_hidden_channel_is_not_listed_for_outsiders(server):
    everyone, me = server.guild.default_role, server.guild.me
    overwrites = {
        everyone: discord.PermissionOverwrite(view_channel=False),
        me: discord.PermissionOverwrite(view_channel=True),
    }
    staff = server.guild.create_text_channel("staff", overwrites=overwrites)
    admin = Player(server, "Ada", channel=staff, administrator=True)
    await admin.slash("tournament create", game="toyon", name="Staff Cup")
    outsider = Player(server, "Zed")
    assert "Staff Cup" in text(await admin.slash("tournament list"))
    assert "no tournament here yet" in text(await outsider.slash("tournament list"))


async def test_thirty_days_after_the_bot_is_removed_its_tournaments_are_gone(server):
    evening = await Evening.started(server, 4)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    assert (await evening.stored()).ended_at
    await server.wait(31 * DAY)
    assert await rows(server, select(StoredTournament)) == []
    assert await rows(server, select(StoredEntrant)) == []
