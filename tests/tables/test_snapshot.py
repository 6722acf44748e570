import json
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from bot.league.ledger import Mover
from bot.rules import GAMES
from bot.tables import clocks, play, snapshot
from bot.tables.kinds import Kind
from tests.rules.playing import setup_for, some_actions
from tests.support.tables import quiet_toyon, table_in


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_table_is_the_same_after_saving_at_every_move_of_a_round(game):
    table, chance = table_in(game.start(setup_for(game, 3, "test", {})).state, [1, 2]), Random(1)
    while question := table.question:
        actions = some_actions(game.legal(table.state, question.seat), chance.randrange)
        table = play.act(table, question.seat, chance.choice(actions), Mover.PLAYER).table
        table = clocks.with_deadline(table, datetime(2026, 1, 1, microsecond=1, tzinfo=UTC))
        assert snapshot.load(snapshot.dump(table)) == table
    assert len(table.points) == 1


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (b'"version":3', b'"version":99'),
        (b'"toyon"', b'"chess"'),
        (b'"hearts"', b'"secret"'),
        (b"}", b""),
    ],
)
def test_a_damaged_snapshot_is_refused_without_being_quoted(good, bad):
    data = snapshot.dump(table_in(quiet_toyon(), [1]))
    with pytest.raises(snapshot.Unreadable) as refused:
        snapshot.load(data.replace(good, bad))
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize(
    ("flags", "kind"),
    [
        ({}, Kind.ORDINARY),
        ({"is_practice": True}, Kind.PRACTICE),
        ({"in_tournament": True, "is_final": False}, Kind.TOURNAMENT),
        ({"in_tournament": True, "is_final": True}, Kind.FINAL),
    ],
)
def test_a_version_2_snapshot_keeps_its_kind_and_its_count_of_events(flags, kind):
    table = table_in(quiet_toyon(), [1])
    old = json.loads(snapshot.dump(table)) | {"version": 2}
    del old["table"]["public_event_count"], old["table"]["terms"]["kind"]
    old["table"]["told"] = 7
    old["table"]["terms"] |= flags
    expected = replace(table, terms=replace(table.terms, kind=kind), public_event_count=7)
    assert snapshot.load(json.dumps(old).encode()) == expected
