"""`kit/raw_requests.py` goes beneath discord.py's public methods, and must send what they send."""

import re

import pytest

from bot.discord_ui.kit import raw_requests
from bot.discord_ui.kit.screen import GREEN, Button, Divider, Picture, row, screen
from tests.support.clicks import send_click

SCREENS = {
    "a hand": screen(
        "Your turn",
        row(Button("Pass", "pass", disabled=True), Button("Agari", "claim", GREEN, "🎂")),
        row(
            Button("\u202e" + "long " * 20, "long"),
            Button("♥4", "card", art="<:hearts4_0412:1234567890123456789>"),
        ),
        framed=False,
    ),
    "a board": screen("Count", Divider(), row(Button("My hand", "hand")), accent=0x123456),
    "a picture": screen("You won", Picture("hand.png", b"\x89PNG", "The winning hand")),
}


async def through_discord_py(interaction, shown):
    await interaction.response.edit_message(**shown.to_discord(editing=True))
    await interaction.edit_original_response(**shown.to_discord(editing=True))
    hand = await interaction.followup.send(**shown.to_discord(), ephemeral=True, wait=True)
    await interaction.followup.edit_message(hand.id, **shown.to_discord(editing=True))
    await interaction.followup.delete_message(hand.id)
    await interaction.delete_original_response()


async def beneath_it(interaction, shown):
    await raw_requests.answer_by_editing(interaction, shown)
    await raw_requests.edit(interaction.followup, "@original", shown)
    hand_id = await raw_requests.follow_up(interaction.followup, shown, private=True)
    await raw_requests.edit(interaction.followup, hand_id, shown)
    await raw_requests.delete(interaction.followup, hand_id)
    await raw_requests.delete(interaction.followup, "@original")


@pytest.mark.parametrize("shown", SCREENS.values(), ids=SCREENS)
async def test_the_requests_are_those_of_the_public_methods(server, shown):
    ways = {"public": through_discord_py, "beneath": beneath_it}
    aoi, channel = server.member("Aoi"), server.client.get_channel(server.channel.id)

    async def on_interaction(interaction):
        await ways[interaction.data["custom_id"]](interaction, shown)

    async def requests(way):
        await channel.send(**screen(row(Button("Press", way))).to_discord())
        with server.requests() as made:
            send_click(server.env, aoi, server.messages()[-1], way)
            await server.env.settle()
        return [(r.method, re.sub(r"[^/]*\d[^/]*", "…", r.path), r.params, r.json) for r in made]

    server.client.remove_listener(server.client.router.on_interaction)
    server.client.add_listener(on_interaction)
    public = await requests("public")
    assert [method for method, *_ in public] == ["POST", "PATCH"] * 2 + ["DELETE"] * 2
    _, _, first_query, _ = public[0]
    del first_query["with_response"]  # asks for the message back, which is the work to be spared
    assert await requests("beneath") == public
    assert server.messages() == []
