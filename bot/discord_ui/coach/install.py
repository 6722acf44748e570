"""Attaching this feature to the client."""

from functools import partial

from bot.coach import birthdays
from bot.coach.reviewer import Reviewer
from bot.computer.thinker import Thinker
from bot.discord_ui.client import Client
from bot.discord_ui.coach.retry_handlers import RetryHandlers
from bot.discord_ui.coach.review_handlers import ReviewHandlers
from bot.discord_ui.emojis import Emojis
from bot.storage.sweeping import sweep


def install(client: Client, emojis: Emojis, thinker: Thinker) -> None:
    database, settings = client.database, client.settings
    # Nothing wakes this job. It runs daily, and birthdays are kept for longer than a day.
    client.jobs.add(
        "the erasure of past matches' birthdays",
        partial(sweep, database, client.jobs.now, birthdays.next_expiry, birthdays.discard_expired),
    )
    reviewer = Reviewer(database, thinker, settings.search_workers, settings.review_effort)
    reviews = ReviewHandlers(database, reviewer, emojis)
    client.while_running(reviews.running)
    client.add_handlers(reviews, RetryHandlers(database, reviewer, emojis))
    client.router.refer("review", to="/history")
