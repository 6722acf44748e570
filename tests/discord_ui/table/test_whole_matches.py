"""From `start` to `/leaderboard`, through slash commands and buttons alone."""

import re
from collections import Counter

import pytest

from tests.support.players import play, seat, standings
from tests.support.server import text

NUMBER = r"([+−-]?\d+)"


def number(shown):
    return int(shown.replace("−", "-"))


def points_in_round_results(server, game):
    """Each name's total, worked out from what the rounds' results say was scored."""
    results = "\n".join(text(message) for message in server.messages())
    if game == "kinotake":
        scored = re.findall(rf"\*\*([\w ]+)\*\* \S+ \*\*{NUMBER}\*\*", results)
    else:
        scored = re.findall(rf"!\*\* \*\*([\w ]+)\*\* .*\n-# .* scores \*\*{NUMBER}\*\*", results)
    totals = Counter()
    for name, points in scored:
        totals[name] += number(points)
    return totals


@pytest.mark.parametrize(
    ("game", "names", "options"),
    [
        ("kinotake", ["Aoi", "Ben", "Chika"], {"rounds": 2, "deal": 17}),
        ("toyon", ["Aoi", "Ben"], {"target": 5, "computers": 2}),
    ],
)
async def test_a_match_outlasts_a_restart_and_reaches_the_leaderboard(server, game, names, options):
    players = await seat(server, game, *names, **options)
    await play(players, moves=4)
    await server.restart()
    await play(players)

    expected = points_in_round_results(server, game)
    shown = re.findall(rf"\*\*([\w ]+)\*\* · {NUMBER} pt", text(standings(server)))
    totals = {name: number(points) for name, points in shown}
    assert len(totals) == len(names) + options.get("computers", 0)
    assert totals == {name: expected[name] for name in totals}

    board = text(await players[0].slash("leaderboard", game=game))
    for player in players:
        figures = re.search(rf" {player.name} .*\n-# (.*)", board)[1]
        wins, matches, points = map(number, re.findall(NUMBER, figures))
        won = totals[player.name] == max(totals.values())
        assert (wins, matches, points) == (int(won), 1, totals[player.name])
