"""Whatever the players do, in whatever order, nobody gains by walking out.

The checks know nothing of the rule's code. They go by what each person was seen to do, and by
the standings and words that the players would be shown.
"""

import asyncio
import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.discord_ui.table.screens.notices import outcome
from bot.discord_ui.table.screens.players import fixed_result
from bot.league.ledger import Mover
from bot.league.results import EXCUSED, final_places
from bot.locales import language
from bot.rules import GAMES
from bot.rules.contract import Refusal
from bot.tables import (
    clocks,
    endings,
    erasure,
    in_tournament,
    moderation,
    presence,
    ranking,
    snapshot,
    stopping,
)
from bot.tables.endings import with_consequences
from bot.tables.kinds import Kind
from bot.tables.table import Closing, Status
from bot.tables.view import view
from tests.discord_ui.table.screens.scenes import NOW
from tests.rules.playing import setup_for
from tests.support.tables import NAMES, table_in
from tests.support.timeline import HOUR, MODERATOR, USERS, WEEK, Timeline

PERSON = st.integers(0, 4)
SHORT = {"kinotake": {"rounds": 2}, "toyon": {"target": 5}}


def forfeits(table):
    return ranking.verdict(table).forfeits


def places(table):
    """Each person's place, by seat, if the table were to close now."""
    totals = [sum(won[seat] for won in table.points) for seat in range(len(table.seats))]
    return final_places(totals, forfeits(table))[: len(table.humans)]


def people_beaten(table, seat):
    """A tie counts as a half."""
    placed = places(table)
    return sum((placed[seat] < place) + (placed[seat] <= place) for place in placed) / 2


def seats_present(table):
    return {index for index, seat in enumerate(table.seats) if seat.is_present}


def is_told_it_is_safe(table, seat):
    """Whether the seat's hand says that the result is fixed, and that a turn leaves it so."""
    words = fixed_result(view(table, table.humans[seat]), NAMES, language("en")) or ""
    return "🔒 The others have left" in words


class Witness:
    """What people were seen to do. Everything is by seat, and times are counts of changes."""

    def __init__(self, table):
        self.time = 0
        self.people = set(range(len(table.humans)))
        self.late = self.people - seats_present(table)
        self.departures = {seat: [] for seat in self.people}
        self.turns = {seat: [] for seat in self.people}
        self.turns_missed = Counter()
        self.turns_in_full_company = Counter()
        """Since the last moment at which anyone was away."""
        self.put_out = set()
        """Whoever has been kicked, removed, withdrawn or deleted, even if let back since."""
        self.pressers = set()

    def note(self, before, after, move):
        self.time += 1
        for seat in seats_present(before) - seats_present(after):
            self.departures[seat].append(self.time)
        self.late -= seats_present(after)
        self.put_out |= {index for index, seat in enumerate(after.seats) if seat.kicked}
        question = before.question
        is_turn = move and question and question.seat == move.seat and not question.is_claim
        if is_turn and not before.rules.is_finishing_turn(before.state):
            if move.by is Mover.PLAYER:
                self.turns[move.seat].append(self.time)
                self.turns_in_full_company[move.seat] += 1
            else:
                self.turns_missed[move.seat] += 1
        if seats_present(after) != self.people:
            self.turns_in_full_company.clear()

    def left_at(self, seat):
        """When the person first left with no turn since, or None."""
        last_turn = max(self.turns[seat], default=0)
        return next((time for time in self.departures[seat] if time > last_turn), None)

    def never_left_before(self, seat, time):
        return all(departure > time for departure in self.departures[seat])

    def played_half(self, seat):
        return len(self.turns[seat]) >= self.turns_missed[seat]

    def stayed_longest(self):
        """The person who outlasted all the others, if none of those has played since leaving."""
        first = {seat: min(self.departures[seat], default=self.time + 1) for seat in self.people}
        *others, last = sorted(first, key=first.get)
        if not others or self.late or self.put_out or first[others[-1]] > self.time:
            return None
        has_played_again = any(turn > first[seat] for seat in others for turn in self.turns[seat])
        return None if has_played_again else last


@seed(1)
class Match(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner = asyncio.Runner()
        self.presser = None
        self.told = None
        """What the presser was told would happen, if they are confirming."""

    def teardown(self):
        self.runner.close()

    @initialize(chance=st.randoms(use_true_random=True))
    def deal(self, chance):
        """Plain chance spreads a few examples over these more evenly than Hypothesis does."""
        self.chance, self.questions, self.steps = chance, [], 0
        game, people = (
            chance.choice(["toyon", "toyon", "kinotake"]),
            chance.choice([1, 2, 2, 2, 3, 3, 3, 4, 5]),
        )
        computers = chance.randrange(2)
        kind = Kind.TOURNAMENT if chance.random() < 0.3 else Kind.ORDINARY
        rules = GAMES[game]
        people = min(people, rules.seats[-1])
        seats = min(max(people + computers, rules.seats[0]), rules.seats[-1])
        state = rules.start(setup_for(rules, seats, "test", SHORT[game])).state
        table = table_in(state, USERS[:people])
        if chance.random() < 0.6:  # a round has been played already
            leader = chance.randrange(seats)
            points = tuple(int(seat == leader) for seat in range(seats))
            table = replace(table, points=(points,))
        terms = replace(table.terms, kind=kind, rated=chance.random() < 0.85)
        table = replace(table, terms=terms)
        if kind is Kind.TOURNAMENT and people > 1 and chance.random() < 0.6:  # someone is late
            undealt = replace(table, state=None, status=Status.LOBBY)
            table = with_consequences(undealt, table.with_seat(people - 1, away=True), NOW)
        self.seen = Witness(table)
        self.game = Timeline(table, watcher=self.check)
        for _ in range(chance.choice([0, 0, 0, 1, people - 1, people])):
            self.leave(chance.randrange(4), confirms=False)
        if chance.random() < 0.6:
            self.play(set(range(5)), turns=people)
        if chance.random() < 0.4:
            self.come_back(chance.randrange(5), chance.choice(["join in", "be left"]))
        elif kind is Kind.ORDINARY and chance.random() < 0.2:
            self.lock_the_thread(chance.randrange(5), "replace")

    @invariant()
    def deal_again(self):
        """Steps at a closed table are wasted, and most faults show early in a match."""
        self.steps += 1
        if self.table.closing or self.steps > 5:
            self.deal(Random(f"{self.chance.random()} {self.seen.time}"))

    @property
    def table(self):
        return self.game.table

    def user(self, person, among=()):
        """Choosing among those for whom a step does something wastes fewer steps."""
        users = among or self.table.humans
        return users[person % len(users)]

    def run(self, step):
        with suppress(Refusal):
            self.runner.run(step)

    def press(self, user, change, told=None):
        async def pressing():
            try:
                await self.game.press(change, endings.key(told) if told else None)
            except endings.WouldEnd as question:
                self.questions.append((user, change, question.table))

        if user < 0:  # they have deleted their data
            return
        self.presser, self.told = user, told
        self.run(pressing())
        self.presser = None

    def press_and_maybe_confirm(self, user, change, confirms):
        asked = len(self.questions)
        self.press(user, change)
        if confirms and len(self.questions) > asked:
            self.press(*self.questions.pop())

    @rule(person=PERSON, confirms=st.booleans())
    def leave(self, person, confirms):
        user = self.user(person, self.table.present)
        self.press_and_maybe_confirm(user, partial(presence.leave, user_id=user), confirms)

    @rule(person=PERSON, then=st.sampled_from(["stop", "replace", "play", "join in", "be left"]))
    def come_back(self, person, then):
        away = [one for one in self.table.humans if one not in self.table.present]
        user = self.user(person, away)
        seat = self.table.seat_of(user)
        self.press(user, partial(presence.come_back, user_id=user))
        if then == "play":
            self.play({seat}, turns=20)
        elif then == "join in":
            self.play(set(range(5)), turns=3 * len(self.table.humans))
        elif then == "be left":
            for other in self.table.present:
                if other != user:
                    self.press_and_maybe_confirm(
                        other, partial(presence.leave, user_id=other), True
                    )
        else:
            self.use_a_command(seat, then, moderator=False, confirms=True)

    @rule(first=PERSON, confirms=st.booleans())
    def vote_in_turn(self, first, confirms):
        for person in range(first, first + len(self.table.humans) // 2 + 1):
            self.use_a_command(person, "stop", moderator=False, confirms=confirms)

    @rule(person=PERSON, how=st.sampled_from(["stop", "agree", "withdraw", "replace", "kick"]),
          moderator=st.booleans(), confirms=st.booleans())  # fmt: skip
    def use_a_command(self, person, how, moderator, confirms):
        """Any of the players may be a moderator too."""
        user, rival, now = self.user(person), self.user(person + 1), self.game.now
        change = {
            "stop": lambda table: stopping.vote(table, user, moderator=moderator),
            "agree": lambda table: stopping.agree(table, user),
            "withdraw": lambda table: stopping.withdraw(table, user),
            "replace": lambda t: stopping.close_for_another(t, user, now, moderator=moderator),
            "kick": lambda table: moderation.kick(table, user, moderator, rival),
        }[how]
        self.press_and_maybe_confirm(user, change, confirms)

    @precondition(lambda self: self.questions)
    @rule(person=PERSON, meanwhile=st.sampled_from([presence.leave, presence.come_back]))
    def confirm_an_old_question(self, person, meanwhile):
        user = self.user(person)
        self.press(user, partial(meanwhile, user_id=user))
        self.press(*self.questions.pop(0))

    @rule(people=st.sets(PERSON, min_size=1), turns=st.sampled_from([1, 1, 4, 20]))
    def play(self, people, turns):
        """These people take their turns, and the others' clocks run out."""

        async def playing():
            for _ in range(turns):
                users = {self.user(person) for person in people} & {*self.table.present}
                if asked := [user for user in users if self.game.is_asked(user)]:
                    await self.game.move(asked[0])
                elif self.table.status is Status.PLAYING:
                    await self.game.wait(90)

        self.run(playing())

    @rule(seconds=st.sampled_from([90, 90, HOUR, HOUR, WEEK]))
    def wait(self, seconds):
        self.run(self.game.wait(seconds))

    @precondition(lambda self: not self.table.policy.can_change_thread)
    @rule(person=PERSON, then=st.sampled_from(["replace", "stop", "withdraw"]))
    def lock_the_thread(self, person, then):
        if self.table.status is Status.PLAYING:
            self.run(self.game.do(clocks.cut_off))
            self.use_a_command(person, then, moderator=True, confirms=True)

    @rule(person=PERSON, how=st.sampled_from(["withdraw", "remove", "cancel", "delete"]))
    def be_put_out(self, person, how):
        """At an ordinary table, a referee's kick takes the place of what only a tournament has."""
        seat = self.table.seat_of(user := self.user(person))
        if self.table.status not in (Status.PLAYING, Status.PAUSED) or user < 0:
            return
        if how == "delete":
            change = partial(erasure.forget, user_id=user)
        elif self.table.policy.allows_kicks:
            change = partial(moderation.kick, by=MODERATOR, moderator=True, user_id=user)
        elif how == "cancel":
            self.seen.pressers.add(seat)
            self.run(self.game.do(in_tournament.cancel, seat))
            return
        else:
            change = partial(
                in_tournament.set_withdrawn, seat=seat, has_withdrawn=True, removed=how == "remove"
            )
        before = self.table
        had_left = self.seen.left_at(seat) and seat in forfeits(before)
        try:
            change(before)
        except Refusal:
            return
        self.seen.put_out.add(seat)
        self.run(self.game.do(change))
        self.check_that_being_put_out_is_coming_last(before, self.table, seat, had_left)

    @precondition(lambda self: self.table.policy.allows_kicks)
    @rule(person=PERSON, then=st.sampled_from(["stop", "kick"]))
    def delete_and_referee(self, person, then):
        """A moderator who has left and deleted their data no longer looks like a player."""
        user, stayer = self.user(person), self.seen.stayed_longest()
        if stayer is None or self.table.seat_of(user) == stayer or self.table.closing:
            return
        is_won = self.table.terms.rated and self.table.points and stayer not in forfeits(self.table)
        if not is_won:
            return
        self.be_put_out(person, "delete")
        if then == "kick":
            self.run(self.game.do(moderation.kick, user, True, self.table.humans[stayer]))
        self.run(self.game.stop(MODERATOR))
        assert view(self.table).ranked
        assert stayer not in forfeits(self.table)

    @rule()
    def restart(self):
        assert snapshot.load(snapshot.dump(self.table)) == self.table
        if self.table.status is Status.PLAYING:
            self.game.table = clocks.after_restart(self.table, self.game.now)

    def check(self, before, after, move):
        presser, self.presser = self.presser, None
        self.seen.note(before, after, move)
        if presser:
            self.seen.pressers.add(before.seat_of(presser))
            self.check_that_the_presser_was_told(before, after)
        self.check_that_nobody_gains_alone(before, after)
        self.check_that_walking_out_is_coming_last(after)
        self.check_that_no_leaver_beats_someone_who_played_on(after)
        self.check_that_staying_costs_nothing(before, after, presser)
        self.check_that_a_promise_is_kept(before, after, move)
        self.check_that_no_one_player_unranks_it(before, after)
        self.check_that_only_a_vote_passes_a_vote(before, after)
        self.check_that_nobody_is_outvoted_in_a_first_round(after)

    def check_that_nobody_is_outvoted_in_a_first_round(self, after):
        is_cancelled = after.closing is Closing.STOPPED and not after.points
        if is_cancelled and after.terms.rated and not after.overruled:
            for seat in seats_present(after):
                assert self.seen.departures[seat] or after.humans[seat] in after.stop_votes

    def check_that_only_a_vote_passes_a_vote(self, before, after):
        is_stopped = after.status is Status.STOPPING or after.closing is Closing.STOPPED
        if is_stopped and before.status is not Status.STOPPING and not after.overruled:
            assert len(after.stop_votes) > len(before.stop_votes)

    def check_that_nobody_gains_alone(self, before, after):
        """Only a referee, by putting someone out, may improve the place of a player alone."""
        here = seats_present(before) | seats_present(after)
        if len(here) == 1 and not self.seen.put_out & here:
            (seat,) = here
            is_referees_doing = self.seen.put_out & {*forfeits(after)} - {*forfeits(before)}
            if not is_referees_doing:
                assert people_beaten(after, seat) <= people_beaten(before, seat)

    def check_that_walking_out_is_coming_last(self, after):
        """Of the people who are away, only one can have stayed longer than all the others."""
        last = set(forfeits(after))
        away = self.seen.people - seats_present(after)
        assert len(away - last) <= (len(self.seen.people) > 1)
        assert self.seen.late <= last
        for seat in self.seen.people - last:
            left_at = self.seen.left_at(seat)
            for other in self.seen.people - self.seen.late - self.seen.put_out - {seat}:
                assert not (left_at and self.seen.never_left_before(other, left_at))

    def check_that_no_leaver_beats_someone_who_played_on(self, after):
        """Someone who had left earlier still does not count as playing on."""
        placed = places(after)
        for seat in self.seen.people:
            left_at = self.seen.left_at(seat)
            for other in self.seen.people if left_at else ():
                played_on = max(self.seen.turns[other], default=0) > left_at
                if played_on and self.seen.never_left_before(other, left_at):
                    assert placed[seat] >= placed[other]

    def check_that_staying_costs_nothing(self, before, after, presser):
        seen, last = self.seen, forfeits(after)
        are_all_back = all(seen.turns_in_full_company[seat] >= 3 for seat in seen.people)
        for seat in seats_present(after):
            if are_all_back or not seen.departures[seat]:
                assert seat not in last or not seen.played_half(seat)
                assert last.get(seat) in (None, "missed_turns")
            if len(seen.people) > 1 and not any(seen.departures.values()) and not seen.late:
                assert (seat in last) != seen.played_half(seat)
        stayer = seen.stayed_longest()
        if stayer is None:
            return
        assert stayer not in last
        if after.terms.rated and presser not in (None, after.humans[stayer]) and not after.points:
            assert not after.closing or after.humans[stayer] in before.stop_votes
        is_gone = stayer not in seats_present(before) | seats_present(after)
        if after.terms.rated and before.points and is_gone:
            assert after.moves == before.moves, "the others have played against a stand-in"

    def check_that_a_promise_is_kept(self, before, after, move):
        """Nothing that the others do while a player looks at their hand makes its 🔒 untrue."""
        for seat in seats_present(before) - self.seen.put_out - set(forfeits(before)):
            is_others_turn = move and move.seat != seat and move.by is Mover.PLAYER
            if is_told_it_is_safe(before, seat) and not is_others_turn:
                assert set(forfeits(after)) == self.seen.people - {seat}
                assert after.closing or is_told_it_is_safe(after, seat)

    def check_that_being_put_out_is_coming_last(self, before, after, seat, had_left):
        assert seat in forfeits(after)
        if had_left and forfeits(before)[seat] not in EXCUSED:
            assert forfeits(after)[seat] not in EXCUSED, "a removal has undone a loss"

    def check_that_no_one_player_unranks_it(self, before, after):
        """It takes a vote of several, the leader among them, or a week in which nobody plays."""
        if (
            not (after.closing and after.terms.rated and after.points)
            or (ended := view(after)).ranked
        ):
            return
        if set(ended.forfeits.values()) & set(EXCUSED):
            return
        if after.closing is Closing.IDLE:
            assert before.is_cut_off
            assert seats_present(after) == self.seen.people
            return
        assert len(after.stop_votes) > 1
        assert len(self.seen.pressers) > 1
        best = max(ended.totals[seat] for seat in self.seen.people)
        for seat in self.seen.people - set(ended.forfeits):
            assert ended.totals[seat] < best or after.humans[seat] in after.stop_votes

    def check_that_the_presser_was_told(self, before, after):
        if after.status is before.status or after.status not in (Status.STOPPING, Status.CLOSED):
            return
        assert self.told, "a press ended the match without a warning"
        assert places(self.told) == places(after)
        # A player may have deleted their data, and so their name, since the question was asked.
        words = outcome(replace(view(self.told), players=view(after).players), language("en"))
        assert words == outcome(view(after), language("en"))
        assert ("not be ranked" in words) == (bool(after.closing) and not view(after).ranked)


TestNobodyGainsByWalkingOut = Match.TestCase
TestNobodyGainsByWalkingOut.settings = settings(
    max_examples=int(os.environ.get("FAIR_RESULTS_EXAMPLES", "70")),
    stateful_step_count=25,
    phases=[Phase.generate],  # shrinking replays whole rounds, and takes many minutes
    report_multiple_bugs=False,
)
