"""What a player's hand has to show: their view, what they have tapped, and any tip or warning."""

from collections.abc import Callable

from bot.discord_ui.access import cannot_post
from bot.discord_ui.games.hand_clicks import Selection
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.table.screens.hand import hand
from bot.discord_ui.table.tips import Tips
from bot.locales import Language, language
from bot.tables.view import TableView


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

    def hear(self, reply: Reply) -> None:
        """Each of the player's interactions tells their language and the bot's permissions."""
        self._language = reply.language
        self._warning = cannot_post(reply.interaction, reply.language)

    def tell(self, notice: str | None) -> None:
        """Say why a click was refused, until the next click or the next change."""
        self._notice, self._notice_for = notice, self.view

    def screen(self) -> Screen:
        view, _ = self.view, self._language
        if self.selection.question_id != view.question_id:
            self.selection = Selection(page=self.selection.page)
        notice = self._notice if self._notice_for is view else None
        warnings = (f"⚠️ {text}" for text in (self._warning, notice) if text)
        tip = None if self.selection.suggested else self._tips.for_hand(view, _)
        notes = [*warnings, *filter(None, [tip])]
        if view.is_asked:
            self.next_channel_id = None
        elif self.next_channel_id:
            notes.append(_("➡️ Another table is waiting for you: <#{id}>", id=self.next_channel_id))
        return hand(view, self.selection, self._context(view, _), notes)
