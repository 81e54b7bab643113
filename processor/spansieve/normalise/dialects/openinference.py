"""Arize's OpenInference, for every framework that it instruments."""

import re

from spansieve.normalise import events, payloads
from spansieve.normalise.dialects.gen_ai import MESSAGE_METADATA
from spansieve.normalise.mapping import ANY_KIND, Advice, AttributeMapping, Dialect, Flat, Holds, Json, Use
from spansieve_model import Kind, Record
from spansieve_model.json_values import dig
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_KIND = "openinference.span.kind"
_COUNT = "llm.token_count."
# LlamaIndex names a span after its method, and gives the private ones of a model or retriever their class's kind.
_PRIVATE_METHOD = re.compile(r"\w{1,80}\._[a-z]")
_RUNS_AN_AGENT = re.compile(r"\w{0,80}Agent(Workflow)?\.run")


def _is_helper(record: Record) -> bool:
    if not _PRIVATE_METHOD.match(record.span.name) or record.text(_KIND) not in ("LLM", "EMBEDDING", "RETRIEVER"):
        return False
    return not record.keys(_COUNT) and not record.keys("llm.output_messages.")


def _failed(record: Record) -> bool:
    says_so = record.kind is Kind.TOOL and dig(record.parsed("output.value"), "is_error") is True
    return says_so or payloads.tool_message_failed("output.value")(record)


DIALECT = Dialect(
    signature_keys=frozenset(
        {_KIND, "llm.model_name", "llm.token_count.prompt"}
        | {f"llm.{side}_messages.0.message.role" for side in ("input", "output")}
    ),
    implies=lambda record: Operation.INVOKE_AGENT if _RUNS_AN_AGENT.fullmatch(record.span.name) else None,
    not_a_call=_is_helper,
    operations={_KIND: payloads.COMMON_KINDS | {"llm": Operation.CHAT, "agent": Operation.INVOKE_AGENT}},
    mappings=(
        AttributeMapping(attr.GEN_AI_PROVIDER_NAME, "llm.provider", "llm.system"),
        AttributeMapping(attr.GEN_AI_REQUEST_MODEL, "llm.request.model_name"),
        AttributeMapping(
            attr.GEN_AI_RESPONSE_MODEL, "llm.response.model_name", "llm.model_name", "embedding.model_name"
        ),
        AttributeMapping(attr.GEN_AI_USAGE_INPUT_TOKENS, "llm.token_count.prompt", on=ANY_KIND),
        AttributeMapping(attr.GEN_AI_USAGE_OUTPUT_TOKENS, "llm.token_count.completion", on=ANY_KIND),
        AttributeMapping(attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, f"{_COUNT}prompt_details.cache_read", on=ANY_KIND),
        AttributeMapping(
            attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS,
            f"{_COUNT}prompt_details.cache_write",
            f"{_COUNT}prompt_details.cache_creation",  # Envoy AI Gateway
            on=ANY_KIND,
        ),
        AttributeMapping(
            attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS, f"{_COUNT}completion_details.reasoning", on=ANY_KIND
        ),
        AttributeMapping(attr.GEN_AI_USAGE_AUDIO_INPUT_TOKENS, f"{_COUNT}prompt_details.audio"),
        AttributeMapping(attr.GEN_AI_USAGE_AUDIO_OUTPUT_TOKENS, f"{_COUNT}completion_details.audio"),
        AttributeMapping(attr.GEN_AI_USAGE_IMAGE_INPUT_TOKENS, f"{_COUNT}prompt_details.image"),
        AttributeMapping(attr.GEN_AI_USAGE_IMAGE_OUTPUT_TOKENS, f"{_COUNT}completion_details.image"),
        AttributeMapping(attr.SPANSIEVE_COST_REPORTED_USD, "llm.cost.total"),
        AttributeMapping(attr.GEN_AI_RESPONSE_FINISH_REASONS, "llm.finish_reason"),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, events.first_chunk("First Token Stream Event")),
        AttributeMapping(
            attr.GEN_AI_INPUT_MESSAGES,
            Flat("llm.input_messages", if_whole=True),
            Json("input.value"),
            Flat("llm.input_messages"),
            "llm.prompts",
        ),
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, Flat("llm.output_messages")),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, Flat("llm.tools", if_whole=True)),
        AttributeMapping(attr.GEN_AI_PROMPT_VERSION, "llm.prompt_template.version"),
        AttributeMapping(attr.SPANSIEVE_PROMPT_TEMPLATE, "llm.prompt_template.template"),
        AttributeMapping(attr.GEN_AI_PROMPT_VARIABLES, "llm.prompt_template.variables"),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "tool.name"),
        AttributeMapping(attr.GEN_AI_TOOL_DESCRIPTION, "tool.description"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, "tool.id", "tool_call.id"),
        AttributeMapping(attr.GEN_AI_RETRIEVAL_DOCUMENTS, Flat("retrieval.documents")),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, "agent.name", "graph.node.id", payloads.span_name),
        AttributeMapping(attr.GEN_AI_CONVERSATION_ID, attr.SESSION_ID),
        *payloads.metadata(lambda name: Json("metadata", name)),
        *payloads.parameters(Json("llm.invocation_parameters"), Json("embedding.invocation_parameters")),
        *payloads.input_and_output("input.value", "output.value"),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, Flat("llm.tools")),
    ),
    failed=_failed,
    content={
        Holds.SYSTEM: "llm.prompt_template.template llm.tools.* tool.(description|parameters)",
        Holds.VARIABLES: "llm.prompt_template.variables",
        Holds.ARGUMENTS: "llm.(in|out)put_messages.#.*.arguments",
        Holds.OUTPUT: "llm.output_messages.*",
        Holds.HISTORY: "llm.input_messages.*",
        Holds.DOCUMENTS: "(retrieval|reranker).(input_|output_)?documents.*",
        Holds.ANYTHING: "(in|out)put.value",
    },
    metadata=f"""{_KIND} llm.(model_name|system|provider|finish_reason|prompt_template.version) (in|out)put.mime_type
        llm.(in|out)put_messages.{MESSAGE_METADATA} retrieval.documents.#.document.(id|score) tool.name""",
    identifiers="llm.(model_name|system|provider|token_count.*|*.role|*.function.name) tool.name",
    names={
        Use.MODEL: "llm.model_name",
        Use.PROVIDER: "llm.system llm.provider",
        Use.EMBEDDING_MODEL: "embedding.model_name",
        Use.REQUEST_PREFIX: "llm.",
        Use.USAGE_PREFIX: _COUNT,
        Use.MESSAGES_PREFIX: "llm.input_messages. llm.output_messages.",
        Use.EMBEDDINGS_PREFIX: "embedding.embeddings.",
        Use.DOCUMENTS_PREFIX: "retrieval.documents.",
        Use.TOTAL_TOKENS: f"{_COUNT}total",
        Use.HISTORY: "input.value llm.invocation_parameters",
        Use.FLAT_HISTORY: "llm.input_messages",
        Use.FLAT_SETUP: "llm.tools",
        Use.RESULT: "output.value",
        Use.FRAMEWORK_PREFIX: _KIND,
    },
    advice=Advice(no_content="To record it, unset OPENINFERENCE_HIDE_INPUTS and every other OPENINFERENCE_HIDE_*."),
)
