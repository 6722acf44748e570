"""Why a review cannot be had."""


class NoReview(Exception):
    pass


class NotAPlayer(NoReview):
    """Also for a match that is running, is another server's or never was."""


class TooLate(NoReview):
    """The player's birthdays are no longer kept."""


class Unreadable(NoReview):
    """The match's log is damaged."""


class CoachIsOff(NoReview):
    """There is no search pool."""


class AlreadyBusy(NoReview):
    """Something else is being worked out for this user."""
