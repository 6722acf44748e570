"""Kinotake's house rules, in words."""

from bot.discord_ui.games.game_ui import HouseRule
from bot.locales import N_

HOUSE_RULES = {
    "bonus_on_pile": HouseRule(
        N_("Free first play"),
        N_("The bonus card starts the count but not the pile, so any set may go first."),
    ),
    "discard_counts": HouseRule(
        N_("Free discards"), N_("A forced discard adds nothing to the count.")
    ),
    "powers": HouseRule(
        N_("Plain Suginoko"),
        N_("Suginoko have no powers: each goes down alone and adds its number."),
    ),
}
