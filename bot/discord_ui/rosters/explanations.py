"""Why an entry, a file or a request could not be used, in words."""

import re

from babel.dates import get_month_names

from bot.discord_ui.kit.reply import in_words
from bot.discord_ui.kit.text import lines, small, spelled_out
from bot.locales import N_, Language
from bot.rosters import limits
from bot.rosters.faults import BadEntry, Fault, Flaw, Reason, Refused

_FLAWS = {
    Flaw.NO_DATE: N_("There is no date."),
    Flaw.NOT_A_DATE: N_("That is not a date I can read."),
    Flaw.NO_DAY: N_("There is a month, but no day."),
    Flaw.OTHER_ORDER: N_("Its month and day are not in the order that the others are read in."),
    Flaw.TWO_DATES: N_("It has more than one date. Put a colon between the name and the birthday."),
    Flaw.NO_NAME: N_("There is no name."),
    Flaw.NOT_A_BIRTHDAY: N_("It does not look like a birthday."),
    Flaw.NO_FIXED_DAY: N_("It does not recur on one fixed day."),
}
_SYNTAX = {
    "trailing comma": N_("a comma after the last item"),
    "^comment": N_("a comment, which JSON does not allow"),
    "end of stream|Unterminated|control character": N_("an unclosed bracket or quotation mark"),
    "','": N_("a missing comma or closing bracket"),
    "':'": N_("a missing colon"),
    "double quotes": N_("a key that is not in double quotation marks"),
    "escape": N_("a backslash that begins no valid escape"),
    r"\btab\b|start any token": N_("a tab as indentation, or a symbol that needs quotation marks"),
    "mapping values": N_("wrong indentation, or a colon in a value without quotation marks"),
    "expected key|'-'|entries|<document": N_("wrong indentation, or a misplaced quotation mark"),
    "alias": N_("a `*` that refers to no anchor"),
    "nesting": N_("brackets that are nested too deeply"),
    "": N_("a character that does not belong there"),
}
"""Syntax errors in JSON and YAML, each found by a pattern in the parser's own message."""


def explain_fault(fault: Fault, _: Language) -> str:
    match fault.flaw, fault.numbers:
        case Flaw.NO_SUCH_MONTH, (month,):
            return _("There is no month {month}.", month=month)
        case Flaw.NO_SUCH_DAY, (month, day):
            name = get_month_names(locale=_.code)[month]
            return _("{month} has no day {day}.", month=name, day=day)
        case Flaw.AMBIGUOUS, (month, day, other_month, other_day):
            one, other = spelled_out(month, day, _), spelled_out(other_month, other_day, _)
            return _("It could be {one} or {other}.", one=one, other=other)
        case Flaw.LONG_NAME, ():
            return _("A name can have up to {limit} characters.", limit=limits.NAME_LENGTH)
        case _:
            return _(_FLAWS[fault.flaw])


def explain_refusal(reason: Reason, _: Language) -> str:
    return {
        Reason.FILE_TOO_LARGE: _(
            "That file is larger than the limit of {limit} MB.",
            limit=limits.FILE_BYTES // limits.MEGABYTE,
        ),
        Reason.UNPACKS_TOO_LARGE: _(
            "That workbook unpacks to more than the limit of {limit} MB. "
            "Save just the sheet of birthdays as CSV.",
            limit=limits.UNPACKED_BYTES // limits.MEGABYTE,
        ),
        Reason.TOO_MANY_ROWS: _(
            "That file has more than the limit of {limit:,} rows.", limit=limits.FILE_ROWS
        ),
        Reason.TOO_SLOW: _(
            "That file took more than the limit of {limit} seconds to read. "
            "Save just the names and birthdays as CSV.",
            limit=limits.READING_SECONDS,
        ),
        Reason.TOO_COMPLEX: _(
            "That file takes too much memory to read. Save just the names and birthdays as CSV."
        ),
        Reason.TOO_NESTED: _(
            "That is nested too deeply, or its aliases repeat too much. "
            "Send just the names and birthdays."
        ),
        Reason.UNKNOWN_FORMAT: _(
            "I can't read that kind of file. I take text (.txt), CSV, TSV, Excel (.xlsx), "
            "JSON, YAML, iCalendar (.ics) and vCard (.vcf)."
        ),
        Reason.UNKNOWN_ENCODING: _(
            "That file's text is damaged, or is in another encoding. Save it again as UTF-8."
        ),
        Reason.LOCKED_WORKBOOK: _(
            "That workbook has a password, or is in the old .xls format. "
            "Save it as .xlsx or CSV, without a password."
        ),
        Reason.DAMAGED_WORKBOOK: _("I couldn't open that workbook. Save it again as .xlsx or CSV."),
        Reason.BAD_SYNTAX: _("Correct it and send it again."),
        Reason.EMPTY: _("That is empty."),
        Reason.NO_BIRTHDAYS: _(
            "I found no birthdays in that. Each name needs a month and a day, such as `8/31`."
        ),
        Reason.NO_NAME_COLUMN: _(
            "I found the birthdays, but no column of names. Give that column the heading “Name”."
        ),
        Reason.LIST_FULL: _(
            "A list holds up to {limit:,} birthdays, so nothing was added. Remove some first.",
            limit=limits.LIST_SIZE,
        ),
        Reason.ALREADY_LISTED: _("That name is already on your list with that birthday."),
        Reason.NOT_LISTED: _("That entry is no longer on your list."),
        Reason.LIST_CHANGED: _(
            "Your list has changed since then. Open `/toyon roster pick` again."
        ),
        Reason.PREVIEW_GONE: _(
            "That preview has expired or was already used, so nothing changed. "
            "Send the file or paste the lines again."
        ),
        Reason.BUTTON_EXPIRED: _("That button has expired, so nothing changed."),
        Reason.SHARE_GONE: _(
            "That post can no longer be copied. Ask them to use `/toyon roster share` again."
        ),
        Reason.THEME_GONE: _("That theme has been deleted."),
        Reason.THEME_TOO_SMALL: _(
            "A theme needs at least {limit} birthdays, so nothing changed.", limit=limits.IN_PLAY
        ),
        Reason.THEME_TOO_LARGE: _(
            "A theme holds up to {limit:,} birthdays, so nothing changed.", limit=limits.LIST_SIZE
        ),
        Reason.TOO_MANY_THEMES: _(
            "This server has its limit of {limit} themes. One must be deleted first.",
            limit=limits.THEMES_A_SERVER,
        ),
        Reason.THEME_QUOTA_USED: _(
            "A member can have up to {limit} themes here. "
            "Make room with `/toyon theme delete`, or edit one of yours.",
            limit=limits.THEMES_A_MEMBER,
        ),
        Reason.THEMES_LEFT_FOR_MANAGERS: _(
            "Only managers can make a theme while this server has {limit} or more.",
            limit=limits.THEMES_A_SERVER - limits.THEMES_KEPT_FOR_MANAGERS,
        ),
        Reason.ALREADY_IN_THEME: _("That name is already in the theme with that birthday."),
        Reason.NOT_IN_THEME: _("That entry is no longer in the theme."),
    }[reason]


@in_words.register
def _refused(refusal: Refused, _: Language) -> str:
    advice = explain_refusal(refusal.reason, _)
    if refusal.reason is not Reason.BAD_SYNTAX:
        return advice
    known = (text for words, text in _SYNTAX.items() if re.search(words, refusal.problem))
    problem = _(next(known))
    error = _("Line {line} has a syntax error: {problem}.", line=refusal.line, problem=problem)
    return lines(error, advice)


@in_words.register
def _bad_entry(bad: BadEntry, _: Language) -> str:
    about_name = bad.fault.flaw in (Flaw.NO_NAME, Flaw.LONG_NAME)
    examples = _("Write a birthday like `2/3`, `0203`, `Feb 3` or `2月3日`.")
    return lines(explain_fault(bad.fault, _), None if about_name else small(examples))
