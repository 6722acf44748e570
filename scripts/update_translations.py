"""Bring the catalogues in bot/locales into line with the source, and list what is left to do."""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from pathlib import Path, PurePath
from typing import NamedTuple

from babel import Locale, UnknownLocaleError, get_locale_identifier, parse_locale
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.locales import SOURCE
from bot.rosters.stand_ins import STAND_INS

PACKAGE = Path(__file__).resolve().parents[1] / "bot"
KEYWORDS = {"_": None, "N_": None, "plural": (1, 2), "within": ((1, "c"), 2)}
FALLBACK = "common"

_HEADER = re.compile(r'.*?^msgid ""$.*?(?:\n\n|\Z)', re.DOTALL | re.MULTILINE)


class Text(NamedTuple):
    context: str | None
    forms: tuple[str, ...]
    """The English, and then its plural if it has one."""

    @classmethod
    def of(cls, message: Message) -> "Text":
        return cls(message.context, forms(message.id))

    @property
    def id(self) -> str | tuple[str, ...]:
        return self.forms if len(self.forms) > 1 else self.forms[0]


def forms(text: str | Iterable[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def extract(package: Path = PACKAGE) -> dict[Text, PurePath]:
    """Every text that needs a translation, with the first source file that has it."""
    texts: dict[Text, PurePath] = {}
    for file, _, english, _, context in extract_from_dir(package, keywords=KEYWORDS):
        texts.setdefault(Text(context, forms(english)), PurePath(file))
    for figure in STAND_INS:  # These names are data, and are translated where they are shown.
        texts.setdefault(Text(None, (figure.name,)), PurePath("rosters/stand_ins.py"))
    return texts


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def messages(catalogue: Catalog) -> list[Message]:
    """All but the header."""
    return [message for message in catalogue if message.id]


def is_translated(message: Message) -> bool:
    return all(forms(message.string or "")) and not message.fuzzy


def update(locales: Path, texts: Mapping[Text, PurePath], new: Iterable[str] = ()) -> list[str]:
    """Update every language and start the `new` ones. Gives the lines of a report."""
    catalogues = {path: read(path) for path in sorted(locales.glob("*/*.po"))}
    homes = _homes(texts, catalogues)
    changed, report = set(), []
    for code in sorted({path.parent.name for path in catalogues} | {*new}):
        present = set()
        for path in [path for path in catalogues if path.parent.name == code]:
            for message in messages(catalogues[path]):
                if Text.of(message) in texts:
                    present.add(Text.of(message))
                else:
                    catalogues[path].delete(message.id, message.context)
                    changed.add(path)
                    # A text that was only reworded can use most of its old translation.
                    report.append(f"Dropped from {path}: {message.id!r} = {message.string!r}")
        for text in [text for text in texts if text not in present]:
            path = locales / code / f"{homes[text]}.po"
            catalogue = catalogues.setdefault(path, Catalog(locale=code))
            if catalogue.get(text.id, text.context) is not None:
                raise SystemExit(f"{text.forms[0]!r} begins two different texts: reword one.")
            catalogue.add(text.id, context=text.context)
            changed.add(path)
    for path in changed:
        _write(path, catalogues[path])
    return [*report, *_untranslated(sorted(catalogues))]


def _homes(texts: Mapping[Text, PurePath], catalogues: Mapping[Path, Catalog]) -> dict[Text, str]:
    """The name of the catalogue for each text.

    A text that no language has yet joins most of the texts of its source file, or else those of
    the nearest folder.
    """
    known = {
        Text.of(message): path.stem
        for path, catalogue in catalogues.items()
        for message in messages(catalogue)
    }
    votes: dict[PurePath, Counter[str]] = {}
    for text, file in texts.items():
        if text in known:
            for place in (file, *file.parents[:-1]):
                votes.setdefault(place, Counter())[known[text]] += 1

    def nearest(file: PurePath) -> str:
        found = (votes[place] for place in (file, *file.parents) if place in votes)
        return next(found, Counter([FALLBACK])).most_common(1)[0][0]

    return {text: known.get(text) or nearest(file) for text, file in texts.items()}


def _write(path: Path, catalogue: Catalog) -> None:
    """Leave out the dates, line numbers and flags that Babel would add, as they clutter a diff."""
    existing = _HEADER.match(path.read_text(encoding="utf-8")) if path.exists() else None
    header = existing[0].strip() if existing else _new_header(catalogue)
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, ignore_obsolete=True)
    content = f"{header}\n\n{body.getvalue().decode()}".strip() + "\n"
    path.parent.mkdir(exist_ok=True)
    path.write_text(content, encoding="utf-8", newline="\n")


def _new_header(catalogue: Catalog) -> str:
    fields = (
        f"Language: {catalogue.locale}",
        "Content-Type: text/plain; charset=utf-8",
        f"Plural-Forms: {catalogue.plural_forms}",
    )
    return "\n".join(['msgid ""', 'msgstr ""', *(f'"{field}\\n"' for field in fields)])


def _untranslated(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        for message in messages(read(path)):
            if not is_translated(message):
                yield f"To translate at {path}:{message.lineno}: {forms(message.id)[0]!r}"


def language_code(typed: str) -> str:
    try:
        # Not the `Locale`'s own name: it would turn Discord's zh-TW into zh_Hant_TW.
        code = get_locale_identifier(parse_locale(typed.replace("-", "_")))
        Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a code such as ko or pt-BR") from None
    if code == SOURCE:
        raise argparse.ArgumentTypeError("the source holds the English")
    return code


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--new", type=language_code, metavar="CODE", help="also start this language's catalogues"
    )
    started = parser.parse_args().new
    lines = update(PACKAGE / "locales", extract(), [started] if started else [])
    print("\n".join(lines) or "Every text has its translations.")
    if started:
        print(f"To offer the language, add {started!r} to NAMES in bot/locales/__init__.py.")
