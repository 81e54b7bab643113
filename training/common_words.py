"""Builds the lists of everyday words for language identification, from wordfreq."""

from pathlib import Path

import regex
from wordfreq import get_frequency_dict, top_n_list

from spansieve.detect.language_id import OTHER_WORDS, WORDS
from spansieve.detect.names.words import plain
from training import word_lists

FOLDERS = ("en", "de", "es", "fr", "pt")
OTHERS = ("ca", "cs", "da", "fi", "fil", "hu", "id", "it", "lt", "lv", "nb", "nl", "pl", "ro", "sh", "sk", "sl", "sv")
OTHERS += ("tr", "vi")
# A word counts for a language if its frequency there is at least this share of its highest frequency in any language.
SHARE, ENGLISH_SHARE = 1 / 5, 1 / 25
_WORD = regex.compile(r"[\p{Latin}&&\p{Ll}]{2,}", regex.V1)


def write(output: Path) -> None:
    often = {code: get_frequency_dict(code, "small") for code in FOLDERS + OTHERS}
    proper = {plain(name) for lists in word_lists.people().values() for names in lists for name in names}
    proper |= {word for place in word_lists.places()["city"] for word in plain(place).split()}

    def tells(word: str, code: str) -> bool:
        own, most = often[code].get(word, 0), max(each.get(word, 0) for each in often.values())
        if not _WORD.fullmatch(word) or (plain(word) in proper and own < 4e-4):
            return False
        if code == "en":
            return own >= ENGLISH_SHARE * most
        return own >= SHARE * most and often["en"].get(word, 0) < own / 8

    def words(code: str, count: int) -> str:
        return " ".join(sorted(word for word in top_n_list(code, count, "small") if tells(word, code)))

    for code in FOLDERS:
        (output / code / WORDS).write_text(words(code, 6000 if code == "en" else 4000) + "\n", encoding="utf-8")
    (output / OTHER_WORDS).write_text("".join(f"{words(code, 1500)}\n" for code in OTHERS), encoding="utf-8")
