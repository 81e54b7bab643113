"""LangGraph's nodes, under the libraries that trace LangChain's callbacks."""

from spansieve.normalise import payloads
from spansieve.normalise.mapping import AttributeMapping, Dialect, Use
from spansieve_model import Kind, Record
from spansieve_model.json_values import dig
from spansieve_model.kind import Role
from spansieve_semconv import attributes as attr

_PREFIXES = ("langsmith.metadata.", "langfuse.observation.metadata.")
_NODE, _AGENT_NAME = "langgraph_node", "lc_agent_name"
# A node may repeat its messages under `llm.input_messages`, but only the call inside it has these.
_OF_A_CALL = (
    "llm.model_name",
    "llm.invocation_parameters",
    "llm.token_count.",
    "llm.output_messages.",
    "gen_ai.usage.",
    "langfuse.observation.model",
)
# What the prebuilt agents and the tutorials call the node that asks the model. These are not agents' names.
_PLAIN_NAMES = frozenset({"agent", "model", "call_model", "llm", "llm_call", "call_llm", "chatbot", "assistant"})


def _metadata(record: Record, name: str) -> object:
    found = dig(record.parsed("metadata"), name), *(record.parsed(prefix + name) for prefix in _PREFIXES)
    return next(filter(None, found), None)


def _is_model_node(record: Record) -> bool:
    name = payloads.span_name(record)
    return name in _PLAIN_NAMES and name == _metadata(record, _NODE) and not any(map(record.keys, _OF_A_CALL))


def _agent_name(record: Record) -> object:
    """The name given to `create_agent`. Everything inside the graph inherits it, even another agent's graph."""
    return None if _metadata(record, _NODE) else _metadata(record, _AGENT_NAME)


DIALECT = Dialect(
    signature_keys=frozenset({"metadata", *(prefix + name for prefix in _PREFIXES for name in (_NODE, _AGENT_NAME))}),
    confirms=lambda record: _is_model_node(record) or bool(_agent_name(record)),
    not_a_call=_is_model_node,  # libraries mistake any span with "agent" in its name for an agent
    role=lambda record: Role.GRAPH_NODE if _is_model_node(record) else Role.NONE,
    mappings=(AttributeMapping(attr.GEN_AI_AGENT_NAME, _agent_name, on={Kind.OTHER_LLM, Kind.AGENT}),),
    metadata="(langsmith|langfuse.observation).metadata.langgraph_node",
    names={Use.UNNAMED_GRAPH: "LangGraph", Use.CONTROL_FLOW: "GraphInterrupt NodeInterrupt ParentCommand"},
)
