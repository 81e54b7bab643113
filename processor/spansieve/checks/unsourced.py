"""The `unsourced_argument` check: a tool call contains an id that occurs nowhere in the model's input."""

import re
from collections.abc import Iterator

from spansieve.checks.call import Call
from spansieve.checks.phrases.all_languages import Pattern
from spansieve.checks.tool_calls import argument_values, name_words
from spansieve.checks.verdict import Verdict, flag
from spansieve_model.json_values import Object, as_text
from spansieve_semconv import attributes as attr

MAX_IDS = 64
_PHONE_DIGITS = 8  # the last digits, which stay the same when a country code replaces the leading zero

_ID_FIELD = Pattern(lambda language: language.id_field, "{}$")
_FREE_FIELD = Pattern(lambda language: language.free_field, "{}$")
_ID = re.compile(r"(?=.*\d)[#+]?[\w@.-]{4,64}", re.ASCII)
_DATE_OR_DECIMAL = re.compile(
    r"(?:19|20)\d\d(?:[-._][01]?\d(?:[-._][0-3]?\d(?:t\w*)?)?|-?[qhw]\d\d?|-20\d\d|\d{4}t\w+)|\d\d?[-.]\w{1,3}[-.]\d{2,4}"
    r"|[-+v]?\d+(?:\.\d+)+|-\d+",
    re.IGNORECASE,
)
# If the field name does not suggest an id, the value must look like one, and not like "SHA256" or "1920x1080".
_CODE = re.compile(
    r"(?!(?i:sha|iso|rfc|aes|rsa|fy|utf)|\d+(?:x\d+|[a-zA-Z]+)$)(?=.*[A-Za-z])"
    r"(?:(?=(?:\D*\d){4})[^.]+|(?=.*\d[A-Z])[A-Z\d]{6,})"
    r"|(?!1[5-9]|20)\d{10,}"  # a long number, unless it looks like a timestamp
)
_PREFIXED = re.compile(r"[a-z]+0*(\d{4,})")
_PUNCTUATION = re.compile(r"[\W_]")


def unsourced_argument(call: Call) -> Verdict | None:
    if call.kind != "model" or not call.tool_calls or call.lost_attributes:
        return None
    ids = [(n, value) for n, part in enumerate(call.tool_calls, 1) for value in _ids(part)][:MAX_IDS]
    if not ids or _is_partial(call):
        return None
    history = call.history
    earlier_calls = (as_text(use.call.content) for use in history.uses if use.call)
    known = "\n".join((*history.user, *history.sources, *history.system, *history.assistant, *earlier_calls))
    # A schema's enum values and defaults are valid sources, but an example inside a description is not.
    definitions = as_text(call.attributes.get(attr.GEN_AI_TOOL_DEFINITIONS, ""))
    for number, value in ids:
        if not _is_in(known, value) and f'"{value}"' not in definitions:
            place = f"Tool call {number} of {len(call.tool_calls)}"
            return flag("unsourced_argument", f"{place} has an id that is nowhere in the conversation before it.")
    return None


def _is_partial(call: Call) -> bool:
    """True if the model may have seen input that the span does not show as text."""
    history = call.history
    return history.has_media or history.has_gaps or not history.user or call.used_server_tools


def _ids(call: Object) -> Iterator[str]:
    for field, sent in argument_values(call):
        value = str(sent)
        if 5 <= len(value) <= 64 and _ID.fullmatch(value) and not _DATE_OR_DECIMAL.fullmatch(value):
            name = " ".join(name_words(field))
            is_code = isinstance(sent, str) and _CODE.fullmatch(sent)
            if not _FREE_FIELD.found_in(name) and (is_code or _ID_FIELD.found_in(name)):
                yield value


def _is_in(text: str, value: str) -> bool:
    """Ignores case, punctuation and a prefix that the model added. The start of a longer number is not a match."""
    if (at := text.find(value)) >= 0 and not text[at + len(value) : at + len(value) + 1].isdigit():
        return True
    core = _PUNCTUATION.sub("", value).lower()
    if prefixed := _PREFIXED.fullmatch(core):
        core = prefixed[1]
    elif value.startswith(("+", "0")) and core.isdigit():
        core = core[-_PHONE_DIGITS:]
    return re.search(r"[\W_]{0,3}".join(core) + r"(?!\d)", text.lower()) is not None
