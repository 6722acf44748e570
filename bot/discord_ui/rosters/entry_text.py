"""Entries as text: their names, dates and spellings, and what to know when choosing them."""

from collections.abc import Sequence

from bot.computer.toyon.edge import WEAKEST
from bot.discord_ui.games.toyon.cards import JOKER_MARK
from bot.discord_ui.kit.text import clip, lines, plain, small, spelled_out
from bot.locales import Language
from bot.rosters import advice
from bot.rosters.limits import IN_PLAY
from bot.rosters.lists import Entry
from bot.rules.contract import Birthday
from bot.rules.toyon.cards import JOKER

TWO_CARDS = "⚡"
SHOWN_NAME = 40
"""Fifteen names of this length fit a message even if every character must be escaped."""
_MENTIONED_NAME = 14


def titled(birthday: Birthday | Entry, _: Language, limit: int = SHOWN_NAME) -> str:
    date = spelled_out(birthday.month, birthday.day, _)
    return f"**{plain(clip(birthday.name, limit))}** · {date}"


def label(entry: Entry, _: Language) -> str:
    """An entry as plain text, for autocomplete, which shows no formatting."""
    return f"{entry.name} ({spelled_out(entry.month, entry.day, _)})"


def cards(entry: Entry) -> list[str]:
    """Each spelling, the shortest first. No-break spaces keep a spelling on one line."""
    return [
        "\xa0".join(JOKER_MARK if rank == JOKER else str(rank) for rank in hand)
        for hand in advice.hands(entry)
    ]


def spelled(entry: Entry) -> str:
    ways = " ".join(f"`{way}`" for way in cards(entry))
    return f"{TWO_CARDS} {ways}" if advice.needs_two_cards(entry) else ways


def overlap(entry: Entry, playing: Sequence[Entry], _: Language, limit: int) -> str | None:
    """Which entries in play share a spelling with this one. The name is not escaped."""
    others = advice.sharing_a_spelling(entry, playing)
    if not others:
        return None
    more = f" +{len(others) - 1}" if len(others) > 1 else ""
    return _("same cards as {name}", name=clip(others[0].name, min(limit, _MENTIONED_NAME)) + more)


def coverage(playing: Sequence[Entry], _: Language) -> str:
    quick = sum(map(advice.needs_two_cards, playing))
    unused = " ".join(f"`{rank}`" for rank in advice.unused_ranks(playing))
    return "\n".join(
        [
            _("{mark} Need only two cards: {n} in play", mark=TWO_CARDS, n=quick),
            _("Ranks never used: {ranks}", ranks=unused) if unused else _("Every rank is used."),
        ]
    )


def comparison(playing: Sequence[Entry], _: Language) -> str:
    edge = advice.edge(playing)
    wins = _(
        "Such a list wins about **{share}%** of four-player matches, and an average one 25%.",
        share=round(100 * advice.chance_of_winning(edge)),
    )
    note: str | None
    if edge < WEAKEST:
        note = "⚠️ " + _("This list is weaker than ratings allow for, so it will cost you rating.")
    elif advice.edge(playing, seats=2) < WEAKEST:
        note = "⚠️ " + _(
            "In two-player matches this list is weaker than ratings allow for, "
            "so it will cost you rating there."
        )
    else:
        note = small(_("Ratings allow for this, so a win with a stronger list earns less."))
    return lines(f"📊 {wins}", note)


def headcount(size: int, _: Language) -> str:
    """Say how many entries are in play, and how many are stand-ins or reserves."""
    if size < IN_PLAY:
        return _(
            "{size} of your own in play. Stand-ins fill the other {rest} in each match.",
            size=size,
            rest=IN_PLAY - size,
        )
    return _("{playing} in play, of {size:,} on your list.", playing=IN_PLAY, size=size)
