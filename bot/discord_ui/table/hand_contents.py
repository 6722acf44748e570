"""What a player's hand has to show: their view, what they have tapped, and any tip or warning."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.background import Background
from bot.discord_ui.access import cannot_post
from bot.discord_ui.games.hand_clicks import Selection
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.table.screens.buttons import is_voting, may_open_more
from bot.discord_ui.table.screens.hand import hand
from bot.discord_ui.table.screens.more import more
from bot.locales import Language, language
from bot.storage.database import Database, StorageError
from bot.tables import tips
from bot.tables.table import Change, Status, Table
from bot.tables.view import TableView


class ShownTip(NamedTuple):
    question_id: int
    name: str


class Tips:
    """Chooses the tip for a hand. A player sees each tip once, for the length of one question."""

    def __init__(
        self,
        save: Callable[[str], None],
        seen: set[str] | None = None,
        showing: ShownTip | None = None,
    ) -> None:
        self._save = save
        self.seen = seen
        """None until it has been read from the database. No tip is shown meanwhile."""
        self.showing = showing

    @classmethod
    def in_background(
        cls, database: Database, background: Background, user_id: int, loaded: Callable[[], None]
    ) -> "Tips":
        """Tips that never hold up a hand, so a slow or failing database means fewer tips."""

        async def load() -> None:
            with suppress(StorageError):
                async with database.read() as session:
                    chooser.seen = await tips.seen(session, user_id)
                loaded()

        async def save(name: str) -> None:
            with suppress(StorageError):
                await database.commit(tips.shown(user_id, name))

        chooser = cls(lambda name: background.start(partial(save, name)))
        background.start(load)
        return chooser

    def for_hand(self, view: TableView, _: Language) -> str | None:
        assert view.seat is not None
        absent = view.players[view.seat].away or view.status is not Status.PLAYING
        if self.seen is None or absent or view.round_is_over:
            return None
        for name, text in GAME_UIS[view.terms.game].tips(view.game, _):
            if name not in self.seen:
                self.seen.add(name)
                self.showing = ShownTip(view.question_id, name)
                self._save(name)
            if self.showing == (view.question_id, name):
                return f"💡 {text}"
        return None


class HandContents:
    def __init__(
        self, view: TableView, tips: Tips, context: Callable[[TableView, Language], RenderContext]
    ) -> None:
        self.view = view
        self.selection = Selection()
        self.next_channel_id: int | None = None
        """Where another table was waiting for the player, as of their last click."""
        self._tips = tips
        self._context = context
        self._language = language(None)
        self._warning: str | None = None
        self._notice: str | None = None
        self._notice_for = view
        self._more_opened_on: TableView | None = None
        """The view at the time that the player pressed More, or None while the cards are shown."""

    def note_interaction(self, reply: Reply) -> None:
        """Take the player's language and the bot's permissions from their latest interaction."""
        self._language = reply.language
        if not self.view.is_solo:
            self._warning = cannot_post(reply.interaction, reply.language)

    def set_notice(self, notice: str | None) -> None:
        """Say why a click was refused, until the next click or the next change."""
        self._notice, self._notice_for = notice, self.view

    def open_more(self) -> None:
        """Show More in place of the cards, until the player's choices change."""
        self._more_opened_on = self.view if may_open_more(self.view) else None

    def close_more(self) -> None:
        self._more_opened_on = None

    @property
    def shows_more(self) -> bool:
        opened_on = self._more_opened_on
        return opened_on is not None and _choices(opened_on) == _choices(self.view)

    def screen(self, *more_notes: str) -> Screen:
        view, _ = self.view, self._language
        if self.shows_more:
            return more(view, self._context(view, _))
        self.close_more()
        if self.selection.question_id != view.question_id:
            self.selection = Selection(page=self.selection.page)
        notice = self._notice if self._notice_for is view else None
        warnings = (f"⚠️ {text}" for text in (self._warning, notice) if text)
        tip = None if self.selection.suggested else self._tips.for_hand(view, _)
        notes = [*warnings, *filter(None, [tip]), *more_notes]
        if view.is_asked:
            self.next_channel_id = None
        elif self.next_channel_id:
            notes.append(_("➡️ Another table is waiting for you: <#{id}>", id=self.next_channel_id))
        return hand(view, self.selection, self._context(view, _), notes)


def _choices(view: TableView) -> object:
    """What the player is being asked, and all that decides which buttons More has.

    More closes when any of this changes. So it never hides a new question, and a red button never
    takes the place of the button that the player was about to press.
    """
    assert view.seat is not None
    me = view.players[view.seat]
    may_declare = not view.round_is_over and GAME_UIS[view.terms.game].may_declare(view.game)
    asked = view.question_id, view.awaits_viewer, view.is_asked and view.is_claim, may_declare
    return asked, view.round_is_over, view.status, me.away, me.wants_to_stop, is_voting(view)


Act = Callable[[HandContents], Callable[[Table], Change] | None]
"""What a click does, at any table. It may change the selection, and may return a move to make."""
