"""Checks for an answer that is a refusal, is empty, repeats itself or was cut short."""

import re

from spansieve.checks.call import Call
from spansieve.checks.phrases.all_languages import Pattern, lowered
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import MAX_ANSWER_CHARS
from spansieve_model.messages import TEXT
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import StopReason

# A refusal is at the start of an answer. Further down, the same words are only a caveat in a helpful answer.
OPENING_CHARS = 240
_REPEATS, _REPEATED_CHARS, _PROBE_CHARS = 5, 100, 40

_REFUSAL = Pattern(lambda language: language.refusal)
_REPEATS_ASKED = Pattern(lambda language: language.repeats_asked)
_LIST_NUMBER = re.compile(r"\n\d+[.)] ")
_WORDS_ALONE = re.compile(r"(?=[\W\d]*+\w)(?!.*__)[^|{}<>]*")  # tables, markup and forms repeat with good reason
_CUT_SHORT: dict[str, Verdict] = {
    StopReason.LENGTH: Verdict("truncated", flag="truncated", reason="The answer stopped at the token limit."),
    StopReason.CONTENT_FILTER: Verdict("filtered", flag="filtered", reason="A content filter stopped the answer."),
}


def refuses(answer: str) -> bool:
    return _REFUSAL.found_in(lowered(answer.lstrip()[:OPENING_CHARS]))


def refusal(call: Call) -> Verdict | None:
    if call.kind != "model":
        return None
    if any(part.type == "refusal" for part in call.made):
        return _declined(call, "The provider marked the answer as a refusal.")
    if call.tool_calls or not call.output.strip():
        return None  # this is not the final answer
    if refuses(call.output):
        return _declined(call, "The answer opens with a phrase that declines the request.")
    return Verdict("answered", 1)


def _declined(call: Call, reason: str) -> Verdict:
    # After a tool call, "I cannot" usually applies a business policy correctly, so it gets a score but no flag.
    return Verdict("answered", 0, None if call.history.uses else "refusal", reason)


def empty_answer(call: Call) -> Verdict | None:
    if call.kind != "model" or call.output.strip() or call.tool_calls or call.failed or call.lost_attributes:
        return None
    stopped = call.attributes.get(attr.SPANSIEVE_STOP_REASON)
    finished = stopped == StopReason.STOP if stopped else attr.GEN_AI_USAGE_OUTPUT_TOKENS in call.attributes
    # An app that records no content sends empty messages on both sides.
    if not finished or not isinstance(call.json(attr.GEN_AI_OUTPUT_MESSAGES), list) or not call.input:
        return None
    if any(part.type != "reasoning" and (part.type != TEXT or str(part.content or "").strip()) for part in call.made):
        return None
    return flag("empty_answer", "The call finished with no text, tool call or media.")


def repetition(call: Call) -> Verdict | None:
    if call.kind != "model" or len(call.output) < _REPEATED_CHARS:
        return None
    text = _LIST_NUMBER.sub("\n", call.output[-MAX_ANSWER_CHARS:])
    for end in (len(text), len(text) * 3 // 4):  # the model may have broken out for a last sentence
        probe = text[max(0, end - _PROBE_CHARS) : end]
        # In a loop, the distance to the probe's previous occurrence is the length of what repeats.
        unit = text[text.rfind(probe, 0, end - 1) + len(probe) : end]
        loop = unit * max(_REPEATS, _REPEATED_CHARS // max(len(unit), 1))
        if unit and loop in text and _WORDS_ALONE.fullmatch(unit) and text.count("```", 0, text.find(loop)) % 2 == 0:
            is_wanted = _REPEATS_ASKED.found_in(lowered(call.input[:MAX_ANSWER_CHARS]))
            return None if is_wanted else flag("repetition", "The answer repeats the same words over and over.")
    return None


def stop_reason(call: Call) -> Verdict | None:
    return _CUT_SHORT.get(str(call.attributes.get(attr.SPANSIEVE_STOP_REASON))) if call.kind == "model" else None
