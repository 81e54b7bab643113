"""The `wrong_language` check: the answer is not in the user's script. It cannot tell English from French."""

import re

from spansieve.checks.call import Call
from spansieve.checks.phrases.all_languages import Pattern, lowered
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import MAX_ANSWER_CHARS, prose, reply_in

_LATIN = "Latin"
# Skips capitalised words (names and titles occur in any language) and words next to symbols (they are code).
_LATIN_WORD = r"(?<![^\s(])[a-zà-ÿ']+(?=[.,!?:)]?(?:\s|$))"
# For each script: a pattern for its words, and how many Latin letters one of its letters counts as.
_SCRIPTS = {
    _LATIN: (re.compile(_LATIN_WORD), 1),
    "Hangul": (re.compile("[가-힣]+"), 2),
    "Han or kana": (re.compile("[\u3040-\u30ff\u4e00-\u9fff]+"), 2),
    "Cyrillic": (re.compile("[\u0400-\u04ff]+"), 1),
    "Greek": (re.compile("[\u0370-\u03ff]{3,}"), 1),
    "Arabic": (re.compile("[\u0600-\u06ff]+"), 1),
    "Hebrew": (re.compile("[\u0590-\u05ff]+"), 1),
    "Devanagari": (re.compile("[\u0900-\u097f]+"), 1),
    "Thai": (re.compile("[\u0e00-\u0e7f]+"), 1),
}
_OTHER_LETTER = re.compile("[\u0370-\u0e7f\u3040-\u9fff가-힣]")
_CODE = re.compile(r"[{}=|]|</|;$|[a-z]\(|^\$ ")
_ASKED = Pattern(lambda language: language.language_asked)
_DRAFT = Pattern(lambda language: language.draft)
_MIRRORED = Pattern(lambda language: language.language_mirrored)
_MIN_QUESTION, _MIN_ANSWER = 8, 18
_MAX_SHARE = 0.2  # an answer in the wrong script may still have this much of the user's script, such as a name
_EARLIER_MESSAGES = 20


def wrong_language(call: Call) -> Verdict | None:
    if call.kind != "model" or not call.output:
        return None
    said = [each[:MAX_ANSWER_CHARS] for each in call.history.user[-_EARLIER_MESSAGES:]]
    output = reply_in(call.output)
    if all(each.isascii() or not _OTHER_LETTER.search(each) for each in (output, *said)):
        return None
    answer = _letters(output[: draft.start()] if (draft := next(_DRAFT.matches(lowered(output)), None)) else output)
    used = max(answer, key=answer.__getitem__)
    # Use the latest message that is long enough to show a language. "OK" or a bare id is not.
    question = next((each for each in map(_letters, reversed(said)) if max(each.values()) >= _MIN_QUESTION), None)
    if not question or answer[used] < _MIN_ANSWER:
        return None
    expected = max(question, key=question.__getitem__)
    if answer[expected] > _MAX_SHARE * answer[used] or question[used] > question[expected] / 2:
        return None
    # Latin text from a user who also writes in the answer's script is a pasted log or article.
    if expected == _LATIN and any(_SCRIPTS[used][0].search(each) for each in said):
        return None
    system = lowered("\n".join(call.history.system))
    if _ASKED.found_in(lowered("\n".join(call.history.user))) or (
        _ASKED.found_in(system) and not _MIRRORED.found_in(system)
    ):
        return None
    return flag("wrong_language", f"The user writes in {expected} script, and the answer is in {used}.")


def _letters(text: str) -> dict[str, int]:
    text = "\n".join(line for line in prose(text).split("\n") if not _CODE.search(line))
    return {name: worth * sum(map(len, word.findall(text))) for name, (word, worth) in _SCRIPTS.items()}
