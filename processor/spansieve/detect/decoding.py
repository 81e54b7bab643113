"""Decodes a text for detection: undoes its escapes, and removes colour codes and look-alike characters."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from spansieve.detect.data import FILLER, expand
from spansieve_model.escapes import Change, Decoded, Rule, backslashes, entities, percents, unescape

# The escape character as it is, as a shell script writes it, and as `cat -v` shows it.
_TERMINAL_CODE = re.compile(r"(?:\x1b|\\(?:033|e(?=\[[\d;]*m))|\^\[)(?:\[[\d;:?]{0,40}(?:([mK])|[A-Za-z])|(\(B))")


def _terminal_codes(text: str) -> Iterator[Change]:
    """A colour may change inside a word. Any other code moves the cursor, and so parts words."""
    for match in _TERMINAL_CODE.finditer(text):
        yield *match.span(), "" if match.lastindex else " "


_FORM_WORD = rf"(?:[A-ZÀ-Þ]?[a-zß-ÿ]++|[A-Z]++|[0-9{expand('{SCRIPTS}')}()-]++)[,.]?"
_FORM_VALUE = re.compile(rf"""={_FORM_WORD}(?:\+{_FORM_WORD}){{1,40}}+(?![^&\s"'″])""")


def _form_spaces(text: str) -> Iterator[Change]:
    """`q=12+Main+St`. Only between plain words, since a plus also belongs to emails and base64."""
    for match in _FORM_VALUE.finditer(text):
        yield from ((at, at + 1, " ") for at in range(*match.span()) if text[at] == "+")


_INVISIBLE = "\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufe00-\ufe0f\ufeff"
_DASHES = "\u2010\u2011\u2012\u2013\u2212\ufe63"
_WIDE = "\u00a0\u2000-\u200a\u202f\u3000\uff01-\uff5e\U0001d400-\U0001d7ff"
_DIGITS = "\u0660-\u0669\u06f0-\u06f9\u0966-\u096f"
_JOINING = "\u0300-\u036f\u1161-\u1175\u11a8-\u11c2"
_ODD = re.compile(f"[{_INVISIBLE}{_DASHES}{_WIDE}{_DIGITS}]")
_JOINED = re.compile(f"[{_JOINING}][{_JOINING}]{{0,3}}")


def _look_alikes(text: str) -> Iterator[Change]:
    for match in _ODD.finditer(text):
        character = match[0]
        if character in _DASHES:
            yield *match.span(), "-"
        elif character.isdecimal():
            yield *match.span(), str(int(character))
        else:
            plain = unicodedata.normalize("NFKC", character)
            yield *match.span(), "" if plain == character else plain


def _decomposed(text: str) -> Iterator[Change]:
    done = 0
    for match in _JOINED.finditer(text):
        start, end = max(match.start() - 1, done), match.end()
        if len(composed := unicodedata.normalize("NFC", text[start:end])) == 1 < end - start:
            yield start, end, composed
            done = end


_RULES: tuple[Rule, ...] = (
    ("\\", backslashes),
    *((mark, _terminal_codes) for mark in ("\x1b", "^[", "\\033", "\\e[")),
    ("%", percents),
    ("&", entities),
    ("+", _form_spaces),
    ("", _look_alikes),
    ("", _decomposed),
)


def _without_filler(mark: str, changes: Callable[[str], Iterable[Change]]) -> Rule:
    """An escaped filler could otherwise pass for a placeholder, and hide the value after it from its label."""
    return mark, lambda text: ((start, end, new.replace(FILLER, " ")) for start, end, new in changes(text))


_SAFE_RULES = [_without_filler(*rule) for rule in _RULES]
_MARKS = frozenset(mark[:1] for mark, _ in _RULES)


def decode(text: str) -> Decoded:
    if len(text) < 64 and text.isascii() and _MARKS.isdisjoint(text):
        return Decoded(text)
    return unescape(text, _SAFE_RULES)
