"""Kinotake, as a review needs it."""

from typing import get_args

from bot.coach.game_coach import GameCoach
from bot.coach.kinotake import reasons, rollout
from bot.coach.kinotake.candidates import gist, rated_moves, standard_form
from bot.coach.kinotake.choices import choices
from bot.coach.kinotake.guesses import guesser
from bot.computer.kinotake import normal
from bot.rules.kinotake.actions import Action
from bot.rules.kinotake.state import State
from bot.rules.kinotake.view import View

KINOTAKE_COACH: GameCoach[State, Action, View] = GameCoach(
    action_types=get_args(Action),
    choices=choices,
    rated_moves=rated_moves,
    usual=normal.choose,
    standard_form=standard_form,
    gist=gist,
    guesser=guesser,
    play_out=rollout.play_out,
    play_out_quickly=rollout.play_out_quickly,
    points=rollout.points,
    measure=reasons.measure,
    weights=reasons.WEIGHTS,
    least_cost=18,
    spread=25,
    first_guesses=20,
    verdict_guesses=100,
)
