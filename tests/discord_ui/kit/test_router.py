import pytest

from tests.support.clicks import forge_click
from tests.support.server import text


@pytest.mark.parametrize("custom_id", ["", "nothing", "rules", "rules:a:b:c"])
async def test_an_unknown_button_is_refused_in_the_players_language(server, custom_id):
    aoi = server.member("Aoi", japanese=True)
    await aoi.send(server.channel, "hello")
    message = server.messages()[-1]
    result = forge_click(server.env, aoi, message, custom_id)
    await server.env.settle()
    assert (text(result), result.ephemeral) == ("このボタンはもう使えません。", True)


async def test_clicks_are_answered_after_a_restart(server):
    aoi = server.member("Aoi")
    await aoi.send(server.channel, "hello")
    await server.restart(down_for=60)
    result = forge_click(server.env, aoi, server.messages()[-1], "nothing")
    await server.env.settle()
    assert text(result) == "That button no longer works."
