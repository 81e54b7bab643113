"""Converts values to each standard key's type. For an unusable value, a converter returns None or raises ValueError."""

import math
import re
from collections.abc import Callable
from typing import Any

from spansieve.normalise.shapes.documents import documents
from spansieve.normalise.shapes.messages import input_messages, instructions, output_messages
from spansieve.normalise.shapes.tools import definitions
from spansieve_model.json_values import as_text, open_json, to_json
from spansieve_model.record import MEDIA_TOKENS
from spansieve_semconv import attributes as attr

Convert = Callable[[Any], Any]

_LARGEST_COUNT = 10**12
_PROVIDERS = {
    **dict.fromkeys(("amazon", "amazon-bedrock", "amazon_bedrock", "aws", "aws_bedrock"), "aws.bedrock"),
    **dict.fromkeys(("bedrock", "bedrock_converse"), "aws.bedrock"),
    **dict.fromkeys(("az.ai.openai", "azure", "azure-openai", "azure_openai"), "azure.ai.openai"),
    **dict.fromkeys(("gemini", "google-gla"), "gcp.gemini"),
    **dict.fromkeys(("google", "google_genai"), "gcp.gen_ai"),
    **dict.fromkeys(("google-vertex", "google_vertexai", "vertex_ai", "vertexai"), "gcp.vertex_ai"),
    **dict.fromkeys(("mistral_ai", "mistralai"), "mistral"),
    "az.ai.inference": "azure.ai.inference",
    "watsonx": "ibm.watsonx.ai",
    **dict.fromkeys(("x", "xai"), "x_ai"),
}
_API_SUFFIX = re.compile(r"\.(chat|completion|responses|messages|embeddings?|generative-ai)$")
_API_HOST = re.compile(r"api\.([a-z]+)\.(?:com|ai)")
_TIER = re.compile(r"(?:on_demand_|service_?tier[._])*([a-z_]{1,32})")  # Google writes "ON_DEMAND_PRIORITY"


def name(value: Any) -> str | None:
    return str(value) if isinstance(value, str | int | float) and not isinstance(value, bool) and value != "" else None


def number(value: Any) -> float | None:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    return result if math.isfinite(result := float(value)) else None


def integer(value: Any) -> int | None:
    if type(value) is int:
        return value if abs(value) < 2**63 else None
    result = number(value)
    return integer(int(result)) if result is not None and result.is_integer() else None


def count(value: Any) -> int | None:
    result = integer(value)
    return result if result is not None and 0 <= result <= _LARGEST_COUNT else None


def seconds(value: Any) -> float | None:
    result = number(value)
    return result if result is not None and result >= 0 else None


def dollars(value: Any) -> float | None:
    """Libraries report 0 for a model that they have no price for."""
    result = number(value)
    return result if result is not None and 0 < result < _LARGEST_COUNT else None


def nonzero_count(value: Any) -> int | None:
    return count(value) or None


def milliseconds(value: Any) -> float:
    return float(value) / 1000


def truth(value: Any) -> bool | None:
    """True or None, because a false value is written by leaving the key out."""
    return value is True or (isinstance(value, str) and value.lower() == "true") or None


def words(value: Any) -> list[str] | None:
    """A list of strings from one string, a list, or a list as JSON."""
    opened = open_json(value)
    items = opened if isinstance(opened, list) else [opened if isinstance(opened, str) else value]
    return [item for item in items if isinstance(item, str) and item] or None


def provider(value: Any) -> str | None:
    if not isinstance(value, str) or not value:
        return None
    host = _API_HOST.fullmatch(value)
    bare = host[1] if host else _API_SUFFIX.sub("", value.lower())
    return _PROVIDERS.get(bare, bare)


def tier(value: Any) -> str | None:
    """A service tier or a speed. "auto" leaves the choice to the provider, so it says nothing about the price."""
    value = value.get("type") if isinstance(value, dict) else value  # Bedrock
    found = _TIER.fullmatch(value.strip('"').lower()) if isinstance(value, str) else None
    return found[1] if found and found[1] not in ("auto", "none", "null", "unspecified") else None


def _as_json(reshape: Convert) -> Convert:
    return lambda value: None if (shaped := reshape(value)) is None else to_json(shaped)


# Each function takes parsed JSON. It returns the very same object if that is already in the standard shape.
RESHAPERS: dict[str, Convert] = {
    attr.GEN_AI_INPUT_MESSAGES: input_messages,
    attr.GEN_AI_OUTPUT_MESSAGES: output_messages,
    attr.GEN_AI_SYSTEM_INSTRUCTIONS: instructions,
    attr.GEN_AI_TOOL_DEFINITIONS: definitions,
    attr.GEN_AI_RETRIEVAL_DOCUMENTS: documents,
}

CONVERTERS: dict[str, Convert] = {
    **{key: _as_json(reshape) for key, reshape in RESHAPERS.items()},
    attr.GEN_AI_AGENT_NAME: name,
    attr.GEN_AI_CONVERSATION_ID: name,
    attr.GEN_AI_PROMPT_NAME: name,
    attr.GEN_AI_PROMPT_VARIABLES: as_text,
    attr.GEN_AI_PROMPT_VERSION: name,
    attr.GEN_AI_OUTPUT_TYPE: name,
    attr.GEN_AI_PROVIDER_NAME: provider,
    attr.GEN_AI_REQUEST_CHOICE_COUNT: count,
    attr.GEN_AI_REQUEST_FREQUENCY_PENALTY: number,
    attr.GEN_AI_REQUEST_MAX_TOKENS: count,
    attr.GEN_AI_REQUEST_MODEL: name,
    attr.GEN_AI_REQUEST_PRESENCE_PENALTY: number,
    attr.GEN_AI_REQUEST_SEED: integer,
    attr.GEN_AI_REQUEST_STOP_SEQUENCES: words,
    attr.GEN_AI_REQUEST_STREAM: truth,
    attr.GEN_AI_REQUEST_TEMPERATURE: number,
    attr.GEN_AI_REQUEST_TOP_K: count,
    attr.GEN_AI_REQUEST_TOP_P: number,
    attr.GEN_AI_RESPONSE_FINISH_REASONS: words,
    attr.GEN_AI_RESPONSE_ID: name,
    attr.GEN_AI_RESPONSE_MODEL: name,
    attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK: seconds,
    attr.GEN_AI_RETRIEVAL_QUERY_TEXT: name,
    attr.GEN_AI_TOOL_CALL_ARGUMENTS: as_text,
    attr.GEN_AI_TOOL_CALL_ID: name,
    attr.GEN_AI_TOOL_CALL_RESULT: as_text,
    attr.GEN_AI_TOOL_DESCRIPTION: name,
    attr.GEN_AI_TOOL_NAME: name,
    attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS: count,
    attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS: count,
    attr.GEN_AI_USAGE_INPUT_TOKENS: count,
    attr.GEN_AI_USAGE_OUTPUT_TOKENS: count,
    attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS: count,
    **{key: nonzero_count for keys in MEDIA_TOKENS.values() for key in keys},
    attr.SPANSIEVE_COST_CACHE_WRITE_1H_TOKENS: nonzero_count,
    attr.SPANSIEVE_COST_BILLED_USD: dollars,
    attr.SPANSIEVE_COST_FILE_SEARCHES: nonzero_count,
    attr.SPANSIEVE_COST_REPORTED_USD: dollars,
    attr.SPANSIEVE_COST_REQUEST_SERVICE_TIER: tier,
    attr.SPANSIEVE_COST_REQUEST_SPEED: tier,
    attr.SPANSIEVE_COST_RESPONSE_SERVICE_TIER: tier,
    attr.SPANSIEVE_COST_RESPONSE_SPEED: tier,
    attr.SPANSIEVE_COST_SELF_HOSTED: truth,
    attr.SPANSIEVE_COST_WEB_SEARCHES: nonzero_count,
    attr.SPANSIEVE_COST_SOURCE: name,
    attr.SPANSIEVE_PROMPT_TEMPLATE: name,
    attr.USER_ID: name,
}
