"""Finds personal values other than names by their shape and context. A regex picks the few tokens worth judging."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from zlib import crc32

import numpy as np

from spansieve.detect.names.network import Array, Network, read_weights

TYPES = "SECRET BANK_ACCOUNT PHONE_NUMBER CREDIT_CARD ID_NUMBER DATE_OF_BIRTH USER_ID STREET_ADDRESS".split()  # noqa: SIM905
FLOOR, EDGE, THRESHOLD = 0.02, 0.3, 0.9  # the least reported; the least that extends a value; the default mode's
FEATURES = 16  # of a token, and also how many earlier tokens the summary item adds up
WINDOW, SUMMARY = np.arange(-9, 6), np.arange(-FEATURES, 0)  # the summary takes the window's first place

# One leading character class lets `re` skip ahead quickly, so each branch looks behind for the rest.
# Matches outside the named groups step over prices, times, dates, row and order numbers, which fill agents' traffic.
_GATE = re.compile(
    r"""[\dpPbBuUgGvV@$!번밀워호디네정년일생어](?:(?<=\d)(?:
      (?:(?<=[$€£₩]\d)[\d,.]{0,15}+|\d{3}-\d\d-\d\d(?:T[\d:.]{5,15})?|\d?(?::\d\d){1,2})(?![A-Za-z\d@#-])
      |(?<![\d.]\d)\d{0,6}\.\d\d(?![\w.:/-])|(?<=\n\d)\d{0,5}(?=[,\t|]\S)
      |(?<=\d,[ ]\d)\d{3}(?=[.,)]?\s[a-z(\n-]|[.)]?$)|(?<=\d,[ ]\d)\d{3}\.(?!\d)
      |(?:(?<=\#[A-Z]\d)|(?<=[a-z]_\d)\d{3}|(?<=(?i:item|duct|rder|oice)[ ]\d)|(?<=(?i:item|duct|rder)[ ]ID[ ]\d)
        |(?<=(?i:item|duct|rder)[ ]ID:[ ]\d)|(?<=(?i:item|duct|rder)_id[ ]\d)
        |(?<=ending[ ]in[ ]\d)|(?<=ending[ ]\d))\d{3,20}+(?![\w!@#-]|[ ]\w*\d|[ ][A-Z])
      |(?P<korean>(?<=[로길동리가]\d)\d{0,4}+(?!\d|,\d{3}(?![호동])|-\d{3})
        |\d{0,3}(?:-\d{1,4})?[ ]?(?:[동호층]|번[지길])|(?<=(?:파트|빌라|맨션|타워|스텔|마을)[ ]\d)
        |(?<=[로길동리가읍면][ ]\d)\d{0,3}+(?![\d년월원명개%]|,\d{3}(?![호동])|-\d{3}))
      |(?P<street>(?<![\w#$.:]\d)[\d/-]{0,6}+[A-Za-z]?,?\s(?:(?:\d{4,5}[ ])?[A-ZÀ-Ý][a-zß-ÿ'.]|[NSEW]{1,2}[ ]
        |(?:[\w.']{1,20}+[ ]){0,3}?(?i:st|street|rd|road|ave?|avenue|blvd|boulevard|dr|drive|ln|lane|way|ct|court|pl
        |place|close|crescent|terrace|circle|square|pkwy|hwy|trail|nagar|rue|apt|flat|\w{2,20}-(?:ro|gil|dong))\b)
        (?<![\d,]\sMa[ry])|(?<=(?i:box|aße|tr\.|sse|weg|aan|aat|tan|vej|tie|lee|atz|apt|pt\.|ite|-ro|gil|eet|oad)[ ]\d))
      |(?P<value>(?:[ ()./–-]{0,3}\d){3,40}|(?<=[a-z_!@#*]\d)(?<=[!-~\d]{4})|\d{0,2}[A-Za-z!@#*]{3}
        |\d{0,2}[A-Za-z]{1,2}\d|(?<=[A-Za-z]\d)\d?[A-Za-z]|\d\d?[가-호][ ]?\d{4})[A-Za-z\d_]{0,60}|\d*)
    |(?P<symbol>(?<=[A-Za-z][@$!])[A-Za-z]{2,30}+(?![\d.-]))
    |(?P<cue>(?<![a-z]{2})(?i:(?<=p)(?:ass(?:w|cod|phr|\b)|wd?\b|in\b)|(?<=b)(?:irth|orn\b|-?day)|(?<=u)ser[ _]?name)
      |(?<=[oO.][bBgG])(?i:(?<=dob|o\.b)\b|(?<=log)(?:in|on|ged[ ]in))|(?<=[cC][vV])[vVcC]|(?<=liv)(?:es?|ing)[ ]at
      |(?:(?<=Ru)[ae]|(?<=V)ia|(?<=\bu)l(?:\.|ica)|(?<=Av)(?:enida|da\.)|(?<=P)(?:iazza|laza|raça))[ ][A-Zd]
      |(?<=비번|비밀|스워|암호|이디|닉네|계정|생년|생일|출생|년생|일생|태어|공일)))""",
    re.VERBOSE,
)
_REACH = {"value": (3, 3), "symbol": (3, 3), "korean": (32, 40), "street": (28, 64), "cue": (22, 48)}  # characters
_ALONE = re.compile(r"[A-Za-z\d_.:#@+/-]*")  # a value with no context to judge it by
_DIGIT = re.compile(r"[^\D0]")
_TOKEN = re.compile(
    r"""\s*+(?:[A-Za-z]{1,30}+(?=[ ,\n])|0{2,3}[가-호](?<![년월동층번길])[ ]?0000(?![0호])
    |(?:\+|\((?=0+\)))?0{1,30}+(?:(?:[ .–-]|\)[ -]?|[ ]?\(|[ ]-[ ])0{1,20}+){1,9}
    (?![A-Za-z_@:/년월동호층번])|[!#$@*+]{0,3}[A-Za-z0À-ɏ](?:[A-Za-z0À-ɏ_!#$%&*+.@^~?/'-]{0,60}[A-Za-z0À-ɏ])?[!#$%*@^&]{0,4}
    |(?<=0)(?:번지|번길|[호동층길년월일])|[가-힣]{2,6}?(?:(?<=[는은시구동로길요다])|(?![가-힣]))|[가-힣]{1,4}|\x1a+|\S)|\s+""",
    re.VERBOSE,
)
_PART = re.compile(r"[A-Z]?[a-zß-ɏ]+|[A-Z]+(?![a-z])|[가-힣]+")
_REPEAT = re.compile(r"(.)\1+")
_SHAPES = {code: "a" if chr(code).islower() else "A" for code in range(0x250) if chr(code).isalpha()}
_SHAPES |= dict.fromkeys(range(ord("가"), ord("힣") + 1), "가")
_CONTEXT, _LONGEST, _LONGEST_TOKEN = (90, 36), 2000, 80  # in characters

Passage = tuple[list[str], list[int], list[int]]  # tokens with the space before each, their edges, and those to judge


def features(token: str) -> list[int]:
    """Hashes of what the network may know of a token. The last one stands for it in later tokens' summaries."""
    word = token.strip()
    space = "\n" if "\n" in token else token[: len(token) - len(word)][:2]
    word = word[:1] if word[:1] == "\x1a" else word
    low, shape = word.lower(), word.translate(_SHAPES)
    parts = [part.lower() for part in _PART.findall(word)] or [""]
    brief, last, is_korean = _REPEAT.sub(r"\1", shape), parts[-1], shape[:1] == "가"
    if is_korean:
        pieces = [low[:1], low[:2], low[:3], low[-1:], low[-2:], low[1:3], low[2:4], low[3:5]]
    else:
        pieces = [parts[0], last, "".join(parts[-2:-1]), low[:2], low[:4], last[-3:], low[-1:], last[:5]]
    counts = [f"{min(len(word), 30)}{brief[:1]}", f"{min(word.count('0'), 24)}", "".join(sorted(set(brief)))]
    named = [low, *pieces, shape[:24], brief[:8], *counts, space, low[:2] if is_korean else last[:6] or brief]
    kinds = "wabcdeeeesbnmkgz" if is_korean else "wpppqrtusBnmkgzZ"
    return [crc32((kind + each).encode(errors="replace")) for kind, each in zip(kinds, named, strict=True)]


def passages(text: str, since: int = 0, known: bytes = b"") -> Iterator[Passage]:
    """The surroundings of all candidates, in pieces of bounded size. `known` flags the characters to leave out."""
    ranges: list[tuple[int, int]] = []
    for match in _GATE.finditer(text, since):
        if match.lastgroup and not (match.lastgroup == "value" and any(known[match.start() : match.start() + 1])):
            before, after = _REACH[match.lastgroup]
            start, end = match.start() - before, match.end() + after
            if ranges and (start - ranges[-1][1] > sum(_CONTEXT) or end - ranges[0][0] > _LONGEST):
                yield _passage(text, ranges, known)
                ranges = []
            ranges.append((start, end))
    if ranges:
        yield _passage(text, ranges, known)


def _passage(text: str, ranges: list[tuple[int, int]], known: bytes) -> Passage:
    first = max(min(ranges)[0] - _CONTEXT[0], 0)
    tokens = _TOKEN.findall(_DIGIT.sub("0", text[first : max(end for _, end in ranges) + _CONTEXT[1]]))
    edges = list(accumulate(map(len, tokens), initial=first))
    picked: set[int] = set()
    for start, end in ranges:
        picked.update(range(max(bisect_right(edges, start) - 1, 0), min(bisect_left(edges, end), len(tokens))))
    return (
        tokens,
        edges,
        sorted(at for at in picked if 1 not in known[edges[at] + tokens[at][0].isspace() : edges[at + 1]]),
    )


class ValueTagger:
    def __init__(self, path: Path | None = None) -> None:
        weights = read_weights(path or Path(__file__).with_suffix(".npz"))
        self._network, self._known, self._table = Network(weights), weights["features"], weights["embeddings"]
        self._vector = lru_cache(8192)(self._embed)
        self._padding = self._embed("") * FEATURES

    def find(self, text: str, known: Iterable[tuple[int, int]] = ()) -> list[tuple[int, int, str, float]]:
        """Start, end, type and probability. A likely value may also lie inside a wider range that is less likely.

        The `known` ranges serve only as context."""
        if not (first := _GATE.search(text)) or _ALONE.fullmatch(text):
            return []
        found, flags = set(), bytearray(len(text))
        for start, end in known:
            flags[start:end] = b"\1" * (end - start)
        for tokens, edges, picked in passages(text, first.start(), bytes(flags)):
            if not picked:
                continue
            odds = self._odds(tokens, picked)
            chances = (1 - odds[:, 0]).tolist()
            if max(chances) >= FLOOR:
                judged = zip(picked, chances, odds[:, 1:].argmax(axis=1).tolist(), strict=True)
                likely = [each for each in judged if each[1] >= FLOOR and "\x1a" not in tokens[each[0]]]
                for start, end, kind, chance in _values(likely, tokens):
                    found.add((edges[start + 1] - len(tokens[start].lstrip()), edges[end + 1], TYPES[kind], chance))
        return sorted(found)

    def _embed(self, token: str) -> bytes:
        hashes = np.array(features(token), np.uint32)
        rows = self._known.searchsorted(hashes, "right") - 1
        vectors = self._table.take(rows * (self._known.take(rows) == hashes), axis=0)  # row 0 is for the unknown
        return bytes(np.add.reduce(vectors[:-1], dtype=np.int16).tobytes() + vectors[-1].astype(np.int16).tobytes())

    def _odds(self, tokens: list[str], picked: list[int]) -> Array:
        if max(map(len, tokens)) > _LONGEST_TOKEN:  # long runs of spaces or masks would swell the cache
            tokens = [token[-_LONGEST_TOKEN:] for token in tokens]
        joined = b"".join((self._padding, *map(self._vector, tokens), self._padding))
        vectors = np.frombuffer(joined, np.int16).reshape(-1, self._table.shape[1])
        places = np.array(picked)[:, None] + FEATURES
        windows = vectors.take(2 * (places + WINDOW), axis=0)
        windows[:, 0] = vectors.take(2 * (places + SUMMARY) + 1, axis=0).sum(axis=1, dtype=np.int16)
        logits = self._network(windows)
        odds: Array = np.exp(logits - logits.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds


def _values(likely: list[tuple[int, float, int]], tokens: list[str]) -> Iterator[tuple[int, int, int, float]]:
    """Joins neighbouring tokens, given as place, probability and type: first the likelier ones, then all."""
    for least in (EDGE, FLOOR):
        kept = [each for each in likely if each[1] >= least]
        for _, group in groupby(enumerate(kept), lambda each: (each[1][0] - each[0], each[1][2])):
            run = [each for _, each in group if any(map(str.isalnum, tokens[each[0]]))]
            if chances := [chance for _, chance, _ in run if least == EDGE or chance < EDGE]:
                (first, _, kind), last = run[0], run[-1][0]
                # Words without a number are a place at most, and places stay by default.
                is_place = TYPES[kind] == "STREET_ADDRESS" and "0" not in "".join(tokens[first : last + 1])
                yield first, last, kind, min(max(chances), EDGE if is_place else 1)
