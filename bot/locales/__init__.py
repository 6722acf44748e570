"""The languages. The source holds the English, and `<code>/*.po` each translation.

There is no current language: whatever writes text is handed a `Language`, by custom named `_`.
"""

from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from pathlib import Path

from babel import negotiate_locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations


def N_(text: str) -> str:  # noqa: N802 - gettext's customary name
    """Mark text for the catalogues where it is defined, to be translated where it is shown."""
    return text


SOURCE = "en"
NAMES = {"ja": N_("Japanese"), SOURCE: N_("English")}
CODES = tuple(sorted(NAMES))


@dataclass(frozen=True, eq=False)  # there is one of each
class Language:
    """Translates text, and then fills its `{placeholders}`."""

    code: str
    _catalogue: Translations = field(repr=False)
    _fixed: dict[str, str] = field(default_factory=dict, repr=False)
    """The texts with no placeholders that have been translated. Every screen has many."""

    def __call__(self, text: str, /, **values: object) -> str:
        if values:
            return self._catalogue.gettext(text).format_map(values)
        if text not in self._fixed:
            self._fixed[text] = self._catalogue.gettext(text).format()
        return self._fixed[text]

    def within(self, context: str, text: str, /, **values: object) -> str:
        """For English that is translated differently in different places."""
        return str(self._catalogue.pgettext(context, text)).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Text that depends on a number, which it can show as `{n}`."""
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)


def catalogues(code: str) -> list[Path]:
    return sorted((Path(__file__).parent / code).glob("*.po"))


@cache
def language(locale: str | None) -> Language:
    """The language for a Discord locale such as "ja" or "en-GB". Any other gets English."""
    return _load(negotiate_locale([(locale or SOURCE).replace("-", "_")], CODES) or SOURCE)


@cache
def _load(code: str) -> Language:
    merged = Translations()
    for path in catalogues(code):
        compiled = BytesIO()
        write_mo(compiled, read_po(BytesIO(path.read_bytes())))
        part = Translations(BytesIO(compiled.getvalue()))
        merged.merge(part).plural = part.plural
    return Language(code, merged)
