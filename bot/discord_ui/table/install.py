"""Joining tables to their publisher, and both to the client's commands, buttons and events."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import discord

from bot.computer.thinker import Thinker
from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games import GAME_UIS
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Parts, Route
from bot.discord_ui.routes import PRACTICE
from bot.discord_ui.table import routes
from bot.discord_ui.table.commands import TableCommands
from bot.discord_ui.table.gateway import Gateway
from bot.discord_ui.table.hand_clicks import HandClicks
from bot.discord_ui.table.lobby_clicks import LobbyClicks
from bot.discord_ui.table.opening import Opening
from bot.discord_ui.table.publisher.publisher import Publisher
from bot.discord_ui.table.screens.refusals import explained
from bot.discord_ui.table.seat_clicks import SeatClicks
from bot.tables.dealer import Dealer
from bot.tables.open_tables import OpenTables


def install(client: Client, emojis: Emojis) -> None:
    thinker = Thinker(client.settings.search_workers)
    dealer = Dealer(thinker, client.settings.pause_scale)
    tables = OpenTables(client.database, dealer, lambda: discord.utils.utcnow())
    publisher = Publisher(client, emojis, tables)
    lobbies, seats = LobbyClicks(tables, publisher), SeatClicks(tables, publisher, client.database)
    opening = Opening(tables, publisher, client.database, lobbies)

    @asynccontextmanager
    async def running() -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(thinker.close)
            await stack.enter_async_context(publisher.opened())
            await stack.enter_async_context(tables.opened(publisher, client.settings.serves))
            yield

    client.while_running(running)
    for name, game in GAME_UIS.items():
        client.groups[name].add_command(game.start_command(partial(opening.start, name)))
    client.tree.add_command(TableCommands(seats))
    _route(client, opening, lobbies, seats, HandClicks(tables, publisher))
    gateway = Gateway(client, tables, publisher)
    for name in dir(gateway):
        if name.startswith("on_"):
            client.add_listener(getattr(gateway, name))


def _route(
    client: Client, opening: Opening, lobbies: LobbyClicks, seats: SeatClicks, hands: HandClicks
) -> None:
    def add(route: Route[*Parts], handler: Callable[[Reply, *Parts], Awaitable[None]]) -> None:
        async def handle(reply: Reply, /, *parts: *Parts) -> None:
            with explained(reply.language):
                await handler(reply, *parts)

        client.router.add(route, handle)

    add(PRACTICE, opening.practice)
    add(routes.REMATCH, opening.rematch)
    add(routes.JOIN, lobbies.join)
    add(routes.LEAVE, lobbies.leave)
    add(routes.ADD_COMPUTER, lobbies.add_computer)
    add(routes.REMOVE_COMPUTER, lobbies.remove_computer)
    add(routes.SET_LENGTH, lobbies.set_length)
    add(routes.START, lobbies.start)
    add(routes.MY_HAND, seats.my_hand)
    add(routes.MY_BIRTHDAYS, seats.my_birthdays)
    add(routes.COME_BACK, seats.come_back)
    add(routes.STOP, seats.stop)
    add(routes.PLAY_ON, seats.play_on)
    add(routes.CARD, hands.tap_card)
    add(routes.PICK, hands.pick)
    add(routes.UNPICK, hands.unpick)
    add(routes.TURN_PAGE, hands.turn_page)
    add(routes.MOVE, hands.move)
    add(routes.SUGGEST, hands.suggest)
    add(routes.REFRESH, hands.refresh)
