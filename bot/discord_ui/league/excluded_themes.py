"""Deleting all the themes of a member whom a manager has excluded."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncSession

from bot.discord_ui.client import Client
from bot.discord_ui.handlers import Handlers, moderators_request
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Route
from bot.discord_ui.kit.screen import RED, Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, small
from bot.discord_ui.league.access import managed_guild
from bot.discord_ui.routes import CANCEL
from bot.discord_ui.themes import theme_title
from bot.league.mod_log import Action, record
from bot.league.moderation import exclusion_of
from bot.league.servers import lock_server, server_settings
from bot.league.themes import Theme, delete_theme, made_by
from bot.locales import Language
from bot.tournaments import store
from bot.tournaments.tournament import TournamentPhase

ASK: Route[int] = Route("mod.themes", int)
DELETE: Route[int, int] = Route("mod.themes", int, int)
"""The member, and the checksum of the themes that the confirmation listed."""

_MOST_LISTED = 10


class TheirThemes(NamedTuple):
    unused: list[Theme]
    in_use: list[Theme]
    """The season theme, and the themes of tournaments that have not yet taken their own copy."""

    @property
    def checksum(self) -> int:
        return zlib.crc32(repr([theme.id for theme in self.unused]).encode())


class ExcludedThemeHandlers(Handlers):
    def __init__(self, client: Client) -> None:
        super().__init__(client.database)
        self._tables = client.tables

    @ASK.handler
    async def ask(self, reply: Reply, user_id: int) -> None:
        managed_guild(reply)
        name = await self._name_of(reply, user_id)
        async with self._database.read() as session:
            theirs = await _their_themes(session, reply, user_id, name)
        await reply.update(question_screen(user_id, name, theirs, reply.language))

    @DELETE.handler
    async def delete(self, reply: Reply, user_id: int, checksum: int) -> None:
        _, guild_id = reply.language, managed_guild(reply)
        request, name = moderators_request(reply), await self._name_of(reply, user_id)
        async with self._database.write(erasing=True) as session:
            await lock_server(session, guild_id)
            theirs = await _their_themes(session, reply, user_id, name)
            count = len(theirs.unused) if theirs.checksum == checksum else 0
            if count:
                for theme in theirs.unused:
                    await delete_theme(session, theme.id)
                await record(session, request, Action.DELETE_THEMES, user_id=user_id, detail=count)
        if not count:  # The themes have changed since the confirmation was shown, so ask again.
            await reply.update(question_screen(user_id, name, theirs, _))
            return
        await self._tables.update_themes(guild_id)
        await reply.update(screen(_.plural("Deleted {n} theme.", "Deleted {n} themes.", count)))


def offer_button(user_id: int, count: int, _: Language) -> Button | None:
    return Button(_("Delete their themes ({n})", n=count), ASK(user_id)) if count else None


def question_screen(user_id: int, name: str, theirs: TheirThemes, _: Language) -> Screen:
    kept = lines(
        _("These stay, because the season or a coming tournament uses them:"),
        _listed(theirs.in_use, _),
        small(_("`/toyon theme delete` deletes one anyway.")),
    )
    if not theirs.unused:
        return screen(
            kept if theirs.in_use else _("**{name}** has no themes left.", name=plain(name))
        )
    question = _.plural(
        "Delete {n} theme made by {name}?",
        "Delete {n} themes made by {name}?",
        len(theirs.unused),
        name=plain(name),
    )
    return screen(
        lines(
            f"### {question}",
            _listed(theirs.unused, _),
            _("This cannot be undone. Matches that have begun keep what they were dealt."),
            small(_("A tournament that has begun keeps its copy. `/mod hide-names` hides that.")),
        ),
        kept if theirs.in_use else None,
        row(
            Button(_("Delete"), DELETE(user_id, theirs.checksum), RED),
            Button(_("Cancel"), CANCEL()),
        ),
    )


def _listed(themes: Sequence[Theme], _: Language) -> str:
    more = len(themes) - _MOST_LISTED
    titles = (theme_title(theme, _) for theme in themes[:_MOST_LISTED])
    return lines(*titles, f"+{more}" if more > 0 else None)


async def _their_themes(
    session: AsyncSession, reply: Reply, user_id: int, name: str
) -> TheirThemes:
    _, guild_id = reply.language, reply.guild_id
    if not await exclusion_of(session, guild_id, user_id):
        raise Problem(_("**{name}** is not excluded.", name=plain(name)))
    tournaments = await store.running_in(session, guild_id)
    used = {one.theme_id for one in tournaments if one.phase is TournamentPhase.SIGN_UP}
    used.add((await server_settings(session, guild_id)).season_theme_id)
    made = await made_by(session, guild_id, user_id)
    return TheirThemes(
        [theme for theme in made if theme.id not in used],
        [theme for theme in made if theme.id in used],
    )
