"""An independent reader of match records. It imports nothing of the bot's.

It knows only the rules pages and docs/match-record.md, and fails an assertion at the first
event that the rules do not allow or the first score that they do not give.
"""

from collections import Counter
from itertools import product

OTHER_SIDE = {"kinoko": "takenoko", "takenoko": "kinoko"}
FLAVOURS = ("chocolate", "strawberry", "matcha", "vanilla")
SUITS = ("spades", "clubs", "hearts", "diamonds")
KINOTAKE_DECK = Counter(product(range(1, 9), OTHER_SIDE, FLAVOURS))
KINOTAKE_DECK.update((number, None, None) for number in (0, 9, 10, 11, 12))
TOYON_DECK = Counter([*product(range(1, 14), SUITS), (0, "hearts"), (0, "spades")])
CALLED = {"black": SUITS[:2], "red": SUITS[2:]}
HOUSE_RULES = {
    "kinotake": {"bonus_on_pile": 1, "discard_counts": 1, "powers": 1},
    "toyon": {
        "hand": 5,
        "jokers": 2,
        "stack_twos": 1,
        "play_drawn": 0,
        "open_all": 0,
        "agari_each": 0,
    },
}


def check(record):
    usual = HOUSE_RULES[record["game"]]
    stated = {name: value for name, value in record["options"].items() if name in usual}
    assert record["format"] == "kinotoyon-match"
    if record["version"] == 1:
        assert not stated
    else:
        assert (record["version"], stated.keys()) == (2, usual.keys())
        assert stated != usual
    game = {"kinotake": Kinotake, "toyon": Toyon}[record["game"]]
    seats = len(record["players"])
    totals = [0] * seats
    for number, played in enumerate(record["rounds"]):
        assert max(totals) < record["options"].get("target", float("inf"))
        began, dealt, *rest = played["events"]
        assert began["round"] == number + 1
        assert began["starter"] == (record["rounds"][0]["events"][0]["starter"] + number) % seats
        points = game(usual | record["options"], began, dealt, rest).play()
        assert not rest
        assert points == played["score"]["points"]
        totals = [total + more for total, more in zip(totals, points, strict=True)]
    assert totals == record["totals"]
    stayed = [total for seat, total in enumerate(totals) if seat not in record["forfeits"]]
    for seat, total in enumerate(totals):
        place = seats if seat in record["forfeits"] else 1 + sum(n > total for n in stayed)
        assert record["places"][seat] == place


def pile_of(cards):
    return Counter(map(tuple, cards))


class Round:
    def __init__(self, options, began, dealt, events):
        self.options = options
        self.events, self.turn, self.direction = events, began["starter"], 1
        self.hands = [pile_of(hand) for hand in dealt["hands"]]

    def coming(self, kind):
        return self.events[0]["type"] == kind

    def expect(self, kind, **fields):
        event = self.events.pop(0)
        assert event == {**event, "type": kind, **fields}
        return event

    def give_up(self, cards):
        assert pile_of(cards) <= self.hands[self.turn]
        self.hands[self.turn] -= pile_of(cards)

    def move_on(self):
        self.turn = (self.turn + self.direction) % len(self.hands)


class Kinotake(Round):
    def __init__(self, options, began, dealt, events):
        super().__init__(options, began, dealt, events)
        assert [hand.total() for hand in self.hands] == [options["deal"]] * 3
        assert sum(self.hands, pile_of([began["bonus"], *dealt["leftovers"]])) == KINOTAKE_DECK
        self.count, self.side, self.bonus = began["bonus"]
        self.side, self.banners = self.side if options["bonus_on_pile"] else None, {}

    def play(self):
        for _ in self.hands:
            self.banners[self.turn] = self.expect("declared", seat=self.turn)["side"]
            self.move_on()
        while not self.take_turn():
            if self.count > 64:
                self.burst()
            if not self.hands[self.turn]:
                return self.ceasefire(-1)
            self.move_on()
        self.expect("became_winner", seat=self.turn)
        while self.coming("gave"):
            gave = self.expect("gave", seat=self.turn)
            cards = self.expect("received", seat=gave["to"])["cards"]
            self.give_up(cards)
            self.hands[gave["to"]] += pile_of(cards)
        return self.ceasefire(-2)

    def take_turn(self):
        move, wanted = self.events.pop(0), OTHER_SIDE.get(self.side)
        assert move["seat"] == self.turn
        cards = move.get("cards") or [move["card"], *move.get("companions", ())]
        added, wins = sum(card[0] for card in cards), False
        if move["type"] == "played_set":
            assert len({card[0] for card in cards}) == 1
            assert all(card[1] for card in cards)
            assert wanted is None or wanted in [card[1] for card in cards]
        elif move["type"] == "discarded":
            assert wanted not in [None, *(card[1] for card in self.hands[self.turn])]
            added *= self.options["discard_counts"]
        elif not self.options["powers"]:
            assert [card[1] for card in cards] == [None]
        else:
            number, side, _ = move["card"]
            assert (side, len(cards)) == (None, 3 if number == 10 else 1)
            wins = number == 12 and self.count == 64
            added = 0 if wins else -min(11, self.count) if number == 11 else added
            self.use_power(number)
        self.put_down(cards)
        self.count += added
        assert move["count"] == self.count
        return wins

    def use_power(self, number):
        if number == 0:
            self.expect("reversed")
            self.direction *= -1
        elif number == 9:
            target = self.events[0]["seat"]
            assert target != self.turn
            self.expect("banner_flipped", banner=self.flip(target))

    def flip(self, seat):
        self.banners[seat] = OTHER_SIDE[self.banners[seat]]
        return self.banners[seat]

    def put_down(self, cards):
        self.give_up(cards)
        self.side = [self.side, *(card[1] for card in cards if card[1])][-1]

    def burst(self):
        over, self.count = self.count - 64, 0
        self.expect("burst", seat=self.turn, over=over, banner=self.flip(self.turn))
        if owed := min(over, self.hands[self.turn].total()):
            cards = self.expect("paid", seat=self.turn)["cards"]
            assert len(cards) == owed
            self.put_down(cards)

    def ceasefire(self, factor):
        points = [
            sum(
                number * (1 if side == self.banners[seat] else -1) * (1 + (flavour == self.bonus))
                for number, side, flavour in hand
            )
            for seat, hand in enumerate(self.hands)
        ]
        points[self.turn] = factor * (sum(points) - points[self.turn])
        return self.expect("ceasefire", ender=self.turn, points=points)["points"]


def written(number):
    tens, ones = divmod(number, 10)
    digits = [] if not tens else [[tens, ones]] if ones else [[tens, 10], [tens, 0]]
    return [*digits, [number]] if number <= 13 else digits


class Toyon(Round):
    def __init__(self, options, began, dealt, events):
        super().__init__(options, began, dealt, events)
        assert {hand.total() for hand in self.hands} == {options["hand"]}
        deck = Counter(card for card in TOYON_DECK if card[0] or options["jokers"])
        assert sum(self.hands, pile_of([began["top"], *dealt["stock"]])) == deck
        self.pile, self.stock, self.shuffled_in = [began["top"]], list(dealt["stock"]), []
        self.call, self.penalty, self.feeder, self.opened = None, 0, None, set()

    def play(self):
        while not self.coming("claimed") and not self.coming("scored"):
            if self.coming("played"):
                self.play_card()
            else:
                self.draw()
        wins = []
        while self.coming("claimed"):
            wins.append(self.expect("claimed")["win"])
            assert (wins[-1]["kind"] == "kaeshi") == (len(wins) > 1)
            self.check_win(wins[-1])
        given = [0] * len(self.hands)
        for win in wins[1:] or wins:
            value = {"agari": 1, "direct": 2}[wins[0]["kind"]]
            each = (
                len(self.hands) - 1 if win["kind"] == "agari" and self.options["agari_each"] else 1
            )
            given[win["seat"]] = (value + 1) * 2 if wins[1:] else value * each
        return self.expect("scored", given=given)["given"]

    def fits(self, card):
        top = self.pile[-1]
        if self.penalty:
            return card[0] == 2 and self.options["stack_twos"]
        if card[0] in (0, 8) or top[0] == 0:
            return True
        if self.call:
            return card[1] in CALLED.get(self.call, (self.call,))
        return card[0] == top[0] or card[1] == top[1]

    def play_card(self):
        played = self.expect("played", seat=self.turn)
        rank = played["card"][0]
        assert self.fits(played["card"])
        assert (rank == 8) == bool(played["call"])
        self.give_up([played["card"]])
        assert self.hands[self.turn]
        self.pile.append(played["card"])
        self.call, self.feeder = played["call"], self.turn
        if self.coming("claimed") or self.coming("scored"):
            return  # a claim can come before the card's effect
        if rank == 9 and len(self.hands) > 2:
            self.expect("reversed")
            self.direction *= -1
        self.move_on()
        if rank == 1 or (rank == 9 and len(self.hands) == 2):
            self.expect("skipped", seat=self.turn)
            self.move_on()
        elif rank == 13:
            for ahead in range(len(self.hands) - 1 if self.options["open_all"] else 1):
                seat = (self.turn + ahead * self.direction) % len(self.hands)
                if seat not in self.opened:
                    self.opened.add(self.expect("opened", seat=seat)["seat"])
        self.penalty += 2 * (rank == 2)

    def draw(self):
        hand, wanted = self.hands[self.turn], self.penalty or 1
        assert self.penalty or hand.total() < 10 or not any(map(self.fits, hand))
        if len(self.stock) + len(self.shuffled_in) < wanted and len(self.pile) > 1:
            self.expect("reshuffled")
            self.shuffled_in, self.pile = self.shuffled_in + self.pile[:-1], self.pile[-1:]
        count = min(wanted, len(self.stock) + len(self.shuffled_in))
        self.expect("drew", seat=self.turn, count=count)
        cards = self.expect("received", seat=self.turn)["cards"]
        assert len(cards) == count
        for card in cards:
            if self.stock:
                assert card == self.stock.pop(0)
            else:
                assert card in self.shuffled_in
                self.shuffled_in.remove(card)
        hand += pile_of(cards)
        may_play = self.options["play_drawn"] and not self.penalty
        self.penalty, self.feeder = 0, None
        if may_play and self.coming("played") and self.events[0]["seat"] == self.turn:
            assert [self.events[0]["card"]] == cards
            self.play_card()
        else:
            self.move_on()

    def check_win(self, win):
        month, day = win["spelling"]
        assert month in written(win["birthday"]["month"])
        assert day in written(win["birthday"]["day"])
        hand = self.hands[win["seat"]]
        if win["kind"] == "direct":
            assert self.feeder not in (None, win["seat"])
            assert self.pile[-1][0] in month + day
            hand = hand + pile_of(self.pile[-1:])
        assert pile_of(win["cards"]) == hand
        ranks = Counter(card[0] for card in hand.elements())
        assert Counter(month + day) <= ranks
        assert set(ranks) <= {0, *month, *day}
