"""A person at a solo table, in their DM with the bot or in a server's channel."""

from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

from sqlalchemy import select

from bot.demo.simcord_internals import prepared_click
from bot.storage.models.tables import SoloTable
from bot.tables import snapshot, solo_store
from bot.tables.kinds import Kind
from bot.tables.table import Change
from tests.rules.toyon.notation import position
from tests.support.players import Player, find, newest
from tests.support.tables import rows, table_in


def about_to_win(**fields):
    """The person holds 12/3 complete, while the first of four computers is on turn."""
    hands = ("12c 3d", "4h 6c 7d", "6h 3c 7c", "9h 10c 10d", "10h 11c 11d")
    dates = dict.fromkeys(range(5), "9/13") | {0: "12/3"}
    return position(*hands, dates=dates, holding=[0], turn=1, **fields)


def solo_table(state, user_id=1, **details):
    table = table_in(state, [user_id], **details)
    return replace(table, venue=None, terms=table.terms.changed(kind=Kind.SOLO))


async def solo_tables(server):
    query = select(SoloTable.snapshot).order_by(SoloTable.id)
    return [snapshot.load(stored) for stored in await rows(server, query)]


class SoloPlayer(Player):
    """A member who plays in the server's channel."""

    @property
    def messages(self):
        return self.server.messages(self.member, self.channel)

    @property
    def hand(self):
        return newest(self.messages, "hand.move", "hand.card", "hand.next", "solo.go_on")

    async def start(self, game, seed="test", **options):
        with patch("bot.tables.lobby.new_seed", lambda: seed):
            return await self.slash(f"{game} start", **options)

    async def sit(self, state):
        """Store a solo table in this position, and open its hand."""
        server = self.server
        table = solo_table(state, self.id, table_id=server.env.backend.snowflake())
        async with server.client.database.write() as session:
            stored = await solo_store.add(session, replace(table, state=None), server.env.now())
            await solo_store.save_in(session, stored, [Change(table)], b"", server.env.now())
        await self.slash("table hand")
        await self.press("solo.continue", self.messages[-1])

    async def play_on(self):
        """Make the suggested move, or press the button that goes on."""
        for route in ("hand.next", "solo.go_on"):
            if find(self.hand, route):
                return await self.press(route, self.hand)
        return await self.move()


class InDm(SoloPlayer):
    def __init__(self, server, name, *, japanese=False):
        self.server, self.name = server, name
        self.member = server.env.create_user(name)
        self.id, self.channel = self.member.id, self.member.dm_channel
        if japanese:
            server.locales[self.id] = "ja"

    async def slash(self, command, **options):
        return await self.member.slash(command, **options)

    def delayed(self, message, button):
        nowhere = SimpleNamespace(id=self.id, guild=SimpleNamespace(id=None))
        return prepared_click(self.server.env, nowhere, message, button["custom_id"])
