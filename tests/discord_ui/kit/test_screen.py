import weakref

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


def test_a_screen_is_sent_as_discords_components():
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
    emoji = {"name": "k8m_0000", "id": 1234567890123456789}
    buttons = [
        {"type": 2, "style": 3, "label": "Play", "custom_id": "a", "emoji": emoji},
        {"type": 2, "style": 2, "label": "Pass", "custom_id": "b"}
        | {"emoji": {"name": "💡"}, "disabled": True},
    ]
    menu = {"type": 3, "custom_id": "c", "placeholder": "Choose", "min_values": 1, "max_values": 1}
    menu["options"] = [
        {"label": "One", "value": "1", "description": "The first", "default": True},
        {"label": "Two", "value": "2"},
    ]
    picture = {"media": {"url": "attachment://round.png"}, "description": "The hands"}
    parts = [
        {"type": 10, "content": "Hello"},
        {"type": 14, "divider": True, "spacing": 1},
        {"type": 1, "components": buttons},
        {"type": 1, "components": [menu]},
        {"type": 12, "items": [picture]},
        {"type": 13, "file": {"url": "attachment://list.csv"}},
    ]
    container = {"type": 17, "accent_color": 0xC8742F, "components": parts}
    sent = ours.to_discord()
    assert said(sent["view"].to_components()) == [container]
    assert [file.filename for file in sent["files"]] == ["round.png", "list.csv"]


def test_only_the_users_named_are_pinged_and_an_edit_drops_old_attachments():
    assert screen("@everyone").to_discord()["allowed_mentions"].to_dict() == {"parse": []}
    ping = screen("<@1> <@2>", pings=[1]).to_discord()
    assert ping["allowed_mentions"].to_dict() == {"parse": [], "users": [1]}
    assert screen("<@1>").to_discord(editing=True)["attachments"] == []


async def test_an_upload_can_be_sent_again_and_is_then_freed_without_the_collector(no_collector):
    (file,) = screen(Download("a.json", b"{}")).to_discord()["files"]
    file.fp.read()
    file.fp.close()  # as aiohttp does after each try
    file.reset()
    assert file.fp.read() == b"{}"
    upload = weakref.ref(file.fp)
    file.close()
    del file
    assert upload() is None
