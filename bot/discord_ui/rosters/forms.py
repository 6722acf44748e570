"""Opening the forms, and reading what was typed into them."""

from typing import Any, NamedTuple

from discord import TextStyle, ui

from bot.discord_ui.kit.forms import open_form
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Button, Screen, row, screen, text_of
from bot.discord_ui.kit.text import bold_parts, lines, plain
from bot.discord_ui.rosters import routes
from bot.locales import Language
from bot.rosters.names import tidy

QUERY_LENGTH = 20
"""A query travels in the `custom_id` of the buttons that page through its results."""
_LONGEST_TYPED = 200


class EditRoutes(NamedTuple):
    """The `custom_id`s of the form for one entry, and of the button that opens it again."""

    submit: str
    again: str

    @classmethod
    def of(cls, entry_id: int) -> "EditRoutes":
        return cls(routes.EDITED(entry_id), routes.EDIT_AGAIN(entry_id))


async def open_paste(reply: Reply, submit: str, opener: str) -> None:
    _ = reply.language
    pasted: ui.TextInput[Any] = ui.TextInput(
        custom_id="lines",
        style=TextStyle.paragraph,
        placeholder=_("Hatsune Miku 8/31\nAugust 11, Ace\n2B - 1/7"),
    )
    form = ui.Modal(title=_("Add birthdays"), custom_id=submit).add_item(
        ui.Label(
            text=_("A name and a birthday on each line"),
            description=_(
                "Either may come first. You will see a preview before anything is added."
            ),
            component=pasted,
        )
    )
    await open_form(reply, form, Button(_("Add birthdays"), opener))


async def open_edit(reply: Reply, ids: EditRoutes, name: str, date: str) -> None:
    _ = reply.language
    form = ui.Modal(title=_("Edit a birthday"), custom_id=ids.submit)
    for field, label, now in (("name", _("Name"), name), ("birthday", _("Birthday"), date)):
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=field, default=now, max_length=_LONGEST_TYPED
        )
        form.add_item(ui.Label(text=label, component=box))
    if not await reply.form(form):
        await reply.privately(
            typed_screen(ids, name, date, _("Press the button to open the form."), _)
        )


def typed_screen(ids: EditRoutes, name: str, date: str, why: str | None, _: Language) -> Screen:
    """Its button opens the form with what is shown here. A form cannot be answered by another."""
    typed = " · ".join(f"**{plain(tidy(text)[:_LONGEST_TYPED]) or ' '}**" for text in (name, date))
    again = Button(_.within("birthdays", "Edit"), ids.again, emoji="✏️")
    return screen(lines(typed, why), row(again))


async def open_search(reply: Reply, purpose: routes.Purpose) -> None:
    _ = reply.language
    query: ui.TextInput[Any] = ui.TextInput(custom_id="query", max_length=QUERY_LENGTH)
    form = ui.Modal(title=_("Search your list"), custom_id=routes.SEARCHED(purpose)).add_item(
        ui.Label(text=_("Part of a name, or a date"), component=query)
    )
    await open_form(reply, form, Button(_.within("birthdays", "Search"), routes.SEARCH(purpose)))


def as_query(text: str) -> str:
    """As much of it as fits in a `custom_id`."""
    units = tidy(text).encode("utf-16-le")[: 2 * QUERY_LENGTH]  # in which an emoji counts as two
    return units.decode("utf-16-le", errors="ignore")


def in_bold(reply: Reply) -> list[str]:
    """The users' texts in the message that was clicked."""
    message = reply.interaction.message
    return bold_parts(text_of(message)) if message else []


async def open_edit_again(reply: Reply, ids: EditRoutes) -> None:
    typed = in_bold(reply)
    if len(typed) < 2:
        raise Outdated
    await open_edit(reply, ids, *typed[:2])
