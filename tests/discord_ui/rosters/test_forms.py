"""A form can only be an interaction's first answer."""

import asyncio

import pytest
from sqlalchemy.util import await_only

from bot.discord_ui.kit import reply
from bot.league.servers import lock_server
from bot.rosters.limits import NAME_LENGTH
from bot.rules.contract import Birthday
from tests.support.birthdays import Fan
from tests.support.databases import before_each_statement
from tests.support.loopback import Loopback, failure, until
from tests.support.loopback_players import Party
from tests.support.loopback_process import in_this_process
from tests.support.server import buttons, labels, text

NAME = "初音ミク: " + "*" * 54
MODAL = 9


@pytest.fixture
def slow_database(monkeypatch):
    monkeypatch.setattr(reply, "DEFER_AFTER", 0)
    return before_each_statement(lambda _sql: await_only(asyncio.sleep(0.02)))


@pytest.mark.parametrize("japanese", [False, True])
@pytest.mark.parametrize("from_menu", [False, True])
async def test_edit_offers_a_button_when_its_read_is_too_slow_for_a_form(
    server, slow_database, from_menu, japanese
):
    aoi = Fan(server, japanese=japanese)
    await aoi.keeps([Birthday(NAME, 8, 31)])
    menu = await aoi.run("edit")
    with slow_database:
        offer = await (aoi.choose(menu, NAME) if from_menu else aoi.run("edit", name=NAME))
    assert (offer.modal, labels(offer)) == (None, ["編集" if japanese else "Edit"])
    assert ("フォーム" if japanese else "open the form") in text(offer)
    await server.restart()
    with before_each_statement(lambda sql: pytest.fail(f"the button waited for {sql}")):
        form = await aoi.click(offer, labels(offer)[0])
    shown = [field["component"]["value"] for field in form.modal["components"]]
    assert shown == [NAME, "8月31日" if japanese else "August 31"]
    await aoi.member.submit_modal(form, {"name": "Miku", "birthday": "Sept 1"})
    assert await aoi.stored() == [("Miku", 9, 1)]


async def test_a_long_names_form_waits_for_neither_the_writer_nor_a_slow_read(server):
    aoi, name = Fan(server), "初" * NAME_LENGTH
    await aoi.keeps([Birthday("Miku", 8, 31)])
    form = await aoi.run("edit", name="Miku")
    offer = await aoi.member.submit_modal(form, {"name": name, "birthday": "soon"})
    await server.restart()

    async def fields():
        form = await aoi.click(offer, "Edit")
        return [field["component"].get("value") for field in form.modal["components"]]

    async with server.client.database.write() as session:
        await lock_server(session, server.guild.id)
        assert await fields() == [name, "soon"]
    with before_each_statement(lambda _sql: await_only(asyncio.sleep(0.7))):
        assert await fields() == [None, "soon"]


async def test_paste_offers_a_button_when_discord_says_that_it_has_had_an_answer(settings):
    async with Loopback().listening() as loopback, in_this_process(loopback, settings):

        def lose_the_response(request):
            if "callback" not in request.path:
                return None
            loopback.interfere = lambda request: None
            loopback.dispatch(request)
            return failure(502)

        party, loopback.interfere = Party(loopback, 1), lose_the_response
        (aoi,) = party.users
        await party.slash(aoi, "toyon roster paste")
        (offer,) = await until(lambda: loopback.messages(party.channel, aoi))
        assert (await party.click(aoi, offer, *buttons(offer))).body["type"] == MODAL
