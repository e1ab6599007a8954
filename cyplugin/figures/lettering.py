"""How much room text takes, without opening a font."""

import textwrap
from functools import cache
from unicodedata import east_asian_width

FONTS = ("Arial", "Helvetica", "Liberation Sans", "DejaVu Sans")
LINE_HEIGHT = 1.2
BASELINE = 0.35  # below the middle of a line, in font sizes


@cache
def _letter_width(letter: str) -> float:
    if letter in "ijlIJ.,:;'|/ ":
        return 0.32
    if letter in "frt()[]-":
        return 0.41
    if letter in "mwMW@%…" or east_asian_width(letter) in "WF":
        return 1.0
    return 0.64 if letter.isalnum() and not letter.isupper() else 0.72


def text_width(text: str) -> float:
    """In font sizes, and enough for DejaVu Sans, the widest font that is likely to be used."""
    return sum(map(_letter_width, text))


def printable(text: str) -> str:
    """One line with no control characters, which XML forbids."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def shortened(text: str, letters: int) -> str:
    return printable(text if len(text) <= letters else text[: letters - 1] + "…")


def wrapped(
    text: str, letters: int, lines: int | None = None, *, hyphens: bool = True
) -> list[str]:
    """Lines of about equal length. Only a word that is far too long is cut."""
    words = " ".join(shortened(word, 2 * letters) for word in printable(text).split())

    def wrap(width: int) -> list[str]:
        return textwrap.wrap(words, width, break_long_words=False, break_on_hyphens=hyphens)

    full = wrap(letters)
    if lines and len(full) > lines:
        return [*full[: lines - 1], full[lines - 1] + "…"]
    narrower = map(wrap, range(len(words) // max(len(full), 1) + 1, letters))
    return next((each for each in narrower if len(each) == len(full)), full)
