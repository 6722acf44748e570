"""Every point on the rules pages, tied to a position in the rules that bears it out.

A check is filed under some words of its point, so a point that is added or reworded needs one.
"""

import re

import pytest

from bot.computer.players import suggest
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.screen import GREEN
from bot.locales import language
from bot.rosters.stand_ins import STAND_INS
from bot.rosters.theme_deal import deal_theme
from bot.rules import GAMES
from bot.rules.contract import Refusal, places
from bot.rules.kinotake.actions import Declare, StopGiving
from bot.rules.kinotake.cards import DECK, Flavour, Side
from bot.rules.toyon import spells
from bot.rules.toyon.actions import Claim
from bot.rules.toyon.cards import Call
from tests.discord_ui.table.screens.scenes import buttons, hand_screen, table_at, words
from tests.rules.kinotake import notation as k
from tests.rules.playing import setup_for
from tests.rules.toyon import notation as t

KINOTAKE, TOYON = GAMES["kinotake"], GAMES["toyon"]
KINOKO, TAKENOKO = Side
BIG = "T8 K1 K2 K4 K5 K6 K7 T1"
OTHERS = ("6c 7d", "6d 7c")


def refused(act, *arguments):
    try:
        act(*arguments)
    except Refusal:
        return True
    return False


def dealt(game, seats):
    return game.start(setup_for(game, seats, "seed", {})).state


def all_declare_kinoko():
    game = dealt(KINOTAKE, 3)
    for _ in range(3):
        game = k.act(game, Declare(KINOKO))
    return game


def burst():
    return k.play(k.position(BIG, count=62), "T8")


def ceasefire(hand="T1", count=10, **fields):
    """The other two score 6 and −20."""
    others = ("K8m K3v T2m S9", "K8c K8s K4c")
    return k.play(k.position(hand, pile="K1m", others=others, count=count, **fields), hand)


def worth(hand):
    return k.play(k.position("T1", pile="K1m", others=(hand, "K6v")), "T1").totals[1]


def moves_with(game, picked):
    return buttons(hand_screen(table_at(game), *k.held(game, picked)), "hand.move")


def toyon(hand, **fields):
    return t.position(hand, *OTHERS, **fields)


def directable(returner="6d 7c"):
    """Seat 0 has fed seat 1 an 8 for 12/28."""
    game = t.position("8h 4c", "12c 2c", returner, dates={1: "12/28", 2: "10/11"})
    return t.play(game, "8h", Call.RED)


def holding(*hands):
    """The last of four holds an Agari."""
    return t.position("3h 4c 7s", *hands, "12c 3c", dates={1: "10/11", 3: "12/3"}, holding=[3])


def dealt_holder():
    deals = (TOYON.start(setup_for(TOYON, 2, str(n), {}, stride=1)).state for n in range(500))
    return next(game for game in deals if any(game.holders))


STATEMENTS = {
    "kinotake": {
        "get 22 cards each": lambda: [*map(len, dealt(KINOTAKE, 3).hands)] == [22] * 3,
        "Everyone may pick the same": lambda: all_declare_kinoko().banners == (KINOKO,) * 3,
        "Then comes the **holy war**": lambda: all_declare_kinoko().phase == "holy_war",
        "what it would score now, and if your faction flipped": lambda: (
            "**+2 as 🍄** (−2 as 🎍)" in words(hand_screen(table_at(k.position("K2c"))))
        ),
        "ends when someone runs out": lambda: ceasefire().ending == "ran_out",
        "starts the **count**. It starts the pile too": lambda: (
            (game := dealt(KINOTAKE, 3)).count == game.bonus.number
            and game.pile_side is game.bonus.side
        ),
        "of **one number**. At least one must be from the **side opposite": lambda: (
            [refused(k.play, k.position("K5 T5 T6 K1"), cards) for cards in ("T5", "K5", "T5 T6")]
            == [False, True, True]
        ),
        "you choose which ends on top": lambda: all(
            k.play(k.position("K5 T5 K1"), "K5 T5", top).pile_side is top for top in Side
        ),
        "All their numbers add": lambda: k.play(k.position("T5 T5 K1"), "T5 T5").count == 20,
        "Discard any one card. It adds to the count": lambda: (
            k.discard(k.position("K5 K1"), "K5").count == 15
            and refused(k.discard, k.position("K5 T1"), "K5")
        ),
        "then the green button": lambda: (
            [button.style for button in moves_with(k.position(BIG), "T8")] == [GREEN]
        ),
        "Exactly 64 is safe. For each point over": lambda: (
            [k.play(k.position(BIG, count=count), "T8").owed for count in (56, 57, 62)] == [0, 1, 6]
        ),
        "**Your faction flips**": lambda: burst().banners[0] is TAKENOKO,
        "Your discards add nothing, but the top one sets": lambda: (
            (
                (paid := k.pay(burst(), "K1 K2 K4 K5 K6 K7")).count,
                paid.pile_side,
            )
            == (0, KINOKO)
        ),
        "your whole hand goes": lambda: not k.play(k.position("T8 K1", count=62), "T8").hands[0],
        "cards count **plus**. The other side and Suginoko count **minus**": lambda: (
            [*map(worth, ("K3v", "T3v", "S9"))] == [3, -3, -9]
        ),
        "flavours are chocolate": lambda: (
            {card.flavour for card in DECK if card.side} == {*Flavour}
        ),
        "count double either way": lambda: [*map(worth, ("K3m", "T3m"))] == [6, -6],
        "**−1 × the sum of the other two**": lambda: ceasefire().totals == (14, 6, -20),
        "the highest total wins": lambda: (
            KINOTAKE.is_over(game := ceasefire(rounds=1)) and places(game.totals) == (1, 2, 3)
        ),
        "on any pile, for its power. It has no side itself. Most add": lambda: (
            [
                ((game := k.play(k.position("S12 T1", pile=pile), "S12")).pile_side, game.count)
                for pile in ("K3", "T3")
            ]
            == [(KINOKO, 22), (TAKENOKO, 22)]
        ),
        "**0** reverses": lambda: k.play(k.position("S0 K1"), "S0").turn == 2,
        "**9** flips the faction": lambda: (
            k.play(k.position("S9 K1"), "S9", target=1).banners[1] is TAKENOKO
        ),
        "those two can change the pile's side": lambda: (
            (
                (game := k.play(k.position("S10 T1 T2 K1"), "S10 T1 T2")).count,
                game.pile_side,
            )
            == (23, TAKENOKO)
        ),
        "**11** subtracts from the count, stopping at 0": lambda: (
            [k.play(k.position("S11 K1", count=count), "S11").count for count in (20, 5)] == [9, 0]
        ),
        "if the count stands at exactly 64": lambda: (
            [k.play(k.position("S12 K1", count=count), "S12").phase for count in (52, 64)]
            == ["holy_war", "gifts"]
        ),
        "then score **−2 ×**": lambda: (
            k.act(
                k.play(k.position("S12 T1", pile="K1m", others=("K3v", "K4v"), count=64), "S12"),
                StopGiving(),
            ).totals
            == (2, 3, -4)
        ),
    },
    "toyon": {
        "whole hand spells a birthday": lambda: (
            spells([12, 2, 8], 12, 28) and not spells([12, 2, 8, 5], 12, 28)
        ),
        "2 to 6 players, with 5 cards each": lambda: (
            TOYON.seats == range(2, 7) and [*map(len, dealt(TOYON, 6).hands)] == [5] * 6
        ),
        "Stand-ins from history fill it": lambda: len(STAND_INS) >= 2 * TOYON.birthdays_needed,
        "everyone is dealt 15 from a shared list": lambda: (
            [*map(len, deal_theme(STAND_INS, 2, ""))] == [15, 15]
        ),
        "shows your nearest birthdays and what each lacks": lambda: (
            "**12/3** get `3`, shed `4`"
            in words(hand_screen(table_at(toyon("12c 4c", dates={0: "12/3"}))))
        ),
        "**suit or number**, or draw": lambda: (
            [refused(t.play, toyon("3h 5c 7s"), card) for card in ("3h", "5c", "7s")]
            == [False, False, True]
        ),
        "**last card** can never be played": lambda: refused(t.play, toyon("3h"), "3h"),
        "unless you hold 10 or more": lambda: (
            [refused(t.draw, toyon("3h 1 1 1 9 9 9 10 10" + more)) for more in ("", " 10")]
            == [False, True]
        ),
        "**1** skips": lambda: t.play(toyon("1h 4c"), "1h").turn == 2,
        "Only another 2 answers it, and passes the total on": lambda: (
            t.play(facing := toyon("2c 3h 4c", pile="2h", penalty=2), "2c").penalty == 4
            and refused(t.play, facing, "3h")
        ),
        "**8** goes on any card, but cannot answer a 2": lambda: (
            not any(refused(t.play, toyon("8s 4c"), "8s", call) for call in Call)
            and refused(t.play, toyon("8h 4c", pile="2h", penalty=2), "8h", Call.RED)
        ),
        "**9** reverses the direction. With two players it skips": lambda: (
            [t.play(t.position("9h 4c", *others), "9h").turn for others in (OTHERS, OTHERS[:1])]
            == [2, 0]
        ),
        "the next player's hand. It stays open all round": lambda: TOYON.view(
            t.draw(t.draw(t.play(toyon("13h 4c"), "13h"))), None
        ).open_hands[1],
        "goes where an 8 does, and anything may follow": lambda: (
            not refused(t.play, t.play(toyon("Jk 4c"), "Jk"), "7d")
            and refused(t.play, toyon("Jk 4c", pile="2h", penalty=2), "Jk")
        ),
        "Suits and order don't matter": lambda: spells([3, 2], 2, 3),
        "a 1 and a 2 do for 12": lambda: spells([1, 2, 5], 12, 5),
        "A joker can be a zero. So can a 10": lambda: (
            spells([9, 2, 0], 9, 20) and spells([9, 3, 10], 9, 30) and spells([9, 1, 10], 9, 10)
        ),
        "must be a joker, or repeat a number": lambda: (
            [spells([2, 3, n], 2, 3) for n in (0, 2, 4)] == [True, True, False]
        ),
        "2/2 needs two 2s": lambda: spells([2, 2], 2, 2) and not spells([2], 2, 2),
        "A hand that is dealt complete counts too": lambda: (
            t.claim(holding(*OTHERS), 3).match.given == (0, 0, 0, 1)
            and TOYON.view(game := dealt_holder(), game.holders.index(True)).offer
        ),
        "**Direct, 2 points**": lambda: t.claim(directable(), 1).match.given == (0, 2, 0),
        "Against a Direct it is 6": lambda: (
            t.claim(t.claim(holding("10c 11c", OTHERS[1]), 3), 1).match.given == (0, 4, 0, 0)
            and t.claim(t.claim(directable("10c 11c"), 1), 2).match.given == (0, 0, 6)
        ),
        "**The first to 15 points wins.** Nobody ever loses points": lambda: (
            TOYON.score(won := t.claim(directable(), 1)).points == (0, 2, 0)
            and won.match.given == (0, 2, 0)
            and TOYON.options["target"] == (15, (5, 10, 15))
        ),
        "a green 🎂 button lights up": lambda: (
            [
                (b.emoji, b.style)
                for b in buttons(hand_screen(table_at(holding(*OTHERS)), user=4))
                if b.emoji
            ]
            == [("🎂", GREEN)]
        ),
        "until the player just before you is about to move": lambda: (
            [
                t.asked(once := t.draw(holding(*OTHERS))),
                t.asked(t.draw(once)),
            ]
            == [(1, "turn"), (3, "last_call")]
        ),
        "for every Direct and Kaeshi": lambda: (
            [
                t.asked(game := directable("10c 11c")),
                t.asked(t.claim(game, 1)),
            ]
            == [(1, "direct"), (2, "kaeshi")]
        ),
        "the win is claimed for you": lambda: (
            suggest("toyon", TOYON.view(directable(), 1), "") == Claim()
        ),
        "aren't told who is being asked": lambda: (
            TOYON.question(directable()).is_secret and TOYON.view(directable(), 2).turn is None
        ),
    },
}


@pytest.mark.parametrize(
    ("game", "said"), [(game, said) for game in GAMES for said in STATEMENTS[game]]
)
def test_the_rules_bear_a_statement_out(game, said):
    assert STATEMENTS[game][said]()


@pytest.mark.parametrize("game", GAMES)
def test_every_point_has_one_check_and_every_check_its_point(game):
    pages = GAME_UIS[game].rules_pages(GAMES[game].read_options({}), language("en"))
    points = [re.sub("[†‡]", "", point) for page in pages for point in page.points]
    found = {point: [said for said in STATEMENTS[game] if said in point] for point in points}
    assert list(found.values()) == [[said] for said in STATEMENTS[game]]
