"""/privacy export and /privacy delete."""

from sqlalchemy.ext.asyncio import AsyncSession

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated, Route
from bot.discord_ui.kit.screen import RED, Button, Download, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.kit.tree import command
from bot.league.erasure import StillSeated, erase_user, is_seated
from bot.league.export import export_user
from bot.locales import N_, Language
from bot.tables.store import in_a_lobby

DELETE: Route[int] = Route("privacy.delete", int)
KEEP: Route[()] = Route("privacy.keep")

FILE_SIZE = 8_000_000
"""Safely below the 10 MiB that Discord takes in any server."""


class PrivacyHandlers(Handlers):
    @command(N_("Download everything that is stored about you"))
    async def export(self, reply: Reply) -> None:
        _ = reply.language
        if not reply.may_attach:
            raise Problem(_("I can't attach files here. Use `/privacy export` in a DM with me."))
        async with self._database.read() as session:
            files = await export_user(session, reply.user_id, FILE_SIZE)
        about = _(
            "Here is everything that is stored about you, apart from matches still being played."
        )
        for number, data in enumerate(files, start=1):
            if len(files) == 1:
                await reply.privately(screen(about, Download("kinotoyon-export.json", data)))
            else:
                file = Download(f"kinotoyon-export-{number}.json", data)
                await reply.privately(screen(f"{about} ({number}/{len(files)})", file))

    @command(N_("Delete everything that is stored about you"))
    async def delete(self, reply: Reply) -> None:
        async with self._database.read() as session:
            if await is_seated(session, reply.user_id):
                raise _still_seated(reply.language)
            await _refuse_if_in_a_lobby(session, reply)
        await reply.privately(_confirm_screen(reply.user_id, reply.language))

    @DELETE.handler
    async def confirm_delete(self, reply: Reply, user_id: int) -> None:
        if user_id != reply.user_id:
            raise Outdated
        _ = reply.language
        try:
            async with self._database.write(erasing=True) as session:
                await _refuse_if_in_a_lobby(session, reply)
                await erase_user(session, user_id)
        except StillSeated:
            raise _still_seated(_) from None
        await reply.update(
            screen(_("Your data has been deleted. You are welcome back at any time."))
        )

    @KEEP.handler
    async def keep(self, reply: Reply) -> None:
        _ = reply.language
        await reply.update(screen(_("Nothing was deleted.")))


def _still_seated(_: Language) -> Problem:
    return Problem(
        _(
            "You have a seat in a match that has not ended, here or in another server. "
            "Finish it or end it with `/table stop`, then try again."
        )
    )


async def _refuse_if_in_a_lobby(session: AsyncSession, reply: Reply) -> None:
    """A lobby holds its players' ids and names, and its match would record them."""
    _ = reply.language
    if await in_a_lobby(session, reply.user_id):
        raise Problem(_("You are in a lobby, here or in another server. Leave it, then try again."))


def _confirm_screen(user_id: int, _: Language) -> Screen:
    return screen(
        lines(
            "### " + _("Delete your data?"),
            "- "
            + _(
                "Your birthday list, your display names and the names that you have claimed "
                "are deleted."
            ),
            "- "
            + _(
                "In every server, your results become those of an anonymous former player, "
                "so that other people's ratings stay the same."
            ),
        ),
        lines(
            _("This cannot be undone."), small(_("To keep a copy, use `/privacy export` first."))
        ),
        row(Button(_("Delete my data"), DELETE(user_id), RED), Button(_("Cancel"), KEEP())),
    )
