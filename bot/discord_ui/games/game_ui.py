"""What a game must supply for the shared screens to show it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from bot.discord_ui.games.history_ui import HistoryUi
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.games.rules_page import RulesPage
from bot.discord_ui.games.terms import StartHandlers
from bot.locales import Language
from bot.rules.contract import ActionT, Event, Refusal, ViewT

Picks = frozenset[int]
"""The cards selected in a hand, by position."""


class HandCard(NamedTuple):
    label: str
    picture: str | None
    """Its custom emoji. A phone fits five buttons to a row only if they have none."""
    usable: bool
    move: str | None = None
    """The move that a tap makes at once. Without one, a tap selects the card."""


class Offer(NamedTuple):
    """A button that makes a move. `move` is a short code that the game's `action` reads."""

    label: str
    move: str
    emoji: str | None = None
    enabled: bool = True
    commits: bool = True
    """Green, as opposed to grey. In a game of one-tap moves, only a claim is green."""


class Hand(NamedTuple):
    prospects: str
    """How the hand stands: its worth, or the birthdays that it is near."""
    prompt: str | None
    cards: Sequence[HandCard]
    offers: Sequence[Offer]


class Tip(NamedTuple):
    name: str
    """Stored once the player has seen it."""
    text: str


class HouseRule(NamedTuple):
    """Both are English, to be translated where they are shown."""

    title: str
    text: str
    """The rule as changed, with `{n}` for its value if it has several."""


class MatchLength(NamedTuple):
    label: str
    turns: int
    minutes: int


@dataclass(frozen=True)
class CoachUi(Generic[ViewT, ActionT]):
    describe: Callable[[ViewT, ActionT, RenderContext], str]
    """A move in a few words, with its cards named as on their buttons."""
    reasons: Mapping[str, str]
    """English, by the coach's name for each. `{move}` is the worse move, and `{worse}` and
    `{better}` are the two measures."""
    points: str
    """English. What the coach's points measure."""
    more_offers: Callable[[ViewT, Language], Sequence[Offer]] = lambda view, _: ()
    """For Try again: choices that at a table are made by pressing nothing."""


@dataclass(frozen=True)
class GameUi(Generic[ViewT, ActionT]):
    emoji: str
    accent: int
    name: str
    """This and the next three are English, to be translated where they are shown."""
    description: str
    help_line: str
    rules_title: str
    pitch: Callable[[Language], str]
    """The game in a sentence or two, for the lobby."""
    length: Callable[[Any, Language], MatchLength]
    """Takes the game's `Options`."""
    practice: Mapping[str, int]
    """The options of the shortest match."""
    house_rules: Mapping[str, HouseRule]
    rules_pages: Callable[[Any, Language], tuple[RulesPage, ...]]
    """Takes the game's `Options`."""
    history: HistoryUi
    coach: CoachUi[ViewT, ActionT]
    start: type[StartHandlers]

    narrate: Callable[[Event, RenderContext], str | None]
    explain: Callable[[Refusal, Language], str | None]
    """The rule behind one of this game's refusals."""

    headline: Callable[[ViewT, Language], str]
    clockwise: Callable[[ViewT], bool]
    position: Callable[[ViewT, RenderContext], str]
    """What the next player has to go on: the top card and the like."""
    seat: Callable[[ViewT, int, RenderContext], str]
    """What follows a player's name on the table."""
    waiting: Callable[[ViewT, int, RenderContext], str]
    """What the table is waiting for a seat to do."""
    result: Callable[[ViewT, RenderContext, bool], str]
    """How the round ended, with its arithmetic and, if asked for, the hands."""
    told_by_result: tuple[type[Event], ...]
    """The events that `result` tells itself, so the moves above it leave them out."""
    picture: Callable[[ViewT], bytes]

    hand: Callable[[ViewT, Picks, Sequence[str], RenderContext], Hand]
    """Also takes the players' names as plain text, since buttons show no markup."""
    tips: Callable[[ViewT, Language], Sequence[Tip]]
    pick: Callable[[ViewT, Picks, int], Picks]
    """The selection after a tap on a card that is not in it."""
    action: Callable[[ViewT, Picks, str], ActionT]
    """What a move's code means. The rules judge it; a code that means nothing is a ValueError."""
    steps: Callable[[ViewT, ActionT], tuple[Picks, str]]
    """The opposite of `action`: the picks and the move that make an action."""
    reason: Callable[[ViewT, ActionT, RenderContext], str]
    """Why Suggest chose an action, in one line."""
    needs_suggest: Callable[[ViewT], bool] = lambda view: False
    """Whether a question takes so many taps that it has Suggest even where that is off."""

    def title(self, _: Language) -> str:
        return _(self.name)
