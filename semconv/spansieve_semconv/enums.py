"""Attribute values. Generated from semconv/registry by semconv/generate.py. Do not edit."""

from enum import StrEnum


class Operation(StrEnum):
    """Values of `gen_ai.operation.name`."""

    CHAT = "chat"  # A model call with messages.
    TEXT_COMPLETION = "text_completion"  # A model call with a single prompt string.
    GENERATE_CONTENT = "generate_content"  # A multimodal model call.
    REALTIME_INFERENCE = "realtime_inference"  # A model's turn in a live session.
    EMBEDDINGS = "embeddings"  # A model call that returns vectors.
    EXECUTE_TOOL = "execute_tool"  # A tool run.
    RETRIEVAL = "retrieval"  # A search for documents.
    INVOKE_AGENT = "invoke_agent"  # A run in which a model chooses the steps.
    INVOKE_WORKFLOW = "invoke_workflow"  # A run in which the app's code chooses the steps.
    CREATE_AGENT = "create_agent"  # The creation of an agent.
    PLAN = "plan"  # A stage in which an agent plans its next actions.
    FETCH_RESPONSE = "fetch_response"  # The fetching of an answer that was made earlier. It reports no tokens.
    USER_SPEECH = "user_speech"  # A user's turn in a live session.
    SEARCH_MEMORY = "search_memory"  # A search of an agent's memory.
    CREATE_MEMORY = "create_memory"  # The creation of memory records.
    UPDATE_MEMORY = "update_memory"  # A change to memory records.
    UPSERT_MEMORY = "upsert_memory"  # The creation or change of memory records.
    DELETE_MEMORY = "delete_memory"  # The deletion of memory records.
    CREATE_MEMORY_STORE = "create_memory_store"  # The creation of a memory store.
    DELETE_MEMORY_STORE = "delete_memory_store"  # The deletion of a memory store.


class StopReason(StrEnum):
    """Values of `spansieve.stop_reason`."""

    STOP = "stop"  # The model finished its answer.
    TOOL_CALL = "tool_call"  # The model asked for a tool.
    LENGTH = "length"  # The answer reached a token limit.
    CONTENT_FILTER = "content_filter"  # The provider withheld or cut the answer.
    ERROR = "error"  # The call failed.


class AgentStopReason(StrEnum):
    """Values of `spansieve.agent.stop_reason`."""

    COMPLETED = "completed"  # The agent gave its answer.
    MAX_STEPS = "max_steps"  # The agent reached its step limit.
    LOOP = "loop"  # The agent kept making the same tool call.
    UNFINISHED = "unfinished"  # The run ended on a request for a tool.
    LENGTH = "length"  # The agent's last answer reached a token limit.
    GUARDRAIL = "guardrail"  # A filter or guardrail stopped the agent.
    NEEDS_INPUT = "needs_input"  # The agent is waiting for a person.
    CANCELLED = "cancelled"  # The caller cancelled the run.
    ERROR = "error"  # The run failed.


class CostSource(StrEnum):
    """Values of `spansieve.cost.source`."""

    PRICES = "prices"  # The price comes from your `prices` setting.
    LIST = "list"  # The price comes from the bundled price list.
    REPORTED = "reported"  # The SDK or gateway reported the cost.
    RESPONSE_CACHE = "response_cache"  # The answer came from a response cache, so it is free.


class Severity(StrEnum):
    """Values of `spansieve.severity`."""

    ERROR = "error"  # The user was probably let down.
    WARNING = "warning"  # Something went wrong, but the run probably still served the user.
