"""Finds a value that comes before its label: "4821 is my PIN", `'x' for key 'phone'`, "555 0119 (mobile)"."""

from spansieve.detect.data import FILLER, QUOTES, Match, Regex
from spansieve.detect.finding import Candidate, Evidence
from spansieve.detect.labels.finder import Label
from spansieve.detect.labels.kinds import Kind, Link
from spansieve.detect.labels.values import Values, is_ordinary
from spansieve.detect.shapes import value_of

_BACK_LINK, _ENDS_NAME, _NEW_SENTENCE = Regex(r"{BACK_LINK}\Z"), Regex("{ENDS_NAME}"), Regex("{NEW_SENTENCE}")
_IN_A_NAME = Regex(r"(?<=[A-Za-z][._])[A-Za-z]|(?<=[a-z])[A-Z]")  # in `app.meta.user_id`, `app.meta` is no value
_WORD_START = Regex(r"(?<![\w.@/-])[\w(+#]|(?<!\S)[{SCRIPTS}]")
_FAR_RANK = 89  # any shape knows the type better
_REACH, _QUOTED_REACH, _LONGEST_QUOTED = 48, 320, 160


def value_before(text: str, label: Label, values: Values, may_be_far: bool) -> list[Candidate]:
    kind, is_quoted = label.kind, text[label.start - 1 : label.start] in QUOTES
    if not (kind.near or kind.link < Link.FIELD or is_quoted) or not label.start:
        return []
    is_alone = not _IN_A_NAME.match(text, label.start)
    if back := _BACK_LINK.search(text, max(0, label.start - (_QUOTED_REACH if is_quoted else _REACH)), label.start):
        end, has_verb = back.start(), label.is_name and back["verb"] is not None
        if has_verb and back["quote"] and (start := text.rfind(back["quote"], max(0, end - _LONGEST_QUOTED), end) + 1):
            return [] if values.is_a_fields_name(text[start:end]) else values.whole(text, start, end, kind)
        points = back["points"] and label.is_name and not label.is_hint and _ENDS_NAME.match(text, label.end)
        is_stated = bool(has_verb or points)
        if (is_stated or is_alone) and (found := _linked(text, kind, back, is_stated, values)):
            return found
    is_sought = kind.is_around or (may_be_far and label.is_name and not label.is_hint)
    return _near(text, label, values) if is_sought and is_alone else []


def _linked(text: str, kind: Kind, back: Match, is_stated: bool, values: Values) -> list[Candidate]:
    """The longest value without quotes that ends where the words or marks that lead to the label start."""
    end, evidence = back.start(), kind.evidence if is_stated else Evidence.WEAK
    if not (pattern := kind.value if is_stated and kind.link < Link.FIELD and back["mine"] else kind.near):
        return []
    for word in _WORD_START.finditer(text, max(0, end - _REACH), end):
        # After a mark that points back, the value counts as if it stood right after its label.
        shift = word.start() if is_stated and back["points"] else 0
        match = pattern.fullmatch(text[shift:end]) if shift else pattern.fullmatch(text, word.start(), end)
        start, stop = (shift + each for each in value_of(match)) if match else (0, 0)
        if match and kind.fits(text, start, stop):
            is_word = match[0].isalpha() and not (back["own"] or "").strip()
            is_no_value = is_word or values.is_a_fields_name(match[0]) or is_ordinary(text, start, stop, kind)
            return [] if is_no_value else [Candidate(start, stop, kind.type, evidence, kind.near_rule)]
    return []


def _near(text: str, label: Label, values: Values) -> list[Candidate]:
    kind, low = label.kind, max(1, label.start - _REACH)
    matches = kind.near.finditer(text, low - (low == 1 and not kind.is_around), label.start) if kind.near else ()
    if not (fitting := [each for each in matches if kind.fits(text, *value_of(each))]):
        return []
    last = fitting[-1]
    is_apart = _NEW_SENTENCE.search(text, last.end() - 1, label.start) or FILLER in text[last.end() : label.start]
    if is_apart or values.is_a_fields_name(last[0]):
        return []
    return [Candidate(*value_of(last), kind.type, Evidence.WEAK, kind.near_rule._replace(rank=_FAR_RANK))]
