"""The statistics of a run of simulated matches."""

from collections import Counter
from math import sqrt
from statistics import NormalDist
from typing import Any

from bot.rules.contract import places
from bot.simulation.match import Plan, SimulatedMatch

_Z = NormalDist().inv_cdf(0.975)


def interval(share: float, matches: int) -> tuple[float, float]:
    """Wilson's 95% interval, which is accurate even for few matches, or a share near 0 or 1."""
    pull = _Z**2 / matches
    centre = (share + pull / 2) / (1 + pull)
    reach = _Z * sqrt((share * (1 - share) + pull / 4) / matches) / (1 + pull)
    return max(0.0, centre - reach), min(1.0, centre + reach)


class Summary:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._wins = [0.0] * len(plan.levels)
        self._wins_by_seat = [0.0] * len(plan.levels)
        self._matches = self._turns = self._bursts = 0
        self._endings: Counter[str] = Counter()
        self.longest_thought = 0.0

    def add(self, played: SimulatedMatch) -> None:
        totals = [sum(won) for won in zip(*(score.points for score in played.scores), strict=True)]
        winners = [seat for seat, place in enumerate(places(totals)) if place == 1]
        for seat in winners:
            self._wins[played.players[seat]] += 1 / len(winners)
            self._wins_by_seat[seat] += 1 / len(winners)
        for score in played.scores:
            self._turns += score.turns
            self._bursts += sum(tally.get("bursts", 0) for tally in score.tallies)
            self._endings[score.ending] += 1
        self._matches += 1
        self.longest_thought = max(self.longest_thought, played.longest_thought)

    def figures(self) -> dict[str, Any]:
        """What `--json` prints. It holds no timings, so the same seed gives the same figures."""
        plan, matches, rounds = self._plan, self._matches, self._endings.total()
        shares = [wins / matches for wins in self._wins]
        seats = [
            {"win_share": wins / matches, "interval": interval(wins / matches, matches)}
            for wins in self._wins_by_seat
        ]
        return {
            "game": plan.game,
            "options": dict(plan.options),
            "seed": plan.seed,
            "matches": matches,
            "players": [
                {"level": level.value, "win_share": share, "interval": interval(share, matches)}
                for level, share in zip(plan.levels, shares, strict=True)
            ],
            **({"seats": seats} if plan.theme else {}),
            "rounds_per_match": rounds / matches,
            "turns_per_round": self._turns / rounds,
            "bursts_per_round": self._bursts / rounds,
            "endings": {ending: times / rounds for ending, times in self._endings.most_common()},
        }

    def text(self) -> str:
        figures = self.figures()
        options = ", ".join(f"{name} {value}" for name, value in figures["options"].items())
        lines = [
            f"{figures['game']} ({options}), matches: {self._matches}, seed: {figures['seed']}",
            "",
            "player  level    wins   95% interval",
        ]
        for number, player in enumerate(figures["players"], 1):
            lines.append(f"{number:<8}{player['level']:<7}{_wins(player)}")
        if "seats" in figures:
            lines += ["", "seat             wins   95% interval"]
            lines += (f"{n:<15}{_wins(seat)}" for n, seat in enumerate(figures["seats"], 1))
        endings = ", ".join(f"{name} {share:.1%}" for name, share in figures["endings"].items())
        lines += [
            "",
            f"rounds a match  {figures['rounds_per_match']:.1f}",
            f"turns a round   {figures['turns_per_round']:.1f}",
            *([f"bursts a round  {figures['bursts_per_round']:.2f}"] if self._bursts else []),
            f"rounds end by   {endings}",
            f"slowest move    {self.longest_thought:.3f} s of CPU time",
        ]
        return "\n".join(lines)


def _wins(figures: dict[str, Any]) -> str:
    low, high = figures["interval"]
    return f"{figures['win_share']:>6.1%}   {low:.1%} to {high:.1%}"
