"""Joining tournaments to their publisher, and both to the client. Tables are installed first."""

from functools import partial

from discord.app_commands import AppCommandContext

from bot.discord_ui.client import Client
from bot.discord_ui.tournaments import refusals  # noqa: F401 - it registers their words
from bot.discord_ui.tournaments.create_handlers import CreateHandlers
from bot.discord_ui.tournaments.gateway import TournamentGateway
from bot.discord_ui.tournaments.organiser_handlers import OrganiserHandlers
from bot.discord_ui.tournaments.player_handlers import PlayerHandlers
from bot.discord_ui.tournaments.publisher import TournamentPublisher
from bot.locales import N_


def install(client: Client) -> None:
    tournaments, publisher = client.tournaments, TournamentPublisher(client)
    client.while_running(publisher.opened)
    client.while_running(
        partial(tournaments.opened, publisher, client.jobs, client.settings.serves)
    )
    client.add_listeners(TournamentGateway(tournaments, publisher))
    group = client.add_group(
        "tournament",
        N_("An evening of matches, with a champion"),
        allowed_contexts=AppCommandContext(guild=True),
    )
    parts = client.database, tournaments
    client.add_handlers(
        CreateHandlers(*parts),
        PlayerHandlers(*parts, publisher),
        OrganiserHandlers(*parts),
        under=group,
    )
    client.router.refer("tournament", to="/tournament status")
