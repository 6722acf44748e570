"""Text that Discord shows without markup: on buttons, menus, forms, suggestions and threads.

Every such text passes through `fitted` as its component is made, so screens need not call it.
"""

from typing import TypeVar

from discord import app_commands, ui

from bot.discord_ui.kit.text import DIRECTION_CONTROLS, clip, utf16_length

BUTTON = 80
OPTION = 100
"""An option's label or description, a suggestion, or a form field's hint."""
MENU_PLACEHOLDER = 150
FORM_HEADING = 45
THREAD_NAME = 100
PICTURE_DESCRIPTION = 1024

Value = TypeVar("Value", str, int)


def fitted(text: str, limit: int) -> str:
    """The text without direction controls, and within a limit in UTF-16 units."""
    if len(text) * 2 <= limit and not DIRECTION_CONTROLS.search(text):
        return text
    kept = DIRECTION_CONTROLS.sub("", text)
    # Discord refuses the whole message if a label is empty.
    return clip(kept, limit, utf16_length) if kept.strip() else "…"


def suggestion(name: str, value: Value) -> app_commands.Choice[Value]:
    """A choice for autocomplete."""
    return app_commands.Choice(name=fitted(name, OPTION), value=value)


def fit_form(form: ui.Modal) -> None:
    """Fit a form's labels. A text box's contents stay whole, because the user sends them back."""
    form.title = fitted(form.title, FORM_HEADING)
    for item in form.walk_children():
        if isinstance(item, ui.Label):
            item.text = fitted(item.text, FORM_HEADING)
            item.description = item.description and fitted(item.description, OPTION)
        elif isinstance(item, ui.TextInput | ui.Select):
            item.placeholder = item.placeholder and fitted(item.placeholder, OPTION)
        for option in getattr(item, "options", ()):
            option.label = fitted(option.label, OPTION)
            option.description = option.description and fitted(option.description, OPTION)
