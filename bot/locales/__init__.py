"""Japanese and English. The source holds the English, and `ja/*.po` its translations.

There is no current language: whatever writes text is handed a `Language`, by custom named `_`.
"""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

CODES = ("en", "ja")


@dataclass(frozen=True, eq=False)  # there is one of each
class Language:
    code: str
    _translations: dict[tuple[str | None, str], str] = field(repr=False)

    def __call__(self, text: str, /, **values: object) -> str:
        return self._translations.get((None, text), text).format(**values)

    def within(self, context: str, text: str, /, **values: object) -> str:
        """For English that needs different Japanese in different places."""
        return self._translations.get((context, text), text).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Text that depends on a number, which it can show as `{n}`. Japanese has one form."""
        english = one if n == 1 else many
        return self._translations.get((None, one), english).format(n=n, **values)


def N_(text: str) -> str:  # noqa: N802 - gettext's customary name
    """Mark text for the catalogues where it is defined, to be translated where it is shown."""
    return text


def catalogues(code: str) -> list[Path]:
    return sorted((Path(__file__).parent / code).glob("*.po"))


def language(locale: str | None) -> Language:
    """The language for a Discord locale such as "ja" or "en-GB". Any other gets English."""
    return _load(locale if locale in CODES else "en")


@cache
def _load(code: str) -> Language:
    translations: dict[tuple[str | None, str], str] = {}
    for path in catalogues(code):
        with path.open("rb") as file:
            for message in read_po(file):
                text, translated = message.id, message.string
                if text and translated:
                    key = text if isinstance(text, str) else text[0]
                    first = translated if isinstance(translated, str) else translated[0]
                    translations[message.context, key] = first
    return Language(code, translations)
