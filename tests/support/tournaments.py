"""An organiser and entrants, who act by commands and buttons."""

from functools import partial

from bot.computer.levels import Level
from bot.computer.players import choose
from bot.discord_ui.games.registry import GAME_UIS
from bot.tables.play import answer
from bot.tables.view import view
from bot.tournaments import store
from tests.support.players import Player, find
from tests.support.server import text

NAMES = "Aoi Ben Chika Dai Emi Fumi Gen Hana Io Jun Kai Lui Mio Nao".split()  # noqa: SIM905
TWO_MINUTES = 120


class Evening:
    def __init__(self, server, *, japanese=False):
        self.server, self.japanese = server, japanese
        self.organiser = Player(server, "Olive", manage_events=True, japanese=japanese)
        self.players = []

    @classmethod
    async def signed_up(cls, server, players=4, game="kinotake", *, japanese=False, **options):
        evening = cls(server, japanese=japanese)
        await evening.organiser.slash("tournament create", game=game, **options)
        for n in range(players):
            await evening.join(NAMES[n] if n < len(NAMES) else f"Guest {n}")
        return evening

    @classmethod
    async def started(cls, server, players=4, game="kinotake", **options):
        evening = await cls.signed_up(server, players, game, **options)
        await evening.press(evening.organiser, "start")
        return evening

    @property
    def live_messages(self):
        return [m for m in self.server.messages() if text(m).startswith("## 🏆")]

    @property
    def message(self):
        (message,) = self.live_messages
        return message

    @property
    def says(self):
        return text(self.message)

    @property
    def crownings(self):
        return [m.content for m in self.server.messages() if m.content.startswith("🏆")]

    def mentions(self, player):
        """The messages in the tournament's own channel that notified this player."""
        return [m for m in self.server.messages() if player.id in m.mention_user_ids]

    @property
    def threads(self):
        return self.server.channel.threads

    async def stored(self):
        async with self.server.client.database.read() as session:
            (tournament,) = await store.visible(session, self.server.guild.id, None)
        return tournament

    async def join(self, name):
        self.players.append(player := Player(self.server, name, japanese=self.japanese))
        await self.press(player, "join")
        return player

    async def press(self, player, route):
        return await player.press(f"tournament.{route}", self.message)

    def tables(self):
        """Each open table's players, who have followed their mention into its thread."""
        found = []
        for thread in self.threads:
            if self.server.client.tables.in_channel(thread.id):
                called = {user for m in self.calls_in(thread) for user in m.mention_user_ids}
                found.append([p for p in self.players if p.id in called])
                for player in found[-1]:
                    player.channel = thread
        return found

    def calls_in(self, thread):
        return [
            m
            for m in self.server.messages(channel=thread)
            if "Ready" in str(m.content) or "準備OK" in str(m.content)
        ]

    def call_in(self, thread):
        (call,) = self.calls_in(thread)
        return call

    def table_of(self, player):
        return next(table for table in self.tables() if player in table)

    async def get_ready(self, players):
        for player in players:
            await player.press("lobby.ready", self.calls_in(player.channel)[-1])

    async def play(self, players, *, until=lambda table: False):
        """Play a table by pressing the buttons of its players' hands."""
        while (table := self.table(players[0])) and not until(table):
            player = next(p for p in players if p.id == table.seats[table.question.seat].user_id)
            if not (player.hand and f":{table.id}:" in str(player.hand.components)):
                await player.slash("table hand")
            seen = view(table, player.id).game
            await _make(player, *GAME_UIS[table.terms.game].steps(seen, _chosen(table, seen)))

    async def finish(self, players):
        """Make the same moves as `play` with no clicks, where only the table's result matters."""
        while table := self.table(players[0]):
            if table.question and table.seats[table.question.seat].is_present:
                await self.server.in_the_bot(self.server.client.tables.move(table.id, _answered))
            else:
                await self.server.env.settle()
                assert self.table(players[0]) is not table, "the table is stuck"
        await self.server.env.settle()

    def table(self, player):
        return self.server.client.tables.in_channel(player.channel.id)

    async def play_stage(self, absent=(), *, by_clicking=False):
        tables = [[p for p in table if p not in absent] for table in self.tables()]
        if absent:
            await self.get_ready([player for table in tables for player in table])
            await self.server.wait(TWO_MINUTES)
        for table in filter(None, tables):
            if not absent:  # one at a time, as SimCord's timers also run in real time
                await self.get_ready(table)
            await (self.play if by_clicking else self.finish)(table)

    async def play_to_the_end(self, absent=()):
        await self.play_stage(absent)
        while not (await self.stored()).ended_at:
            await self.press(self.organiser, "skip")
            await self.play_stage(absent)


async def answer_privately(player, route):
    return await player.press(route, player.server.messages(player.member, player.channel)[-1])


async def confirm(player, command, route, **options):
    await player.slash(command, **options)
    return await answer_privately(player, route)


def _chosen(table, seen):
    """Players think as the quickest computers do that can end a match."""
    game = table.terms.game
    return choose(game, Level.NORMAL if game == "toyon" else Level.EASY, seen, str(table.moves))


def _answered(table):
    seat = table.seats[table.question.seat]
    return answer(table, seat.user_id, seat.question_id, partial(_chosen, table))


async def _make(player, picks, move):
    if len(picks) > 3 and player.is_asked:  # a burst
        await player.move()
        return
    for index in sorted(picks):
        for page in find(player.hand, "hand.page"):
            first, last = map(int, page["label"].split("–"))
            if first <= index + 1 <= last:
                await player.click(player.hand, page)
        if any(b["custom_id"].endswith(f":{index}") for b in find(player.hand, "hand.card")):
            await player.tap(index)  # or else it is a card that one tap plays
    await player.tap(move)
