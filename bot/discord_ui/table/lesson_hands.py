"""Beginning a lesson, and answering a click in one. A wrong tap stores nothing."""

import msgspec
from discord.utils import utcnow

from bot.discord_ui import access
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games.hand_clicks import Selection
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.table.hand_contents import Act, HandContents, Tips
from bot.discord_ui.table.screens import lesson as screens
from bot.discord_ui.table.screens.players import context_for
from bot.discord_ui.table.screens.refusals import explain
from bot.locales import Language
from bot.rules.contract import Refusal
from bot.rules.script import Script
from bot.storage.database import Database
from bot.tables import lesson, solo_store
from bot.tables.lesson import OffScript
from bot.tables.solo_store import Stored
from bot.tables.table import Change, Seat, Table
from bot.tables.view import TableView, view


class LessonHands:
    def __init__(self, database: Database, emojis: Emojis) -> None:
        self._database, self._emojis = database, emojis

    async def begin(self, reply: Reply, game: str, learner: Seat) -> Screen:
        """Store the first step in place of the user's last lesson in this game, and show it."""
        table = lesson.begin(GAME_UIS[game].lesson.script, reply.interaction.id, game, learner)
        async with self._database.write() as session:
            await access.check_not_being_deleted(session, reply)
            await solo_store.add(session, table, utcnow())
        return self._screen(table, Selection(), reply.language)

    async def click(self, reply: Reply, stored: Stored, act: Act) -> Screen:
        _, table, notice = reply.language, stored.table, None
        if lesson.fits(_script(table), table):
            selection = msgspec.json.decode(stored.hand or b"{}", type=Selection)
            try:
                table, selection = after_tap(table, selection, act)
            except OffScript:
                seen = view(table, table.host)
                why = screens.words(seen, _number(table), self._context(seen, _)).why_not
                return self._screen(table, selection, _, why)
            except Refusal as refusal:
                return self._screen(table, selection, _, explain(refusal, _))
        else:
            table, selection = lesson.begin_again(_script(table), table), Selection()
            notice = _("This lesson has been updated, so it starts again.")
        hand = msgspec.json.encode(selection)
        await solo_store.save(self._database, stored, [Change(table)], hand, utcnow())
        return self._screen(table, selection, _, notice)

    def _screen(
        self, table: Table, selection: Selection, _: Language, notice: str | None = None
    ) -> Screen:
        seen = view(table, table.host)
        if table.closing:
            return screens.ending(seen, self._context(seen, _))
        return screens.step(seen, _number(table), selection, self._context(seen, _), notice)

    def _context(self, seen: TableView, _: Language) -> RenderContext:
        return context_for(seen, _, self._emojis, utcnow())


def after_tap(table: Table, selection: Selection, act: Act) -> tuple[Table, Selection]:
    """Raise `OffScript` as soon as a tap leads away from the move that the step asks for."""
    seen = view(table, table.host)
    # The hand only takes the tap. It is never drawn, so it needs no tips and no art.
    hand = HandContents(
        seen, Tips(lambda name: None), lambda shown, _: context_for(shown, _, Emojis(), utcnow())
    )
    hand.selection = selection
    if make := act(hand):
        attempt = make(table).table
        if attempt == table:  # a second press of Next round, after the deal
            return table, selection
        return lesson.answer(_script(table), table, attempt), Selection()
    action = screens.asked_for(seen, _number(table))
    wanted = GAME_UIS[table.terms.game].steps(seen.game, action)[0] if action else frozenset()
    if not hand.selection.picks <= wanted:
        raise OffScript
    return table, hand.selection


def _script(table: Table) -> Script:
    return GAME_UIS[table.terms.game].lesson.script


def _number(table: Table) -> int:
    return _script(table).stops.index(table.moves)
