"""The requests that start by finding entries: pick, edit and remove."""

from typing import Any

from discord import Interaction, app_commands, ui

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.inputs import open_form, typed
from bot.discord_ui.kit.labels import suggestion
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import MOST_CHOICES, Button
from bot.discord_ui.kit.text import clip, plain
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters import routes
from bot.discord_ui.rosters.editor import OWN_LIST, Editor
from bot.discord_ui.rosters.entry_text import label
from bot.discord_ui.rosters.explanations import explain_refusal
from bot.discord_ui.rosters.finder_screens import MOST_AT_ONCE, finder_screen, swap_screen
from bot.discord_ui.rosters.routes import Purpose
from bot.discord_ui.rosters.undoing import Lineup
from bot.locales import N_, language
from bot.rosters import lists
from bot.rosters.faults import Reason
from bot.rosters.limits import IN_PLAY, NAME_LENGTH
from bot.rosters.lists import Entry
from bot.rosters.names import tidy
from bot.rosters.typed import named, search
from bot.storage.database import Database

QUERY_LENGTH = 20
"""A query travels in the `custom_id` of the buttons that page through its results."""
_SUGGESTED = "entry:"
"""The prefix of a suggestion's value. Without it, the id 18 would look like the name "18"."""


class SearchHandlers(Handlers):
    def __init__(self, database: Database, editor: Editor) -> None:
        super().__init__(database)
        self._editor = editor

    @command(N_("Choose the 15 birthdays that you play with"))
    async def pick(self, reply: Reply) -> None:
        await self.find(reply, Purpose.PICK, 0, "")

    @command(N_("Change a name or a date on your list"))
    @app_commands.describe(name=N_("Who. Leave it out to choose from a menu"))
    async def edit(self, reply: Reply, name: str | None = None) -> None:
        await self._start(reply, Purpose.EDIT, name)

    @command(N_("Remove a birthday from your list"))
    @app_commands.describe(name=N_("Who. Leave it out to choose from a menu"))
    async def remove(self, reply: Reply, name: str | None = None) -> None:
        await self._start(reply, Purpose.REMOVE, name)

    @edit.autocomplete("name")
    @remove.autocomplete("name")
    async def names(self, interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        _ = language(interaction.locale.value)
        found = search(await self._entries(interaction.user.id), text)[:MOST_CHOICES]
        return [suggestion(label(entry, _), f"{_SUGGESTED}{entry.id}") for entry in found]

    async def _start(self, reply: Reply, purpose: Purpose, name: str | None) -> None:
        """Act at once on the one entry that `name` means, and otherwise offer a choice."""
        _, entries = reply.language, await self._entries(reply.user_id)
        # Discord sends a choice's label instead of its value if the command was edited afterwards.
        meant = named(entries, name or "") or [
            entry
            for entry in entries
            if name == f"{_SUGGESTED}{entry.id}"
            or (name and name.startswith(entry.name) and name == label(entry, _))
        ]
        if len(meant) == 1:
            await self._act(reply, purpose, meant)
        elif name and name.startswith(_SUGGESTED):
            raise Problem(explain_refusal(Reason.NOT_LISTED, _))
        elif name and entries and not search(entries, name):
            shown = plain(clip(name, NAME_LENGTH))
            raise Problem(_("Nobody on your list matches “{name}”.", name=shown))
        else:
            await reply.update(finder_screen(entries, purpose, 0, as_query(name or ""), _))

    @routes.FIND.handler
    async def find(self, reply: Reply, purpose: Purpose, page: int, query: str) -> None:
        entries, undo = await self._entries(reply.user_id), Lineup.to_undo(reply)
        shown = finder_screen(entries, purpose, page, as_query(query), reply.language, undo)
        await reply.update(shown)

    @routes.SEARCH.handler
    async def open_search(self, reply: Reply, purpose: Purpose) -> None:
        _ = reply.language
        query: ui.TextInput[Any] = ui.TextInput(custom_id="query", max_length=QUERY_LENGTH)
        form = ui.Modal(title=_("Search your list"), custom_id=routes.SEARCHED(purpose)).add_item(
            ui.Label(text=_("Part of a name, or a date"), component=query)
        )
        await open_form(
            reply, form, Button(_.within("birthdays", "Search"), routes.SEARCH(purpose))
        )

    @routes.SEARCHED.handler
    async def searched(self, reply: Reply, purpose: Purpose) -> None:
        await self.find(reply, purpose, 0, typed(reply, "query"))

    @routes.FOUND.handler
    async def found(self, reply: Reply, purpose: Purpose, page: int, query: str) -> None:
        _, ids, entries = reply.language, _ids(reply.values), await self._entries(reply.user_id)
        chosen = [entry for entry in entries if entry.id in ids]
        if not chosen:
            raise Problem(explain_refusal(Reason.NOT_LISTED, _))
        if purpose is not Purpose.PICK:
            await self._act(reply, purpose, chosen)
        elif any(entry.in_play for entry in chosen):
            raise Problem(explain_refusal(Reason.LIST_CHANGED, _))
        else:
            query, undo = as_query(query), Lineup.to_undo(reply)
            await reply.update(swap_screen(chosen, entries[:IN_PLAY], page, query, _, undo))

    @routes.SWAP.handler
    async def swap(self, reply: Reply, coming: str, page: int, query: str) -> None:
        async with self._database.write() as session:
            await lists.swap(session, reply.user_id, _ids(coming.split(".")), _ids(reply.values))
            entries = await lists.entries(session, reply.user_id)
        # Undo is dropped here, because undoing the random pick would also undo this swap.
        shown = finder_screen(entries, Purpose.PICK, page, as_query(query), reply.language)
        await reply.update(shown)

    @routes.RANDOM.handler
    async def pick_at_random(self, reply: Reply, size: int, newest: int, places: str) -> None:
        async with self._database.write() as session:
            before = await lists.entries(session, reply.user_id)
            await lists.pick_at_random(session, reply.user_id)
            after = await lists.entries(session, reply.user_id)
        undo, came_in = Lineup(size, newest, places), lists.newly_in_play(before, after)
        if sum(entry.id <= newest for entry in before) != size:  # an entry has been removed
            undo = Lineup.of(before)
        await reply.update(finder_screen(after, Purpose.PICK, 0, "", reply.language, undo, came_in))

    @routes.UNPICK.handler
    async def unpick(self, reply: Reply, size: int, newest: int, places: str) -> None:
        async with self._database.write() as session:
            ids = Lineup(size, newest, places).ids(await lists.entries(session, reply.user_id))
            await lists.choose(session, reply.user_id, ids)
            entries = await lists.entries(session, reply.user_id)
        await reply.update(finder_screen(entries, Purpose.PICK, 0, "", reply.language))

    async def _act(self, reply: Reply, purpose: Purpose, chosen: list[Entry]) -> None:
        if purpose is Purpose.EDIT:
            await self._editor.edit(reply, OWN_LIST, chosen[0])
        else:
            await self._editor.remove(reply, OWN_LIST, {entry.id for entry in chosen})

    async def _entries(self, user_id: int) -> list[Entry]:
        async with self._database.read() as session:
            return await lists.entries(session, user_id)


def as_query(text: str) -> str:
    """As much of the text as fits in a `custom_id`."""
    units = tidy(text).encode("utf-16-le")[: 2 * QUERY_LENGTH]  # an emoji takes two units
    return units.decode("utf-16-le", errors="ignore")


def _ids(values: list[str]) -> set[int]:
    if not 0 < len(values) <= MOST_AT_ONCE or not all(map(str.isdecimal, values)):
        raise Outdated
    return set(map(int, values))
