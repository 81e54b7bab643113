"""Finds the names, passwords and addresses in a reply, by removing the filler words from each clause."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spansieve.detect.answers.topics import Topic
from spansieve.detect.answers.vocabulary import JOINED, SPACED, either
from spansieve.detect.data import FILLER, Regex, words
from spansieve.detect.finding import Candidate

_FILLERS, _EVERYDAY = words("fillers"), words("everyday")
_INTRODUCTIONS, _CONJUNCTIONS = words("introductions"), words("conjunctions")
_NO_VALUE = _FILLERS | _EVERYDAY | _INTRODUCTIONS
_LETTER = f"[{SPACED}\u1e00-\u1eff{JOINED}]"
_WORD = Regex(rf"{_LETTER}+(?:['-]{_LETTER}+)*|(?<=\b[a-z])\.(?= )|(?<=\b[dm][rs])\.|(?P<stop>\d+|[^\s\"'*`:]|\n)")
_ENDING = Regex(rf"(?<=.){either('endings', joined=True)}\Z")
_OPENING = Regex(rf"{either('openings', joined=True)}(?=[{JOINED}]{{2}})")
_JOINED = Regex(f"[{JOINED}]")
_TOKEN = Regex(rf"[^\s\"'`“”‘’(,{FILLER}{JOINED}][^\s\"`“”{FILLER}{JOINED}]*(?<![.,;:')])")
_POSTCODE = Regex(
    r"(?<![\w'])(?:[a-z]{1,2} ){0,2}[a-z]{0,2}\d[a-z\d]{0,6}(?:[ -]{1,2}(?:[a-z]{1,2}|\d[a-z\d]{0,3})\b){0,7}"
)
_ADDRESS = Regex(rf"[^\s,.{FILLER}](?:[^\n.!?。{FILLER}]|\.(?! )){{4,120}}")
_MIXED, _STREET, _NAME = Regex("{MIXED_TOKEN}"), Regex("{LIKE_A_STREET}"), Regex("{LIKE_A_NAME}")
_ORGANISATION = Regex(r"(?i)\b{organisations}\b")
_MOST_CLAUSES, _MOST_WORDS = 4, 5


class _Word(NamedTuple):
    start: int
    end: int
    text: str


def phrase(reply: str, text: str, topic: Topic, start: int = 0) -> Candidate | None:
    """The first run of unknown words that fills a clause, or that follows an introduction such as "I am"."""
    for index, clause in zip(range(_MOST_CLAUSES), _clauses(text, start), strict=False):
        for first, last in _unknown_runs(clause):
            run, before = clause[first:last], [word.text for word in clause[:first]]
            value = reply[run[0].start : run[-1].end]
            is_capitalised = value[0].isupper() and not reply.isupper()
            ends_clause = all(word.text in _FILLERS for word in clause[last:])
            opens_clause = _FILLERS.issuperset(before)
            if before and before[-1] in _INTRODUCTIONS and (opens_clause or is_capitalised):
                is_value = ends_clause or is_capitalised
                if is_capitalised and (capitals := [word for word in run if reply[word.start].isupper()]):
                    run = run if ends_clause and len(run) == 2 else run[: run.index(capitals[-1]) + 1]
            else:
                is_name = len(run) > 1 and value.istitle()
                is_value = opens_clause and (is_name or (ends_clause and (index < 2 or is_capitalised)))
            if is_value and len(run) <= _MOST_WORDS and len(value) > 1 and _can_be(topic, value):
                return topic.answer(run[0].start, run[-1].end)
    return None


def typed(reply: str, topic: Topic) -> Iterator[Candidate]:
    """Finds passwords and handles that are not plain words, because they mix letters with digits or symbols."""
    for token in _TOKEN.finditer(reply):
        is_mixed = len(token[0]) > 3 and token[0].isalnum() and not (token[0].isalpha() or token[0].isdigit())
        is_handle = topic is Topic.USER_ID and re.fullmatch(r"@?\w+[._]\w[\w.]*", token[0])
        if is_mixed or is_handle or _MIXED.fullmatch(token[0]):
            yield topic.answer(*token.span())


def postcode(text: str) -> Candidate | None:
    """The first postcode that contains letters, written normally or spelled out."""
    found = (match for match in _POSTCODE.finditer(text) if len(match[0]) > 3 and re.search("[a-z]", match[0]))
    if not (match := next(found, None)):
        return None
    opening = match[0].partition(" ")[0]
    return Topic.POSTCODE.answer(match.start() + (len(opening) + 1) * (opening in _INTRODUCTIONS), match.end())


def address(text: str) -> Candidate | None:
    """The address runs from the first non-filler word to the sentence's end. In Latin script the city is left out."""
    starts = (word for word in _WORD.finditer(text) if word[0] not in _NO_VALUE and word[0][0].isalnum())
    if not (first := next(starts, None)) or not (match := _ADDRESS.match(text, first.start())):
        return None
    line = match[0].rstrip()
    if _JOINED.match(line):
        line = line[: ending.start()] if (ending := _ENDING.search(line)) else line
    else:
        parts = line.split(",")
        numbered = [index for index, part in enumerate(parts[:2]) if re.search(r"\d", part)]
        line = ",".join(parts[: numbered[-1] + 1]) if numbered else ""
    is_street = _STREET.fullmatch(line) or (_JOINED.match(line) and re.search(r"\d", line))
    return Topic.ADDRESS.answer(match.start(), match.start() + len(line)) if is_street else None


def _clauses(text: str, start: int) -> Iterator[list[_Word]]:
    clause: list[_Word] = []
    for match in _WORD.finditer(text, start):
        word, at = match[0], match.start()
        if word not in _NO_VALUE and (opening := _OPENING.match(word)):  # an introduction joined to the value
            clause.append(_Word(at, at + opening.end(), opening[0]))
            word, at = word[opening.end() :], at + opening.end()
        ending = None if word in _NO_VALUE else _ENDING.search(word)
        word = word[: ending.start()] if ending else word
        is_stop = match["stop"] or word in _CONJUNCTIONS
        if not is_stop and word != ".":
            clause.append(_Word(at, at + len(word), word))
        if clause and (is_stop or ending):
            yield clause
            clause = []
    if clause:
        yield clause


def _unknown_runs(clause: list[_Word]) -> Iterator[tuple[int, int]]:
    flags = "".join("-" if word.text in _NO_VALUE else "x" for word in clause)
    return (match.span() for match in re.finditer("x+", flags))


def _can_be(topic: Topic, value: str) -> bool:
    """In scripts without capitals or spaces a short sentence looks like one word, so the test is stricter there."""
    if not _JOINED.match(value):
        return topic is not Topic.NAME or not _ORGANISATION.search(value)
    return bool(_NAME.fullmatch(value)) if topic is Topic.NAME else len(value) <= 4 and " " not in value
