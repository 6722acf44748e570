"""Each game's one entry in the Discord layer."""

from typing import Any

from bot.discord_ui.games.game_ui import GameUi
from bot.discord_ui.games.kinotake.ui import KINOTAKE_UI
from bot.discord_ui.games.toyon.ui import TOYON_UI

GAME_UIS: dict[str, GameUi[Any, Any]] = {"kinotake": KINOTAKE_UI, "toyon": TOYON_UI}
