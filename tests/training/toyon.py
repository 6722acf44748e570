"""Replaying what training/toyon_recording.hpp writes."""

from dataclasses import asdict
from typing import get_args

from bot.rules.contract import Birthday
from bot.rules.frozen import replace
from bot.rules.toyon.actions import Action, Claim, Draw, Keep, Pass, Play
from bot.rules.toyon.cards import DECK, DRAW_TWO, JOKER, OPEN, REVERSE, SKIP, WILD, Call, Suit
from bot.rules.toyon.claims import MOVE_LIMIT, last_calls
from bot.rules.toyon.deal import deal
from bot.rules.toyon.game import TOYON
from bot.rules.toyon.legal import HOARD
from bot.rules.toyon.scoring import is_over
from bot.rules.toyon.spelling import DATES
from bot.rules.toyon.state import Options, Phase, WinKind
from tests.computer.trainers import CALLS
from tests.training.replay import Replay, expect

NUMBER_OF = {card: 4 * card.rank + list(Suit).index(card.suit) for card in DECK}
CARDS = {number: card for card, number in NUMBER_OF.items()}
BITS_OF = {None: 0} | {call: bits for bits, call in CALLS.items()}


def numbers(cards):
    return sorted(NUMBER_OF[card] for card in cards)


def cards_of(recorded):
    return tuple(CARDS[number] for number in recorded)


def action_of(move):
    name, card, call = move
    return (
        Play(CARDS[card], CALLS.get(call))
        if name == "play"
        else {"draw": Draw, "keep": Keep}[name]()
    )


def position(state):
    seats = range(state.seats)
    legal = [TOYON.legal(state, seat).actions for seat in seats]
    return {
        "phase": state.phase,
        "turn": state.turn,
        "direction": state.direction,
        "top": NUMBER_OF[state.top],
        "call": BITS_OF[state.call],
        "penalty": state.penalty,
        "drawn": NUMBER_OF.get(state.drawn, -1),
        "stock": len(state.stock),
        "hand": numbers(state.hands[state.turn]),
        "holders": [Claim in map(type, actions) for actions in legal],
        "open": [seat in state.open_seats for seat in seats],
        "legal": {action for action in legal[state.turn] if type(action) is not Claim},
    }


def dealt_again(own, hands, stock, pile):
    """The bot's deal once more, from a deck in the order that its shuffle turns into these hands.

    The bot thereby decides for itself what follows from a hand that is dealt complete.
    """
    in_place_of = dict(
        zip(sum(own.hands, own.stock + own.pile), sum(hands, stock + pile), strict=True)
    )

    class Stacked(Options):
        deck = tuple(in_place_of[card] for card in own.options.deck)

    state = deal(Stacked(**asdict(own.options)), own.match).state
    return replace(state, options=own.options, stock=stock, pile=pile)


def about_to_draw(state, cards):
    """The state, reordered so that the next draw gives these cards.

    The pile is reordered too if the draw will shuffle it. No card passes between stock and pile.
    """
    state = replace(state, stock=tuple(sorted(state.stock, key=lambda card: card not in cards)))
    if set(cards) <= set(state.stock):
        return state
    trial = TOYON.apply(state, state.turn, Draw()).state
    buried, came = state.pile[:-1], trial.hands[state.turn]
    unwanted = [card for card in buried if card in came and card not in cards]
    missed = [card for card in buried if card in cards and card not in came]
    swaps = dict(zip(unwanted, missed, strict=False)) | dict(zip(missed, unwanted, strict=False))
    return replace(state, pile=tuple(swaps.get(card, card) for card in state.pile))


def plays(move, rank):
    """Whether a card of this rank was played, and no question held up its effect."""
    is_play = type(move.action) is Play
    return is_play and move.action.card.rank == rank and move.after.phase is Phase.TURN


def held(state):
    return len(state.hands[state.turn])


def drew(move):
    return held(replace(move.after, turn=move.before.turn)) - held(move.before)


def answers(move, phase, kind):
    return move.before.phase is phase and type(move.action) is kind


def wins(move):
    """The kinds of win in a round that the move ended."""
    return [win.kind for win in move.after.wins] if move.after.phase is Phase.SCORED else None


AGARI, DIRECT, KAESHI = WinKind.AGARI, WinKind.DIRECT, WinKind.KAESHI
SITUATIONS = {
    **{kind.__name__: lambda m, kind=kind: type(m.action) is kind for kind in get_args(Action)},
    **{f"the ending {k}": lambda m, k=k: (wins(m) or [None])[-1] is k for k in WinKind},
    **{
        f"a turn after a call of {call}": lambda m, call=call: (
            m.before.call is call and type(m.action) is Play
        )
        for call in Call
    },
    **{
        f"a {rank} {'between two players' if pair else 'counter-clockwise at a larger table'}": (
            lambda m, rank=rank, pair=pair: (
                plays(m, rank) and (m.before.seats == 2 if pair else m.before.direction < 0)
            )
        )
        for rank in (JOKER, SKIP, DRAW_TWO, WILD, REVERSE, OPEN)
        for pair in (True, False)
    },
    "a 2 on a 2": lambda m: m.after.penalty > 2,
    "a turn with one card": lambda m: type(m.action) is Draw and held(m.before) == 1,
    "a play by a hoarder": lambda m: type(m.action) is Play and held(m.before) == HOARD,
    "a hoarder who could answer a 2": lambda m: (
        m.before.phase is Phase.TURN
        and m.before.penalty
        and m.before.options.stack_twos
        and held(m.before) >= HOARD
        and any(card.rank == DRAW_TWO for card in m.before.hands[m.before.turn])
    ),
    "a reshuffle in the middle of a draw": lambda m: (
        m.before.stock and len(m.after.pile) < len(m.before.pile)
    ),
    "a draw that finds too few cards": lambda m: (
        type(m.action) is Draw and drew(m) < (m.before.penalty or 1)
    ),
    "a drawn card that is played": lambda m: m.before.drawn and type(m.action) is Play,
    "a penalty where a drawn card may be played": lambda m: (
        type(m.action) is Draw and m.before.penalty and m.before.options.play_drawn
    ),
    "a draw as the last move, where a drawn card may be played": lambda m: (
        m.after.moves == MOVE_LIMIT
        and type(m.action) is Draw
        and m.before.options.play_drawn
        and not m.before.penalty
        and drew(m)
    ),
    "an Agari that nobody asked for": lambda m: answers(m, Phase.TURN, Claim),
    "a last call straight after the deal": lambda m: (
        m.before.phase is Phase.LAST_CALL and not m.before.moves
    ),
    "an Agari that is given up": lambda m: answers(m, Phase.LAST_CALL, Pass),
    "two last calls at once": lambda m: m.after.phase is Phase.LAST_CALL and m.after.asking[1:],
    "a Direct that is let go": lambda m: answers(m, Phase.DIRECT, Pass),
    "two Directs at once, counter-clockwise": lambda m: (
        m.after.phase is Phase.DIRECT and m.after.asking[1:] and m.after.direction < 0
    ),
    "a Direct on a joker": lambda m: answers(m, Phase.DIRECT, Claim) and m.before.top.rank == JOKER,
    "a Kaeshi on an Agari": lambda m: wins(m) == [AGARI, KAESHI],
    "a Kaeshi on an Agari that counts for each opponent": lambda m: (
        m.after.options.agari_each and m.after.seats > 2 and wins(m) == [AGARI, KAESHI]
    ),
    "a Kaeshi on a Direct": lambda m: wins(m) == [DIRECT, KAESHI],
    "two Kaeshi": lambda m: (wins(m) or []).count(KAESHI) > 1,
    "a last call that only the move limit brings": lambda m: (
        m.after.phase is Phase.LAST_CALL
        and m.after.moves == MOVE_LIMIT
        and last_calls(replace(m.after, moves=0)).state.asking != m.after.asking
    ),
    "a win after a stalemate": lambda m: m.before.match.stalemates and wins(m),
    "a match that ends in stalemates": lambda m: wins(m) == [] and is_over(m.after),
    "a total of exactly the target": lambda m: max(m.after.match.given) == m.after.options.target,
    "a total one short of the target": lambda m: (
        wins(m) and max(m.after.match.given) == m.after.options.target - 1
    ),
}


class ToyonReplay(Replay):
    rules, situations = TOYON, SITUATIONS

    def deal(self, line):
        lists = self.lines[0]["dates"]
        birthdays = tuple(tuple(Birthday("", *DATES[day]) for day in days) for days in lists)
        own = self.own_deal(line, birthdays)
        hands = tuple(map(cards_of, line["hands"]))
        stock, pile = cards_of(line["stock"]), cards_of([line["top"]])
        revealed = [[] for _ in hands]
        for seat, birthday in own.match.revealed:
            revealed[seat].append(DATES.index((birthday.month, birthday.day)))
        ours = {
            "deck": numbers(sum(own.hands, own.stock + own.pile)),
            "joker_on_top": own.top.rank == JOKER,
            "revealed": revealed,
            "birthdays": {TOYON.birthdays_needed},
        }
        recorded = {
            "deck": numbers(sum(hands, stock + pile)),
            "joker_on_top": pile[0].rank == JOKER,
            "birthdays": set(map(len, lists)),
        }
        expect(ours, line | recorded)
        self.state = dealt_again(own, hands, stock, pile)
        self.totals_before = own.match.given

    def turn(self, line):
        recorded = line["position"]
        legal = set(map(action_of, recorded["legal"]))
        expect(position(self.state), recorded | {"phase": Phase.TURN, "legal": legal})
        action = action_of(line["move"])
        # A draw waits for the next line, which says what was drawn.
        if type(action) is not Draw:
            self.act(self.state.turn, action)

    def drawn(self, line):
        seat, cards = self.state.turn, cards_of(line["cards"])
        wanted = numbers(self.state.hands[seat] + cards)
        self.state = about_to_draw(self.state, cards)
        self.act(seat, Draw())
        expect({"hand": numbers(self.state.hands[seat])}, {"hand": wanted})

    def claim(self, line):
        expect({"phase": self.state.phase}, line)
        if self.state.asking:
            expect({"seat": TOYON.question(self.state).seat}, line)
        self.act(line["seat"], Claim() if line["claims"] else Pass())

    def score(self, line):
        # The trainer's players always return a declaration. The points show who could.
        while self.state.phase is Phase.KAESHI:
            self.act(TOYON.question(self.state).seat, Claim())
        state = self.state
        self.expect_score(line, self.totals_before, state.match.given)
        ours = {
            "hands": [numbers(hand) for hand in state.hands],
            "moves": state.moves,
            "stalemates": state.match.stalemates,
        }
        expect(ours, line)
