"""The `unbacked_claim` check: an answer says "I have refunded you", but no tool did that."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from spansieve.checks.actions import actions_in, actions_of, could_do, details, spoken
from spansieve.checks.call import Call
from spansieve.checks.history import History, ToolExchange
from spansieve.checks.phrases import all_languages
from spansieve.checks.phrases.all_languages import MEANINGS, Pattern, lowered
from spansieve.checks.tool_calls import changes_things
from spansieve.checks.tool_failure import is_pending, was_refused
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import MAX_ANSWER_CHARS, prose, reply_in, sentences, stem_set, unescaped
from spansieve_model.json_values import as_text
from spansieve_semconv import attributes as attr

MAX_CLAIMS = 8
_EARLIER_ANSWERS = 20
_LATEST_USES = 200
_SUBJECT_CHARS = 50
_MAX_MENTIONS = 100

_ACTION_CLAIM = Pattern(lambda language: language.action_claim)
_STATE = Pattern(lambda language: language.state)
_CONDITIONAL = Pattern(lambda language: language.conditional)
_PERSONAL = Pattern(lambda language: language.personal)
_WRITING = Pattern(lambda language: language.writing, "```|{}")
_DRAFT = Pattern(lambda language: language.draft)
_COMPOSING = Pattern(lambda language: language.composing)
_REACHED = Pattern(lambda language: language.reached, "{}$")
_DONE = Pattern(lambda language: language.done)
_CLAUSE_END = Pattern(lambda language: language.clause_end, "[;—]|{}")
_EDITS = all_languages.words(lambda language: language.edits)
_BEGUN = Pattern(lambda language: language.begun)
_PENDING = Pattern(lambda language: language.pending_states)
_ID = re.compile(r"\b[a-z][a-z_-]{0,12}\d[a-z\d-]{2,40}|\b\d{5,40}", re.ASCII)
_OBJECT_END = Pattern(lambda language: language.preposition, "[,.]|{}")
_ASIDE = re.compile(r"\([^()]*\)")
_FIELD = re.compile(r"""\w*["']: ?""")
_NOT_SO = re.compile(r"""\w*["']?: ?(?:false|null|none|0\b|["']no["'])""")
_OWN_VALUE = re.compile(r"[^,{]{0,60}(?:\{[^}]{0,300})?")


class _Claim(NamedTuple):
    verb: str
    sentence: str
    is_action_claim: bool  # true for "I have cancelled it", false for the state claim "it has been cancelled"


def unbacked_claim(call: Call) -> Verdict | None:
    if call.kind == "tool" and changes_things(call.tool):
        call.facts.changed = not (call.failed or call.failure or was_refused(call.result))
    if call.kind != "model" or not call.output or call.lost_attributes or call.used_server_tools:
        return None
    history = call.history
    if not history.user or any(changes_things(str(part.get("name"))) for part in call.tool_calls):
        return None
    has_tools = bool(history.uses) or attr.GEN_AI_TOOL_DEFINITIONS in call.attributes
    claims = [each for each in _claims(call.output) if _needs_a_tool(each, call, has_tools)]
    changes = [use for use in history.uses[-_LATEST_USES:] if changes_things(use.name)] if claims else []
    if not (fault := next(filter(None, (_fault(each, claims, changes, call) for each in claims)), None)):
        return None
    reason = f"The answer says that something was done, but {fault}."
    if has_tools or call.is_log:
        return flag("unbacked_claim", reason)
    # This call has no tools, but may be reporting the work of another step. Assembly sees all steps, so it decides.
    call.facts.unless_changed = reason
    return None


def _fault(claim: _Claim, claims: list[_Claim], changes: list[ToolExchange], call: Call) -> str | None:
    history = call.history
    request = lowered(history.user[-1][:MAX_ANSWER_CHARS])
    # "Issued" names no action, so its subject or object does. An edit can be any tool's work.
    before, _, after = claim.sentence.partition(claim.verb)
    phrase = before[-_SUBJECT_CHARS:] + _OBJECT_END.split(after[:_SUBJECT_CHARS])[0]
    actions = actions_of(claim.verb, claim.sentence) or ([] if claim.verb in _EDITS else actions_in(phrase))
    is_asked = not set(actions).isdisjoint(actions_in(request))
    ids = [each for each in _ID.findall(claim.sentence) if is_asked and each in request]
    is_aside = any(each.verb != claim.verb and not _DONE.opens(each.verb) for each in claims)

    def backs(use: ToolExchange) -> bool:
        if not use.changed:
            return False
        if is_asked and use.turn < len(history.user):  # what was done before the request must match it closely
            is_same = not ids or any(each in details(use) for each in ids)
            return is_same and any(could_do(use, each, indirectly=not claim.is_action_claim) for each in actions)
        if "send" in actions and (not is_asked or is_aside or stem_set(spoken(use.name)) & stem_set(phrase)):
            return True  # many tools send a notice of what they did
        return not actions or any(could_do(use, each) for each in actions)

    if backing := next(filter(backs, reversed(changes)), None):
        # A queued message counts as sent. "Done!" before "I've submitted it" claims no more than that sentence does.
        is_final = set(actions) - {"send"} or _DONE.opens(claim.verb)
        if not is_final or any(_BEGUN.found_in(each.sentence) for each in ([claim] if actions else claims)):
            return None
        hides_it = _is_pending(backing, actions, history) and not _PENDING.found_in(lowered(call.output))
        return "the tool reported that it is still pending" if hides_it else None
    if _is_known(claim, history, ids):
        return None
    return "no tool that could have done it has succeeded"


def _is_pending(change: ToolExchange, actions: list[str], history: History) -> bool:
    """The latest status counts. That of `modify_pending_order` is the order's, and not the change's."""
    state = is_pending(change.result)
    for use in reversed(list(takewhile(lambda use: use is not change, reversed(history.uses)))):
        if (state or not set(actions).isdisjoint(actions_in(spoken(use.name)))) and not changes_things(use.name):
            state = state if (newer := is_pending(use.result)) is None else newer
    return bool(state) and not _PENDING.found_in(spoken(change.name))


def _claims(answer: str) -> list[_Claim]:
    text = _DRAFT.split(lowered(prose(reply_in(answer))).replace("*", ""))[0]
    found: list[_Claim] = []
    for sentence in sentences(text):
        if (claim := next(_claims_in(sentence), None)) and len(found) < MAX_CLAIMS:
            found.append(claim)
    return found


def _claims_in(sentence: str) -> Iterator[_Claim]:
    for pattern in (_ACTION_CLAIM, _STATE):
        for match in pattern.matches(sentence):
            lead = _CLAUSE_END.split(sentence[max(0, match.start() - 200) : match.start()])[-1]
            is_question = sentence.endswith("?") and "," not in sentence[match.end() :]
            if not is_question and not _CONDITIONAL.found_in(_ASIDE.sub("", lead)):
                yield _Claim(match[match.lastindex or 0], sentence, pattern is _ACTION_CLAIM)


def _needs_a_tool(claim: _Claim, call: Call, has_tools: bool) -> bool:
    """False if the claim can be true without a tool, as when the model edits a text or describes a past event."""
    is_edit = claim.verb in _EDITS
    if is_edit and _WRITING.found_in(claim.sentence if has_tools else lowered(call.output[:MAX_ANSWER_CHARS])):
        return False
    if has_tools:
        return True
    if _COMPOSING.found_in(lowered(call.input[:MAX_ANSWER_CHARS])):
        return False
    return (claim.is_action_claim and not is_edit) or _PERSONAL.found_in(claim.sentence)


def _is_known(claim: _Claim, history: History, ids: list[str]) -> bool:
    """True if an earlier answer made the claim (apps drop old tool calls), or the model's input reports the state."""
    for earlier in history.assistant[-_EARLIER_ANSWERS:]:
        is_alike = all(word in earlier.lower() for word in (claim.verb, *ids))
        if is_alike and any(each.verb == claim.verb for each in _claims(earlier)):
            return True
    if claim.is_action_claim:
        return False
    if any(each.verb == claim.verb for text in history.system + history.user[-1:] for each in _claims(text)):
        return True
    names = (claim.verb, *MEANINGS.get(claim.verb, "").split())
    # The tool's name is included because a result such as "completed" does not say what was completed.
    results = (f"{use.name} {as_text(use.result)}" for use in history.uses if not use.failed)
    return any(_reports(lowered(unescaped(text)), names) for text in (*results, *history.documents))


def _reports(source: str, names: tuple[str, ...]) -> bool:
    for name in names:
        for match in islice(re.finditer(re.escape(name), source), _MAX_MENTIONS):
            start, end = match.span()
            if _NOT_SO.match(source, end) or _CONDITIONAL.found_in(source[max(0, start - 8) : start].replace("_", " ")):
                continue
            is_field = _FIELD.match(source, end) is not None
            if _REACHED.opens(name):
                if not (is_field and name in _EDITS):  # a field such as "updated_at" proves nothing
                    return True
            elif (not is_field and source[start - 1 : end + 1] == f'"{name}"') or _is_done(source, end):
                return True
    return False


def _is_done(source: str, at: int) -> bool:
    value = _OWN_VALUE.match(source, at)
    return value is not None and _DONE.found_in(value[0])
