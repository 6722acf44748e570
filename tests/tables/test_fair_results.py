"""Whatever the players do, in whatever order, nobody gains by walking out.

The checks know nothing of the rule's code. They watch who is present, who moves, and the
standings that the players would be shown.
"""

import asyncio
import os
from contextlib import suppress
from dataclasses import replace
from functools import partial

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from bot.discord_ui.table.screens.endings import outcome
from bot.league.ledger import Mover
from bot.league.results import final_places
from bot.locales import language
from bot.rules import GAMES
from bot.rules.contract import Refusal
from bot.tables import clocks, endings, moderation, presence, snapshot, stopping
from bot.tables.kinds import Kind
from bot.tables.table import Closing, Status
from bot.tables.view import view
from tests.rules.playing import setup_for
from tests.support.tables import table_in
from tests.support.timeline import HOUR, MODERATOR, USERS, WEEK, Timeline

PERSON = st.integers(0, 3)
SHORT = {"kinotake": {"rounds": 2}, "toyon": {"target": 5}}


def places(table):
    """Each person's place if the table were to close now."""
    seen = view(table if table.closing else table.closed(Closing.IDLE))
    return dict(zip(table.humans, final_places(seen.totals, seen.forfeits), strict=False))


def people_beaten(table, user):
    """A tie counts as a half."""
    placed = places(table)
    return sum((placed[user] < place) + (placed[user] <= place) for place in placed.values()) / 2


def has_ended(table):
    return table.status in (Status.STOPPING, Status.CLOSED)


class Match(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner = asyncio.Runner()
        self.presser = None
        self.told = None
        """What the presser was told would happen, if they are confirming."""
        self.questions = []
        self.walked_out_on = None
        """Whoever was once the only person here, and has had no turn in company since."""
        self.have_moved = set()

    def teardown(self):
        self.runner.close()

    @initialize(chance=st.randoms(use_true_random=True))
    def deal(self, chance):
        """Plain chance spreads a few examples over these more evenly than Hypothesis does."""
        game, people = (
            chance.choice(["toyon", "toyon", "kinotake"]),
            chance.choice([1, 2, 2, 3, 3, 4]),
        )
        computers = chance.randrange(2)
        kind = Kind.TOURNAMENT if chance.random() < 0.25 else Kind.ORDINARY
        rules = GAMES[game]
        seats = min(max(people + computers, rules.seats[0]), rules.seats[-1])
        state = rules.start(setup_for(rules, seats, "test", SHORT[game])).state
        table = table_in(state, USERS[: min(people, seats)])
        if chance.random() < 0.6:  # a round has been played already
            leader = chance.randrange(seats)
            points = tuple(int(seat == leader) for seat in range(seats))
            table = replace(table, points=(points,))
        table = replace(table, terms=replace(table.terms, kind=kind))
        self.game = Timeline(table, watcher=self.check)
        for _ in range(chance.choice([0, 0, people - 1, people])):
            self.leave(chance.randrange(4), confirms=False)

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

    @rule(person=PERSON, then=st.sampled_from(["stop", "play", "replace", "nothing"]))
    def come_back(self, person, then):
        user = self.user(
            person, [one for one in self.table.humans if one not in self.table.present]
        )
        self.press(user, partial(presence.come_back, user_id=user))
        if then == "play":
            self.play({self.table.seat_of(user)}, turns=40)
        elif then != "nothing":
            self.use_a_command(self.table.seat_of(user), then, moderator=False, confirms=True)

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

    @rule(people=st.sets(PERSON, min_size=1), turns=st.sampled_from([1, 1, 4, 40]))
    def play(self, people, turns):
        """These people take their turns, and the others' clocks run out."""

        async def playing():
            for _ in range(turns):
                if asked := [user for user in map(self.user, people) if self.game.is_asked(user)]:
                    await self.game.move(asked[0])
                elif self.table.status is Status.PLAYING:
                    await self.game.wait(90)

        self.run(playing())

    @rule(seconds=st.sampled_from([90, 90, HOUR, HOUR, WEEK]))
    def wait(self, seconds):
        self.run(self.game.wait(seconds))

    @precondition(lambda self: not self.table.policy.can_change_thread)
    @rule()
    def lock_the_thread(self):
        if self.table.status is Status.PLAYING:
            self.run(self.game.do(clocks.cut_off))

    @rule(person=PERSON)
    def be_kicked_by_a_referee(self, person):
        if len(self.table.present) == 1:  # which is when it matters most
            user = self.user(person)
            kick = partial(moderation.kick, by=MODERATOR, moderator=True, user_id=user)
            self.press_and_maybe_confirm(MODERATOR, kick, confirms=True)

    @rule()
    def restart(self):
        assert snapshot.load(snapshot.dump(self.table)) == self.table
        if self.table.status is Status.PLAYING:
            self.game.table = clocks.after_restart(self.table, self.game.now)

    def check(self, before, after, move):
        presser, self.presser = self.presser, None
        mover = before.seats[move.seat].user_id if move and move.by is Mover.PLAYER else None
        if presser:
            self.check_that_the_presser_was_told(before, after)
        if presser != MODERATOR:
            self.check_that_nobody_gains_alone(before, after)
        is_turn = mover and before.question.seat == move.seat and not before.question.is_claim
        if is_turn:
            self.have_moved.add(mover)
        self.follow_who_stayed(before, after, mover if is_turn else None)
        self.check_that_walking_out_is_coming_last(before, after, presser)

    def follow_who_stayed(self, before, after, turn_taker):
        stayer = self.walked_out_on
        is_in_company = stayer and turn_taker and len({*before.present, turn_taker}) > 1
        if is_in_company and (turn_taker == stayer or moderation.is_kicked(after, stayer)):
            self.walked_out_on = None
        if not self.walked_out_on and len(after.humans) > len(after.present) == 1:
            self.walked_out_on = after.present[0] if self.has_turned_up(after.present[0]) else None

    def has_turned_up(self, user):
        """At a tournament's table, someone who never moves has missed the match."""
        return user in self.have_moved or not self.table.policy.scores_for_tournament

    def check_that_nobody_gains_alone(self, before, after):
        for user in after.humans:
            if {*before.present, *after.present} <= {user} and self.has_turned_up(user):
                assert people_beaten(after, user) <= people_beaten(before, user)

    def check_that_walking_out_is_coming_last(self, before, after, presser):
        stayer, placed, last = self.walked_out_on, places(after), len(after.seats)
        leavers = {user for user in after.humans if stayer or user not in after.present} - {stayer}
        assert all(placed[user] == last for user in leavers)
        was_left_to_run_out = len(after.humans) == 1 and before.status is Status.PAUSED
        if after.closing and after.points and (leavers or was_left_to_run_out):
            assert view(after).ranked
        if not stayer or moderation.is_kicked(after, stayer):
            return
        assert placed[stayer] < last
        if before.points and stayer not in {*before.present, *after.present}:
            assert after.points == before.points, "their wins and statistics are fixed too"
        # A table that cannot pause would have ended with the stayer's own leaving in any case.
        is_still_in = after.policy.can_pause or stayer in after.present
        if after.closing and not after.points and presser in leavers and is_still_in:
            assert stayer in before.stop_votes, "a leaver has kept the match from counting"

    def check_that_the_presser_was_told(self, before, after):
        if after.status is before.status or not has_ended(after):
            return
        assert self.told, "a press ended the match without a warning"
        assert places(self.told) == places(after)
        words = outcome(view(self.told), language("en"))
        assert words == outcome(view(after), language("en"))
        assert ("not be ranked" in words) == (bool(after.closing) and not view(after).ranked)


TestNobodyGainsByWalkingOut = Match.TestCase
TestNobodyGainsByWalkingOut.settings = settings(
    max_examples=int(os.environ.get("FAIR_RESULTS_EXAMPLES", "150")),
    stateful_step_count=12,
    phases=[Phase.generate],  # shrinking replays whole rounds, and takes many minutes
    report_multiple_bugs=False,
)
