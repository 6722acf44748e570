"""Playing Toyon with a theme."""

import json

import pytest

from bot.league import themes
from bot.rosters.stand_ins import STAND_INS
from tests.support.birthdays import Fan, characters, message_of
from tests.support.matches import everything, stored_record
from tests.support.players import Player, play, seat, standings, table_message
from tests.support.server import menus, text
from tests.support.tables import outcomes, stored
from tests.support.themes import choose, choose_theme, make_theme, rules_settings, store_theme


@pytest.fixture
async def mio(server):
    """A manager who has made the theme Heroes."""
    manager = Fan(server, "Mio", manage_guild=True)
    await store_theme(server, manager.member)
    return manager


async def slash(fan, command, **options):
    return await fan.member.slash(fan.server.channel, command, **options)


async def delete_heroes(mio):
    await mio.click(await slash(mio, "toyon theme delete", name="Heroes"), "Delete")


async def name_season_theme(server, mio, label="Heroes"):
    await choose(
        mio.member, await rules_settings(server, mio.member), "settings:season_theme", label
    )


async def theme_and_stakes(server):
    terms = (await stored(server)).terms
    return terms.theme and terms.theme.name, terms.rated


@pytest.mark.slow
async def test_three_people_finish_a_match_under_a_theme_across_a_restart(server, mio):
    players = await seat(
        server, "toyon", "Aoi", "Ben", "Chika", start=False, target=5, theme="heroes"
    )
    aoi = players[0]
    await aoi.slash("toyon roster add", name="Miku", birthday="8/31")
    await aoi.press("lobby.start")
    dealt = (await stored(server)).state.match.birthdays
    assert len({one for each in dealt for one in each if one.name.startswith("hero")}) == 45
    await play(players, moves=5)
    mine = text(await aoi.under_more("table.birthdays"))
    assert all(one.name in mine for one in dealt[0])
    await server.restart()
    await play(players)
    assert await outcomes(server) == [("finished", True)]
    assert "Miku" in text(await aoi.slash("toyon roster list"))
    listed = await aoi.slash("history")
    opened = await aoi.member.select(message_of(listed), [menus(listed)[0]["options"][0]["value"]])
    assert "**Heroes**" in text(opened)
    await aoi.press("rematch", standings(server))
    assert await theme_and_stakes(server) == ("Heroes", True)


async def test_autocomplete_offers_the_themes_and_what_it_offers_can_be_sent(server, mio):
    offered = await mio.member.autocomplete(server.channel, "toyon start", "theme", "")
    assert [one["name"] for one in offered] == [
        "Everyone's own list",
        "Historical figures",
        "Heroes",
    ]
    await seat(server, "toyon", "Aoi", theme=offered[1]["value"])
    dealt = (await stored(server)).state.match.birthdays
    assert (len(dealt), {one for each in dealt for one in each} <= {*STAND_INS}) == (4, True)


async def test_an_unknown_theme_opens_no_table(server):
    assert "no theme" in text(await Player(server, "Aoi").slash("toyon start", theme="Nope"))
    assert await stored(server) is None


async def test_the_hosts_menu_follows_the_servers_themes(server, mio):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", start=False)
    await make_theme(server, ben.member, "Villains")
    await choose_theme(aoi, "Villains")
    assert "**Villains**" in text(table_message(server))
    await choose_theme(aoi, "Heroes")
    await delete_heroes(mio)
    assert await theme_and_stakes(server) == (None, True)
    assert "Heroes" not in str([table_message(server).components, (await aoi.options()).components])


async def test_with_more_themes_than_the_menu_holds_the_host_can_reach_them_all(server, mio):
    async with server.client.database.write() as session:
        for number in range(20):
            await themes.create(
                session, server.guild.id, str(number), characters(15), author_id=1, author_name="x"
            )
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    second = await aoi.member.click(message_of(await aoi.option("lobby.themes")), label="›")
    await choose(aoi.member, message_of(second), "lobby.theme", "Heroes")
    assert "**Heroes**" in text(table_message(server))


async def test_a_running_match_keeps_what_it_was_dealt(server, mio):
    await seat(server, "toyon", "Aoi", theme="Heroes")
    before = await stored(server)
    await delete_heroes(mio)
    assert await stored(server) == before


async def test_rated_toyon_uses_the_season_theme_and_anything_else_is_casual(server, mio):
    await name_season_theme(server, mio)
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    assert await theme_and_stakes(server) == ("Heroes", True)
    await choose_theme(aoi, "Everyone's own list")
    assert await theme_and_stakes(server) == (None, False)
    assert "this season's theme" in text(table_message(server))
    await aoi.option("lobby.rated")
    assert await theme_and_stakes(server) == ("Heroes", True)
    await delete_heroes(mio)
    assert await theme_and_stakes(server) == (None, True)


@pytest.mark.parametrize(
    ("game", "options", "expected"),
    [
        ("toyon", {"rated": False}, (None, False)),
        ("toyon", {"theme": "own"}, (None, False)),
        ("kinotake", {}, (None, True)),
    ],
)
async def test_the_season_theme_leaves_other_tables_alone(server, mio, game, options, expected):
    await name_season_theme(server, mio)
    await seat(server, game, "Aoi", start=False, **options)
    assert await theme_and_stakes(server) == expected


async def with_a_round_played(server):
    players = await seat(server, "toyon", "Aoi", "Ben", theme="Heroes")
    await play(
        players, until=lambda: any("points wins the match" in text(m) for m in server.messages())
    )
    return players


async def stop(server, players):
    table = await stored(server)
    for player in players:
        await player.stop()
    return str(await stored_record(server.client.database, table.id, server.guild.id))


async def test_hiding_the_authors_names_reaches_a_running_match_and_its_record(server, mio):
    aoi, ben = await with_a_round_played(server)
    assert "hero" in aoi.sees
    await mio.click(await slash(mio, "mod hide-names", user=mio.member), "Hide names")
    assert "hero" not in (aoi.sees + text(table_message(server))).lower()
    assert "hero" not in await stop(server, [aoi, ben])


async def test_its_authors_export_has_a_theme_and_their_deletion_leaves_no_word_of_it(server, mio):
    aoi, ben = await with_a_round_played(server)
    await seat(server, "toyon", "Dai", channel=server.guild.create_text_channel("b"), start=False)
    export = await slash(mio, "privacy export")
    await server.wait(5)
    file = message_of(export).message.attachments[0]
    (theme,) = json.loads(await file.read())["themes"]
    assert (theme["name"], theme["birthdays"][0]) == (
        "Heroes",
        {"name": "hero 0", "month": 1, "day": 1},
    )

    await mio.click(await slash(mio, "privacy delete"), "Delete my data")
    await server.wait(5)
    kept = str(await everything(server.client.database)).lower()
    assert ("hero" in kept, str(mio.member.id) in kept) == (False, False)
    await play([aoi, ben], moves=3)
    assert "Theme 1" in text(table_message(server))
