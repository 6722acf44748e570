"""Toyon, as a review needs it."""

from functools import partial
from typing import get_args

from bot.coach.game_coach import GameCoach
from bot.coach.toyon import reasons, rollout
from bot.coach.toyon.candidates import gist, rated_moves, usual
from bot.coach.toyon.choices import choices
from bot.coach.toyon.guesses import guess
from bot.rules.toyon.actions import Action
from bot.rules.toyon.state import State
from bot.rules.toyon.view import View

TOYON_COACH: GameCoach[State, Action, View] = GameCoach(
    action_types=get_args(Action),
    choices=choices,
    rated_moves=rated_moves,
    usual=usual,
    standard_form=lambda action: action,
    gist=gist,
    guesser=lambda view, _: partial(guess, view),
    play_out=rollout.play_out,
    play_out_quickly=rollout.play_out,
    points=rollout.points,
    measure=reasons.measure,
    weights=reasons.WEIGHTS,
    least_cost=0.4,
    spread=1.3,
    first_guesses=24,
    verdict_guesses=200,
)
