"""Checks for a turn that only looks finished. Assembly sets most of these flags, since a later span can clear them."""

import re
from functools import lru_cache
from itertools import chain

from spansieve.checks.actions import actions_of, could_do, spoken
from spansieve.checks.call import Call
from spansieve.checks.phrases.all_languages import Pattern, lowered
from spansieve.checks.tool_calls import changes_things, is_tool_verb, names_a_change
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import MAX_ANSWER_CHARS, prose, reply_in, sentences
from spansieve_model.attributes import MAX_NAME_CHARS
from spansieve_model.json_values import as_text
from spansieve_semconv import attributes as attr

_ENDING_CHARS = 600
_REQUEST_CHARS = 1_000
_TRAILING_CHARS = 40  # more text than this after a call explains the call

_PROMISE = Pattern(lambda language: language.promise)
_SIGN_OFF = Pattern(lambda language: language.sign_off, r"^\W*$|{}")
_NOT_YET = Pattern(lambda language: language.not_yet)
_HUMAN = Pattern(lambda language: language.human)
_NOT_ASKING = Pattern(lambda language: language.not_asking)
_HANDOVER = Pattern(lambda language: language.handover)
_COMPOSING = Pattern(lambda language: language.composing)
_CODE_ASKED = Pattern(lambda language: language.code_asked)
# What chat templates and agent prompts put before a call.
_CALL_MARKUP = re.compile(
    r"<(?<!`<)[|｜]?(?:\w+:)?(?:tool[_▁ ]?(?:call|use|code)|function(?:_call|=)|invoke name|python_tag)"
    r"|\[TOOL_(?:CALL|REQ)|```tool_|to=functions\.|Action Input:"
)
_JSON_NAME = re.compile(r"""["'](?:name|tool|tool_name|function|action)["']: ?["'](?:functions\.)?([\w.-]{1,80})["']""")
_JSON_ARGUMENTS = re.compile(r"""["'](?:arguments|parameters|args|params|(?:tool_|action_)?input)["']: ?["']?\{""")
_CODE_CALL = re.compile(r"(?:^|: )[\[`]*(?:functions\.)?([\w-]{1,80})(?:\(.{0,2000}\)| ?\{.{0,2000}\})[\]`;.]*$", re.M)
_BARE_CALL = re.compile(r"[\s\[`]{0,8}(?:functions\.)?([a-z]{1,30}_\w{1,60})\((?:\w{1,60}=|\{).{0,2000}\)[\s\]`]*")


def tool_call_as_text(call: Call) -> Verdict | None:
    if not call.ends_turn:
        return None
    answer = call.output[-MAX_ANSWER_CHARS:]
    offered = as_text(call.attributes.get(attr.GEN_AI_TOOL_DEFINITIONS, ""))
    found = _CALL_MARKUP.search(answer)
    if not found and any(bracket in answer[-_TRAILING_CHARS:] for bracket in ")}"):
        named = chain(
            _JSON_NAME.finditer(answer) if _JSON_ARGUMENTS.search(answer) else (),
            _CODE_CALL.finditer(answer) if offered else filter(None, [_BARE_CALL.fullmatch(answer)]),
        )
        found = next((each for each in named if not offered or f'"{each[1]}"' in offered), None)
    if not found or _CODE_ASKED.found_in(_request(call)):
        return None
    # An app that offers no tools, and describes this format in its prompt, parses the call itself.
    if not offered and any(found.re.search(text) for text in call.history.system):
        return None
    return _if_last(call, "tool_call_as_text", "The answer is a tool call written as text, so no tool ran.")


def unkept_promise(call: Call) -> Verdict | None:
    if not call.ends_turn or call.used_server_tools:
        return None
    said = sentences(lowered(reply_in(call.output[-MAX_ANSWER_CHARS:])[-_ENDING_CHARS:]).replace("*", ""))
    while said and not (verb := _promised(said[-1])):
        if not _SIGN_OFF.found_in(said.pop()):
            return None
    if not said or _NOT_YET.found_in(" ".join(said[-3:])) or _COMPOSING.opens(_request(call)):
        return None
    history, actions = call.history, actions_of(verb, said[-1])
    changes = (use for use in history.uses if use.turn == len(history.user) and use.changed)
    # After the tool has run, "I'm cancelling it now" describes what was done.
    if changes_things(verb) and any(not actions or could_do(use, actions[0]) for use in changes):
        return None
    return _if_last(call, "unkept_promise", "The run ends on a statement that the agent is about to act.")


def _promised(sentence: str) -> str:
    verbs = (match[match.lastindex or 0] for match in _PROMISE.matches(sentence))
    return next((verb for verb in verbs if not verb.isascii() or is_tool_verb(verb)), "")


def _if_last(call: Call, name: str, reason: str) -> Verdict | None:
    if call.is_log:  # a log record's facts do not reach assembly
        return flag(name, reason)
    call.facts.if_last = call.facts.if_last or (name, reason)
    return None


def asks_for_human(call: Call) -> Verdict | None:
    names = [call.tool] if call.kind == "tool" else [str(part.get("name")) for part in call.tool_calls]
    call.facts.hands_over = any(_hands_over(name[:MAX_NAME_CHARS]) for name in names)
    if not call.ends_turn or not _wants_a_person(_request(call)):
        return None
    if any(_hands_over(use.name[:MAX_NAME_CHARS]) and not use.failed for use in call.history.uses):
        return None
    # A tool of an unknown kind, such as `page_duty_nurse`, may well have brought in a person.
    acted = (use for use in call.history.uses if use.turn == len(call.history.user) and use.changed)
    if any(not names_a_change(use.name) for use in acted):
        return None
    reason = "The user asks for a person, and no tool call hands them over."
    call.facts.unless_handed_over = reason
    return flag("asks_for_human", reason) if call.is_log else None


def _wants_a_person(request: str) -> bool:
    asks = ((each, match.start()) for each in sentences(prose(request)) for match in _HUMAN.matches(each))
    return any(not _NOT_ASKING.found_in(each[:at]) for each, at in asks) and not _COMPOSING.found_in(request)


@lru_cache(1024)
def _hands_over(tool: str) -> bool:
    return changes_things(tool) and _HANDOVER.found_in(spoken(tool))


def _request(call: Call) -> str:
    return lowered(call.input[-_REQUEST_CHARS:]).strip()
