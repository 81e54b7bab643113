"""LangGraph's nodes, under the libraries that trace LangChain's callbacks."""

from spansieve.normalise import payloads
from spansieve.normalise.mapping import Dialect, Use
from spansieve_model import Record
from spansieve_model.json_values import dig
from spansieve_model.kind import Role

_NODE_KEYS = ("langsmith.metadata.langgraph_node", "langfuse.observation.metadata.langgraph_node")
# What the prebuilt agents and the tutorials call the node that asks the model. These are not agents' names.
_PLAIN_NAMES = frozenset({"agent", "model", "call_model", "llm", "llm_call", "call_llm", "chatbot", "assistant"})


def _is_model_node(record: Record) -> bool:
    if (name := payloads.span_name(record)) not in _PLAIN_NAMES:
        return False
    if any(record.keys(prefix) for prefix in ("llm.", "gen_ai.usage.", "langfuse.observation.model")):
        return False  # the call inside the node, named like it
    return name in (dig(record.parsed("metadata"), "langgraph_node"), *map(record.parsed, _NODE_KEYS))


DIALECT = Dialect(
    signature_keys=frozenset({"metadata", *_NODE_KEYS}),
    confirms=_is_model_node,
    not_a_call=lambda _: True,  # libraries mistake any span with "agent" in its name for an agent
    role=lambda _: Role.GRAPH_NODE,
    metadata="(langsmith|langfuse.observation).metadata.langgraph_node",
    names={Use.UNNAMED_GRAPH: "LangGraph", Use.CONTROL_FLOW: "GraphInterrupt NodeInterrupt ParentCommand"},
)
