"""What users enter: forms, menu choices and numbers in a `custom_id`. Anyone can forge these."""

from typing import Any

from discord import ui

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Button, row, screen
from bot.discord_ui.kit.text import lines, plain

_LARGEST_COUNT = 1_000_000


async def open_form(reply: Reply, form: ui.Modal, opener: Button) -> None:
    """Open a form, or show the `opener` button if the interaction was already answered.

    Discord accepts a form only as the first answer, so opening it then takes a new click.
    """
    _ = reply.language
    if not await reply.form(form):
        text = lines(f"### {plain(form.title)}", _("Press the button to open the form."))
        await reply.privately(screen(text, row(opener)))


def submitted(reply: Reply) -> dict[str, Any]:
    """Each field's text, or its list of chosen values, by `custom_id`."""
    fields = (label.get("component", {}) for label in reply.data.get("components", ()))
    return {field.get("custom_id"): field.get("value") or field.get("values") for field in fields}


def typed(reply: Reply, field: str) -> str:
    fields = submitted(reply)
    if field not in fields:
        raise Outdated
    return str(fields[field] or "")


def a_count(part: str) -> int:
    """Read a page or season number from a `custom_id`. A forged number could overflow a query."""
    if not 0 <= int(part) <= _LARGEST_COUNT:
        raise ValueError(part)
    return int(part)


def chosen(reply: Reply) -> str:
    """The one value picked in a menu."""
    if len(reply.values) != 1:
        raise Outdated
    return reply.values[0]


def chosen_number(reply: Reply) -> int:
    chosen(reply)
    return chosen_numbers(reply)[0]


def chosen_numbers(reply: Reply) -> list[int]:
    values = reply.values
    if not all(one.isascii() and one.isdigit() and int(one).bit_length() < 64 for one in values):
        raise Outdated
    return [int(value) for value in values]
