"""Matches what a user asks for, or an answer says, with the tool calls that could have done it."""

import re

from spansieve.checks.history import ToolExchange
from spansieve.checks.phrases.all_languages import MEANINGS, Pattern, lowered
from spansieve.checks.tool_calls import name_words, names_a_change
from spansieve.checks.words import stem_set
from spansieve_model.json_values import as_text

_READ_CHARS = 20_000
# Each action, and the other tools that bring it about. The first that fits counts, so `send_money` pays.
ACTIONS = {
    "refund": "cancel|return|exchange|credit|compensat|certificate|voucher|revers|(update|modify) .*(flight|item|book)",
    "cancel": "delete|remove|close|stop|refund|disable|kill|declin",
    "pay": "book|order|exchange|subscri|upgrade|refuel|top ?up|reserv|renew|refund|checkout|bill|invoice",
    "book": "event|calendar|meeting|flight|remind|appointment|slot|table|room|visit|job|task",
    "delete": "update|edit|write|modify|patch|replace|clear|drop|trash|cancel|close|clean",
    "lock": "card|status|able|activate|access|reset|resume|restore",
    "reset": "password|clear|restore|pin",
    "deploy": "release|roll|publish|apply|push|scale|start",
    "send": "mail|messag|sms|slack|ticket|submit|escalat|hand|transfer|comment|request",
}


def _pattern(action: str) -> Pattern:
    return Pattern(lambda language: language.actions.get(action, ""))


_WORDS = {action: _pattern(action) for action in ACTIONS}


def actions_in(text: str) -> list[str]:
    return [action for action, words in _WORDS.items() if words.found_in(text)]


def actions_of(verb: str, sentence: str) -> list[str]:
    """The words after a verb can change its meaning, as in "transferred you"."""
    return [action for action, words in _WORDS.items() if words.opens(sentence[sentence.find(verb) :])]


def concepts(text: str) -> set[str]:
    """The text's stems, plus English translations of its non-English verbs, since tool names are in English."""
    meant = [] if text.isascii() else [meaning for word, meaning in MEANINGS.items() if word in text]
    return stem_set(" ".join((text, *meant)))


def spoken(tool: str) -> str:
    """A tool's name as words, so that phrases match it."""
    return " ".join(name_words(tool))


def details(use: ToolExchange) -> str:
    """The tool's name, arguments and result."""
    texts = (as_text(each)[:_READ_CHARS] for each in (use.call and use.call.content, use.result))
    return lowered(" ".join((spoken(use.name), *texts)))


def could_do(use: ToolExchange, action: str, *, indirectly: bool = True) -> bool:
    """False only if the tool plainly does something else."""
    if not names_a_change(use.name) or (indirectly and re.search(ACTIONS[action], spoken(use.name))):
        return True
    return _WORDS[action].found_in(details(use).replace("_", " "))
