"""No screen shows a hidden name to another member.

A reader runs the commands that show past play, and follows every kind of button and menu that
they lead to, so a new screen is covered without a change here. The same tour is made with the
names shown, to prove that it passes the places where they would be.
"""

from dataclasses import replace

import pytest
from simcord.results import ResponseMessage
from sqlalchemy import select

from bot.coach import birthdays as kept
from bot.coach import store
from bot.coach.findings import Finding, Review
from bot.rules.toyon.actions import Draw
from bot.storage.models.league import Match
from tests.support import matches
from tests.support.birthdays import message_of
from tests.support.players import Player, seat
from tests.support.server import buttons, menus
from tests.support.tables import direct_for, rows, sit
from tests.support.themes import store_theme


class Reader:
    """Keeps all that one member is shown, under the name of the step that showed it."""

    def __init__(self, player):
        self.player, self.server = player, player.server
        self._messages, self._shown = {}, []

    def look(self, step):
        """Note each message that is new or has changed. Hiding does not edit older posts."""
        for message in self.server.messages(self.player.member):
            shown = f"{message.content} {message.components}"
            if self._messages.get(message.id) != shown:
                self._messages[message.id] = shown
                self._shown.append((step, shown))

    def steps_showing(self, name):
        """The steps that showed a name since this was last asked."""
        shown, self._shown = self._shown, []
        return {step for step, contents in shown if name in contents.lower()}

    async def tour(self, *commands):
        for command, options in commands:
            paths, kinds = [()], set()
            for path in paths:
                message = await self._follow(command, options, path)
                for control in (*buttons(message), *menus(message)):
                    if not control.get("disabled") and _kind(control) not in kinds:
                        kinds.add(_kind(control))
                        paths.append((*path, control))

    async def _follow(self, command, options, path):
        member, step = self.player.member, command
        await self.player.slash(command, **options)
        for control in path:
            message = ResponseMessage(self.server.env, self._newest)
            step, custom_id = _kind(control), control["custom_id"]
            if "options" in control:
                await member.select(message, [control["options"][-1]["value"]], custom_id=custom_id)
            else:
                await member.click(message, custom_id=custom_id)
        self.look(step)
        for file in ResponseMessage(self.server.env, self._newest).attachments:
            self._shown.append((step, (await file.read()).decode(errors="ignore")))
        return self._newest

    @property
    def _newest(self):
        return self.server.messages(self.player.member)[-1]


def _kind(control):
    """Its route. A replay's buttons share a route, so the one that finds a claim is told apart."""
    route = control["custom_id"].partition(":")[0]
    return f"{route} claim" if "Next claim" in control.get("label", "") else route


async def hide_names(owner):
    manager = Player(owner.server, "Mod", manage_guild=True)
    question = await manager.slash("mod hide-names", user=owner.member)
    await manager.member.click(message_of(question), label="Hide names")


async def store_review(server, player):
    """A review that faults the player's first decision in the server's only match."""
    (match_id,) = await rows(server, select(Match.id))
    async with server.client.database.write() as session:
        match = await store.load(session, server.guild.id, match_id, player.id, server.env.now())
        await store.save(session, match, Review(1, (Finding(0, Draw(), 1, None),)))


@pytest.mark.parametrize("is_hidden", [False, True])
async def test_a_table_shows_a_hidden_list_only_to_its_owner(server, is_hidden):
    state = direct_for(1, target=5, given=(0, 4, 0))
    lists = [*state.match.birthdays]
    lists[1] = (replace(lists[1][0], name="oshi"),)
    aoi, ben, _ = await sit(server, replace(state, match=replace(state.match, birthdays=(*lists,))))
    reader = Reader(aoi)
    if is_hidden:
        await hide_names(ben)
    await aoi.tap("play.0")
    reader.look("question")
    assert "oshi" in ben.button("claim")["label"]
    await ben.tap("claim")
    reader.look("result")
    assert reader.steps_showing("oshi") == (set() if is_hidden else {"result"})


async def test_no_screen_of_past_play_shows_a_hidden_list(server):
    aoi, ben, database = Player(server, "Aoi"), Player(server, "Ben"), server.client.database
    where = {"guild_id": server.guild.id, "channel_id": server.channel.id, "at": server.env.now()}
    # With this seed, the first claim is Ben's.
    match_id = await matches.play(database, "toyon", [ben.id, aoi.id], seed=2, **where)
    async with database.write() as session:
        await kept.keep(session, match_id, {aoi.id: matches.birthdays(1, 2)})
    await store_review(server, aoi)
    await ben.slash("toyon roster add", name="oshi-0", birthday="2/3")
    reader = Reader(aoi)

    async def steps_showing_bens_names():
        await ben.slash("toyon roster share")
        reader.look("share")
        await reader.tour(("history", {}), ("stats", {"user": ben.member}), ("leaderboard", {}))
        return reader.steps_showing("oshi-0")

    places = {"history.replay claim", "history.download", "stats", "share"}
    assert await steps_showing_bens_names() >= places
    await hide_names(ben)
    assert await steps_showing_bens_names() == set()


@pytest.mark.parametrize("is_hidden", [False, True])
async def test_no_screen_shows_a_hidden_theme(server, is_hidden):
    mio, organiser = Player(server, "Mio"), Player(server, "Olive", manage_events=True)
    await store_theme(server, mio.member)
    if is_hidden:
        await hide_names(mio)
    (aoi,) = await seat(server, "toyon", "Aoi", theme="Heroes", computers=5, start=False)
    reader = Reader(aoi)
    reader.look("lobby")
    await aoi.press("lobby.start")
    await aoi.under_more("table.birthdays")
    await aoi.press("hand.refresh", aoi.hand)
    while "Round 1 " in aoi.sees:
        reader.look("table")
        await aoi.move()
    await aoi.stop()
    reader.look("result")
    await store_review(server, aoi)
    await organiser.slash("tournament create", game="toyon", theme="Heroes")
    reader.look("sign-up")
    await reader.tour(("history", {}), ("toyon theme list", {}), ("tournament status", {}))
    offered = await aoi.member.autocomplete(server.channel, "toyon start", "theme", "")
    assert offered[-1]["name"] == ("Theme 1" if is_hidden else "Heroes")
    if is_hidden:
        assert reader.steps_showing("hero") == set()
    else:
        assert reader.steps_showing("hero") >= {
            *(
                "lobby",
                "table",
                "result",
                "sign-up",
                "toyon theme list",
                "theme.open",
                "theme.export",
            ),
            *("history.open", "history.replay claim", "history.download", "review", "review.try"),
        }
