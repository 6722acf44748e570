"""How far a solo table plays on after a click."""

from dataclasses import replace

import pytest

from bot.computer.players import suggest
from bot.computer.thinker import Thinker
from bot.league.ledger import Mover
from bot.rosters.lineup import filled
from bot.rules.toyon.actions import Claim, Pass
from bot.rules.toyon.state import Phase
from bot.tables import lobby, play, snapshot, solo
from bot.tables.automatic_moves import AutomaticMoves
from bot.tables.kinds import Kind
from bot.tables.refusals import Stale
from bot.tables.table import Change, Closing, Seat
from bot.tables.terms import Terms
from tests.support.solo import about_to_win, solo_table
from tests.support.tables import direct_for, quiet_toyon

AUTOMATIC = AutomaticMoves(Thinker(workers=0), pause_scale=1)


async def replies(change):
    return [one async for one in solo.with_replies(change, AUTOMATIC)]


async def test_the_computers_reply_until_it_is_the_persons_turn():
    changes = await replies(Change(solo_table(quiet_toyon(turn=1))))
    assert [change.move.seat for change in changes[1:]] == [1, 2]
    assert changes[-1].table.question.seat == 0


async def test_play_stops_before_each_turn_at_which_the_person_could_declare():
    (waiting,) = await replies(Change(solo_table(about_to_win())))
    table = (await replies(solo.go_on(waiting.table, 0)))[-1].table
    assert (table.moves, table.question.seat) == (1, 2)
    assert table.rules.legal(table.state, 0).actions == [Claim()]
    with pytest.raises(Stale):
        solo.go_on(table, 0)


async def test_going_on_cannot_skip_the_persons_own_question():
    with pytest.raises(Stale):
        solo.go_on(solo_table(quiet_toyon()), 0)


async def test_the_person_is_asked_about_a_direct_and_play_goes_on_if_they_pass():
    state = direct_for(1)
    hands, lists = state.hands, state.match.birthdays
    swapped = replace(state.match, birthdays=(lists[1], lists[0], lists[2]))
    state = replace(state, hands=(hands[1], hands[0], hands[2]), match=swapped, turn=1)
    table = (await replies(Change(solo_table(state))))[-1].table
    assert (table.state.phase, table.question.seat) == (Phase.DIRECT, 0)
    passed = await replies(play.act(table, 0, Pass(), Mover.PLAYER))
    assert passed[1].move.seat == 2


@pytest.mark.parametrize(
    ("game", "options", "computers"),
    [("kinotake", {"rounds": 2, "deal": 17}, 2), *(("toyon", {"target": 5}, n) for n in (1, 3, 5))],
)
async def test_a_match_stops_only_where_the_person_has_a_choice_and_skips_none(
    game, options, computers
):
    terms = Terms(game, options, kind=Kind.SOLO)
    table = replace(lobby.new_lobby(1, None, terms, [Seat(1, "Aoi")], computers), seed="test")
    lists = [filled([], str(seat)) for seat in range(computers + 1)]
    change, rules = play.begin(table, tuple(lists) if game == "toyon" else ()), table.rules
    while True:
        *passed, last = await replies(change)
        table = last.table
        for between in (one.table for one in passed):
            question = between.question
            if question and not (question.is_claim or between.seats[0].is_ready):
                assert question.seat == 0 or not rules.legal(between.state, 0).actions
        if table.closing:
            break
        question, seen = table.question, rules.view(table.state, 0)
        if question is None:
            assert snapshot.load(snapshot.dump(table)) == table
            change = Change(play.get_ready(table, 1, len(table.points)))
        elif question.seat == 0:
            change = play.act(table, 0, suggest(game, seen, "test"), Mover.PLAYER)
        else:
            assert rules.legal(table.state, 0).actions
            assert not question.is_secret
            change = solo.go_on(table, table.seats[0].question_id)
    assert table.closing is Closing.FINISHED
