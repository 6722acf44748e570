"""Replace the committed matches with a few from a folder, for `scripts/check-trainers --renew`."""

import gzip
import sys

from tests.training.recordings import (
    COMMITTED,
    REPLAYS,
    choices,
    depends_on,
    path_of,
    read,
    situations_in,
    situations_needed,
)


def fewest_covering(game, matches):
    """Short matches that between them have every situation and depend on every choice."""
    situations, options = situations_needed(game), choices(game)
    covers = [
        situations_in(match, situations) | {one for one in options if depends_on(match, *one)}
        for match in matches
    ]
    needed, chosen = situations | set(options), []
    having = {need: [n for n, cover in enumerate(covers) if need in cover] for need in needed}
    if missing := [need for need in needed if not having[need]]:
        sys.exit(f"No match of {game} has these: {missing}")
    while needed:
        # The rarest come first, because their matches bring most of the others along.
        rarest = min(needed, key=lambda need: (len(having[need]), str(need)))
        best = max(having[rarest], key=lambda n: len(covers[n] & needed) / len(matches[n].lines))
        chosen.append(matches[best])
        needed -= covers[best]
    return sorted(chosen, key=lambda match: len(match.lines))


if __name__ == "__main__":
    for game in REPLAYS:
        kept = fewest_covering(game, read(sys.argv[1], game))
        lines = [line for match in kept for line in match.lines]
        size = path_of(COMMITTED, game).write_bytes(gzip.compress(b"".join(lines), mtime=0))
        print(f"{game}: kept {len(kept)} matches, {len(lines)} lines, {size} bytes")
