import re

import discord
import pytest
from markdown_it import MarkdownIt

from bot import rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.rules_page import OURS, READING
from bot.discord_ui.routes import PRACTICE
from bot.locales import language
from bot.rules.kinotake.cards import SUGINOKO_POWERS
from tests.rules.playing import rule_combinations
from tests.support.clicks import forge_click
from tests.support.players import seat, table_message
from tests.support.server import buttons, text

GAMES = pytest.mark.parametrize("game", GAME_UIS)


def button(message, label):
    return next(found for found in buttons(message) if found["label"] == label)


async def read_through(reader, opened):
    """The text and the number of pictures on each page, as the one message is turned."""
    message, pages = opened.response, []
    while True:
        pages.append((text(message), len(message.attachments)))
        forward = buttons(message)[1]
        if forward.get("disabled"):
            return pages
        await reader.click(message, custom_id=forward["custom_id"])


async def forge(server, member, message, custom_id):
    result = forge_click(server.env, member, message, custom_id)
    await server.env.settle()
    return result


@GAMES
@pytest.mark.parametrize("japanese", [False, True])
async def test_the_rules_are_five_private_pages_in_one_message(server, game, japanese):
    aoi = server.member("Aoi", japanese=japanese)
    pages = await read_through(aoi, await aoi.slash(server.channel, f"{game} rules"))
    assert (len(set(pages)), len(server.messages(aoi)), server.messages()) == (5, 1, [])
    assert [pictures for _, pictures in pages] == [1, 1, 1, 1, int(game == "kinotake")]
    assert all(bool(re.search("[ぁ-ん]", words)) == japanese for words, _ in pages)
    assert max(len(words) for words, _ in pages) < 800


@GAMES
async def test_without_attach_files_the_pages_lose_only_their_pictures(server, game):
    aoi = server.member("Aoi")
    illustrated = await read_through(aoi, await aoi.slash(server.channel, f"{game} rules"))
    denied = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = server.guild.create_text_channel("bare", overwrites=denied)
    pages = await read_through(aoi, await aoi.slash(bare, f"{game} rules"))
    assert pages == [(words, 0) for words, _ in illustrated]


@GAMES
async def test_the_rules_button_leaves_a_public_message_alone(server, game):
    (aoi,) = await seat(server, game, "Aoi", start=False)
    before = text(table_message(server))
    result = await aoi.press("rules")
    assert result.ephemeral
    assert text(result) == text(await aoi.slash(f"{game} rules"))
    assert [text(message) for message in server.messages()] == [before]


@GAMES
async def test_practice_is_offered_in_a_server_and_in_a_dm(server, game):
    opened = await server.member("Aoi").slash(server.channel, f"{game} rules")
    assert button(opened, "Practice")["custom_id"] == PRACTICE(game)
    ren = server.env.create_user("Ren")
    opened = await ren.slash(f"{game} rules")
    assert button(opened, "Practice")["custom_id"] == PRACTICE(game)


async def test_back_returns_to_the_page_before(server):
    aoi = server.member("Aoi")
    message = (await aoi.slash(server.channel, "toyon rules")).response
    first = text(message)
    assert button(message, "Back")["disabled"]
    await aoi.click(message, label="Next")
    assert text(message) != first
    await aoi.click(message, label="Back")
    assert text(message) == first


async def test_a_page_that_does_not_exist_is_refused(server):
    aoi = server.member("Aoi")
    message = (await aoi.slash(server.channel, "toyon rules")).response
    pages = ("go:1:0", "toyon:0:0", "toyon:6:0", "toyon:1:999999999")
    for custom_id in ("rules:go", *(f"rules.page:{page}" for page in pages)):
        answer = text(await forge(server, aoi, message, custom_id))
        assert answer == "That no longer works. Use `/kinotake rules` or `/toyon rules` instead."


async def test_a_page_cannot_be_made_to_replace_a_public_message(server):
    aoi = server.member("Aoi")
    await aoi.send(server.channel, "a table")
    result = await forge(server, aoi, server.messages()[-1], "rules.page:toyon:2:0")
    assert text(result) == "That no longer works. Use `/kinotake rules` or `/toyon rules` instead."


@GAMES
async def test_only_the_last_page_explains_the_footnotes(server, game):
    aoi = server.member("Aoi")
    pages = await read_through(aoi, await aoi.slash(server.channel, f"{game} rules"))
    for legend in (f"{READING} our reading", f"{OURS} added by this bot"):
        assert [legend in words for words, _ in pages] == [False] * 4 + [True]


def test_without_jokers_the_pages_that_picture_one_have_other_pictures_and_examples():
    usual, without = (
        GAME_UIS["toyon"].rules_pages(rules.GAMES["toyon"].read_options(chosen), language("en"))
        for chosen in ({}, {"jokers": 0})
    )
    assert all(usual[n].illustration() != without[n].illustration() for n in (1, 2))
    assert not any("joker" in (page.example or "") for page in without)


@GAMES
@pytest.mark.parametrize("code", ["en", "ja"])
def test_no_emphasis_is_left_as_asterisks(game, code):
    points = [
        point
        for chosen in ({}, rule_combinations(rules.GAMES[game])[-1])
        for page in GAME_UIS[game].rules_pages(
            rules.GAMES[game].read_options(chosen), language(code)
        )
        for point in page.points
    ]
    assert [point for point in points if "*" in MarkdownIt().render(point)] == []


@pytest.mark.parametrize("code", ["en", "ja"])
def test_every_suginoko_power_is_marked_as_ours_and_the_game_is_credited(code):
    page = GAME_UIS["kinotake"].rules_pages(
        rules.GAMES["kinotake"].read_options({}), language(code)
    )[-1]
    marked = [point.split("**")[1] for point in page.points if "**" in point and OURS in point]
    assert set(map(str, SUGINOKO_POWERS)) <= set(marked)
    assert "Duel Academy" in page.credit
