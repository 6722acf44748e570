"""Changing what is hidden from a seat changes nothing that it, or the channel, is sent."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import GAMES
from bot.rules.contract import Birthday
from bot.rules.kinotake.cards import in_order
from bot.tables import clocks
from bot.tables.view import view
from tests.rules.playing import random_match, setup_for
from tests.rules.toyon import notation as toyon
from tests.support.tables import direct_for, lay, table_in

OBSERVER = 0


def twins(name, number):
    """A random position, and the same with everything that the first seat cannot see changed."""
    game, chance = GAMES[name], Random(number)
    setup = setup_for(game, chance.choice(game.seats[:3]), str(number), {}, stride=7)
    steps = islice(random_match(game, setup, chance.randrange), 40)
    asking = [step.state for step in steps if game.question(step.state)]
    secret = [state for state in asking if game.question(state).is_secret]
    state = chance.choice(secret if secret and number % 2 else asking)
    return state, (other_toyon if name == "toyon" else other_kinotake)(state, chance)


def redealt(hands, undealt, shown, chance):
    hidden = [card for seat, hand in enumerate(hands) if seat not in shown for card in hand]
    deck = iter(chance.sample([*hidden, *undealt], len(hidden) + len(undealt)))
    dealt = [h if seat in shown else tuple(islice(deck, len(h))) for seat, h in enumerate(hands)]
    return dealt, tuple(deck)


def other_kinotake(state, chance):
    hands, leftovers = redealt(state.hands, state.leftovers, {OBSERVER}, chance)
    return replace(state, seed="other", hands=tuple(map(in_order, hands)), leftovers=leftovers)


def other_toyon(state, chance):
    others = range(1, state.seats)
    # A player who gets a last call sees the hand that a 13 is about to open.
    open_hands = GAMES["toyon"].view(state, OBSERVER).open_hands
    shown = {OBSERVER, *(seat for seat in others if open_hands[seat])}
    hands, stock = redealt(state.hands, state.stock, shown, chance)
    lists = [(Birthday("Other", chance.randint(1, 12), chance.randint(1, 28)),) for _ in others]
    asking = state.asking
    if asking and asking[0] != OBSERVER:
        asking = (chance.choice(others), *(seat for seat in asking if seat == OBSERVER))
    return replace(
        state,
        match=replace(state.match, seed="other", birthdays=(state.match.birthdays[0], *lists)),
        hands=tuple(tuple(sorted(hand)) for hand in hands),
        stock=stock,
        holders=(state.holders[0], *(chance.random() < 0.5 for _ in others)),
        asking=asking,
    )


class Witness:
    """All that one player is sent at one table, with the ids that differ by table left out."""

    def __init__(self, players):
        self.players = players
        self.me, self.server = players[OBSERVER], players[OBSERVER].server

    def account(self):
        backend, now = self.server.env.backend, int(self.server.env.now().timestamp())
        mine = [r.token for r in backend.interactions.values() if r.user_id == self.me.id]
        messages = self.server.messages(self.me.member, self.me.channel)
        told = json.dumps(
            [
                [
                    m.components,
                    m.ping_user_ids,
                    (m.interaction_metadata or {}).get("user", {}).get("id"),
                ]
                for m in messages
            ]
        )
        for player in self.players:
            told = told.replace(str(player.id), player.name)
        told = re.sub(r"<t:(\d+)", lambda time: f"<t:{int(time[1]) - now}", told)
        requests = [
            r.method for r in backend.http_requests if any(t in r.path.split("/") for t in mine)
        ]
        events = [
            event
            for kind, event, payload in backend.transcript
            if kind == "GATEWAY"
            and event.startswith("MESSAGE")
            and payload["channel_id"] == str(self.me.channel.id)
            and not payload.get("flags", 0) & 64
        ]
        return re.sub(r"\d{18,}", "#", told), requests, events


async def witnesses(server, states, monkeypatch):
    monkeypatch.setattr("bot.tables.open_tables.WAKE_INTERVAL", 0)
    channels = [server.guild.create_text_channel(f"cards-{n}") for n in range(len(states))]
    tables = [await lay(server, s, channel=c) for s, c in zip(states, channels, strict=True)]
    await server.restart()
    return [Witness(players) for players in tables]


@settings(max_examples=60)
@given(st.sampled_from(sorted(GAMES)), st.integers(0, 10**6))
def test_views_and_so_all_screens_are_blind_to_hidden_cards_and_birthdays(name, number):
    now = datetime(2026, 1, 1, tzinfo=UTC)
    one, other = (table_in(state, [1, 2]) for state in twins(name, number))
    other = replace(other.with_seat(1, question_id=9), seed="other", moves=9)
    for reader in (None, 1):
        assert view(clocks.with_deadline(one, now), reader) == view(
            clocks.with_deadline(other, now), reader
        )


@pytest.mark.parametrize("name", sorted(GAMES))
async def test_the_real_client_sends_the_same_whatever_is_hidden(server, monkeypatch, name):
    states = [state for number in range(6) for state in twins(name, number)]
    everyone = await witnesses(server, states, monkeypatch)
    for witness in everyone:
        await witness.me.press("table.hand")
        if witness.me.is_asked:
            await witness.me.press("hand.suggest", witness.me.hand)
    await server.wait(14)
    accounts = [witness.account() for witness in everyone]
    assert accounts[0::2] == accounts[1::2]
    assert len({told for told, _, _ in accounts}) == 6


async def test_nobody_can_tell_who_was_asked_a_claim_or_which(server, monkeypatch):
    dates = {0: "9/13", 1: "6/7", 2: "9/13"}
    last_call = toyon.position("3h 4c 7s", "6c 7d", "6d 7c", dates=dates, holding=(1,))
    everyone = await witnesses(server, [direct_for(1), direct_for(2), last_call], monkeypatch)

    def agree():
        first, *rest = (witness.account() for witness in everyone)
        assert rest == [first, first]

    for witness in everyone:
        for player in witness.players:
            await player.press("table.hand")
        for _ in range(8):  # so that the next turn reposts the table, through someone's token
            await witness.me.member.send(witness.me.channel, "hello")
        await witness.me.tap("play.0")
    await server.wait(14)
    agree()
    for witness, seat in zip(everyone, (1, 2, 1), strict=True):
        await witness.players[seat].tap("pass")
    agree()
    await server.wait(20)
    agree()
