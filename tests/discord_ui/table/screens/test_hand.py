"""What a hand and More show, and how little."""

import re
from dataclasses import replace

import pytest

from bot.discord_ui.emojis import Emojis
from bot.discord_ui.table.screens.more import more
from bot.discord_ui.table.screens.players import context_for
from bot.locales import language
from bot.rules.kinotake.actions import PlaySet
from bot.rules.kinotake.cards import DECK
from bot.rules.toyon.actions import Draw, Play
from bot.tables.kinds import Kind
from bot.tables.view import view
from tests.discord_ui.table.screens.scenes import (
    NOW,
    NamedArt,
    after,
    enabled,
    hand_screen,
    table_at,
    words,
)
from tests.rules.kinotake import notation as kinotake
from tests.rules.toyon import notation as toyon
from tests.support.tables import quiet_toyon

ALONE = ("Aoi", None, None, None)


def kinotake_turn():
    state = kinotake.position("K1", others=("T7 K7", "K8 T8"), turn=1)
    state = replace(state, hands=(DECK[:44:2], *state.hands[1:]))
    return after(
        table_at(state, ALONE), *(PlaySet(state.hands[n][::-1][n - 1 : n]) for n in (1, 2))
    )


def toyon_turn():
    hands = ("3h 4c 7s 9d 10c 11s 12d", "4h 6c 7d", "6h 3c 7c", "10s 10d")
    dates = dict.fromkeys(range(4), "9/13") | {0: "9/13 12/28 1/27"}
    table = table_at(toyon.position(*hands, dates=dates, turn=1), ALONE)
    return after(table, Play(toyon.card("4h")), Play(toyon.card("6h")), Draw())


def large_lines(screen):
    return [line for line in words(screen).splitlines() if line and "-# " not in line]


@pytest.mark.parametrize(("turn", "most"), [(kinotake_turn, 65), (toyon_turn, 80)])
def test_an_ordinary_turn_has_few_words_and_at_most_three_lines_that_are_not_small(turn, most):
    shown = hand_screen(turn(), emojis=NamedArt())
    text = re.sub("<.*?>", "", words(shown))
    assert sum(any(map(str.isalnum, word)) for word in text.split()) <= most
    assert len(large_lines(shown)) <= 3
    assert [line[:2] for line in large_lines(shown)[-2:]] == ["##", "👉 "]


@pytest.mark.parametrize("turn", [kinotake_turn, toyon_turn])
@pytest.mark.parametrize("code", ["en", "ja"])
def test_an_ordinary_turn_has_few_enough_lines_for_a_phone(turn, code):
    assert len(words(hand_screen(turn(), code=code)).splitlines()) <= 15


def test_a_lone_player_is_shown_every_move_since_their_turn():
    hands = ("3h 4c 7s", "9h 6c 7d", "6h 3c 7c", "10s 10d")
    table = table_at(toyon.position(*hands, dates=dict.fromkeys(range(4), "9/13")), ALONE)
    table = replace(table, recent=toyon_turn().recent * 3, public_event_count=9)
    assert words(hand_screen(table)).count("> -# ") == 9


def more_for(table, user=1):
    seen = view(table, user)
    return more(seen, context_for(seen, language("en"), Emojis(), NOW))


def test_more_offers_only_what_applies():
    table = table_at(quiet_toyon())
    voting = replace(table, stop_votes=(2,))
    in_tournament = replace(table, terms=replace(table.terms, kind=Kind.TOURNAMENT))
    screens = [
        more_for(one) for one in (table, voting, in_tournament, table.with_seat(0, away=True))
    ]
    assert [enabled(shown)[2:-1] for shown in (*screens, more_for(voting, user=2))] == [
        ["Leave", "Ask to stop"],
        ["Leave", "Agree to stop"],
        ["Leave"],
        [],
        ["Leave", "Withdraw my vote"],
    ]
    assert "My birthdays" not in enabled(more_for(kinotake_turn()))


def test_more_names_the_house_rules():
    table = table_at(quiet_toyon())
    table = replace(table, terms=table.terms.with_house_rules({"jokers": 0, "hand": 7}))
    assert re.findall(r"🏠 \*\*(.*)\*\*\n-# (.*)", words(more_for(table))) == [
        ("Cards dealt", "Each player is dealt 7 cards."),
        ("No jokers", "The deck has no jokers."),
    ]
