"""How a worker describes a masked value, so that assembly can find it in other spans and never holds it.

Assembly takes a digest of each distinct word of a trace. Where one is a value's anchor, it takes a digest of the text
round it.
"""

import re

from spansieve.config.keys import Key
from spansieve_model.facts import ValueFingerprint

# Scripts from U+1100 up join words without spaces, so there any two letters are an anchor.
SPACED = "0-9a-zß-öø-\u10ff\u1e00-\u1eff"
_WORD = re.compile(f"[{SPACED}]+")
_PAIR = re.compile("(?=([\u3040-\ud7a3]{2}))")
_ASCII_WORDS = bytes(each if chr(each).isalnum() or each > 127 else 32 for each in range(256))


def fold(text: str) -> str:
    """Lower case of the same length."""
    return text.replace("İ", "i").lower()


def anchors(folded: str, with_pairs: bool) -> set[str]:
    words = set(folded.encode().translate(_ASCII_WORDS).decode().split())
    if not folded.isascii():
        mixed = " ".join([word for word in words if not word.isascii()])
        words.update(_WORD.findall(mixed), _PAIR.findall(mixed) if with_pairs else ())
    return words


def digest(key: Key, text: str) -> str:
    return key.tag("sought", text.encode(errors="surrogatepass")).hex()


def describe(key: Key, spelling: str, type: str, replacement: str, is_word: bool) -> ValueFingerprint | None:
    folded = fold(spelling)
    if not (words := _WORD.findall(folded) or _PAIR.findall(folded)[:1]):
        return None
    anchor = max(words, key=len)
    whole = digest(key, spelling if is_word else folded)
    return ValueFingerprint(
        digest(key, anchor), len(anchor), folded.index(anchor), whole, len(folded), is_word, type, replacement
    )
