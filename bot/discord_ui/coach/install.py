"""Attaching this feature to the client."""

from datetime import timedelta

from bot.coach import birthdays
from bot.discord_ui.client import Client
from bot.discord_ui.sweeper import Sweeper


def install(client: Client) -> None:
    # Nothing expires within a day of being kept, so tables need not tell the sweeper.
    sweeper = Sweeper(
        client.database,
        "birthdays of past matches",
        birthdays.next_expiry,
        birthdays.discard_expired,
        longest_rest=timedelta(days=1),
    )
    client.while_running(sweeper.running)
