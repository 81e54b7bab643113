"""Dates of birth. Only context words distinguish them from other dates, which are kept for debugging."""

from spansieve.detect.context_words import CONTEXT
from spansieve.detect.fields.values import DATE
from spansieve.detect.finding import DATE_OF_BIRTH
from spansieve.detect.recognisers.context import GAP, START, context_words, from_words
from spansieve.detect.rule import Matcher, Regex, any_of, value_of

_NEW_SENTENCE = r"(?:^|[a-z]{3})[.!]\s(?=.*[a-z]{3})|。"
_NEW_FIELD = rf"[,;\n]\s*\W?(?!{any_of(CONTEXT.listed('speakers'))})\w+\W?[:=]"
_ANOTHER_DATE = Regex(rf"(?i){_NEW_SENTENCE}|{_NEW_FIELD}|{context_words(CONTEXT.listed('other_dates'))}")


def _after_context(words: str) -> Matcher:
    context = context_words(words)
    pattern = rf"{context}(?=(?P<gap>{GAP}{{0,40}}?){START}(?P<value>{DATE}))"
    read = value_of(DATE_OF_BIRTH, lambda match: not _ANOTHER_DATE.search(match["gap"]))
    return Matcher("birth_after_context_word", context, pattern, read, before=14, after=64)


def _before_context(words: str) -> Matcher:
    context = any_of(words)
    prefilter = rf"\d[^\d\n]{{0,16}}{context}"
    return Matcher(
        "birth_before_context_word", prefilter, rf"{START}{DATE}(?={context})", value_of(DATE_OF_BIRTH), after=4
    )


WITH_CONTEXT = (*from_words("birth", _after_context), *from_words("after_birth", _before_context))
