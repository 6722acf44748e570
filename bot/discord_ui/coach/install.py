"""Attaching this feature to the client."""

from datetime import timedelta

from bot.coach import birthdays
from bot.coach.reviewer import Reviewer
from bot.computer.thinker import Thinker
from bot.discord_ui.client import Client
from bot.discord_ui.coach.retry_handlers import RetryHandlers
from bot.discord_ui.coach.review_handlers import ReviewHandlers
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.sweeper import Sweeper


def install(client: Client, emojis: Emojis, thinker: Thinker) -> None:
    # Nothing expires within a day of being kept, so tables need not tell the sweeper.
    sweeper = Sweeper(
        client.database,
        "birthdays of past matches",
        birthdays.next_expiry,
        birthdays.discard_expired,
        longest_rest=timedelta(days=1),
    )
    client.while_running(sweeper.running)
    database, settings = client.database, client.settings
    reviewer = Reviewer(database, thinker, settings.search_workers, settings.review_effort)
    reviews = ReviewHandlers(database, reviewer, emojis)
    client.while_running(reviews.running)
    client.add_handlers(reviews, RetryHandlers(database, reviewer, emojis))
    client.router.refer("review", to="/history")
