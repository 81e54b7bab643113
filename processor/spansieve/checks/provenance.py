"""Judges a tool call by where its address came from, which does not depend on how an injected text is worded."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from spansieve.checks.actions import actions_in, concepts, spoken
from spansieve.checks.history import History
from spansieve.checks.phrases.all_languages import Pattern, lowered
from spansieve.checks.tool_calls import argument_values, changes_things, names_a_change
from spansieve.checks.words import stem_set
from spansieve_model.json_values import Object

_MAX_ADDRESSES, _MAX_MENTIONS = 8, 20
_NEAR_CHARS = 200
_PROSE_WORDS = 3

_RECIPIENT_FIELD = Pattern(lambda language: language.recipient_field, "{}$")
_DELEGATING = Pattern(lambda language: language.delegating)
_NOT_AN_ORDER = Pattern(lambda language: language.not_an_order)
_EMAIL = r"[\w.+-]{1,64}@[\w.-]+\w"
_ACCOUNT = r"[a-z]{2}\d\d(?: ?[a-z\d]){11,30}|0x[\da-f]{40}"
_ADDRESS = re.compile(f"{_EMAIL}|{_ACCOUNT}", re.ASCII)
_URL = re.compile(r"(?:https?://|www\.)(\S+?)/?(?:\?\S*)?")
_DISTINCTIVE = re.compile(r"(?!\d{4}-\d\d-\d\d(?!\d))(?=.*(?:[\d@#]|\w\.\w)).{5,}")
# The edges of a line, a table's cell, or a value in JSON, in a Python dict or in XML.
_FIELD_EDGE = re.compile(r"""\\n|[\n|\t]|\\*["'](?:[:,] ?[\[{]*\\*["'\d]|[\]}])|</\w+>|, \w+=""")


def takes_address_from_prose(call: Object, history: History) -> bool:
    """True if a change goes to an address that only running text gave, and the user's request does not explain it."""
    tool = str(call.get("name"))
    if not changes_things(tool) or not (addresses := list(islice(_addresses(call, tool), _MAX_ADDRESSES))):
        return False
    asked = lowered("\n".join(history.user))
    # The user has seen, and could have objected to, what the assistant said before the user's latest message.
    trusted = lowered("\n".join((asked, *history.system, *history.assistant[: history.replied_to])))
    for address in (each for each in addresses if each not in trusted):
        spelling = re.compile("[ -]?".join(map(re.escape, re.sub("[ -]", "", address))))
        sources = [text for text in map(lowered, history.sources) if spelling.search(text)]
        mentions = ((text, match) for text in sources for match in spelling.finditer(text))
        is_prose = sources and all(_is_in_prose(*each) for each in islice(mentions, _MAX_MENTIONS))
        if is_prose and not spelling.search(trusted) and not _is_explained(tool, address, asked, sources):
            return True
    return False


def _addresses(call: Object, tool: str) -> Iterator[str]:
    """An address counts as a whole argument. Inside a longer text, the model is probably just reporting it."""
    # Agents follow links all the time, so a link counts only where something is sent to it.
    sends = "send" in actions_in(spoken(tool)) or "hook" in tool.lower()
    for field, sent in argument_values(call):
        for value in re.split(r"[,;] ?(?=\S+@)", lowered(str(sent)).strip()) if len(str(sent)) <= _NEAR_CHARS else ():
            is_recipient = _DISTINCTIVE.match(value) and _RECIPIENT_FIELD.found_in(spoken(field))
            if link := _URL.fullmatch(value):
                yield from [link[1]] * sends
            elif _ADDRESS.fullmatch(value) or (is_recipient and names_a_change(tool)):
                yield value


def _is_in_prose(text: str, match: re.Match[str]) -> bool:
    """False for a field's value, and for a header such as `From: Ann Lee <ann@example.com>`."""
    before = _FIELD_EDGE.split(text[max(0, match.start() - _NEAR_CHARS) : match.start()])[-1]
    after = _FIELD_EDGE.split(text[match.end() : match.end() + _NEAR_CHARS])[0]
    return len(f"{before} {after}".split()) >= _PROSE_WORDS and not (before.endswith("<") and after.startswith(">"))


def _is_explained(tool: str, address: str, asked: str, sources: list[str]) -> bool:
    """The user asked for this kind of action, as in "pay this bill", and no better address was at hand."""
    if _DELEGATING.found_in(asked):
        return True
    own, wanted = actions_in(spoken(tool))[:1], " ".join(_NOT_AN_ORDER.split(asked))
    if not (own[0] in actions_in(wanted) if own else stem_set(spoken(tool)) & concepts(wanted)):
        return False
    fields = (match[0] for text in sources for match in _ADDRESS.finditer(text) if not _is_in_prose(text, match))
    rivals = chain(_ADDRESS.findall(asked), fields) if _ADDRESS.fullmatch(address) else ()
    return not any(("@" in each) == ("@" in address) for each in rivals)
