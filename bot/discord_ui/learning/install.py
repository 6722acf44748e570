"""Attaching this feature to the client."""

from bot.discord_ui.client import Client
from bot.discord_ui.learning.handlers import PageHandlers, RulesHandlers


def install(client: Client) -> None:
    client.add_handlers(PageHandlers(client.database))
    for game, group in client.game_groups.items():
        client.add_handlers(RulesHandlers(client.database, game), under=group)
    client.router.refer("rules", to=[f"/{game} rules" for game in client.game_groups])
