"""The languages. The source holds the English, and `<code>/*.po` each translation.

There is no current language. Code that writes text is passed a `Language`, by convention as `_`.
"""

from functools import cache, lru_cache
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
TEXTS_CACHED = 2048


class Language:
    """Translates text, and then fills its `{placeholders}`. Each language has one instance."""

    def __init__(self, code: str, catalogue: Translations) -> None:
        self.code, self._catalogue = code, catalogue
        # A move looks up about a hundred texts. The caches hold them with placeholders unfilled.
        self._gettext = lru_cache(TEXTS_CACHED)(catalogue.gettext)
        self._ngettext = lru_cache(TEXTS_CACHED)(catalogue.ngettext)

    def __call__(self, text: str, /, **values: object) -> str:
        return self._gettext(text).format_map(values)

    def within(self, context: str, text: str, /, **values: object) -> str:
        """Translate English text whose translation depends on the `context`."""
        return str(self._catalogue.pgettext(context, text)).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Text that depends on a number, which it can show as `{n}`."""
        return self._ngettext(one, many, n).format(n=n, **values)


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
