"""Opening a form, and reading one that was submitted."""

from typing import Any

from discord import ui

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Button, row, screen
from bot.discord_ui.kit.text import lines, plain


async def open_form(reply: Reply, form: ui.Modal, opener: Button) -> None:
    """Only a first answer can be a form. After that, it takes a new click to open one."""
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
