"""The type that each language's `questions.py` fills in."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class QuestionWords:
    """Space-separated lists in lower case. An underscore stands for a space, which the text may leave out.

    An entry in Latin letters matches whole words. An entry in a script from U+1100 up (CJK) matches anywhere."""

    # The phrases for each `Topic`, by its name. The longest match wins, so "company name" in `OTHER` beats "name".
    topics: Mapping[str, str]
    # In the question
    requests: str = ""  # words such as "please", which make a sentence a question without a question mark
    again: str = ""  # words such as "try again", which keep the previous question open
    # In the reply
    mine: str = ""  # *my* PIN is
    fillers: str = ""  # words around a bare value: *yes, it is* ... *thanks*
    introductions: str = ""  # single words that come right before a name or a password
    everyday: str = ""  # single words that show that a reply is a sentence, not a name or a password
    conjunctions: str = ""  # words between two values
    openings: str = ""  # introductions that are joined to a value's start
    endings: str = ""  # suffixes that are joined to a value but are not part of it
    digits: str = ""  # numbers as words
    dates: str = ""  # months, ordinals, and suffixes such as "th"
    in_dates: str = ""  # words that may stand between the parts of a date
    units: str = ""  # words that make the preceding number an amount, a time or an age
    # The speakers of a transcript
    askers: str = ""
    repliers: str = ""


def each(firsts: str, lasts: str) -> str:
    """Every combination: `each("my your", "name")` gives `my_name your_name`."""
    return "".join(f" {first}_{last} " for first in firsts.split() for last in lasts.split())
