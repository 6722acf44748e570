"""Attaching this feature to the client."""

from bot.discord_ui.client import Client
from bot.discord_ui.home.greeter import Greeter
from bot.discord_ui.home.handlers import HomeHandlers


def install(client: Client) -> None:
    client.add_handlers(HomeHandlers(client.database))
    client.add_listeners(Greeter(client))
