"""The requests that act on a whole list, or add one entry to it."""

from discord import Interaction, app_commands

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.screen import Screen, screen
from bot.discord_ui.kit.text import lines
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters import list_screens as screens
from bot.discord_ui.rosters import routes
from bot.discord_ui.rosters.suggestions import Suggestions, suggest_dates, suggest_names
from bot.discord_ui.routes import MY_LIST
from bot.league.stats import character_wins
from bot.locales import N_
from bot.rosters import button_data, lists
from bot.rosters.export import export
from bot.rosters.typed import typed_birthday


class ListHandlers(Handlers):
    @command(N_("Add one birthday to your list"))
    @app_commands.describe(
        name=N_("A character or a person"), birthday=N_("Such as 2/3, Feb 3 or 2月3日")
    )
    async def add(self, reply: Reply, name: str, birthday: str) -> None:
        _, typed = reply.language, typed_birthday(name, birthday)
        async with self._database.write() as session:
            added = await lists.add(session, reply.user_id, [typed])
            entries = await lists.entries(session, reply.user_id)
        news = _("Added to your list:") if added else _("Already on your list:")
        text = lines(news, screens.saved_text(lists.entry_for(typed, entries), _))
        await reply.privately(screens.changed_screen(text, len(entries), _))

    @add.autocomplete("name")
    async def names(self, interaction: Interaction, typed: str) -> Suggestions:
        return await suggest_names(self._database, interaction, typed)

    @add.autocomplete("birthday")
    async def dates(self, interaction: Interaction, typed: str) -> Suggestions:
        return await suggest_dates(self._database, interaction, typed)

    @command(N_("Show your list, with spellings and wins"), name="list")
    async def list_(self, reply: Reply) -> None:
        await self.show_list(reply, 0)

    @MY_LIST.handler
    async def open_list(self, reply: Reply) -> None:
        await reply.privately(await self._list(reply, 0))

    @routes.LIST.handler
    async def show_list(self, reply: Reply, page: int) -> None:
        await reply.update(await self._list(reply, page))

    async def _list(self, reply: Reply, page: int) -> Screen:
        async with self._database.read() as session:
            entries = await lists.entries(session, reply.user_id)
            wins = await character_wins(session, reply.user_id)
        return screens.list_screen(entries, wins, page, reply.language)

    @command(N_("Download your list as a CSV file"))
    async def export(self, reply: Reply) -> None:
        _ = reply.language
        async with self._database.read() as session:
            entries = await lists.entries(session, reply.user_id)
        if not entries:
            await reply.privately(screens.empty_screen(_))
        elif reply.may_attach:
            data = export(entry.birthday for entry in entries)
            await reply.privately(screens.export_screen(data, len(entries), _))
        else:
            raise Problem(
                _("I can't attach files here. Run `/toyon roster export` in a DM with me.")
            )

    @command(N_("Empty your list, after asking"))
    async def clear(self, reply: Reply) -> None:
        await self._ask_to_clear(reply)

    async def _ask_to_clear(self, reply: Reply) -> None:
        _ = reply.language
        async with self._database.read() as session:
            entries = await lists.entries(session, reply.user_id)
        await reply.update(screens.clear_screen(entries, _) if entries else screens.empty_screen(_))

    @routes.CLEAR.handler
    async def confirm_clear(self, reply: Reply, size: int, newest: int) -> None:
        _ = reply.language
        async with self._database.write(erasing=True) as session:
            entries = await lists.entries(session, reply.user_id)
            if confirmed := screens.fingerprint(entries) == (size, newest):
                await lists.clear(session, reply.user_id)
                await button_data.erase_edits(session, reply.user_id)
        if confirmed:
            await reply.update(screen(_("Your birthday list is now empty.")))
        else:
            await self._ask_to_clear(reply)

    @routes.KEEP.handler
    async def keep(self, reply: Reply) -> None:
        _ = reply.language
        await reply.update(screen(_("Your list is unchanged.")))
