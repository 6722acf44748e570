import pytest

from bot.discord_ui.characters import character_name
from bot.league.stats import character_wins
from bot.locales import language
from bot.rules.contract import Birthday
from tests.support import matches
from tests.support.birthdays import Fan, characters
from tests.support.clicks import forge_click
from tests.support.server import labels, text


async def test_adding_spells_the_date_out_privately_and_keeps_no_year(server):
    aoi = Fan(server)
    added = await aoi.run("add", name=" **Miku** @everyone", birthday="2007年8月31日")
    assert added.ephemeral
    assert "**\\*\\*Miku\\*\\* @\u200beveryone** · August 31" in text(added)
    assert "Stand-ins fill the other 14" in text(added)
    again = await aoi.run("add", name="**ＭＩＫＵ** @everyone", birthday="0831")
    assert "Already on your list:\n**\\*\\*Miku" in text(again)
    assert await aoi.stored() == [("**Miku** @everyone", 8, 31)]


@pytest.mark.parametrize("japanese", [False, True])
async def test_a_bad_entry_is_refused_with_the_reason(server, japanese):
    aoi = Fan(server, japanese=japanese)
    for name, birthday, *reasons in [
        ("A", "2/30", "February has no day 30.", "2月に30日はありません。"),
        ("A", "13/13", "There is no month 13.", "13月はありません。"),
        ("A", "111", "January 11 or November 1", "1月11日とも11月1日とも"),
        ("A", "9月", "no day", "何日"),
        ("A", "tomorrow", "`Feb 3`", "`2月3日`"),
        ("A" * 81, "2/3", "80 characters", "80文字"),
        ("\u200b", "2/3", "no name", "名前がありません"),
    ]:
        refused = await aoi.run("add", name=name, birthday=birthday)
        assert refused.ephemeral
        assert reasons[japanese] in text(refused)
    assert await aoi.stored() == []


async def test_one_list_follows_its_owner_into_a_dm(server):
    user = server.env.create_user("Aoi")
    await server.guild.add_member(user).slash(
        server.channel, "toyon roster add", name="Miku", birthday="8/31"
    )
    await user.slash("toyon roster add", name="Rin", birthday="12/27")
    for command in ("list", "share"):
        shown = text(await user.slash(f"toyon roster {command}"))
        assert "Miku" in shown
        assert "Rin" in shown
    assert (await user.slash("toyon roster export")).response.attachments


async def test_the_list_shows_spellings_and_what_helps_in_choosing(server):
    aoi = Fan(server)
    await aoi.keeps([Birthday("A", 2, 3), Birthday("B", 3, 2), Birthday("C", 9, 20)])
    shown = text(await aoi.run("list")).replace("\xa0", " ")
    assert "**A** · February 3\n-# ⚡ `2 3` same cards as B" in shown
    assert "**C** · September 20\n-# `9 2 10` `9 2 🃏`\n" in shown
    assert "Need only two cards: 2 in play" in shown
    assert "Ranks never used: `1` `4` `5` `6` `7` `8` `11` `12` `13`" in shown


async def test_the_list_shows_the_rounds_won_with_each_entry(server):
    aoi, database = Fan(server), server.client.database
    await matches.play(database, "toyon", [aoi.member.id, 2], guild_id=server.guild.id)
    async with database.read() as session:
        wins = await character_wins(session, aoi.member.id)
    winner, count = next(iter(wins.items()))
    await aoi.keeps([Birthday(*winner), Birthday("Never", 1, 1)])
    shown = text(await aoi.run("list"))
    assert (shown.count("🏆"), f"🏆 {count} win" in shown) == (1, True)


async def test_the_list_pages_and_its_buttons_outlive_a_restart(server):
    aoi = Fan(server)
    await aoi.keeps(characters(200))
    shown = await aoi.run("list")
    await server.restart()
    shown = await aoi.click(await aoi.click(shown, "»"), "›")
    assert "12/14" in labels(shown)
    assert "in reserve" in text(shown)
    assert "**c165**" in text(shown)


async def test_sharing_posts_only_the_15_in_play(server):
    aoi = Fan(server)
    assert (await aoi.run("share")).ephemeral
    await aoi.keeps(characters(16))
    await aoi.run("share")
    (posted,) = server.messages()
    assert ("**c14**" in text(posted), "c15" in text(posted)) == (True, False)


async def test_clearing_asks_first_and_again_if_the_list_has_changed(server):
    aoi = Fan(server)
    await aoi.keeps(characters(2))
    await aoi.click(await aoi.run("clear"), "Keep my list")
    asked = await aoi.run("clear")
    await aoi.keeps(characters(3))
    asked = await aoi.click(asked, "Clear my list")
    assert ("Remove all 3" in text(asked), len(await aoi.stored())) == (True, 3)
    await aoi.click(asked, "Clear my list")
    assert await aoi.stored() == []


async def test_an_export_imports_back_with_the_same_15_in_play(server):
    aoi, ren = Fan(server), Fan(server, "Ren")
    await aoi.keeps(characters(40, "=推し{}"))
    await aoi.click(await aoi.run("pick"), "Pick at random")
    exported = await aoi.run("export")
    data = await exported.response.attachments[0].read()
    await ren.click(await ren.send(data), "Import")
    assert exported.ephemeral
    assert await ren.stored() == await aoi.stored()


async def test_a_forged_click_cannot_put_a_list_on_a_public_message(server):
    aoi = Fan(server)
    await aoi.keeps(characters(16))
    await aoi.run("share")
    (posted,) = server.messages()
    before = text(posted)
    forged = forge_click(server.env, aoi.member, posted, "roster.list:1")
    await server.env.settle()
    assert (forged.ephemeral, text(server.messages()[0])) == (True, before)


def test_only_a_stand_ins_name_is_translated():
    japanese = language("ja")
    assert character_name(Birthday("Osamu Dazai", 6, 19, stand_in=True), japanese) == "太宰治"
    assert character_name(Birthday("Osamu Dazai", 6, 19), japanese) == "Osamu Dazai"
