"""What a click on a hand means: picking cards, turning the page, and making a move.

Every screen with a playable hand uses this, so cards behave alike on all of them. The caller
supplies the view, keeps the `Selection` between clicks, and decides what to do with an action.
"""

from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.discord_ui.games.game_ui import GameUi, Picks
from bot.discord_ui.games.hand_buttons import from_bits, page_of
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Route
from bot.discord_ui.kit.screen import BLURPLE
from bot.rules.contract import NotInHand, NotYourTurn, WrongQuestion
from bot.tables.refusals import PicksChanged

MoveRoute = Route[int, int, int, str]
"""The id of a move's button: the table or match, the question, the picks as bits, and the move."""


@dataclass(frozen=True, slots=True)
class Selection:
    """What a player has tapped so far in answer to one question."""

    question_id: int = -1
    """-1 until the player taps something."""
    picks: Picks = frozenset()
    page: int = 0
    suggested: str | None = None
    """The move that Suggest has marked."""


def recovered(
    remembered: Selection, reply: Reply, moves: MoveRoute, question_id: int, view: Any
) -> Selection:
    """The selection before a click. After a restart, it is read from the clicked move buttons.

    Memory comes first, because a message lacks any taps that were made since it was drawn.
    """
    if remembered.question_id != question_id:
        for _, drawn_for, bits, _ in filter(None, map(moves.match, reply.controls)):
            if bits and drawn_for == question_id:
                return Selection(question_id, from_bits(bits, len(view.hand)), remembered.page)
    return remembered


@dataclass(frozen=True, slots=True)
class HandClick:
    """One click on a hand. Each method returns its result and changes nothing."""

    reply: Reply
    game: GameUi[Any, Any]
    view: Any
    """The rules' view of the player who clicked."""
    question_id: int
    selection: Selection
    """The selection before this click. One that was made for another question has no picks here."""
    is_asked: bool = True

    def tap_card(self, index: int) -> Selection:
        """Pick or unpick by what the button showed, so that a double tap does not undo itself."""
        before = self._for_this_question()
        button = self.reply.controls.get(self.reply.data["custom_id"])
        if isinstance(button, discord.Button) and button.style is BLURPLE:
            return replace(before, picks=before.picks - {index}, suggested=None)
        if not self.is_asked:
            raise NotYourTurn
        if index not in range(len(self.view.hand)):
            raise NotInHand
        if index in before.picks:
            return before
        picks = self.game.pick(self.view, before.picks, index)
        return Selection(self.question_id, picks, self._page_of(index))

    def turn_page(self, page: int) -> Selection:
        return replace(self._for_this_question(), page=max(page, 0))

    def suggest(self, action: Any) -> Selection:
        """Pick the cards of an action, and mark the button that makes it."""
        picks, move = self.game.steps(self.view, action)
        page = self._page_of(min(picks)) if picks else self.selection.page
        return Selection(self.question_id, picks, page, move)

    def action(self, bits: int, move: str) -> Any:
        """The action on a move button's label. The rules have yet to judge it.

        It is refused if a tap since the button was drawn would have made it another action.
        """
        labelled, now = self._meaning(from_bits(bits, len(self.view.hand)), move), self.selection
        if now.question_id == self.question_id and self._meaning(now.picks, move) != labelled:
            raise PicksChanged
        if labelled is None:
            raise WrongQuestion
        return labelled

    def _for_this_question(self) -> Selection:
        if self.selection.question_id == self.question_id:
            return self.selection
        return Selection(self.question_id, page=self.selection.page)

    def _meaning(self, picks: Picks, move: str) -> Any:
        try:
            return self.game.action(self.view, picks, move)
        except ValueError:
            return None

    def _page_of(self, index: int) -> int:
        return page_of(index, len(self.view.hand))
