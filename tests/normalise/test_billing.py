"""Costs that depend on more than two counts: tiers, counts reported apart, hosted tools and reported costs."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from genai_prices import Usage
from genai_prices.data_snapshot import get_snapshot
from hypothesis import given
from hypothesis import strategies as st

from spansieve_model import Kind, Record
from spansieve_model.otlp_json import from_document
from spansieve_model.signals import TRACES
from support import otlp
from support.one_span import process, processed
from support.sidecar import sieve

# Model-written traces, each with the sums that its output must have.
CASES = [json.loads(line) for line in (Path(__file__).parent / "samples/billing.jsonl").read_bytes().splitlines()]
SUMS = {
    "steps": "spansieve.trace.steps",
    "root_tool_calls": "spansieve.trace.tool_calls",
    "input_tokens": "gen_ai.usage.input_tokens",
    "output_tokens": "gen_ai.usage.output_tokens",
    "cost_usd": "spansieve.cost.usd",
}
WHEN = datetime(2026, 11, 1, tzinfo=UTC)  # the list has no tiers before October 2026
USED = {"gen_ai.usage.input_tokens": 8000, "gen_ai.usage.output_tokens": 2000}
NO_CACHE = {"gen_ai.usage.cache_read.input_tokens": 0}
STANDARD = 0.03  # of gpt-5
RAW = {"openinference.span.kind": "LLM"}


def call(more, model="gpt-5", provider="openai", used=USED | NO_CACHE):
    sent = {"gen_ai.operation.name": "chat", "gen_ai.request.model": model, "gen_ai.provider.name": provider}
    sent |= used | {key: json.dumps(value) if isinstance(value, dict | list) else value for key, value in more.items()}
    span = otlp.span(attributes=sent)
    span.start_time_unix_nano = span.end_time_unix_nano = int(WHEN.timestamp()) * 10**9
    return process(span)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_whole_traces(case):
    spans = [span for each in sieve(from_document(TRACES, case["request"])) for span in Record.spans_of(each)]

    values = {name: [span.get(key) for span in spans if key in span] for name, key in SUMS.items()}
    facts = {name: round(sum(found), 9) if found else None for name, found in values.items()}
    facts["model_calls"] = sum(span.counts_as is Kind.MODEL and not span.is_embedding for span in spans)
    facts["tool_runs"] = sum(span.counts_as is Kind.TOOL for span in spans)
    assert {name: facts[name] for name in case["expected"]} == case["expected"]


@pytest.mark.parametrize(
    ("more", "factor"),
    [
        ({"service_tier": "priority"}, 2),
        ({"openai.request.service_tier": "flex"}, 0.5),
        ({"gen_ai.openai.request.service_tier": "priority"}, 2),
        ({"gen_ai.response.service_tier": "batch"}, 0.5),
        ({"service_tier": "priority", "openai.response.service_tier": "default"}, 1),
        ({"service_tier": "flex", "openai.response.service_tier": "auto"}, 0.5),
        (RAW | {"llm.invocation_parameters": {"service_tier": "priority"}}, 2),
        (RAW | {"input.value": {"service_tier": "priority"}, "output.value": {"service_tier": "default"}}, 1),
        (RAW | {"output.value": {"llm_output": {"service_tier": "flex"}}}, 0.5),
        ({"speed": 1.25, "service_tier": ["odd"]}, 1),
    ],
    ids=str,
)
def test_the_served_tier_or_else_the_requested_one_sets_the_price(more, factor):
    assert call(more).cost == pytest.approx(STANDARD * factor)


def test_fast_mode_is_apart_from_the_service_tier():
    def cost(more):
        return call(more, "claude-opus-4-8", "anthropic").cost

    served = RAW | {"output.value": {"usage": {"service_tier": "standard", "speed": "fast"}}}

    assert cost({"speed": "fast"}) == cost(served) == pytest.approx(2 * cost({"speed": "normal"}))
    assert cost({"speed": "fast", "gen_ai.usage.speed": "standard"}) == cost({})


VARIANTS = [
    (provider, model, variant.when)
    for provider in get_snapshot().providers
    for model in provider.models
    for variant in model.price_variants or ()
    if variant.when.keys() <= {"service_tier", "speed", "processing"} and provider.find_model(model.id) is model
    if model.get_prices(WHEN).input_mtok is not None
]


@given(st.sampled_from(VARIANTS), st.integers(0, 9))
def test_tiers_and_searches_agree_with_the_price_library(listed, searches):
    provider, model, when = listed
    more = {key.replace("processing", "service_tier"): value for key, value in when.items()}
    usage = Usage(input_tokens=8000, output_tokens=2000, web_searches=searches)

    ours = call(more | {"gen_ai.usage.web_search_requests": searches}, model.id, provider.id).cost

    theirs = model.calc_price(usage, provider, genai_request_timestamp=WHEN, price_context=when)
    assert ours == pytest.approx(float(theirs.total_price))


@given(st.sets(st.sampled_from(["cache_read.input", "cache_write.input", "reasoning.output"])), st.integers(1, 200))
def test_the_total_shows_which_parts_were_counted_apart(apart, unit):
    parts = {"cache_read.input": 4 * unit, "cache_write.input": 2 * unit, "reasoning.output": unit}
    counts = parts | {"input": 9000, "output": 900, "total": 9900}
    for name in apart:
        counts[name.partition(".")[2]] -= parts[name]

    record = call({}, used={f"gen_ai.usage.{name}_tokens": count for name, count in counts.items()})

    assert record.tokens == (9000, 900)


def counted_as_strings(system):
    counts = {"input": 6000, "output": 100, "total": 6100, "cache_read.input": 5000}
    return {"gen_ai.system": system} | {f"gen_ai.usage.{name}_tokens": str(count) for name, count in counts.items()}


ANTHROPIC = {"input_tokens": 8000, "output_tokens": 2000, "cache_read_input_tokens": 3000}
PIPECAT = {"gen_ai.output.type": "text", "stream": True, "gen_ai.usage.cache_read.input_tokens": 3000}
VERCEL = {"ai.operationId": "ai.generateText.doGenerate"}


@pytest.mark.parametrize(
    ("more", "input_tokens"),
    [
        (counted_as_strings("anthropic"), 11_000),
        (counted_as_strings("openai"), 6000),
        (RAW | {"output.value": {"usage": ANTHROPIC}}, 11_000),
        (RAW | {"output.value": {"usage": ANTHROPIC}, "gen_ai.usage.input_tokens": 11_000}, 11_000),
        (RAW | {"output.value": {"usageMetadata": {"promptTokenCount": 8000, "toolUsePromptTokenCount": 50}}}, 8050),
        (PIPECAT | {"gen_ai.provider.name": "anthropic"}, 11_000),
        (PIPECAT | {"gen_ai.provider.name": "openai"}, 8000),
        (VERCEL | {"ai.response.providerMetadata": {"anthropic": {"cacheReadInputTokens": 3000}}}, 11_000),
    ],
    ids=range(8),
)
def test_input_that_a_library_left_out_is_added_once(more, input_tokens):
    assert processed({"gen_ai.operation.name": "chat"} | USED | more, name="llm").tokens[0] == input_tokens


def test_envoys_cache_writes():
    more = RAW | {"llm.token_count.prompt_details.cache_creation": 8000}

    assert call(more, "claude-sonnet-4-5", "anthropic").cost == 0.06


def test_langchain_names_its_counts_after_the_tier():
    usage = {"input_tokens": 8000, "input_token_details": {"flex": 4000, "flex_cache_read": 4000}}

    assert call(RAW | {"output.value": {"usage_metadata": usage}}, used=USED).cost == 0.01275


SEARCH = {"type": "web_search_call", "action": {"type": "search"}}
OPENED = {"type": "web_search_call", "action": {"type": "open_page"}}
SERVER_CALL = [{"role": "assistant", "parts": [{"type": "server_tool_call", "name": "web_search"}]}]


@pytest.mark.parametrize(
    ("more", "fee"),
    [
        (RAW | {"output.value": {"output": [SEARCH, OPENED, SEARCH, {"type": "file_search_call"}]}}, 0.0225),
        ({"gen_ai.output.messages": SERVER_CALL}, 0.01),
    ],
    ids=range(2),
)
def test_hosted_searches_are_counted_from_the_answer(more, fee):
    assert call(more).cost == pytest.approx(STANDARD + fee)


@pytest.mark.parametrize(("model", "fee"), [("gemini-2.5-flash", 0.035), ("gemini-3-flash-preview", 0.028)])
def test_gemini_charges_for_the_prompt_or_for_each_query(model, fee):
    response = {"modelVersion": model, "candidates": [{"groundingMetadata": {"webSearchQueries": ["a", "b"]}}]}

    grounded, plain = (call(more, model, "gcp.gemini").cost for more in (RAW | {"output.value": response}, {}))

    assert grounded - plain == pytest.approx(fee)


ESTIMATE = {"operation.cost": 0.5}
BYOK = {"cost": 0.1, "is_byok": True, "cost_details": {"upstream_inference_cost": 0.4}}


@pytest.mark.parametrize(
    ("more", "provider", "cost"),
    [
        (ESTIMATE, "openai", STANDARD),
        (ESTIMATE | {"service_tier": "flex"}, "openai", STANDARD / 2),
        (ESTIMATE | {"service_tier": "scale"}, "openai", 0.5),
        (ESTIMATE | {"service_tier": "flex"}, "azure.ai.openai", 0.5),
        ({"litellm.call_id": "1", "litellm.cost.total": 0.02}, "openai", 0.02),
        (RAW | {"output.value": {"usage": {"cost": 0.5}}}, "openai", 0.5),
        (RAW | {"output.value": {"usage": BYOK}}, "openai", 0.5),
        ({"gen_ai.usage.cost.amount": 0.5, "gen_ai.usage.cost.source": "provider"}, "openai", 0.5),
    ],
    ids=range(8),
)
def test_a_bill_beats_the_list_and_an_estimate_only_if_the_list_knows_less(more, provider, cost):
    assert call(more, provider=provider).cost == cost


def test_an_estimate_counts_if_the_list_has_no_fee_for_a_search():
    assert call(ESTIMATE | {"gen_ai.usage.web_search_requests": 1}, "mistral-small-latest", "mistral").cost == 0.5


@pytest.mark.parametrize(
    ("more", "model", "is_priced"),
    [
        ({"server.address": "::1", "server.port": 11434}, "gpt-oss-120b", False),
        ({"server.address": "http://host.docker.internal:1234/v1"}, "gpt-oss-120b", False),
        ({"server.address": "10.0.0.7", "server.port": 8000}, "gpt-oss-120b", False),
        ({"gen_ai.openai.api_base": "http://ollama:11434/v1/"}, "gpt-oss-120b", False),
        ({}, "ollama/gpt-oss-120b", False),
        ({"server.address": "localhost", "server.port": 8000}, "gpt-4o", True),
        ({"server.address": "localhost", "server.port": 4000}, "gpt-oss-120b", True),
        ({"server.address": "models.example.com", "server.port": 8000}, "gpt-oss-120b", True),
        ({"server.address": "[broken", "server.port": "x"}, "gpt-oss-120b", True),
    ],
    ids=str,
)
def test_a_local_runner_has_no_list_price_but_a_local_proxy_has(more, model, is_priced):
    assert (call(more, model).cost is not None) == is_priced


@pytest.mark.parametrize(
    "more",
    [
        {"gen_ai.cost.total_cost": 0.003},
        {
            "langfuse.observation.type": "generation",
            "langfuse.observation.cost_details": {"input": 0.001, "output": 0.002},
        },
    ],
)
def test_a_reported_cost_needs_no_other_key_of_its_library_and_no_total(more):
    assert call(more, model="own-7").cost == 0.003
