"""The `user_repeats` check: a user makes the same request for the third time."""

from functools import lru_cache

from spansieve.checks.call import Call
from spansieve.checks.phrases import all_languages
from spansieve.checks.phrases.all_languages import Pattern, lowered
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import stem, stem_set

TIMES = 3
MAX_REQUEST_CHARS = 500  # a longer message is a template or a pasted text
_EARLIER_MESSAGES = 10
_MIN_WORDS = 2

_MOVING_ON = Pattern(lambda language: language.moving_on)
_INSISTING = frozenset(map(stem, all_languages.words(lambda language: language.insisting)))


def user_repeats(call: Call) -> Verdict | None:
    # Only the first call of a turn is checked. The input of later calls ends with a tool result.
    if call.kind != "model" or not call.given or call.given[-1].role != "user":
        return None
    history = call.history
    if len(history.user) < TIMES or history.just_answered or history.has_media:
        return None  # one question about three pictures is three requests
    *earlier, latest = history.user[-_EARLIER_MESSAGES - 1 :]
    if len(latest) > MAX_REQUEST_CHARS or not (request := _request(latest)):
        return None
    times = 1 + sum(_same(request, _request(each)) for each in earlier if len(each) <= MAX_REQUEST_CHARS)
    return flag("user_repeats", f"The user has made this request {times} times.") if times >= TIMES else None


@lru_cache(2048)
def _request(message: str) -> frozenset[str]:
    text = lowered(message).strip()
    found = frozenset() if _MOVING_ON.found_in(text) else frozenset(stem_set(text) - _INSISTING)
    return found if len(text.split()) >= _MIN_WORDS or len(found) >= _MIN_WORDS else frozenset()


def _same(one: frozenset[str], other: frozenset[str]) -> bool:
    """Two requests are the same if one has all the words of the other, and at most twice as many words."""
    fewer, more = sorted((one, other), key=len)
    return bool(fewer) and fewer <= more and len(more) <= 2 * len(fewer)
