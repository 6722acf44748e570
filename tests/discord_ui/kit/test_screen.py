import discord
from discord import ui

from bot.discord_ui.kit.screen import (
    GREEN,
    Button,
    Choice,
    Divider,
    Download,
    Menu,
    Picture,
    row,
    screen,
)


def said(value):
    """A payload less the fields that only repeat Discord's defaults."""
    if isinstance(value, list):
        return [said(item) for item in value]
    if isinstance(value, dict):
        return {key: said(item) for key, item in value.items() if item not in (None, False)}
    return value


def test_a_screen_is_sent_as_discord_py_would_send_it():
    art = "<:k8m_0000:1234567890123456789>"
    ours = screen(
        "Hello",
        Divider(),
        row(Button("Play", "a", GREEN, art), Button("Pass", "b", emoji="💡", disabled=True)),
        Menu("c", "Choose", (Choice("One", "1", "The first", chosen=True), Choice("Two", "2"))),
        Picture("round.png", b"png", "The hands"),
        Download("list.csv", b"csv"),
        accent=0xC8742F,
    )
    options = [
        discord.SelectOption(label="One", value="1", description="The first", default=True),
        discord.SelectOption(label="Two", value="2"),
    ]
    theirs = ui.Container(
        ui.TextDisplay("Hello"),
        ui.Separator(),
        ui.ActionRow(
            ui.Button(label="Play", custom_id="a", style=GREEN, emoji=art),
            ui.Button(label="Pass", custom_id="b", emoji="💡", disabled=True),
        ),
        ui.ActionRow(
            ui.Select(custom_id="c", placeholder="Choose", options=options, required=False)
        ),
        ui.MediaGallery(
            discord.MediaGalleryItem("attachment://round.png", description="The hands")
        ),
        ui.File("attachment://list.csv"),
        accent_colour=0xC8742F,
    )
    sent = ours.to_discord()
    assert said(sent["view"].to_components()) == said([theirs.to_component_dict()])
    assert [file.filename for file in sent["files"]] == ["round.png", "list.csv"]


def test_only_the_users_named_are_pinged_and_an_edit_drops_old_attachments():
    assert screen("@everyone").to_discord()["allowed_mentions"].to_dict() == {"parse": []}
    ping = screen("<@1> <@2>", pings=[1]).to_discord()
    assert ping["allowed_mentions"].to_dict() == {"parse": [], "users": [1]}
    assert screen("<@1>").to_discord(editing=True)["attachments"] == []
