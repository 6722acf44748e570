"""A message as plain values, so that screens are pure and an unchanged one is never re-sent."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import discord
from discord import ui
from msgspec import Struct, json
from msgspec.structs import replace

from bot.discord_ui.kit import labels
from bot.discord_ui.kit.labels import fitted
from bot.discord_ui.kit.text import utf16_length

GREY = discord.ButtonStyle.secondary
GREEN = discord.ButtonStyle.success
"""For a button that commits or claims, such as a move or Join. It never just leads somewhere."""
BLURPLE = discord.ButtonStyle.primary
"""For a button that is selected, or that shows the player's hand."""
RED = discord.ButtonStyle.danger
"""For a button that leaves, stops or removes."""

BUTTONS_A_ROW = 5
MOST_CHOICES = 25
"""In a menu, and in autocomplete."""
MOST_CHARACTERS = 4000
MOST_BYTES = 8000
"""Larger messages are reported to fail even inside the limits, which count only characters."""
_BYTES_UNCOUNTED = 500
"""The bytes that Discord's JSON for rows, texts and emojis adds to the JSON of a `Screen`."""


class Button(Struct, frozen=True):
    label: str
    custom_id: str
    style: discord.ButtonStyle = GREY
    emoji: str | None = None
    disabled: bool = False
    art: str | None = None
    """A custom emoji that is shown alone, in place of the label and the emoji."""


class Row(Struct, frozen=True):
    buttons: tuple[Button, ...]


class Choice(Struct, frozen=True):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


class Menu(Struct, frozen=True):
    custom_id: str
    placeholder: str
    choices: tuple[Choice, ...]
    fewest: int = 1
    most: int = 1


class ChannelMenu(Struct, frozen=True):
    """A menu whose choices Discord fills in. Choosing no channel is allowed."""

    custom_id: str
    placeholder: str
    chosen: tuple[int, ...]
    kinds: tuple[discord.ChannelType, ...]
    most: int = 1


class Picture(Struct, frozen=True):
    filename: str
    data: bytes
    description: str


class Download(Struct, frozen=True):
    filename: str
    data: bytes


class Divider(Struct, frozen=True):
    pass


Block = str | Row | Menu | ChannelMenu | Picture | Download | Divider


class _Upload(io.BytesIO):
    """A buffer that is never closed, and ignores attempts to set its attributes.

    To stop aiohttp from closing a file, `discord.File` sets attributes that form a reference cycle.
    The cycle would keep each upload in memory until a full garbage collection.
    """

    def close(self) -> None:
        pass

    def __setattr__(self, name: str, value: object) -> None:
        pass


class Screen(Struct, frozen=True):
    blocks: tuple[Block, ...]
    accent: int | None = None
    pings: tuple[int, ...] = ()
    """The only users whom the message may notify. With any, it can have only text and buttons."""
    framed: bool = True
    """A frame takes one of a message's 40 components, and some of a phone's width."""

    @property
    def is_too_long(self) -> bool:
        """A quick estimate which errs on the safe side."""
        text = "".join(block for block in self.blocks if isinstance(block, str))
        sent = [block for block in self.blocks if not isinstance(block, Picture)]
        size = len(json.encode(sent)) + _BYTES_UNCOUNTED
        return size >= MOST_BYTES or utf16_length(text) > MOST_CHARACTERS

    def without_button_art(self) -> "Screen":
        blocks = (
            Row(tuple(replace(b, art=None) for b in block.buttons))
            if isinstance(block, Row)
            else block
            for block in self.blocks
        )
        return replace(self, blocks=tuple(blocks))

    def to_discord(self, *, editing: bool = False) -> dict[str, Any]:
        """The arguments that make any of discord.py's send or edit methods show this screen."""
        mentions = discord.AllowedMentions.none()
        arguments: dict[str, Any] = {"allowed_mentions": mentions}
        view: ui.View | ui.LayoutView
        # A notification shows a message's `content`, which a Components V2 message cannot have.
        if self.pings:
            mentions.users = [discord.Object(user_id) for user_id in self.pings]
            arguments["content"] = "\n".join(text for text in self.blocks if isinstance(text, str))
            view = ui.View(timeout=None)
            parts = [_button(b) for r in self.blocks if isinstance(r, Row) for b in r.buttons]
        else:
            view, parts = ui.LayoutView(timeout=None), [_component(b) for b in self.blocks]
            parts = [ui.Container(*parts, accent_colour=self.accent)] if self.framed else parts
            files = [
                discord.File(_Upload(block.data), block.filename)
                for block in self.blocks
                if isinstance(block, Picture | Download)
            ]
            if editing or files:
                arguments["attachments" if editing else "files"] = files
        for part in parts:
            view.add_item(part)
        view.stop()  # discord.py keeps a running view for ever, and clicks go to the router
        return arguments | {"view": view}


def screen(
    *blocks: Block | None, accent: int | None = None, pings: Iterable[int] = (), framed: bool = True
) -> Screen:
    """A screen of these blocks. None and empty text are left out, to keep optional parts inline."""
    return Screen(tuple(filter(None, blocks)), accent, tuple(pings), framed)


def row(*buttons: Button | None) -> Row | None:
    present = tuple(filter(None, buttons))
    return Row(present) if present else None


def rows(buttons: Sequence[Button], width: int = BUTTONS_A_ROW) -> list[Row]:
    return [Row(tuple(buttons[start : start + width])) for start in range(0, len(buttons), width)]


Control = discord.Button | discord.SelectMenu


def controls(message: discord.Message) -> dict[str, Control]:
    """The buttons and menus of a message as Discord has it, by `custom_id`."""
    return {p.custom_id: p for p in _parts(message) if isinstance(p, Control) and p.custom_id}


def text_of(message: discord.Message) -> str:
    return "\n".join(p.content for p in _parts(message) if isinstance(p, discord.TextDisplay))


def _parts(message: discord.Message) -> list[discord.Component]:
    parts: list[discord.Component] = [*message.components]
    for part in parts:
        if isinstance(part, discord.Container | discord.ActionRow):
            parts += part.children
    return parts


def _component(block: Block) -> ui.Item[Any]:
    match block:
        case str():
            return ui.TextDisplay(block)
        case Row():
            return ui.ActionRow(*map(_button, block.buttons))
        case Menu(custom_id, placeholder, choices, fewest, most):
            menu = ui.Select[Any](custom_id=custom_id, required=False)
            menu.placeholder = fitted(placeholder, labels.MENU_PLACEHOLDER)
            menu.min_values, menu.max_values = fewest, most
            for c in choices:
                menu.add_option(
                    label=fitted(c.label, labels.OPTION),
                    value=c.value,
                    description=c.description and fitted(c.description, labels.OPTION),
                    default=c.chosen,
                )
            return ui.ActionRow(menu)
        case ChannelMenu(custom_id, placeholder, chosen, kinds, most):
            channels = ui.ChannelSelect[Any](custom_id=custom_id)
            channels.placeholder = fitted(placeholder, labels.MENU_PLACEHOLDER)
            channels.channel_types, channels.max_values = list(kinds), most
            channels.min_values, channels.required = 0, False
            channels.default_values = [discord.Object(channel_id) for channel_id in chosen]
            return ui.ActionRow(channels)
        case Picture(filename, _, description):
            description = fitted(description, labels.PICTURE_DESCRIPTION)
            picture = discord.MediaGalleryItem(f"attachment://{filename}", description=description)
            return ui.MediaGallery(picture)
        case Download():
            return ui.File(f"attachment://{block.filename}")
        case Divider():
            return ui.Separator()


def _button(button: Button) -> ui.Item[Any]:
    return ui.Button(
        label=None if button.art else fitted(button.label, labels.BUTTON),
        custom_id=button.custom_id,
        style=button.style,
        emoji=button.art or button.emoji,
        disabled=button.disabled,
    )
