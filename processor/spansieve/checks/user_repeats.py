"""The `user_repeats` check: a user makes the same request for the third time."""

import re
from functools import lru_cache

from spansieve.checks.call import Call
from spansieve.checks.phrases import all_languages
from spansieve.checks.phrases.all_languages import Pattern, lowered
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import stem, stem_set
from spansieve.config.keys import Key
from spansieve_model.facts import EARLIER_REQUESTS, REPEATED_REQUESTS, is_same_request

MAX_REQUEST_CHARS = 500  # a longer message is a template or a pasted text
_MIN_WORDS = 2

_MOVING_ON = Pattern(lambda language: language.moving_on)
_INSISTING = frozenset(map(stem, all_languages.words(lambda language: language.insisting)))


def user_repeats(key: Key, call: Call) -> Verdict | None:
    # Only the first call of a turn is checked. The input of later calls ends with a tool result.
    if call.kind not in ("model", "agent") or not call.given or call.given[-1].role != "user":
        return None
    history = call.history
    if not history.user or history.just_answered or history.has_media:
        return None  # one question about three pictures is three requests
    *earlier, latest = history.user[-EARLIER_REQUESTS - 1 :]
    if len(latest) > MAX_REQUEST_CHARS or not (request := _request(latest)):
        return None
    if len(history.user) < REPEATED_REQUESTS:  # The app may send no history, so assembly compares the traces.
        # If each call is a trace, one message may go through several prompts. How the prompt begins tells them apart.
        prompt = re.sub(r"\d", "", "".join(history.system)[:80])[:24] if call.is_root and call.kind == "model" else ""
        call.facts.request = sorted(key.tag("request", ascii((prompt, word)).encode()).hex()[:8] for word in request)
        return None
    times = 1 + sum(is_same_request(request, _request(each)) for each in earlier if len(each) <= MAX_REQUEST_CHARS)
    is_repeated = times >= REPEATED_REQUESTS and call.kind == "model"
    return flag("user_repeats", f"The user has made this request {times} times.") if is_repeated else None


@lru_cache(2048)
def _request(message: str) -> frozenset[str]:
    text = lowered(message).strip()
    found = frozenset() if _MOVING_ON.found_in(text) else frozenset(stem_set(text) - _INSISTING)
    return found if len(text.split()) >= _MIN_WORDS or len(found) >= _MIN_WORDS else frozenset()
