"""The field words of all languages, merged because a key does not reveal its language."""

import re
import unicodedata

from spansieve.detect.context_words import CONTEXT
from spansieve.detect.fields.language import FieldWords
from spansieve.detect.languages import Vocabulary

FIELDS = Vocabulary("fields", FieldWords)
ACCENTED = "À-ÖØ-öø-ſ"
SCRIPTS = CONTEXT.listed("script", "")

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W\dA-Za-z_]+")
ACCENT = re.compile("[\u0300-\u036f]")


def key_words(key: str) -> list[str]:
    """Splits a key into words without accents: `númeroDeTeléfono` gives `numero`, `de`, `telefono`."""
    if not key.isascii():
        key = unicodedata.normalize("NFC", ACCENT.sub("", unicodedata.normalize("NFKD", key))).replace("ß", "ss")
    return [word.lower() for word in _WORD.findall(key)]


def joined(names: str) -> frozenset[str]:
    return frozenset("".join(key_words(name)) for name in names.split())


def pattern(part: str) -> str:
    return FIELDS.listed(part, "|") or "(?!)"


EXCLUDED_KEYWORDS = frozenset(FIELDS.listed("excluded_keywords").split())
EXCLUDED_WITH_ID = frozenset(FIELDS.listed("excluded_with_id").split())
