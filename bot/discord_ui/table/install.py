"""Joining tables to their publisher, and both to the client's commands, buttons and events."""

from functools import partial

from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.routes import PRACTICE
from bot.discord_ui.table import routes
from bot.discord_ui.table.gateway import Gateway
from bot.discord_ui.table.hand_clicks import HandClicks
from bot.discord_ui.table.lobby_clicks import LobbyClicks
from bot.discord_ui.table.opening import Opening
from bot.discord_ui.table.publisher.publisher import Publisher
from bot.discord_ui.table.seat_clicks import SeatClicks
from bot.locales import N_


def install(client: Client, emojis: Emojis) -> None:
    tables = client.tables
    publisher = Publisher(client, emojis, tables)
    lobbies, seats = LobbyClicks(tables, publisher), SeatClicks(tables, publisher, client.database)
    opening = Opening(tables, publisher, client.database, lobbies)

    client.while_running(publisher.opened)
    client.while_running(partial(tables.opened, publisher, client.settings.serves))
    for name, game in GAME_UIS.items():
        client.groups[name].add_command(game.start_command(partial(opening.start, name)))
    client.add_group("table", N_("The table in this channel"))
    client.add_commands(seats, under="table")
    _route(client, opening, lobbies, seats, HandClicks(tables, publisher))
    gateway = Gateway(client, tables, publisher)
    for name in dir(gateway):
        if name.startswith("on_"):
            client.add_listener(getattr(gateway, name))


def _route(
    client: Client, opening: Opening, lobbies: LobbyClicks, seats: SeatClicks, hands: HandClicks
) -> None:
    add = client.router.add
    add(PRACTICE, opening.practice)
    add(routes.REMATCH, opening.rematch)
    add(routes.NEW_LOBBY, opening.new_lobby)
    add(routes.JOIN, lobbies.join)
    add(routes.LEAVE, lobbies.leave)
    add(routes.ADD_COMPUTER, lobbies.add_computer)
    add(routes.REMOVE_COMPUTER, lobbies.remove_computer)
    add(routes.SET_LENGTH, lobbies.set_length)
    add(routes.START, lobbies.start)
    add(routes.MY_HAND, seats.my_hand)
    add(routes.MY_BIRTHDAYS, seats.my_birthdays)
    add(routes.COME_BACK, seats.come_back)
    add(routes.STOP, seats.vote_to_stop)
    add(routes.PLAY_ON, seats.play_on)
    add(routes.CARD, hands.tap_card)
    add(routes.PICK, hands.pick)
    add(routes.UNPICK, hands.unpick)
    add(routes.TURN_PAGE, hands.turn_page)
    add(routes.MOVE, hands.move)
    add(routes.SUGGEST, hands.suggest)
    add(routes.REFRESH, hands.refresh)
