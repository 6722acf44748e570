"""Why a table, as opposed to a game's rules, says no."""

from bot.rules.contract import Refusal


class NoTable(Refusal):
    """The table has closed, or never existed."""


class ChannelTaken(Refusal):
    pass


class NotSeated(Refusal):
    pass


class NotHost(Refusal):
    pass


class TableFull(Refusal):
    pass


class AlreadyStarted(Refusal):
    pass


class NotStarted(Refusal):
    pass


class PlayHasStopped(Refusal):
    pass


class NoSuchLength(Refusal):
    pass


class Stale(Refusal):
    """The click answers a question that has passed."""


class PicksChanged(Refusal):
    """The button was drawn for other cards than are picked now."""
