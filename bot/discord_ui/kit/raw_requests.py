"""The requests that are made beneath discord.py's public methods. No other module does so.

Its methods for an interaction's token build a `Message`, button by button, from each of a move's
four or five edits, in cycles that wait for the collector. The layer beneath them still does the
retrying and the waiting for rate limits.
"""

from typing import Any, Literal

import discord
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.discord_ui.kit.screen import Screen

Target = int | Literal["@original"]
"""A follow-up's id, or else the message that was clicked or answered."""

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_MESSAGES = "/webhooks/{webhook_id}/{webhook_token}/messages/"


async def answer_by_editing(interaction: discord.Interaction[Any], shown: Screen) -> None:
    """Give a click its first response, which replaces the message that was clicked."""
    kind = discord.InteractionResponseType.message_update.value
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    with interaction_message_response_params(type=kind, **shown.to_discord(editing=True)) as body:
        await _request(interaction.followup, route, **body._asdict())


async def edit(webhook: discord.Webhook, target: Target, shown: Screen) -> None:
    query = None if target == "@original" else {"with_components": 1}
    with handle_message_parameters(**shown.to_discord(editing=True)) as body:
        await _request(webhook, _route("PATCH", webhook, target), params=query, **body._asdict())


async def delete(webhook: discord.Webhook, target: Target) -> None:
    await _request(webhook, _route("DELETE", webhook, target))


async def registered_commands(client: discord.Client) -> Any:
    """`CommandTree.fetch_commands` leaves out the translations."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    return await client.http.request(route, params={"with_localizations": "true"})


def _route(method: str, webhook: discord.Webhook, target: Target) -> Route:
    return Route(method, f"{_MESSAGES}{target}", webhook_id=webhook.id, webhook_token=webhook.token)


async def _request(webhook: discord.Webhook, route: Route, **more: Any) -> None:
    await async_context.get().request(
        route, webhook.session, proxy=webhook.proxy, proxy_auth=webhook.proxy_auth, **more
    )
