import json

import discord
from sqlalchemy import select

from bot.league.export import export_user
from bot.storage.models import Base
from bot.storage.models.tournaments import KeptTheme, StoredEntrant, StoredTournament
from bot.tables.export import own_part
from tests.support.players import Player, table_message
from tests.support.server import DAY, text
from tests.support.tables import rows
from tests.support.themes import make_theme
from tests.support.tournaments import TWO_MINUTES, Evening, answer_privately, confirm


async def won_by_aoi(server):
    evening = await Evening.started(server, 4, stages=1, name="Olive's Cup")
    await evening.play_to_the_end(absent=evening.players[1:])
    return evening, evening.players[0]


async def exported(server, player, part="tournaments"):
    (file,) = [
        file async for file in export_user(server.client.database, player.id, 10**7, own_part)
    ]
    return json.loads(file.data)[part]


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


async def test_a_title_is_exported_struck_during_an_exclusion_and_deleted_without_trace(server):
    evening, aoi = await won_by_aoi(server)
    olive = evening.organiser
    (entered,), (organised,) = await exported(server, aoi), await exported(server, olive)
    assert (entered["trophy"], entered["game"], "name" in entered) == (1, "kinotake", False)
    assert (organised["organised"], organised["name"]) == (True, "Olive's Cup")

    moderator = Player(server, "Mod", manage_guild=True)
    await confirm(moderator, "mod exclude", "mod.exclude", user=aoi.member)
    aoi.channel = server.channel
    assert "~~🥇 Aoi~~" in text(await aoi.slash("tournament list"))
    assert "~~🥇×1~~" in text(await aoi.slash("stats"))
    await moderator.slash("mod restore", user=aoi.member)
    assert "\n🥇 Aoi\n" in text(await aoi.slash("tournament list"))
    result = text(await moderator.slash("tournament status"))
    assert ("🥇" in result, "🥈" in result) == (True, False)  # the other finalists made no move
    assert "Standings before the final" in result
    assert "🏆 Olive's Cup · Final" in text(await aoi.slash("history"))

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
    await gone.leave()
    await confirm(gone, "privacy delete", "privacy.delete")
    await server.wait(5)
    await evening.get_ready(others)
    await evening.finish(others)
    stored = await everything_stored(server)
    assert (stored.count(str(gone.id)), gone.name in stored) == (1, False)
    assert len(await exported(server, gone, "barred_users")) == 1
    assert "Former player" in evening.says
    gone.channel = server.channel
    assert "deleted your data" in text(await evening.press(gone, "join"))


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
    assert "you can see have no tournaments" in text(await outsider.slash("tournament list"))


async def test_thirty_days_after_the_bot_is_removed_its_tournaments_are_gone(server):
    evening = await Evening.started(server, 4)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    assert (await evening.stored()).ended_at
    await server.wait(31 * DAY)
    assert await rows(server, select(StoredTournament)) == []
    assert await rows(server, select(StoredEntrant)) == []


async def test_a_removal_outlasts_deleting_ones_data_but_not_the_tournament(server):
    evening = await Evening.signed_up(server, 2)
    (aoi, ben), olive = evening.players, evening.organiser
    await confirm(olive, "tournament remove", "tournament.remove", user=aoi.member)
    for player in (aoi, ben):
        await confirm(player, "privacy delete", "privacy.delete")
        await server.wait(5)
    assert str(ben.id) not in await everything_stored(server)  # he had only signed up
    assert "deleted your data" in text(await evening.press(aoi, "join"))
    stored, kept = await everything_stored(server), await exported(server, aoi, "barred_users")
    assert (stored.count(str(aoi.id)), "Aoi" in stored) == (1, False)
    assert kept == [{"tournament_id": str((await evening.stored()).id)}]
    await olive.slash("tournament cancel")
    await answer_privately(olive, "tournament.cancel")
    assert str(aoi.id) not in await everything_stored(server)
    assert "cancelled by **Olive**" in evening.says


async def test_the_theme_outlasts_its_deletion_but_its_names_obey_hiding_and_their_author(server):
    author, moderator = Player(server, "Zed"), Player(server, "Mod", manage_guild=True)
    await make_theme(server, author.member)
    evening = await Evening.started(server, 4, "toyon", theme="Heroes")
    await confirm(author, "toyon theme delete", "theme.deleted", name="Heroes")
    assert "Heroes" not in text(await author.slash("toyon theme list"))
    await server.wait(TWO_MINUTES + 1)
    await confirm(moderator, "mod hide-names", "mod.names", user=author.member)
    await evening.press(evening.organiser, "skip")
    (table,) = evening.tables()
    assert "📚 **Theme 1**" in text(table_message(server, table[0].channel))
    await confirm(moderator, "mod hide-names", "mod.names", user=author.member)
    assert "📚 **Heroes**" in text(table_message(server, table[0].channel))
    (kept,) = await exported(server, author, "kept_themes")
    assert kept["birthdays"][0]["name"].startswith("hero")

    await confirm(author, "privacy delete", "privacy.delete")
    await server.wait(5)
    await evening.get_ready(table)
    dealt = evening.table(table[0])
    dates = {(one["month"], one["day"], "") for one in kept["birthdays"]}
    mine = dealt.rules.view(dealt.state, 0).birthdays
    assert {(one.month, one.day, one.name) for one in mine} <= dates
    stored = await everything_stored(server)
    assert [trace for trace in (author.id, "Heroes", "hero ") if str(trace) in stored] == []
    await confirm(evening.organiser, "tournament cancel", "tournament.cancel")
    assert await rows(server, select(KeptTheme)) == []
