"""The languages. The source holds the English, and `<code>/*.po` each translation.

There is no current language. Code that writes text is passed a `Language`, by convention as `_`.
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
    """Mark text for the catalogues without translating it. Translate it where it is shown."""
    return text


SOURCE = "en"
NAMES = {"ja": N_("Japanese"), SOURCE: N_("English")}
CODES = tuple(sorted(NAMES))


@dataclass(frozen=True, eq=False)  # Each language has one instance, so identity is enough.
class Language:
    """Translates text, and then fills its `{placeholders}`."""

    code: str
    _catalogue: Translations = field(repr=False)
    _fixed: dict[str, str] = field(default_factory=dict, repr=False)
    """A cache of the translated texts that have no placeholders. Every screen has many."""

    def __call__(self, text: str, /, **values: object) -> str:
        if values:
            return self._catalogue.gettext(text).format_map(values)
        if text not in self._fixed:
            self._fixed[text] = self._catalogue.gettext(text).format()
        return self._fixed[text]

    def within(self, context: str, text: str, /, **values: object) -> str:
        """Translate English text whose translation depends on the `context`."""
        return str(self._catalogue.pgettext(context, text)).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Text that depends on a number, which it can show as `{n}`."""
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)


def catalogues(code: str) -> list[Path]:
    return sorted((Path(__file__).parent / code).glob("*.po"))


@cache
def language(locale: str | None) -> Language:
    """The language for a Discord locale such as "ja" or "en-GB". An unknown locale gets English."""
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
