import msgspec
import pytest

from bot.discord_ui.kit.text import spelled_out
from bot.discord_ui.rosters.suggestions import as_suggestions
from bot.league import moderation, theme_search, themes
from bot.league.mod_log import Request
from bot.locales import CODES, language
from bot.rosters.dates import read_date
from bot.rules.contract import Birthday
from bot.rules.toyon.spelling import DATES
from tests.support.birthdays import Fan, characters
from tests.support.matches import GUILD, NOVEMBER

AOI, BEN, MIO = 1, 2, 3


async def make_theme(session, guild_id, author_id, *birthdays):
    held = [*characters(15, "extra {}"), *birthdays]
    return await themes.create(session, guild_id, "T", held, author_id=author_id, author_name="A")


@pytest.mark.parametrize("code", CODES)
def test_every_suggested_date_reads_back_as_itself(code):
    assert [read_date(spelled_out(*date, language(code))) for date in DATES] == list(DATES)


@pytest.mark.parametrize(("name", "offered"), [("{}", 25), ("{:字>80}", 12), ("{:🍄>80}", 0)])
def test_suggestions_fit_discords_limits_and_are_never_shortened(name, offered):
    choices = as_suggestions(name.format(number) for number in range(30))
    assert [one.name for one in choices] == [name.format(number) for number in range(offered)]
    assert len(msgspec.json.encode([one.to_dict() for one in choices])) < 8000


async def test_a_search_ignores_case_and_kana_and_follows_an_edit(database):
    names = ("初音ミク", "ミクロ", "ミク", "100%", "Élise")
    async with database.write() as session:
        held = [Birthday(name, 8, 31) for name in names]
        ids = [await make_theme(session, GUILD, AOI, *held) for _ in range(2)]
        first = (await themes.entries(session, ids[0]))[0]
        await themes.edit(session, ids[0], first.id, Birthday("Luka", 1, 30))
        found = [await theme_search.names(session, ids, x, 25) for x in ("みく", "%", "ELI", "luk")]
    assert found == [["ミク", "ミクロ", "初音ミク"], ["100%"], ["Élise"], ["Luka"]]


@pytest.mark.parametrize("sanction", [moderation.set_names_hidden, moderation.set_excluded])
async def test_a_hidden_or_excluded_authors_themes_are_searched_only_by_them(database, sanction):
    async with database.write() as session:
        aois, bens = [await make_theme(session, GUILD, author) for author in (AOI, BEN)]
        await make_theme(session, GUILD + 1, BEN)
        await sanction(session, Request(1, GUILD, MIO, "Mio", NOVEMBER), AOI, "Aoi", True)
        assert await theme_search.searchable(session, GUILD, BEN) == [bens]
        assert {*await theme_search.searchable(session, GUILD, AOI)} == {aois, bens}


async def test_add_suggests_a_name_and_then_each_of_its_dates(server):
    aoi = Fan(server, japanese=True)

    async def suggest(option, typed, **filled):
        command = server.channel, "toyon roster add"
        offered = await aoi.member.autocomplete(*command, option, typed, **filled)
        assert [one["name"] for one in offered] == [one["value"] for one in offered]
        return [one["value"] for one in offered]

    (figure,) = await suggest("name", "curie")
    assert (figure, await suggest("birthday", "", name=figure)) == ("マリー・キュリー", ["11月7日"])
    async with server.client.database.write() as session:
        twins = Birthday("Rin", 12, 27), Birthday("Rin", 2, 3), Birthday("RIN", 4, 4)
        await make_theme(session, server.guild.id, BEN, *twins)
    names = await suggest("name", "ri")
    assert (names[:2], figure in names) == (["RIN", "Rin"], True)
    assert await suggest("birthday", "", name=figure) == ["11月7日"]
    for typed in ("12", "12/", "dec"):
        assert await suggest("birthday", typed, name="Rin") == ["12月27日"]
    assert await suggest("birthday", "", name="Rin") == ["2月3日", "12月27日"]
    assert await suggest("birthday", "12/2", name="Rin") == []
    assert await suggest("birthday", "") == []
    await aoi.run("add", name="Rin", birthday="2月3日")
    assert await aoi.stored() == [("Rin", 2, 3)]
    in_a_dm = await server.env.create_user("Yui").autocomplete("toyon roster add", "name", "ri")
    assert {"Rin", "Marie Curie"} & {one["value"] for one in in_a_dm} == {"Marie Curie"}
