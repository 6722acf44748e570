"""The reasons for refusing a review."""


class NoReview(Exception):
    pass


class NotAPlayer(NoReview):
    """The user did not play in it, or the match is running, is another server's or is unknown."""


class TooLate(NoReview):
    """The player's birthdays are no longer kept."""


class DamagedLog(NoReview):
    """The match's log is damaged."""


class CoachIsOff(NoReview):
    """The bot has no worker processes to run rollouts in."""


class AlreadyBusy(NoReview):
    """Another review or comparison is already running for this user."""
