"""A message as plain values, so that screens are pure and an unchanged one is never re-sent."""

import io
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import discord
from discord import ComponentType as Type
from msgspec import Struct

GREY = discord.ButtonStyle.secondary
GREEN = discord.ButtonStyle.success
"""Commits or claims."""
BLURPLE = discord.ButtonStyle.primary
"""Is selected, or is My hand."""
RED = discord.ButtonStyle.danger
"""Leaves or stops."""

BUTTONS_A_ROW = 5
MOST_CHOICES = 25
"""In a menu, and in autocomplete."""

_BUTTON = Type.button.value


class Button(Struct, frozen=True):
    label: str
    custom_id: str
    style: discord.ButtonStyle = GREY
    emoji: str | None = None
    disabled: bool = False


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


class Picture(Struct, frozen=True):
    filename: str
    data: bytes
    description: str


class Download(Struct, frozen=True):
    filename: str
    data: bytes


class Divider(Struct, frozen=True):
    pass


Block = str | Row | Menu | Picture | Download | Divider


class Screen(Struct, frozen=True):
    blocks: tuple[Block, ...]
    accent: int | None = None
    pings: tuple[int, ...] = ()
    """The only users whom it may notify. Such a message can have only text and rows."""
    framed: bool = True
    """A frame takes one of a message's 40 components, and some of a phone's width."""

    def to_discord(self, *, editing: bool = False) -> dict[str, Any]:
        """The arguments that make any of discord.py's send or edit methods show this screen."""
        if self.pings:
            return self._as_plain_text()
        parts = [_component(block) for block in self.blocks]
        if self.framed:
            parts = [_part(Type.container, components=parts, accent_color=self.accent)]
        files = [
            discord.File(io.BytesIO(block.data), block.filename)
            for block in self.blocks
            if isinstance(block, Picture | Download)
        ]
        mentions = discord.AllowedMentions.none()
        arguments: dict[str, Any] = {"view": _Layout(parts), "allowed_mentions": mentions}
        if editing or files:
            arguments["attachments" if editing else "files"] = files
        return arguments

    def _as_plain_text(self) -> dict[str, Any]:
        """A push notification shows a message's content, and Components V2 allows none."""
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in self.pings]
        buttons = [_component(block) for block in self.blocks if isinstance(block, Row)]
        return {
            "content": "\n".join(block for block in self.blocks if isinstance(block, str)),
            "view": _Layout(buttons, is_v2=False),
            "allowed_mentions": mentions,
        }


def screen(
    *blocks: Block | None,
    accent: int | None = None,
    pings: Iterable[int] = (),
    framed: bool = True,
) -> Screen:
    """A screen of these blocks. None and empty text are left out, to keep optional parts inline."""
    return Screen(tuple(block for block in blocks if block), accent, tuple(pings), framed)


def row(*buttons: Button | None) -> Row | None:
    present = tuple(button for button in buttons if button)
    return Row(present) if present else None


def rows(buttons: Sequence[Button], width: int = BUTTONS_A_ROW) -> list[Row]:
    return [Row(tuple(buttons[start : start + width])) for start in range(0, len(buttons), width)]


Control = discord.Button | discord.SelectMenu


def controls(message: discord.Message) -> dict[str, Control]:
    """The buttons and menus of a message as Discord has it, by `custom_id`."""
    found: dict[str, Control] = {}
    parts: list[discord.Component] = [*message.components]
    for part in parts:
        if isinstance(part, discord.Container | discord.ActionRow):
            parts += part.children
        elif isinstance(part, Control) and part.custom_id:
            found[part.custom_id] = part
    return found


class _Layout(discord.ui.LayoutView):
    """Components that are already in Discord's JSON form.

    Making a `discord.ui` object for each, only to have it turned into JSON, took a tenth of
    all the time spent on a move.
    """

    def __init__(self, parts: list[dict[str, Any]], *, is_v2: bool = True) -> None:
        super().__init__(timeout=None)
        self._parts = parts
        self._is_v2 = is_v2
        # discord.py keeps a running view for ever. Clicks go to the router, so none is needed.
        self.stop()

    def has_components_v2(self) -> bool:
        return self._is_v2

    def to_components(self) -> list[dict[str, Any]]:
        return self._parts


def _part(kind: Type, **fields: object) -> dict[str, Any]:
    return {"type": kind.value, **fields}


def _component(block: Block) -> dict[str, Any]:
    match block:
        case str():
            return _part(Type.text_display, content=block)
        case Row():
            return _part(Type.action_row, components=[_button(each) for each in block.buttons])
        case Menu():
            return _part(Type.action_row, components=[_menu(block)])
        case Picture():
            media = {"url": f"attachment://{block.filename}"}
            return _part(
                Type.media_gallery, items=[{"media": media, "description": block.description}]
            )
        case Download():
            return _part(Type.file, file={"url": f"attachment://{block.filename}"})
        case Divider():
            return _part(Type.separator, divider=True, spacing=1)


def _button(button: Button) -> dict[str, Any]:
    part = {
        "type": _BUTTON,
        "label": button.label,
        "custom_id": button.custom_id,
        "style": button.style.value,
        "disabled": button.disabled,
    }
    if button.emoji:
        part["emoji"] = _emoji(button.emoji)
    return part


@lru_cache(maxsize=512)
def _emoji(markup: str) -> object:
    return discord.PartialEmoji.from_str(markup).to_dict()


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        discord.SelectOption(
            label=choice.label,
            value=choice.value,
            description=choice.description,
            default=choice.chosen,
        ).to_dict()
        for choice in menu.choices
    ]
    return _part(
        Type.select,
        custom_id=menu.custom_id,
        placeholder=menu.placeholder,
        min_values=menu.fewest,
        max_values=menu.most,
        options=options,
    )
