"""What a span or log record stands for."""

from enum import StrEnum

from spansieve_semconv.enums import Operation


class Kind(StrEnum):
    """The values are stored in the spool and the store, and scorers read them as `Call.kind`."""

    MODEL = "model"
    TOOL = "tool"
    RETRIEVAL = "retrieval"
    AGENT = "agent"
    OTHER_LLM = ""  # chains, steps, guardrails, message events, evaluations
    NOT_LLM = "none"


class Role(StrEnum):
    """How a span relates to its neighbours, as its dialect tells assembly. The values are stored in the spool."""

    NONE = ""
    GRAPH_NODE = "graph_node"  # the node in which a graph calls its model: the graph is the agent
    OUTCOME = "outcome"  # says how the tool run above it ended
    STREAM_END = "stream_end"  # the answer to a call whose own span ended as the stream began
    OFFERS_TOOLS = "offers_tools"  # an agent with the tool definitions that its calls may lack
    # The records of coding agents.
    LOGGED = "logged"  # a call that is also reported in a log record
    REQUEST = "request"  # the start of a model call whose usage comes in a later record
    ANSWER = "answer"  # the text of a model call whose usage is in another record
    PROMPT = "prompt"  # the logged message of the user, which begins a turn
    TURN = "turn"  # the agent's own span for a turn


CALLS = (Kind.MODEL, Kind.TOOL)
WORK = (*CALLS, Kind.RETRIEVAL, Kind.AGENT)
KINDS: dict[str, Kind] = {
    **dict.fromkeys((Operation.CHAT, Operation.TEXT_COMPLETION, Operation.GENERATE_CONTENT), Kind.MODEL),
    **dict.fromkeys((Operation.INVOKE_AGENT, Operation.INVOKE_WORKFLOW), Kind.AGENT),
    **dict.fromkeys((Operation.EMBEDDINGS, Operation.REALTIME_INFERENCE), Kind.MODEL),
    Operation.EXECUTE_TOOL: Kind.TOOL,
    Operation.RETRIEVAL: Kind.RETRIEVAL,
}
