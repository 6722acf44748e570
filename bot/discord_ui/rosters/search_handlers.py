"""The requests that start by finding entries: pick, edit and remove."""

import msgspec
from discord import Interaction, app_commands

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.forms import typed
from bot.discord_ui.kit.labels import suggestion
from bot.discord_ui.kit.reply import Problem, Reply, in_words
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import MOST_BYTES, MOST_CHOICES
from bot.discord_ui.kit.text import clip, lines, plain, spelled_out
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters import forms, routes, undoing
from bot.discord_ui.rosters.entry_text import label
from bot.discord_ui.rosters.explanations import explain_refusal
from bot.discord_ui.rosters.finder_screens import MOST_AT_ONCE, finder_screen, swap_screen
from bot.discord_ui.rosters.forms import EditRoutes
from bot.discord_ui.rosters.list_screens import changed_screen, saved_text
from bot.discord_ui.rosters.routes import Purpose
from bot.discord_ui.rosters.undoing import Lineup
from bot.locales import N_, language
from bot.rosters import lists
from bot.rosters.faults import BadEntry, Reason, Refused
from bot.rosters.limits import IN_PLAY, NAME_LENGTH
from bot.rosters.lists import Entry
from bot.rosters.search import named, search
from bot.rosters.typed import typed_birthday

_SUGGESTED = "entry:"
"""Starts the value of an autocomplete choice, which tells it from a name such as 18."""


class SearchHandlers(Handlers):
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
        choices = [suggestion(label(entry, _), f"{_SUGGESTED}{entry.id}") for entry in found]
        while len(msgspec.json.encode([choice.to_dict() for choice in choices])) >= MOST_BYTES:
            choices.pop()
        return choices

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
            await reply.update(finder_screen(entries, purpose, 0, forms.as_query(name or ""), _))

    @routes.FIND.handler
    async def find(self, reply: Reply, purpose: Purpose, page: int, query: str) -> None:
        entries, undo = await self._entries(reply.user_id), Lineup.to_undo(reply)
        shown = finder_screen(entries, purpose, page, forms.as_query(query), reply.language, undo)
        await reply.update(shown)

    @routes.SEARCH.handler
    async def open_search(self, reply: Reply, purpose: Purpose) -> None:
        await forms.open_search(reply, purpose)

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
            query, undo = forms.as_query(query), Lineup.to_undo(reply)
            await reply.update(swap_screen(chosen, entries[:IN_PLAY], page, query, _, undo))

    @routes.SWAP.handler
    async def swap(self, reply: Reply, coming: str, page: int, query: str) -> None:
        async with self._database.write() as session:
            await lists.swap(session, reply.user_id, _ids(coming.split(".")), _ids(reply.values))
            entries = await lists.entries(session, reply.user_id)
        # No Undo: it would take back this choice too.
        shown = finder_screen(entries, Purpose.PICK, page, forms.as_query(query), reply.language)
        await reply.update(shown)

    @routes.RANDOM.handler
    async def pick_at_random(self, reply: Reply, size: int, newest: int, places: str) -> None:
        async with self._database.write() as session:
            before = await lists.entries(session, reply.user_id)
            await lists.pick_at_random(session, reply.user_id)
            after = await lists.entries(session, reply.user_id)
        undo, came_in = Lineup(size, newest, places), undoing.newly_in_play(before, after)
        if sum(entry.id <= newest for entry in before) != size:  # one has been removed since
            undo = Lineup.of(before)
        await reply.update(finder_screen(after, Purpose.PICK, 0, "", reply.language, undo, came_in))

    @routes.UNPICK.handler
    async def unpick(self, reply: Reply, size: int, newest: int, places: str) -> None:
        async with self._database.write() as session:
            ids = Lineup(size, newest, places).ids(await lists.entries(session, reply.user_id))
            await lists.choose(session, reply.user_id, ids)
            entries = await lists.entries(session, reply.user_id)
        await reply.update(finder_screen(entries, Purpose.PICK, 0, "", reply.language))

    @routes.PUT_BACK.handler
    async def put_back(self, reply: Reply, written: str) -> None:
        removed = undoing.read_removed(reply, written)
        async with self._database.write() as session:
            before = await lists.entries(session, reply.user_id)
            await lists.put_back(session, reply.user_id, removed)
            after = await lists.entries(session, reply.user_id)
        went_out = undoing.newly_in_play(after, before)
        await reply.update(undoing.put_back_screen(removed, went_out, len(after), reply.language))

    @routes.EDIT_AGAIN.handler
    async def edit_again(self, reply: Reply, entry_id: int) -> None:
        await forms.open_edit_again(reply, EditRoutes.of(entry_id))

    @routes.EDITED.handler
    async def edited(self, reply: Reply, entry_id: int) -> None:
        _, name, date = reply.language, typed(reply, "name"), typed(reply, "birthday")
        try:
            birthday = typed_birthday(name, date)
            async with self._database.write(erasing=True) as session:
                await lists.edit(session, reply.user_id, entry_id, birthday)
                entries = await lists.entries(session, reply.user_id)
        except (BadEntry, Refused) as error:
            await reply.privately(
                forms.typed_screen(EditRoutes.of(entry_id), name, date, in_words(error, _), _)
            )
            return
        entry = next(entry for entry in entries if entry.id == entry_id)
        news = lines(_("Changed to:"), saved_text(entry, _))
        await reply.update(changed_screen(news, len(entries), _))

    async def _act(self, reply: Reply, purpose: Purpose, chosen: list[Entry]) -> None:
        _ = reply.language
        if purpose is Purpose.EDIT:
            one = chosen[0]
            await forms.open_edit(
                reply, EditRoutes.of(one.id), one.name, spelled_out(one.month, one.day, _)
            )
            return
        async with self._database.write(erasing=True) as session:
            before = await lists.entries(session, reply.user_id)
            removed = await lists.remove(session, reply.user_id, {one.id for one in chosen})
            after = await lists.entries(session, reply.user_id)
        came_in = undoing.newly_in_play(before, after)
        await reply.update(undoing.removed_screen(removed, came_in, len(after), _))

    async def _entries(self, user_id: int) -> list[Entry]:
        async with self._database.read() as session:
            return await lists.entries(session, user_id)


def _ids(values: list[str]) -> set[int]:
    if not 0 < len(values) <= MOST_AT_ONCE or not all(map(str.isdecimal, values)):
        raise Outdated
    return set(map(int, values))
