"""A member can neither fill the server with themes nor pass one theme off as another."""

from bot.discord_ui.themes import looks_numbered
from bot.league import themes
from tests.support.birthdays import characters
from tests.support.server import menus, text
from tests.support.themes import choose, rules_settings


async def store(server, author, *names):
    """Store themes without any check, as a version with no quota could have."""
    author = {"author_id": author.member.id, "author_name": author.member.name}
    async with server.client.database.write() as session:
        for name in names:
            await themes.create(session, server.guild.id, name, characters(15), **author)


async def stored(server):
    async with server.client.database.read() as session:
        return sorted(one.name for one in (await themes.all_themes(session, server.guild.id))[1:])


async def run(fan, command, **options):
    return await fan.member.slash(fan.server.channel, command, **options)


async def preview_of(fan, name):
    await fan.keeps(characters(15))
    return await fan.click(await run(fan, "toyon theme create", name=name), "Use my list (15)")


async def test_a_member_over_the_quota_makes_no_more_and_does_not_stop_a_manager(server, aoi, mio):
    waiting = await preview_of(aoi, "Waiting")
    await store(server, aoi, *(f"t{number}" for number in range(50)))
    assert "up to 5 themes" in text(await aoi.click(waiting, "Import"))
    assert "Saved" in text(await mio.click(await preview_of(mio, "Official"), "Import"))
    form = await aoi.click(await run(aoi, "toyon theme show", name="t7"), "Rename")
    assert "Saved" in text(await aoi.member.submit_modal(form, {"name": "Kept"}))
    assert len(await stored(server)) == 51


async def test_a_refusal_names_the_theme_that_a_name_looks_like(server, aoi, mio):
    waiting = await preview_of(aoi, "Her\u00adoes")
    await store(server, mio, "Heroes")
    assert "looks like 📚 **Heroes**" in text(await aoi.click(waiting, "Import"))
    for name, told in {
        "H\u0435roes": "looks like 📚 **Heroes**",
        "HistoricaI figures": "looks like 📚 **Historical figures**",
        "歴史上の\u200d人物": "looks like 📚 **Historical figures**",
        "Everyone’s own list": "looks like 📚 **Everyone's own list**",
        "\u3164": "looks blank",
        "Heroes (#1)": "the way that I number themes",
    }.items():
        assert told in text(await run(aoi, "toyon theme create", name=name))


def test_a_name_may_not_imitate_a_numbered_label_in_any_language():
    imitations = [
        "Heroes (#1)",
        "Cats（＃２０）",
        "Cats (#l)",
        "Theme 3",
        "TH\u0415ME 1O",
        "テーマ 3",
    ]
    others = ["Theme", "Theme park", "Season 3", "Heroes (2)", "#1 hits", "テーマ曲3", "My theme 3"]
    assert [name for name in imitations + others if looks_numbered(name)] == imitations


async def test_stored_lookalikes_are_numbered_and_can_be_deleted(server, aoi, mio):
    await store(server, mio, "Heroes")
    await store(server, aoi, "H\u0435roes", "\u3164", "Historica1 figures")
    listed = await run(mio, "toyon theme list")
    assert [option["label"] for option in menus(listed)[0]["options"]] == [
        "Historical figures",
        "Historica1 figures (#4)",
        "Theme 3",
        "H\u0435roes (#2)",
        "Heroes",
    ]
    await mio.click(await run(mio, "toyon theme delete", name="Heroes (#2)"), "Delete")
    assert await stored(server) == ["Heroes", "Historica1 figures", "\u3164"]


async def test_excluding_offers_to_delete_the_themes_that_are_not_in_use(server, aoi, mio):
    await store(server, aoi, "Season", "Cup", "Spam", "Junk")
    await store(server, mio, "Official")
    settings = await rules_settings(server, mio.member)
    await choose(mio.member, settings, "settings:season_theme", "Season")
    await run(mio, "tournament create", game="toyon", theme="Cup")
    excluded = await mio.click(await run(mio, "mod exclude", user=aoi.member), "Exclude")
    asked = await mio.click(excluded, "Delete their themes (4)")
    assert "Delete 2 themes" in text(asked)
    assert len(await stored(server)) == 5
    await server.restart()
    await mio.click(asked, "Delete")
    assert await stored(server) == ["Cup", "Official", "Season"]
    assert "**Mio** deleted themes made by **Aoi**: 2" in text(await run(mio, "mod log"))


async def test_deleting_their_themes_checks_again_on_the_press(server, aoi, mio):
    await store(server, aoi, "Spam")
    await mio.click(await run(mio, "mod exclude", user=aoi.member), "Exclude")
    again = await run(mio, "mod exclude", user=aoi.member)
    asked = await mio.click(again, "Delete their themes (1)")
    await store(server, aoi, "Unseen")
    asked = await mio.click(asked, "Delete")
    assert "Unseen" in text(asked)
    roles = server.env.backend.get_member(server.guild.id, mio.member.id).role_ids
    held = [roles.pop() for _ in list(roles)]
    assert "Manage Server" in text(await mio.click(asked, "Delete"))
    roles.extend(held)
    await run(mio, "mod restore", user=aoi.member)
    assert "not excluded" in text(await mio.click(asked, "Delete"))
    assert await stored(server) == ["Spam", "Unseen"]
