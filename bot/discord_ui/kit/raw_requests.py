"""The requests that are made beneath discord.py's public methods. No other module does so.

Those methods build an object for every button that is sent, and a `Message` from every answer,
all in cycles that wait for the garbage collector. The layer beneath them still does the retrying
and the waiting for rate limits.
"""

from functools import cache
from typing import Any, Literal

import discord
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.discord_ui.kit import labels
from bot.discord_ui.kit.screen import Button, Divider, Row, Screen

Target = int | Literal["@original"]
"""A follow-up's id, or else the message that was clicked or answered."""
Json = dict[str, Any]

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value
_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_ROW, _BUTTON, _TEXT, _DIVIDER, _FRAME = 1, 2, 10, 14, 17
"""Discord's numbers for the kinds of component."""


async def answer_by_editing(interaction: discord.Interaction[Any], shown: Screen) -> None:
    """Give a click its first response, which replaces the message that was clicked."""
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    if plain := _plain_edit(shown):
        body = {"type": _UPDATE_MESSAGE, "data": plain}
        await _request(interaction.followup, route, payload=body)
        return
    arguments = shown.to_discord(editing=True)
    with interaction_message_response_params(type=_UPDATE_MESSAGE, **arguments) as parts:
        await _request(interaction.followup, route, **parts._asdict())


async def edit(webhook: discord.Webhook, target: Target, shown: Screen) -> None:
    route = _route("PATCH", webhook, f"/messages/{target}")
    query = None if target == "@original" else {"with_components": 1}
    if plain := _plain_edit(shown):
        await _request(webhook, route, params=query, payload=plain)
        return
    with handle_message_parameters(**shown.to_discord(editing=True)) as parts:
        await _request(webhook, route, params=query, **parts._asdict())


async def follow_up(webhook: discord.Webhook, shown: Screen, *, private: bool) -> int:
    """Post a follow-up, and give its id."""
    route, query = _route("POST", webhook), {"wait": 1, "with_components": 1}
    if plain := _plain(shown, _EPHEMERAL if private else 0):
        return int((await _request(webhook, route, params=query, payload=plain))["id"])
    arguments = shown.to_discord()
    if private:
        arguments["flags"] = discord.MessageFlags(ephemeral=True)
    with handle_message_parameters(**arguments) as parts:
        sent = await _request(webhook, route, params=query, **parts._asdict())
    return int(sent["id"])


async def delete(webhook: discord.Webhook, target: Target) -> None:
    await _request(webhook, _route("DELETE", webhook, f"/messages/{target}"))


async def registered_commands(client: discord.Client) -> Any:
    """`CommandTree.fetch_commands` leaves out the translations."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    return await client.http.request(route, params={"with_localizations": "true"})


def _plain_edit(shown: Screen) -> Json | None:
    """An edit also removes the message's attachments."""
    body = _plain(shown)
    return body and {**body, "attachments": []}


def _plain(shown: Screen, flags: int = 0) -> Json | None:
    """The body of a message with only text, buttons and dividers, as every board and hand has.

    None for any other screen, which is left to discord.py.
    """
    if shown.pings:
        return None
    parts: list[Json] = []
    for block in shown.blocks:
        if isinstance(block, Row):
            parts.append({"type": _ROW, "components": [*map(_button, block.buttons)]})
        elif isinstance(block, str):
            parts.append({"type": _TEXT, "content": block})
        elif isinstance(block, Divider):
            parts.append({"type": _DIVIDER, "divider": True, "spacing": 1})
        else:
            return None
    if shown.framed:
        frame = {"type": _FRAME, "accent_color": shown.accent, "spoiler": False}
        parts = [{**frame, "components": parts}]
    return {
        "components": parts,
        "flags": _COMPONENTS_V2 | flags,
        "allowed_mentions": {"parse": []},
        "tts": False,
    }


def _button(button: Button) -> Json:
    sent: Json = {
        "type": _BUTTON,
        "style": button.style.value,
        "disabled": button.disabled,
        "custom_id": button.custom_id,
    }
    if not button.art:
        sent["label"] = labels.fitted(button.label, labels.BUTTON)
    if emoji := button.art or button.emoji:
        sent["emoji"] = _emoji(emoji)
    return sent


@cache  # buttons have only the bot's own emojis
def _emoji(text: str) -> object:
    return discord.PartialEmoji.from_str(text).to_dict()


def _route(method: str, webhook: discord.Webhook, rest: str = "") -> Route:
    return Route(method, _WEBHOOK + rest, webhook_id=webhook.id, webhook_token=webhook.token)


async def _request(webhook: discord.Webhook, route: Route, **more: Any) -> Any:
    return await async_context.get().request(
        route, webhook.session, proxy=webhook.proxy, proxy_auth=webhook.proxy_auth, **more
    )
