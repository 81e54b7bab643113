"""Copies the messages that an instrumentation sends only in log records to their span. Trace backends take no logs."""

from collections import defaultdict

from spansieve.assemble.tree import Node
from spansieve_model import Kind, Record
from spansieve_model.signals import LOGS, Request
from spansieve_semconv import attributes as attr

_KEYS = (attr.GEN_AI_SYSTEM_INSTRUCTIONS, attr.GEN_AI_INPUT_MESSAGES, attr.GEN_AI_OUTPUT_MESSAGES)


def copy(logs: Request, nodes: list[Node]) -> None:
    calls = {node.id: node for node in nodes if node.kind is Kind.MODEL}
    found: defaultdict[tuple[Node, str], list[str]] = defaultdict(list)
    records = (Record(each) for each in LOGS.items(logs) if each.span_id in calls)
    for log in sorted(records, key=lambda log: log.start_time):
        for key in _KEYS:
            if key not in calls[log.id] and isinstance(text := log.get(key), str):
                lists = found[calls[log.id], key]
                # A record of the call's details has all the messages. The older events have one each.
                lists[:] = [text] if attr.GEN_AI_OPERATION_NAME in log else [*lists, text]
    for (call, key), lists in found.items():
        items = [each[1:-1] for each in lists if each.startswith("[{") and each.endswith("}]")]
        call.put(key, f"[{','.join(items)}]" if len(items) == len(lists) else lists[-1])
