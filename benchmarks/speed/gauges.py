"""Readings of a process, from Linux's /proc, and of the requests that it makes."""

import os
from bisect import bisect_left
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def stolen_seconds():
    """How long the average core has waited while the host ran other virtual machines."""
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / os.cpu_count()


def megabytes(pid, figure="VmRSS"):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(figure)) * 1024 / 1e6


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def spread(seconds):
    median, high, slowest = (percentile(seconds, share) * 1000 for share in (0.5, 0.99, 1))
    return f"p50 {median:.0f} ms, p99 {high:.0f} ms, slowest {slowest:.0f} ms"


def busiest_second(times):
    return max((n + 1 - bisect_left(times, at - 1) for n, at in enumerate(times)), default=0)


class Step(NamedTuple):
    """One kind of request in the bare bot's recipe."""

    method: str
    private: bool
    per_click: float
    components: list
    picture_size: int


class Traffic:
    """Counts requests by what they do, and keeps a few of each kind for the bare bot to copy."""

    def __init__(self, loopback):
        self.limited = []
        """When each request that counts toward the global limit came."""
        self.counts = defaultdict(int)
        self._samples = defaultdict(list)
        loopback.interfere = self._note

    def __len__(self):
        return sum(self.counts.values())

    def _note(self, request):
        if request.counts_globally:
            self.limited.append(request.at)
        if request.path.startswith("/interactions/"):
            kind, body = "answer", request.body.get("data") or {}
            kind = kind if body.get("components") else "defer"
        else:
            kind, body = request.method, request.body or {}
        components = body.get("components", [])
        # The hand's last row has Refresh. Serialising all of it would slow the loopback down.
        private = "hand.refresh" in str(components[-1:]) if len(components) > 1 else False
        picture = len(request.files[0].fp.getvalue()) if request.files else 0
        key = kind, private or kind == "answer", bool(picture)
        self.counts[key] += 1
        if len(self._samples[key]) < 101:
            self._samples[key].append((components, picture))

    def recipe(self):
        """Each kind of request, how many there are to a click, and one of the median size."""
        clicks = sum(n for key, n in self.counts.items() if key[0] in ("answer", "defer"))
        recipe = []
        for key, count in self.counts.items():
            samples = sorted(self._samples[key], key=lambda sample: len(str(sample)))
            components, picture = samples[len(samples) // 2]
            recipe.append(Step(*key[:2], count / clicks, components, picture))
        return recipe
