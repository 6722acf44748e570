"""What every game promises, checked at each step of random matches."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import GAMES
from bot.rules.contract import Refusal
from bot.rules.kinotake import actions as kinotake
from bot.rules.kinotake import cards as kinotake_cards
from bot.rules.toyon import actions as toyon
from bot.rules.toyon import cards as toyon_cards
from bot.storage.events import dump_event, load_event
from tests.rules.kinotake.notation import card, position
from tests.rules.playing import random_match, setup_for, some_actions

LONGEST_MATCH = 5000


class Kinotake:
    deck, hidden = kinotake_cards.DECK, "leftovers"
    options = st.fixed_dictionaries(
        {"rounds": st.integers(1, 2), "deal": st.sampled_from([22, 17])}
    )

    @staticmethod
    def any_action(cards, chance):
        top, seat = chance.choice([None, None, *kinotake_cards.Side]), chance.randrange(-1, 4)
        some = tuple(chance.choices(cards, k=chance.choice([0, 1, 1, 2, 2, 3])))
        return chance.choice(
            [
                kinotake.Declare(kinotake_cards.Side.KINOKO),
                kinotake.PlaySet(some, top),
                kinotake.PlaySuginoko(cards[-1], some, top, chance.choice([None, seat])),
                kinotake.Discard(chance.choice(cards)),
                kinotake.PayBurst(some, top),
                kinotake.Give(some, seat),
                kinotake.StopGiving(),
            ]
        )


class Toyon:
    deck, hidden = toyon_cards.DECK, "stock"
    options = st.just({"target": 5})

    @staticmethod
    def any_action(cards, chance):
        card, call = chance.choice(cards), chance.choice(list(toyon_cards.Call))
        return chance.choice(
            [
                toyon.Play(card),
                toyon.Play(card, call),
                toyon.Draw(),
                toyon.Keep(),
                toyon.Claim(),
                toyon.Pass(),
            ]
        )


KITS = {"kinotake": Kinotake, "toyon": Toyon}


def no_card_is_lost_or_doubled(kit, state):
    held = [card for hand in state.hands for card in hand]
    deck = [card for card in kit.deck if card[0] or getattr(state.options, "jokers", True)]
    assert Counter([*held, *state.pile, *getattr(state, kit.hidden)]) == Counter(deck)


def someone_has_a_legal_move_until_the_round_is_scored(game, state, chance):
    question = game.question(state)
    assert (question is None) == (game.score(state) is not None)
    if question:
        assert some_actions(game.legal(state, question.seat), chance.randrange)
        assert not game.is_over(state)


def every_listed_move_is_accepted(game, state, chance):
    for seat in range(len(state.hands)):
        for action in some_actions(game.legal(state, seat), chance.randrange):
            assert game.apply(state, seat, action).state != state


def is_listed(action, legal):
    def alike(other):
        # The order in which cards are named does not matter.
        return all(
            set(a) == set(b) and len(a) == len(b) if type(a) is tuple else a == b
            for a, b in zip(*map(fields_of, (action, other)), strict=True)
        )

    listed, pick, cards = list(legal.actions), legal.pick, getattr(action, "cards", ())
    if pick and pick.fewest <= len(cards) <= pick.most and Counter(cards) <= Counter(pick.cards):
        listed += pick.actions(cards)
    return any(type(other) is type(action) and alike(other) for other in listed)


def fields_of(action):
    return [getattr(action, name) for name in action.__match_args__]


def any_other_move_is_refused_and_changes_nothing(game, kit, state, chance):
    before, question = msgspec.json.encode(state), game.question(state)
    for _ in range(6):
        anyone = chance.randrange(len(state.hands))
        seat = question.seat if question and chance.random() < 0.7 else anyone
        action = kit.any_action((chance.choice(kit.deck), *state.hands[seat]), chance)
        if not is_listed(action, game.legal(state, seat)):
            with pytest.raises(Refusal):
                game.apply(state, seat, action)
    assert msgspec.json.encode(state) == before


def the_state_and_events_survive_saving(game, state, events):
    loaded = msgspec.json.decode(msgspec.json.encode(state), type=game.state_type)
    # A string equals its enum member, but the rules compare by identity: hence the reprs.
    assert (loaded, repr(game.view(loaded, 0))) == (state, repr(game.view(state, 0)))
    for event in events:
        stored = msgspec.json.decode(msgspec.json.encode(dump_event(event)))
        assert repr(load_event(game.name, stored)) == repr(event)


def a_spectator_cannot_tell_the_undealt_cards_from_a_closed_hand(game, kit, state):
    hidden, hand = getattr(state, kit.hidden), state.hands[0]
    if hidden and game.question(state) and 0 not in getattr(state, "open_seats", ()):
        hands = ((hidden[0], *hand[1:]), *state.hands[1:])
        swapped = replace(state, hands=hands, **{kit.hidden: (hand[0], *hidden[1:])})
        assert game.view(swapped, None) == game.view(state, None)


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=12)
@given(data=st.data())
def test_a_random_match_keeps_the_contract_at_every_step_and_ends(name, data):
    game, kit = GAMES[name], KITS[name]
    seats, seed = data.draw(st.sampled_from(game.seats)), data.draw(st.text(max_size=8))
    house_rules = {name: st.sampled_from(game.options[name].allowed) for name in game.house_rules}
    options = data.draw(kit.options) | data.draw(st.fixed_dictionaries(house_rules))
    setup = setup_for(game, seats, seed, options, data.draw(st.integers(1, 8)))
    chance = Random(seed)
    for state, events in islice(random_match(game, setup, chance.randrange), LONGEST_MATCH):
        no_card_is_lost_or_doubled(kit, state)
        someone_has_a_legal_move_until_the_round_is_scored(game, state, chance)
        every_listed_move_is_accepted(game, state, chance)
        any_other_move_is_refused_and_changes_nothing(game, kit, state, chance)
        the_state_and_events_survive_saving(game, state, events)
        a_spectator_cannot_tell_the_undealt_cards_from_a_closed_hand(game, kit, state)
    assert game.is_over(state)


def test_a_winners_gifts_keep_the_contract_too():
    """Random play hardly ever lands the Suginoko 12 on 64."""
    game, chance = GAMES["kinotake"], Random(0)
    step = game.apply(position("S12 K1 K2 T4 S9", count=64), 0, kinotake.PlaySuginoko(card("S12")))
    while True:
        state, events = step
        no_card_is_lost_or_doubled(Kinotake, state)
        someone_has_a_legal_move_until_the_round_is_scored(game, state, chance)
        every_listed_move_is_accepted(game, state, chance)
        any_other_move_is_refused_and_changes_nothing(game, Kinotake, state, chance)
        the_state_and_events_survive_saving(game, state, events)
        if not state.hands[0]:
            break
        step = game.apply(state, 0, kinotake.Give(state.hands[0][:1], chance.choice([1, 2])))
    assert game.score(state).ending == "winner"


@pytest.mark.parametrize("name", GAMES)
def test_events_that_show_cards_in_hand_are_secret(name):
    assert {kind.kind for kind in GAMES[name].event_types if not kind.public} == {
        "dealt",
        "received",
    }
