"""In source code most rare words are identifiers, so a name needs a higher score there than in prose."""

import re

# Log-odds thresholds for a capitalised word and for any other word.
THRESHOLD_CAPITALISED, THRESHOLD_OTHER = -0.5, 2.5
# Lowered scores. A REJECTED word can only extend a name beside it. An UNCONFIDENT word is masked but not propagated.
REJECTED, UNCONFIDENT = -4.0, 1.0
REACH, CODE_HINTS = 250, 3  # code has at least this many hints within REACH characters of the word
_CODE_HINT = re.compile(r"\w\((?!s\))|[ :=!]= |(?<!:)// |[{;]\n|\n\t|\n +# |\bself\.")
_IDENTIFIER = re.compile(r"\b\w++(?= ?[-+:=!]?=|[(\[]|\.\w)|(?<== )\w++")


def in_context(text: str, start: int, word: str, score: float) -> float:
    """A word's score, lowered if code surrounds it. Names in comments and strings score above the thresholds."""
    if word.istitle() and score >= THRESHOLD_CAPITALISED:
        return score
    near = text[max(start - REACH, 0) : start + REACH]
    if len(_CODE_HINT.findall(near)) < CODE_HINTS:
        return score
    return REJECTED if score < THRESHOLD_OTHER or word in _IDENTIFIER.findall(near) else UNCONFIDENT
