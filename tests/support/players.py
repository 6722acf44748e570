"""People at a table, who know only what their screens show and act only by commands and buttons."""

from unittest.mock import patch

from simcord.results import ResponseMessage

from tests.support.clicks import delayed_click, forge_click
from tests.support.server import buttons, caption, text

BLURPLE, GREEN = 1, 3


def find(message, route, *, enabled=True):
    """A message's buttons whose `custom_id` begins with a route's name."""
    return [
        button
        for button in buttons(message)
        if button["custom_id"].startswith(f"{route}:") and not (enabled and button.get("disabled"))
    ]


def newest(messages, *routes):
    having = [m for m in messages if any(find(m, route, enabled=False) for route in routes)]
    return having[-1] if having else None


def table_message(server, channel=None):
    """The lobby or the table, which both have a Rules button."""
    return newest(server.messages(channel=channel), "rules")


def standings(server, channel=None):
    """The message that closed the channel's latest table, if it has closed."""
    closing = newest(server.messages(channel=channel), "rematch", "rules")
    return closing if closing and find(closing, "rematch") else None


def pings(server, channel=None):
    public = server.messages(channel=channel)
    return [m for m in public if find(m, "table.hand") and not find(m, "rules")]


class Player:
    def __init__(self, server, name, *, channel=None, **details):
        self.server = server
        self.channel = channel or server.channel
        self.member = server.member(name, guild=self.channel.guild, **details)
        self.name = name
        self.id = self.member.id

    @property
    def hand(self):
        return newest(self.server.messages(self.member, self.channel), "hand.refresh")

    @property
    def shown(self):
        """The hand, as SimCord's own clicks want it."""
        return ResponseMessage(self.server.env, self.hand)

    @property
    def sees(self):
        return text(self.hand)

    @property
    def is_asked(self):
        return bool(self.hand and find(self.hand, "hand.suggest"))

    @property
    def picked(self):
        cards = find(self.hand, "hand.card", enabled=False)
        return [caption(card) for card in cards if card["style"] == BLURPLE]

    async def slash(self, command, **options):
        return await self.member.slash(self.channel, command, **options)

    async def confirm(self, answer):
        """If an answer asks whether to end the match, say yes. Gives the last answer."""
        question = newest(self.server.messages(self.member, self.channel), "table.end")
        return await self.press("table.end", question) if question else answer

    async def leave(self):
        """Use `/table leave`, and say yes if it asks. Gives the last answer."""
        answer = await self.slash("table leave")
        return await self.confirm(answer) if find(answer, "table.end") else answer

    async def stop(self):
        return await self.confirm(await self.slash("table stop"))

    async def press(self, route, message=None):
        """Press the first enabled button of a route, on the table unless a message is given."""
        message = message or table_message(self.server, self.channel)
        return await self.click(message, find(message, route)[0])

    async def options(self):
        """Open the lobby's private Options, and give that message."""
        await self.press("lobby.options")
        return self.server.messages(self.member, self.channel)[-1]

    async def option(self, route):
        """Open Options, and press a button there."""
        return await self.press(route, await self.options())

    async def more(self):
        """Press More, and give the hand's message, which then shows it."""
        hand = self.hand
        await self.press("table.more", hand)
        return hand

    async def under_more(self, route):
        return await self.press(route, await self.more())

    async def click(self, message, button):
        shown = ResponseMessage(self.server.env, message)
        return await self.member.click(shown, custom_id=button["custom_id"])

    def send(self, message, button):
        """Click without waiting for an answer."""
        return self.delayed(message, button)()

    def delayed(self, message, button):
        """Click now. Gives a function that lets the click reach the bot."""
        return delayed_click(self.server.env, self.member, message, button["custom_id"])

    def forge(self, message, custom_id):
        """Send an id that the message does not offer, to show that the bot withstands it."""
        return forge_click(self.server.env, self.member, message, custom_id)

    def button(self, move):
        """The hand's button for a move, such as `draw`, or with a number for that card."""
        if isinstance(move, int):
            cards = find(self.hand, "hand.card", enabled=False)
            return next(b for b in cards if b["custom_id"].endswith(f":{move}"))
        found = find(self.hand, "hand.move", enabled=False)
        return next(b for b in found if b["custom_id"].endswith(f":{move}"))

    async def tap(self, move):
        return await self.click(self.hand, self.button(move))

    async def suggested(self):
        """Press Suggest, and give the button that it marks."""
        await self.press("hand.suggest", self.hand)
        moves = find(self.hand, "hand.move")
        lit = [b for b in moves if b.get("emoji", {}).get("name") == "💡"]
        return (lit or [b for b in moves if b["style"] == BLURPLE])[0]

    async def move(self):
        button = await self.suggested()
        return await self.click(self.hand, button)


async def seat(server, game, *names, channel=None, start=True, seed="test", **options):
    """Open a lobby, have everyone join it and, unless told not to, start the match."""
    players = [Player(server, name, channel=channel) for name in names]
    with patch("bot.tables.lobby.new_seed", lambda: seed):
        await players[0].slash(f"{game} start", **options)
    for player in players[1:]:
        await player.press("lobby.join")
    if start and find(table_message(server, channel), "lobby.start"):
        await players[0].press("lobby.start")
    return players


def asked(players):
    return next(player for player in players if player.is_asked)


async def play(players, *, until=lambda: False, moves=2000):
    """Make suggested moves until the match ends, the condition holds or the moves are used up."""
    server, channel = players[0].server, players[0].channel
    for _ in range(moves):
        if until() or standings(server, channel):
            return
        if not any(player.is_asked for player in players):
            # After a restart, or a quarter of an hour, it takes a click to revive a hand.
            for player in players:
                await player.slash("table hand")
        await asked(players).move()
