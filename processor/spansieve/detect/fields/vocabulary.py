"""The field words of all languages, merged because a key does not reveal its language."""

import re
import unicodedata

from spansieve.detect import context_words
from spansieve.detect.fields.language import FieldWords
from spansieve.detect.languages import load

LANGUAGES = load("fields", FieldWords).values()
ACCENTED = "À-ÖØ-öø-ſ"
SCRIPTS = context_words.listed("script", "")

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W\dA-Za-z_]+")
ACCENT = re.compile("[\u0300-\u036f]")


def key_words(key: str) -> list[str]:
    """Splits a key into words without accents: `númeroDeTeléfono` gives `numero`, `de`, `telefono`."""
    if not key.isascii():
        key = unicodedata.normalize("NFC", ACCENT.sub("", unicodedata.normalize("NFKD", key))).replace("ß", "ss")
    return [word.lower() for word in _WORD.findall(key)]


def joined(names: str) -> frozenset[str]:
    return frozenset("".join(key_words(name)) for name in names.split())


def listed(part: str) -> str:
    return " ".join(getattr(each, part) for each in LANGUAGES)


def pattern(part: str) -> str:
    return "|".join(filter(None, (getattr(each, part) for each in LANGUAGES))) or "(?!)"


EXCLUDED_KEYWORDS = frozenset(listed("excluded_keywords").split())
EXCLUDED_WITH_ID = frozenset(listed("excluded_with_id").split())
