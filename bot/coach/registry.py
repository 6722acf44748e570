"""Every game's coach."""

from typing import Any

from bot.coach.game_coach import GameCoach
from bot.coach.kinotake.coach import KINOTAKE_COACH
from bot.coach.toyon.coach import TOYON_COACH

COACHES: dict[str, GameCoach[Any, Any, Any]] = {"kinotake": KINOTAKE_COACH, "toyon": TOYON_COACH}
