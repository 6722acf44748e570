"""Views of the example positions that the programs in training/ write."""

import json
from pathlib import Path

from bot.rules.contract import Birthday
from bot.rules.kinotake import cards as k_cards
from bot.rules.kinotake import state as k_state
from bot.rules.kinotake.view import View as KinotakeView
from bot.rules.toyon import cards as t_cards
from bot.rules.toyon import state as t_state
from bot.rules.toyon.game import TOYON
from bot.rules.toyon.spelling import DATES

SIDES = (*k_cards.Side, None)
DOUBLED, PLAIN = k_cards.Flavour.MATCHA, ("chocolate", "strawberry", "vanilla")
KINDS = (
    *(
        [k_cards.Card(number, side, k_cards.Flavour(flavour)) for flavour in flavours]
        for side in k_cards.Side
        for flavours in (PLAIN, [DOUBLED])
        for number in range(1, 9)
    ),
    *([k_cards.Card(number)] for number in k_cards.SUGINOKO_POWERS),
)
CALLS = dict(zip((8, 4, 2, 1, 9, 6), t_cards.Call, strict=True))


def examples(game):
    lines = (Path(__file__).parents[2] / "training" / f"{game}.examples.jsonl").read_text()
    return [json.loads(line) for line in lines.splitlines()]


def kinotake_view(example):
    hand, played = [], []
    for kind, held, gone in zip(KINDS, example["hand"], example["played"], strict=True):
        hand += kind[:held]
        played += kind[held : held + gone]
    bonus = next(card for card in played if card.flavour is DOUBLED)
    top = next(card for card in played if card.side is SIDES[example["pile"]])
    banners = tuple(SIDES[banner] for banner in example["banners"])
    phase = k_state.Phase.BURST if example["owed"] else k_state.Phase.HOLY_WAR
    return KinotakeView(
        seat=example["turn"],
        hand=tuple(hand),
        held=tuple(example["held"]),
        options=k_state.Options(rounds=1 + example["rounds_left"], **example["options"]),
        round=1,
        totals=tuple(example["totals"]),
        phase=phase if all(banners) else k_state.Phase.FACTIONS,
        pile=(bonus, *played, top),
        banners=banners,
        lacking=tuple(
            tuple(SIDES[side] for side in (0, 1) if bits >> side & 1) for bits in example["lacking"]
        ),
        result=None,
        **{name: example[name] for name in ("turn", "direction", "count", "owed")},
    )


def toyon_view(example):
    def cards(numbers):
        return tuple(t_cards.Card(n // 4, list(t_cards.Suit)[n % 4]) for n in numbers)

    def birthday(day):
        return Birthday("", *DATES[day])

    seats, me = example["seats"], example["seat"]
    given = tuple(seat["given"] for seat in seats)
    revealed = tuple((n, birthday(day)) for n, seat in enumerate(seats) for day in seat["revealed"])
    lists = (tuple(map(birthday, example["dates"])),) * len(seats)
    state = t_state.State(
        options=t_state.Options(**example["options"]),
        match=t_state.Match("", lists, given, given, revealed=revealed),
        hands=tuple(cards(seat["hand"]) for seat in seats),
        stock=(),
        pile=cards(example["pile"]),
        holders=(False,) * len(seats),
        phase=t_state.Phase(example["asked"]),
        asking=() if example["asked"] == "turn" else (me,),
        call=CALLS.get(example["call"]),
        open_seats=tuple(n for n, seat in enumerate(seats) if seat["open"]),
        drawn=cards([example["drawn"]])[0] if example["drawn"] >= 0 else None,
        **{name: example[name] for name in ("turn", "direction", "penalty", "moves")},
    )
    return TOYON.view(state, me)
