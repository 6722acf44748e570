"""Toyon's `GameUi`, which gathers everything that the shared screens need."""

from bot.art.pictures import toyon_result
from bot.discord_ui.games.game_ui import GameUi, MatchLength
from bot.discord_ui.games.toyon import board, hand, moves
from bot.discord_ui.games.toyon.advice import COACH, reason
from bot.discord_ui.games.toyon.board import result
from bot.discord_ui.games.toyon.history import HISTORY
from bot.discord_ui.games.toyon.lesson import LESSON
from bot.discord_ui.games.toyon.narration import explain, narrate
from bot.discord_ui.games.toyon.rules_pages import HOUSE_RULES, pages
from bot.discord_ui.games.toyon.start import ToyonStart
from bot.locales import N_, Language
from bot.rules.seats import CLOCKWISE
from bot.rules.toyon.actions import Action
from bot.rules.toyon.events import Claimed, Scored
from bot.rules.toyon.state import Options
from bot.rules.toyon.view import View

SECONDS_A_TURN = 6
TURNS_TO_TARGET = {5: 100, 10: 240, 15: 380}


def _pitch(_: Language) -> str:
    return _(
        "Like UNO, but you win when your whole hand spells the birthday of one of your 15 "
        "characters."
    )


def _length(options: Options, _: Language) -> MatchLength:
    target = options.target
    turns = TURNS_TO_TARGET[target] // (2 if options.agari_each else 1)
    label = _("First to {target}", target=target)
    return MatchLength(label, turns, minutes=round(turns * SECONDS_A_TURN / 60))


TOYON_UI: GameUi[View, Action] = GameUi(
    emoji="🎂",
    accent=0xE05A8A,
    name=N_("Toyon"),
    description=N_("Toyon: like UNO, but you win by spelling a birthday"),
    help_line=N_("Like UNO, but spell a birthday to win. For 2–6 players."),
    rules_title=N_("Toyon rules"),
    pitch=_pitch,
    length=_length,
    practice={"target": 5},
    house_rules=HOUSE_RULES,
    rules_pages=pages,
    lesson=LESSON,
    history=HISTORY,
    coach=COACH,
    start=ToyonStart,
    narrate=lambda event, _view, context: narrate(event, context),
    explain=explain,
    headline=board.headline,
    clockwise=lambda view: view.direction == CLOCKWISE,
    position=board.position,
    seat=board.seat,
    waiting=board.waiting,
    result=result,
    told_by_result=(Claimed, Scored),
    picture=toyon_result,
    hand=hand.hand,
    tips=hand.tips,
    pick=moves.pick,
    action=moves.action,
    steps=moves.steps,
    reason=reason,
    may_declare=lambda view: view.offer is not None,
)
