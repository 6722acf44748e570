"""Making, showing, editing and deleting themes."""

from itertools import combinations

import pytest
from sqlalchemy import select

from bot.league import themes
from bot.league.removals import delete_server
from bot.rosters.export import export
from bot.rules.contract import Birthday
from bot.storage.models.birthdays import ButtonData, ImportPreview
from bot.storage.models.themes import ThemeEntry
from tests.support.birthdays import Fan, characters, message_of
from tests.support.clicks import forge_click
from tests.support.server import buttons, labels, menus, text
from tests.support.tables import rows
from tests.support.themes import choose, make_theme, rules_settings, store_theme


async def held(server, name="Heroes"):
    async with server.client.database.read() as session:
        theme = themes.with_name(await themes.all_themes(session, server.guild.id), name)
        return theme and list(await themes.birthdays(session, theme.id))


async def run(fan, command, **options):
    return await fan.member.slash(fan.server.channel, f"toyon theme {command}", **options)


async def test_a_theme_is_made_from_a_file_after_a_preview_that_outlives_a_restart(server, aoi):
    lines = "".join(f"hero {day},{day} May\n" for day in range(1, 16))
    preview = await run(aoi, "create", name=" Heroes ", file=("list.csv", lines.encode()))
    assert "makes them the theme **Heroes**" in text(preview)
    assert await held(server) is None
    await server.restart()
    assert "15 birthdays" in text(await aoi.click(preview, "Import"))
    assert await held(server) == [Birthday(f"hero {day}", 5, day) for day in range(1, 16)]
    assert await aoi.stored() == []


async def test_a_theme_is_made_from_ones_own_list_exactly(server, aoi):
    own = [*characters(14), Birthday("**Birthday** 3/4: [x](y)", 12, 1)]
    await aoi.keeps(own)
    preview = await aoi.click(await run(aoi, "create", name="Re:ゼロ"), "Use my list (15)")
    await aoi.click(preview, "Import")
    assert await held(server, "Re:ゼロ") == own


@pytest.mark.parametrize(("count", "may_import"), [(14, False), (15, True)])
async def test_a_pasted_theme_needs_15(aoi, count, may_import):
    form = await aoi.click(await run(aoi, "create", name="Heroes"), "Paste lines")
    lines = "\n".join(f"hero{'x' * day}: May {day}" for day in range(1, count + 1))
    preview = await aoi.member.submit_modal(form, {"lines": lines})
    assert ("Import" in labels(preview, enabled=True)) is may_import
    assert ("would have 14" in text(preview)) is not may_import


async def test_a_theme_holds_2000(server, aoi):
    too_many = await run(aoi, "create", name="x", file=("a.csv", export(characters(2001))))
    assert "Import" not in labels(too_many, enabled=True)


async def test_a_long_or_taken_name_is_refused(server, aoi):
    await store_theme(server, server.member("Ben"))
    assert "1 to 40" in text(await run(aoi, "create", name="x" * 41))
    assert "already has" in text(await run(aoi, "create", name="ＨＥＲＯＥＳ"))


async def test_a_manager_can_keep_theme_making_to_managers(server, aoi, mio):
    waiting = await run(aoi, "create", name="x", file=("a.csv", export(characters(15))))
    await choose(
        mio.member, await rules_settings(server, mio.member), "settings:anyone", "Managers only"
    )
    assert "only managers" in text(await run(aoi, "create", name="x"))
    assert "only managers" in text(await aoi.click(waiting, "Import"))
    assert "Saved" in text(await make_theme(server, mio.member))


async def test_the_list_has_the_built_in_theme_and_names_stay_plain(server, aoi):
    await make_theme(server, aoi.member, "@everyone **x**", characters(15, "<@1> {}"))
    listed = await run(aoi, "list")
    assert "Historical figures" in text(listed)
    assert "@\u200beveryone \\*\\*x\\*\\*" in text(listed)
    shown = await choose(aoi.member, message_of(listed), "theme.open", "@everyone **x**")
    assert "\\<@\u200b1\\> 0" in text(shown)


async def test_an_export_can_be_corrected_and_put_back_by_the_creator(server, aoi):
    await store_theme(server, aoi.member)
    exported = await aoi.click(await run(aoi, "show", name="hero"), "Export")
    data = await message_of(exported).message.attachments[0].read()
    file = ("theme.csv", data.replace(b"hero 0,", b"villain,"))
    preview = await run(aoi, "create", name="heroes", file=file)
    assert "replaces" in text(preview)
    await aoi.click(preview, "Import")
    assert await held(server) == [Birthday("villain", 1, 1), *characters(60, "hero {}")[1:]]


async def test_the_creator_adds_edits_removes_and_renames(server, aoi):
    shown = await make_theme(server, aoi.member, birthdays=characters(15))
    entry = await choose(aoi.member, message_of(shown), "theme.entry", "c0")
    assert "at least 15" in text(await aoi.click(entry, "Remove"))
    bad = await aoi.member.submit_modal(
        await aoi.click(entry, "Edit"), {"name": "Miku", "birthday": "8/32"}
    )
    assert "**Miku** · **8/32**" in text(bad)
    shown = await aoi.member.submit_modal(
        await aoi.click(bad, "Edit"), {"name": "Miku", "birthday": "8/31"}
    )
    preview = await aoi.member.submit_modal(await aoi.click(shown, "Add"), {"lines": "Rin 12/27"})
    shown = await aoi.click(preview, "Import")
    shown = await aoi.click(
        await choose(aoi.member, message_of(shown), "theme.entry", "c1"), "Remove"
    )
    await aoi.member.submit_modal(await aoi.click(shown, "Rename"), {"name": "Singers"})
    assert await held(server, "Singers") == [
        Birthday("Miku", 8, 31),
        *characters(15)[2:],
        Birthday("Rin", 12, 27),
    ]


async def test_a_removal_from_a_theme_is_undone_by_those_who_may_edit_it(server, aoi, mio):
    await store_theme(server, aoi.member)

    async def remove(fan, name):
        shown = message_of(await run(fan, "show", name="Heroes"))
        return await fan.click(await choose(fan.member, shown, "theme.entry", name), "Remove")

    by_aoi, by_mio = await remove(aoi, "hero 0"), await remove(mio, "hero 1")
    await choose(
        mio.member, await rules_settings(server, mio.member), "settings:season_theme", "Heroes"
    )
    await server.restart()
    assert "only a manager" in text(await aoi.click(by_aoi, "Undo removal"))
    assert "Removed from the theme:\n**hero 1** · " in text(by_mio)
    news, page = text(await mio.click(by_mio, "Undo removal")).split("59 birthdays")
    assert "Back in the theme:\n**hero 1** · " in news
    assert "**hero 59**" in page
    assert "**hero 1**" in page
    assert set(await held(server)) == set(characters(60, "hero {}")[1:])
    await mio.click(await run(mio, "delete", name="Heroes"), "Delete")
    assert await rows(server, select(ButtonData)) == []


async def test_only_the_creator_and_managers_delete_and_a_managers_deed_is_logged(server, aoi, mio):
    await store_theme(server, aoi.member)
    ben = Fan(server, "Ben")
    assert labels(await run(ben, "show", name="Heroes"))[-3:] == ["›", "Export", "All themes"]
    assert "Only its creator" in text(await run(ben, "delete", name="Heroes"))
    assert "built-in" in text(await run(mio, "delete", name="Historical figures"))
    asked = await run(mio, "delete", name="Heroes")
    assert await held(server)
    await mio.click(asked, "Delete")
    assert await rows(server, select(ThemeEntry)) == []
    log = await mio.member.slash(server.channel, "mod log")
    assert "**Mio** deleted a theme made by **Aoi**" in text(log)


async def test_another_servers_theme_cannot_be_seen(server, aoi):
    await store_theme(server, aoi.member)
    elsewhere = server.env.create_guild("Other")
    ben, channel = server.member("Ben", guild=elsewhere), elsewhere.create_text_channel("x")
    assert "no theme" in text(await ben.slash(channel, "toyon theme show", name="theme:1"))


async def test_hiding_a_members_names_hides_their_theme_from_the_others(server, aoi, mio):
    await store_theme(server, aoi.member)
    await mio.click(
        await mio.member.slash(server.channel, "mod hide-names", user=aoi.member), "Hide names"
    )
    ben = Fan(server, "Ben")
    listed, shown = await run(ben, "list"), await run(ben, "show", name="Theme 1")
    exported = await message_of(await ben.click(shown, "Export")).message.attachments[0].read()
    assert (
        "hero" not in (text(listed) + str(menus(listed)) + text(shown) + exported.decode()).lower()
    )
    assert "hero 0" in text(await run(mio, "show", name="Heroes"))


async def test_an_excluded_member_cannot_make_a_theme(server, aoi, mio):
    await mio.click(
        await mio.member.slash(server.channel, "mod exclude", user=aoi.member), "Exclude"
    )
    assert "excluded you" in text(await run(aoi, "create", name="x"))


async def test_a_servers_themes_go_with_its_other_data(server, aoi):
    await store_theme(server, aoi.member)
    await delete_server(server.client.database, server.guild.id)
    assert await rows(server, select(ThemeEntry)) == []


async def test_a_shared_post_gives_what_it_shows_even_after_a_restart(server, aoi):
    shared = [*characters(14, "@a_*{}*: `x`"), Birthday("\\" + "字" * 79, 2, 29)]
    await aoi.keeps(shared)
    post = await aoi.run("share")
    await aoi.click(await aoi.run("clear"), "Clear my list")
    await server.restart()
    ben = Fan(server, "Ben")
    await ben.click(await ben.click(post, "Add to my list"), "Import")
    assert await ben.stored() == [(one.name, one.month, one.day) for one in shared]
    preview = await ben.member.submit_modal(
        await ben.click(post, "Save as a theme"), {"name": "Heroes"}
    )
    await ben.click(preview, "Import")
    assert await held(server) == shared
    assert labels(post) == ["Add to my list", "Save as a theme"]
    await aoi.click(await aoi.member.slash(server.channel, "privacy delete"), "Delete my data")
    assert "no longer be copied" in text(await ben.click(post, "Add to my list"))


async def test_a_shared_post_cannot_be_copied_from_another_channel(server, aoi):
    await aoi.keeps(characters(3))
    (button,) = buttons(await aoi.run("share"))
    ben, elsewhere = Fan(server, "Ben"), server.guild.create_text_channel("elsewhere")
    shown = message_of(await ben.member.slash(elsewhere, "toyon roster list"))
    forge_click(server.env, ben.member, shown, button["custom_id"])
    await server.env.settle()
    assert await rows(server, select(ImportPreview)) == []
    await ben.click(await aoi.run("share"), "Add to my list")
    assert len(await rows(server, select(ImportPreview))) == 1


async def test_a_post_of_fewer_than_15_is_no_theme_and_a_hidden_one_is_not_copied(server, aoi, mio):
    await aoi.keeps(characters(3))
    post = await aoi.run("share")
    assert labels(post) == ["Add to my list"]
    await mio.click(
        await mio.member.slash(server.channel, "mod hide-names", user=aoi.member), "Hide names"
    )
    assert "can't be copied" in text(await mio.click(post, "Add to my list"))


WEAK_FOR_TWO = [(month, day) for month in (4, 5, 6, 7, 8) for day in (14, 15, 16)]


@pytest.mark.parametrize(
    ("dates", "shares", "told"),
    [
        ([*combinations((3, 4, 5, 6, 7, 10), 2)], range(35, 50), "Ratings allow for this"),
        ([(9, 29)] * 15, range(7), "This list is weaker than ratings allow for"),
        (WEAK_FOR_TWO, range(7, 15), "In two-player matches this list is weaker"),
    ],
)
async def test_pick_compares_the_15_with_an_average_list(aoi, dates, shares, told):
    await aoi.keeps([Birthday(f"c{number}", *date) for number, date in enumerate(dates)])
    shown = await aoi.run("pick")
    assert message_of(shown).ephemeral
    assert any(f"about **{share}%**" in text(shown) for share in shares)
    assert told in text(shown)


async def test_only_managers_change_the_seasons_theme(server, aoi, mio):
    await store_theme(server, aoi.member)
    await choose(
        mio.member, await rules_settings(server, mio.member), "settings:season_theme", "Heroes"
    )
    assert "only a manager" in text(await run(aoi, "delete", name="Heroes"))
    assert "already has" in text(await run(aoi, "create", name="Heroes"))
    assert "Rename" not in labels(await run(aoi, "show", name="Heroes"))


async def test_a_manager_who_replaces_a_theme_becomes_its_creator(server, aoi, mio):
    await store_theme(server, aoi.member)
    assert "Made by Mio" in text(await make_theme(server, mio.member, birthdays=characters(15)))


async def test_a_name_cannot_pass_for_another_themes_suggestion(server, aoi):
    await store_theme(server, aoi.member)
    await make_theme(server, aoi.member, "theme:1")
    assert "**Heroes**" in text(await run(aoi, "show", name="theme:1"))


async def test_a_themes_revision_goes_up_with_each_change_to_its_dates(server, aoi):
    await store_theme(server, aoi.member)
    async with server.client.database.write() as session:
        first, second, *_rest = await themes.entries(session, 1)

        async def is_counted(change, *arguments):
            before = await themes.theme_of(session, server.guild.id, 1)
            await change(session, 1, *arguments)
            return (await themes.theme_of(session, server.guild.id, 1)).revision > before.revision

        assert not await is_counted(themes.rename, "Villains")
        assert not await is_counted(themes.add, [first.birthday])
        assert not await is_counted(themes.edit, first.id, Birthday("Miku", first.month, first.day))
        assert await is_counted(themes.edit, first.id, Birthday("Miku", 8, 31))
        assert await is_counted(themes.remove, {second.id})
        assert await is_counted(themes.add, [Birthday("Rin", 12, 27)])
        assert await is_counted(themes.refill, [Birthday(f"x{n}", 12, 28) for n in range(60)])
