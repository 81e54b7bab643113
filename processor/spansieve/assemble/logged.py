"""Counts a coding agent's call once when it arrives both as a span and as a log record.

The log record may lack a trace id, so the two are matched across traces, among the latest calls kept in memory.
"""

from collections import deque
from dataclasses import dataclass

from cachetools import LRUCache

from spansieve.assemble import merge
from spansieve.assemble.tree import Node
from spansieve.normalise.price.cost import Costs
from spansieve_model import Kind
from spansieve_model.kind import Role
from spansieve_model.record import FLAG_PREFIX, LOG_SCOPE, SCORE_PREFIX
from spansieve_model.signals import TRACES, Request
from spansieve_semconv import attributes as attr

MAX_GROUPS = 10_000  # calls are grouped by service, and by tool name or input token count
MAX_GROUP_CALLS = 512
_MAX_GAP_NANOS = 5 * 10**9  # between a span's end and its log record
_TOOL_KEYS = (attr.GEN_AI_TOOL_CALL_ID, attr.GEN_AI_TOOL_CALL_ARGUMENTS, attr.GEN_AI_TOOL_CALL_RESULT)


@dataclass(slots=True)
class _Seen:
    id: bytes
    end: int
    is_log: bool
    conversation: str
    call: str
    partner: bytes = b""

    def may_be(self, other: "_Seen") -> bool:
        if self.is_log == other.is_log:
            return False
        if self.call and other.call:
            return self.call == other.call
        if self.partner not in (b"", other.id):
            return False
        same_session = self.conversation == other.conversation or not (self.conversation and other.conversation)
        return same_session and abs(self.end - other.end) <= _MAX_GAP_NANOS


class LoggedCalls:
    def __init__(self, costs: Costs) -> None:
        self._costs = costs
        self._seen: LRUCache[tuple[object, ...], deque[_Seen]] = LRUCache(MAX_GROUPS)

    def fold(self, request: Request, nodes: list[Node]) -> list[Node]:
        """Remove each span that was made from a log record if a real span has the same call. Returns the rest."""
        calls = {node.id: node for node in nodes if node.facts.role is Role.LOGGED and not node.is_duplicate}
        folded = set()
        for node in sorted(calls.values(), key=lambda node: (node.scope == LOG_SCOPE, node.order)):
            if node.settled or (earlier := self._pair(node)) is None:
                continue
            if node.scope != LOG_SCOPE:  # its log record has already been flushed and counted
                node.is_uncounted = node.is_duplicate = True
                continue
            folded.add(node.id)
            if real := calls.get(earlier):
                self._merge(real, node)
        if folded:
            TRACES.remove(request, lambda span: span.span_id in folded)
        return [node for node in nodes if node.id not in folded]

    def _pair(self, node: Node) -> bytes | None:
        """The id of the call's other record, if that arrived first. A retried flush gets the same answer."""
        what = node.text(attr.GEN_AI_TOOL_NAME) if node.kind is Kind.TOOL else node.tokens[0]
        conversation, call = node.text(attr.GEN_AI_CONVERSATION_ID), node.facts.call.id
        new = _Seen(node.id, node.end, node.scope == LOG_SCOPE, conversation, call)
        alike = self._seen.setdefault((node.service, node.kind, what), deque(maxlen=MAX_GROUP_CALLS))
        if any(each.id == node.id for each in alike):
            return None
        others = (each for each in alike if each.may_be(new))
        if found := min(others, key=lambda each: (not each.partner, abs(each.end - new.end)), default=None):
            found.partner = node.id
            return found.id
        alike.append(new)
        return None

    def _merge(self, real: Node, logged: Node) -> None:
        merge.from_duplicate(real, logged, self._costs)
        for key in (*_TOOL_KEYS, attr.GEN_AI_CONVERSATION_ID, attr.USER_ID):
            real.put(key, logged.get(key))
        real.facts.content = max(real.facts.content, logged.facts.content)
        if logged.facts.call.fingerprint:
            real.facts.call = logged.facts.call
        new_flags = set(logged.flags) - set(real.flags)
        for key in (*logged.keys(FLAG_PREFIX), *logged.keys(SCORE_PREFIX), attr.SPANSIEVE_FLAGGED):
            real.put(key, logged.get(key))
        for event, said in zip(logged.span.events, logged.evaluations(), strict=False):
            if said.text(attr.GEN_AI_EVALUATION_SCORE_LABEL) in new_flags:
                real.span.events.append(event)
