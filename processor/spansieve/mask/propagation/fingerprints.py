"""A fingerprint lets assembly find a masked value in other spans without ever holding the value.

It works as a blind index. It has a keyed digest of the value's longest word (the index word) and one of the whole
value. Assembly digests each word of a trace, and where one is an index word, it digests the surrounding text too.
"""

import re

from spansieve.config.keys import Key
from spansieve.detect.finding import PERSON, SECRET
from spansieve_model.facts import ValueFingerprint

# Scripts from U+1100 up join words without spaces, so in those any two letters serve as an index word.
_SPACED = "0-9a-zß-öø-\u10ff\u1e00-\u1eff"
_WORD = re.compile(f"[{_SPACED}]+")
_PAIR = re.compile("(?=([\u3040-\ud7a3]{2}))")
_ASCII_WORDS = bytes(each if chr(each).isalnum() or each > 127 else 32 for each in range(256))


def worth(type: str) -> int:
    """Where room is short, a name goes first, because the taggers may find it again. A secret goes last."""
    return {SECRET: 2, PERSON: 0}.get(type, 1)


def fold(text: str) -> str:
    """Lower-case the text without changing its length."""
    return text.replace("İ", "i").lower()


def index_words(folded: str, with_pairs: bool) -> set[str]:
    words = set(folded.encode().translate(_ASCII_WORDS).decode().split())
    if not folded.isascii():
        mixed = " ".join([word for word in words if not word.isascii()])
        words.update(_WORD.findall(mixed), _PAIR.findall(mixed) if with_pairs else ())
    return words


def digest(key: Key, text: str) -> str:
    return key.tag("sought", text.encode(errors="surrogatepass")).hex()


def fingerprint(key: Key, spelling: str, type: str, replacement: str, is_word: bool) -> ValueFingerprint | None:
    folded = fold(spelling)
    if not (words := _WORD.findall(folded) or _PAIR.findall(folded)[:1]):
        return None
    index_word = max(words, key=len)
    whole = digest(key, spelling if is_word else folded)
    return ValueFingerprint(
        digest(key, index_word),
        len(index_word),
        folded.index(index_word),
        whole,
        len(folded),
        is_word,
        type,
        replacement,
    )
