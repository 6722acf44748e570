"""Toyon's house rules, in words."""

from bot.discord_ui.games.game_ui import HouseRule
from bot.locales import N_

HOUSE_RULES = {
    "hand": HouseRule(N_("Cards dealt"), N_("Each player is dealt {n} cards.")),
    "jokers": HouseRule(N_("No jokers"), N_("The deck has no jokers.")),
    "stack_twos": HouseRule(
        N_("No stacking 2s"), N_("A 2 cannot be answered: the next player draws two.")
    ),
    "play_drawn": HouseRule(
        N_("Play what you draw"), N_("After drawing one card, you may play it at once if it fits.")
    ),
    "open_all": HouseRule(N_("13 opens all"), N_("A 13 opens every opponent's hand.")),
    "agari_each": HouseRule(N_("Bigger Agari"), N_("An Agari scores 1 for each opponent.")),
}
