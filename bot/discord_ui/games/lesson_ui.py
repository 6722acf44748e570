"""What a game supplies for its lesson: the script, and the words of each step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.screen import Button
from bot.locales import Language
from bot.rules.script import Script


class LessonStep(NamedTuple):
    """The texts are English. The screen translates them, and fills them from `values`."""

    idea: str
    task: str
    """What to tap. Together with `idea`, it is at most 30 words."""
    why_not: str = ""
    """The answer to a wrong tap. It must be true of every wrong tap that the step allows."""
    shows_prospects: bool = True
    """False if the hand's summary would use an idea that has not been taught yet."""
    shows_seats: bool = False
    """The players and their numbers of cards are listed only where the idea refers to them."""


@dataclass(frozen=True)
class LessonUi:
    script: Script
    steps: Sequence[LessonStep]
    """One for each of the script's `stops`."""
    ending: str
    """Why the learner won, as English text like a step's."""
    result: Callable[[Any, RenderContext], str]
    """How a round ended, from the learner's view."""
    afterword: str
    """How a real match differs."""
    values: Callable[[Any, Any, RenderContext], Mapping[str, object]]
    """The texts' placeholders, from the learner's view and the action asked for, if any."""
    invitation: Callable[[Language], Button | None] = lambda _: None
    """A button for something that the `afterword` suggests."""
