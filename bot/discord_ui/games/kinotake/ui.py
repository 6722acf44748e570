"""Kinotake's `GameUi`, which gathers everything that the shared screens need."""

from bot.art.pictures import kinotake_result
from bot.discord_ui.games.game_ui import GameUi, MatchLength
from bot.discord_ui.games.kinotake import board, hand, moves
from bot.discord_ui.games.kinotake.advice import COACH, reason
from bot.discord_ui.games.kinotake.board import result
from bot.discord_ui.games.kinotake.history import HISTORY
from bot.discord_ui.games.kinotake.lesson import LESSON
from bot.discord_ui.games.kinotake.narration import explain, narrate
from bot.discord_ui.games.kinotake.rules_pages import HOUSE_RULES, pages
from bot.discord_ui.games.kinotake.start import KinotakeStart
from bot.locales import N_, Language
from bot.rules.kinotake.actions import Action
from bot.rules.kinotake.events import BecameWinner, Ceasefire
from bot.rules.kinotake.state import Options, Phase
from bot.rules.kinotake.view import View
from bot.rules.seats import CLOCKWISE

SECONDS_A_TURN = 12
TURNS_A_ROUND = {22: 50, 17: 40}
"""A round's usual number of turns for each size of deal, among experienced players."""


def _pitch(_: Language) -> str:
    return _(
        "Three players take turns to shed cards, and whoever takes the count past 64 bursts. "
        "The cards that you keep are the ones that score."
    )


def _length(options: Options, _: Language) -> MatchLength:
    rounds, deal = options.rounds, options.deal
    label = _.plural("{n} round, {deal} cards", "{n} rounds, {deal} cards", rounds, deal=deal)
    turns = rounds * TURNS_A_ROUND[deal]
    return MatchLength(label, turns, minutes=round(turns * SECONDS_A_TURN / 60))


KINOTAKE_UI: GameUi[View, Action] = GameUi(
    emoji="🍄",
    accent=0xC8742F,
    name=N_("Kinotake"),
    description=N_("Kinotake: Kinoko versus Takenoko, a card game for three"),
    help_line=N_("Keep your side's cards as the count climbs. For 3 players."),
    rules_title=N_("Kinotake rules"),
    pitch=_pitch,
    length=_length,
    practice={"rounds": 1, "deal": 17},
    house_rules=HOUSE_RULES,
    rules_pages=pages,
    lesson=LESSON,
    history=HISTORY,
    coach=COACH,
    start=KinotakeStart,
    narrate=narrate,
    explain=explain,
    headline=board.headline,
    clockwise=lambda view: view.direction == CLOCKWISE,
    position=board.position,
    seat=board.seat,
    waiting=board.waiting,
    result=result,
    told_by_result=(BecameWinner, Ceasefire),
    picture=kinotake_result,
    hand=hand.hand,
    tips=hand.tips,
    pick=moves.pick,
    action=moves.action,
    steps=moves.steps,
    reason=reason,
    needs_suggest=lambda view: view.phase is Phase.BURST,
)
