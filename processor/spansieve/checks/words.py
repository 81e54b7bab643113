"""Text as a set of rough word stems, so that an answer can be compared with its evidence."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from spansieve.checks.phrases import all_languages
from spansieve.checks.phrases.all_languages import LANGUAGES, SCRIPTS
from spansieve.checks.phrases.language import WritingSystem
from spansieve_model.escapes import ESCAPED_QUOTES, apply_changes, backslashes
from spansieve_model.json_values import as_text, first, open_json

MAX_ANSWER_CHARS = 8_000  # checks ignore the rest of a longer answer
_STEM_CHARS = 5
_MAX_CACHED_WORDS = 30_000
_MAX_CACHED_WORD_CHARS = 24

_LETTERS = {script: re.compile(f"[{script.letters}]") for script in SCRIPTS}
_TWO_LETTERS = {script: re.compile(f"[{script.letters}]{{2}}") for script in SCRIPTS}
_WORDS = "|".join(f"[{letters}]+" for letters in ("a-z", *(script.letters for script in SCRIPTS)))
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_ASCII_TOKEN = re.compile(f"[a-z]+|{_NUMBER}", re.ASCII)
# Kana and Han are written without spaces, so each character stands for a word.
_TOKEN = re.compile(rf"{_WORDS}|{_NUMBER}|[\u3040-\u30ff\u4e00-\u9fff]|[^\W\d_]+")
_SUFFIX = re.compile(f"(?<=...)(?:{'|'.join(each.suffixes for each in LANGUAGES if each.suffixes)})$")
_STOP_WORDS = all_languages.words(lambda language: language.stop_words)

_REPLY_FIELDS = ("message", "reply", "answer", "response", "final_answer")
_SENTENCE_END = re.compile(r"(?<=[.!?。])\s+|\n")
_NOT_PROSE = re.compile(r'```(?s:.*?)(?:```|\Z)|`[^`\n]*`|https?://\S+|"[^"\n]*"|“[^“”\n]*”|\n>.*')
_AS_READ = dict.fromkeys("\n\r\t", " ") | dict(zip(ESCAPED_QUOTES, '""\'', strict=True))
_DENIED_FIELD = re.compile(r"""["'](\w{1,60})["']: ?(?:false|False|null|None|["']no["'])""")
_CAMEL_CASE = re.compile(r"[a-z][A-Z][a-z]")
_MONTH = re.compile(r"-(0[1-9]|1[0-2])-\d\d")
_HOUR = re.compile(r":(?<=(\d\d):)\d")  # beginning with a literal makes the search fast


@dataclass(frozen=True, slots=True)
class Evidence:
    stems: tuple[str, ...]  # a set would take ten times the memory
    denied: tuple[str, ...]  # words of field names whose value is false or null
    scripts: tuple[WritingSystem, ...]


def stems(text: str, scripts: Collection[WritingSystem]) -> list[str]:
    """The stems of an answer's content words, in order. Words in a script that is not listed are left out."""
    words = _TOKEN.findall(text.lower())
    if not text.isascii():
        words = [word for word in words if not (own := _script(word)) or (own in scripts and not own.is_filler(word))]
    return list(filter(None, map(stem, words)))


def stem_set(text: str) -> set[str]:
    """The stems of all words, including filler words and the parts of camelCase names."""
    # Most words of a long text occur many times, so remove the duplicates first.
    distinct = " ".join(set(text.split()))
    split_fields = split_camel_case(distinct)
    lowered = (distinct if split_fields == distinct else f"{distinct} {split_fields}").lower()
    words = (_ASCII_TOKEN if lowered.isascii() else _TOKEN).findall(lowered)
    return set(map(stem, words)) - {""}


def split_camel_case(text: str) -> str:
    return _CAMEL_CASE.sub(lambda joint: f"{joint[0][0]} {joint[0][1:]}", text)


def reply_in(answer: str) -> str:
    """The text that the user reads. If the model answers in JSON, that is a field such as `message`."""
    if answer.lstrip().startswith("{") and isinstance(fields := open_json(answer), dict):
        return as_text(first(fields, *_REPLY_FIELDS) or "")[:MAX_ANSWER_CHARS]
    return answer[:MAX_ANSWER_CHARS]


def prose(text: str) -> str:
    """Remove code, links and quotations, which leaves the writer's own words."""
    return _NOT_PROSE.sub(" ", text)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def unescaped(text: str) -> str:
    """Decode backslash escapes, including those of JSON nested in JSON. Escaped white space becomes a space."""
    return apply_changes(text, ((start, end, _AS_READ.get(new, new)) for start, end, new in backslashes(text)))


class _Stems(dict[str, str]):
    """A dictionary look-up is ten times as fast as stemming, and most words have been seen before."""

    def __missing__(self, word: str) -> str:
        if len(self) >= _MAX_CACHED_WORDS:
            self.clear()
        made = _stem(word)
        if len(word) <= _MAX_CACHED_WORD_CHARS:
            self[word] = made
        return made


stem = _Stems().__getitem__


def _stem(word: str) -> str:
    """Return the word's stem, or an empty string for a stop word."""
    if word in _STOP_WORDS:
        return ""
    if word[0].isdigit():
        number = word.replace(",", "")
        return (number.rstrip("0").rstrip(".") if "." in number else number).lstrip("0") or "0"
    if script := _script(word):
        return script.stem(word)
    return (_SUFFIX.sub("", word) if len(word) < _STEM_CHARS + 3 else word)[:_STEM_CHARS]


def _script(word: str) -> WritingSystem | None:
    return None if word.isascii() else next((script for script in SCRIPTS if _LETTERS[script].match(word)), None)


def read_evidence(text: str) -> Evidence:
    text = unescaped(text)
    split = _DENIED_FIELD.split(text)
    found, denied = stem_set(" ".join(split[::2])), " ".join(split[1::2])
    # An answer says "May 3, 5 pm" where a record says "2026-05-03T17:00".
    for month in set(_MONTH.findall(text)):
        found.update(stem(each.months[int(month) - 1]) for each in LANGUAGES if each.months)
    if ":" in text and (hours := set(_HOUR.findall(text))):
        found.update("0", (str(int(hour) % 12 or 12) for hour in hours))
    scripts = () if text.isascii() else tuple(script for script in SCRIPTS if _TWO_LETTERS[script].search(text))
    return Evidence(tuple(found), tuple(stem_set(denied) if denied else ()), scripts)
