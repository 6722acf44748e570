import json
import re
from collections import Counter

import pytest

from bot.cli import main
from bot.computer.levels import Level
from bot.rosters.export import export
from bot.rules.contract import RoundScore
from bot.simulation.match import Plan, SimulatedMatch, play_match
from bot.simulation.summary import Summary, interval
from tests.league.checker import check as check_record
from tests.support.birthdays import characters


@pytest.fixture
def simulate(capsys):
    def simulate(line, status=0):
        try:
            ended = main(["simulate", "--jobs", "1", *line.split()])
        except SystemExit as refused:
            ended = refused.code
        printed = capsys.readouterr()
        assert ended == status
        return printed.err if status else printed.out

    return simulate


def test_json_gives_each_players_win_share_and_what_rounds_were_like(simulate):
    figures = json.loads(
        simulate("kinotake --players easy,normal,easy --matches 6 --rounds 2 --json")
    )
    assert (figures["matches"], figures["rounds_per_match"]) == (6, 2)
    assert [player["level"] for player in figures["players"]] == ["easy", "normal", "easy"]
    shares = [player["win_share"] for player in figures["players"]]
    assert sum(shares) == pytest.approx(1) == sum(figures["endings"].values())
    assert max(shares) == shares[1]
    assert figures["turns_per_round"] > figures["bursts_per_round"] > 0


def test_the_seed_decides_the_figures_however_many_processes_play(simulate):
    line = "toyon --players normal,easy --target 5 --matches 4 --json --seed"
    assert simulate(f"{line} a") == simulate(f"{line} a --jobs 2")
    turns = [json.loads(simulate(f"{line} {seed}"))["turns_per_round"] for seed in "ab"]
    assert turns[0] != turns[1]


def test_the_table_for_people_has_intervals_and_endings(simulate):
    printed = simulate("toyon --target 5 --matches 2")
    assert printed.count("normal") == 4
    assert all(words in printed for words in ("95% interval", "turns a round", "agari"))


def test_records_are_written_one_a_line_with_seats_rotating(simulate, tmp_path):
    file = tmp_path / "matches.jsonl"
    simulate(f"toyon --players normal,easy,easy --target 5 --matches 3 --record {file}")
    records = [json.loads(line) for line in file.read_text().splitlines()]
    seats = [
        [player["level"] for player in record["players"]].index("normal") for record in records
    ]
    assert seats == [0, 1, 2]
    assert all(max(record["totals"]) >= 5 for record in records)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("kinotake --players hard,easy", "exactly 3 players"),
        ("toyon --players easy", "2 to 6 players"),
        ("toyon --players easy,clever", "one of easy, normal, hard"),
        ("toyon --rounds 3", "--rounds is for kinotake"),
        ("toyon --target 7", "choose from"),
        ("toyon --matches 0", "from 1 to"),
        ("toyon --matches 1e9", "from 1 to"),
    ],
)
def test_a_mistake_is_explained(simulate, line, reason):
    assert reason in simulate(line, status=2)


def test_a_record_that_cannot_be_written_is_explained(simulate, tmp_path):
    assert "nowhere" in simulate(f"toyon --record {tmp_path}/nowhere/x", status=1)


def test_a_shared_first_place_is_split_between_the_players_who_sat_there():
    summary = Summary(Plan("kinotake", (Level.EASY,) * 3, {}, ""))
    score = RoundScore((5, 5, -10), "ran_out", 1, ({},) * 3, (None,) * 3)
    summary.add(SimulatedMatch((2, 0, 1), (score,), (), 0))
    assert [player["win_share"] for player in summary.figures()["players"]] == [0.5, 0, 0.5]


def test_intervals_are_wilsons():
    assert interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_one_move_ahead_toyon_looks_as_the_rules_describe():
    plan = Plan("toyon", (Level.NORMAL,) * 4, {"target": 15}, "figures")
    scores = [score for number in range(10) for score in play_match(plan, number).scores]
    endings = Counter(score.ending for score in scores)
    assert [ending for ending, _ in endings.most_common()] == ["agari", "direct", "kaeshi"]
    assert 12 < sum(score.turns for score in scores) / len(scores) < 20


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("kinotake --rounds 2", {"bonus_on_pile": 0, "discard_counts": 0, "powers": 0}),
        ("toyon --target 5", {"hand": 7, "jokers": 0, "stack_twos": 0}),
        ("toyon --target 5", {"play_drawn": 1, "open_all": 1, "agari_each": 1}),
    ],
)
def test_house_rules_give_version_2_records_that_the_checker_follows(
    simulate, tmp_path, line, rules
):
    file, flags = tmp_path / "records", " ".join(f"--rule {k}={v}" for k, v in rules.items())
    figures = json.loads(simulate(f"{line} {flags} --matches 6 --json --record {file}"))
    assert figures["options"].items() >= rules.items()
    for record in map(json.loads, file.read_text().splitlines()):
        assert (record["version"], record["options"].items() >= rules.items()) == (2, True)
        check_record(record)


def test_a_rule_set_to_its_default_changes_nothing(simulate):
    line = "toyon --target 5 --matches 2 --json"
    assert simulate(f"{line} --rule hand=5") == simulate(line)
    assert json.loads(simulate(line))["options"] == {"target": 5}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("toyon --rule hand", "NAME=VALUE"),
        ("toyon --rule hand=9", "one of [5, 4, 6, 7]"),
        ("toyon --rule powers=0", "It has hand, jokers"),
        ("toyon --rule hand=4 --rule hand=6", "two values"),
        ("toyon --theme missing.csv", "could not be read"),
        ("kinotake --theme figures", "no birthdays"),
    ],
)
def test_a_wrong_rule_or_theme_is_explained(simulate, line, told):
    assert told in simulate(line, status=2)


def test_under_a_theme_each_seats_share_is_given_and_all_claims_are_from_it(simulate, tmp_path):
    theme, file = tmp_path / "theme.csv", tmp_path / "records"
    theme.write_bytes(export(characters(40, "hero {}")))
    line = f"toyon --target 5 --matches 3 --json --theme {theme} --record {file}"
    assert sum(seat["win_share"] for seat in json.loads(simulate(line))["seats"]) == pytest.approx(
        1
    )
    assert set(re.findall(r'"name":"(\w+)', file.read_text())) == {"hero"}
