"""`/toyon roster share`: posting one's 15, and copying what someone else has posted."""

from collections.abc import Sequence

from discord.utils import utcnow

from bot.discord_ui.handlers import Handlers, public_language
from bot.discord_ui.kit.inputs import typed
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated, Route
from bot.discord_ui.kit.screen import Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, spelled_out
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters.entry_text import titled
from bot.discord_ui.rosters.importing import Importer
from bot.discord_ui.rosters.list_screens import empty_screen
from bot.discord_ui.rosters.themes.changes import ThemeChanges
from bot.discord_ui.rosters.themes.screens import name_form
from bot.jobs import Job
from bot.league.hidden_names import birthdays_for
from bot.league.members import has_names_hidden
from bot.locales import N_, Language
from bot.rosters import button_data, lists
from bot.rosters.button_data import Shared
from bot.rosters.limits import IN_PLAY, NAME_LENGTH
from bot.rosters.lists import Entry
from bot.rosters.reading.draft import Draft
from bot.storage.database import Database

# Each carries the id of the user who shared, and the id of the stored entries.
ADD: Route[int, int] = Route("share.copy", int, int)
SAVE: Route[int, int] = Route("share.theme", int, int)
NAMED: Route[int, int] = Route("share.name", int, int)


class ShareHandlers(Handlers):
    def __init__(
        self, database: Database, importer: Importer, changes: ThemeChanges, sweeper: Job
    ) -> None:
        super().__init__(database)
        self._importer, self._themes, self._sweeper = importer, changes, sweeper

    @command(N_("Post your 15 in play for everyone here to see"))
    async def share(self, reply: Reply) -> None:
        user_id, guild_id, data_id = reply.user_id, reply.server_id, None
        async with self._database.write() as session:
            own = await lists.entries(session, user_id, IN_PLAY)
            playing = await birthdays_for(session, None, own, guild_id=guild_id, owner_id=user_id)
            if any(entry.name for entry in playing):
                shared = Shared([one.birthday for one in playing])
                data_id = await button_data.save(session, user_id, shared, utcnow())
        if not playing:
            await reply.privately(empty_screen(reply.language))
            return
        self._sweeper.wake()
        _ = await public_language(self._database, reply)
        await reply.publicly(share_screen(user_id, playing, data_id, _, in_server=bool(guild_id)))

    @ADD.handler
    async def add_to_list(self, reply: Reply, sharer_id: int, data_id: int) -> None:
        await self._importer.offer(reply, await self._draft(reply, sharer_id, data_id))

    @SAVE.handler
    async def ask_name(self, reply: Reply, sharer_id: int, data_id: int) -> None:
        await reply.form(name_form(NAMED(sharer_id, data_id), None, reply.language))

    @NAMED.handler
    async def save_as_theme(self, reply: Reply, sharer_id: int, data_id: int) -> None:
        draft = await self._draft(reply, sharer_id, data_id)
        target = await self._themes.target(reply, typed(reply, "name"))
        await self._importer.offer(reply, draft, target)

    async def _draft(self, reply: Reply, sharer_id: int, data_id: int) -> Draft:
        _, guild_id = reply.language, reply.server_id
        # Anyone can forge the ids, but only someone who sees the post can click on it.
        if ADD(sharer_id, data_id) not in reply.controls:
            raise Outdated
        async with self._database.read() as session:
            if guild_id and await has_names_hidden(session, guild_id, sharer_id):
                raise Problem(_("A moderator has hidden these names, so they can't be copied."))
            shared = await button_data.load(session, sharer_id, Shared, data_id, utcnow())
        return Draft.of(shared.birthdays)


def share_screen(
    user_id: int, playing: Sequence[Entry], data_id: int | None, _: Language, *, in_server: bool
) -> Screen:
    """`data_id` is None if the user's names are hidden. The post then shows only the dates."""
    mention = f"<@{user_id}>"
    title = "### " + _("{player}'s birthdays for Toyon", player=mention)
    if data_id is None:
        return screen(title, lines(*(spelled_out(e.month, e.day, _) for e in playing)))
    is_enough = in_server and len(playing) == IN_PLAY
    return screen(
        title,
        lines(*(titled(entry, _, NAME_LENGTH) for entry in playing)),
        row(
            Button(_("Add to my list"), ADD(user_id, data_id)),
            Button(_("Save as a theme"), SAVE(user_id, data_id)) if is_enough else None,
        ),
    )
