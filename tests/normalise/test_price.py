import json
from datetime import UTC, datetime

import pytest
from genai_prices import Usage
from genai_prices.data_snapshot import get_snapshot
from hypothesis import given, settings
from hypothesis import strategies as st

from spansieve.config.errors import UsageError
from spansieve.config.load import load_settings
from support import otlp
from support.one_span import process

LISTED = [(provider, model) for provider in get_snapshot().providers for model in provider.models]


def cost(model, provider="openai", tokens=(1000, 100, 0, 0), prices=(), when=None, more=None):
    names = ("input", "output", "cache_read.input", "cache_write.input")
    attributes = {f"gen_ai.usage.{name}_tokens": count for name, count in zip(names, tokens, strict=False)}
    attributes |= {"gen_ai.operation.name": "chat", "gen_ai.request.model": model, "gen_ai.provider.name": provider}
    span = otlp.span(attributes=attributes | (more or {}))
    if when:
        span.start_time_unix_nano = span.end_time_unix_nano = int(when.timestamp()) * 10**9
    return process(span, prices=prices).get("spansieve.cost.usd")


def test_cached_tokens_have_their_own_prices():
    assert cost("claude-sonnet-4-5", "anthropic", (1000, 200, 600, 100)) == 0.004455


@pytest.mark.parametrize(
    "model, provider",
    [("gpt-4o", "azure.ai.openai"), ("GPT-4o", "langchain"), ("openai/gpt-4o", "litellm"), ("gpt-4o", "")],
)
def test_a_model_is_found_under_any_name_for_its_provider(model, provider):
    assert cost(model, provider) == 0.0035


@pytest.mark.parametrize("model, provider", [("grok-3", "x_ai"), ("models/gemini-2.5-flash", "gcp.gen_ai")])
def test_providers_that_the_price_list_spells_differently(model, provider):
    assert cost(model, provider) > 0


def test_the_price_is_that_of_the_spans_date():
    before, after = (cost("o3", when=datetime(2025, month, 1, tzinfo=UTC)) for month in (5, 7))

    assert before == pytest.approx(5 * after)


def test_a_cheaper_service_tier_counts():
    when = datetime(2026, 11, 1, tzinfo=UTC)  # the list has no tiers before October 2026
    flex = cost("gpt-5", when=when, more={"openai.response.service_tier": "flex"})

    assert flex == pytest.approx(cost("gpt-5", when=when) / 2)


@pytest.mark.parametrize(
    "call",
    [
        {"model": "our-own-model"},
        {"model": "mistral-7b", "provider": "ollama"},
        {"model": "gpt-4o", "tokens": ()},
        {"model": "gpt-4o", "tokens": (0, 0)},
        {"model": "gpt-4o", "tokens": (-5, 10)},
        {"model": "gpt-4o" + "x" * 10_000},
    ],
    ids=range(6),
)
def test_what_is_not_known_has_no_cost(call):
    assert cost(**call) is None


def test_a_teams_own_price_wins():
    prices = [{"model": "gpt-4*", "provider": "azure.ai.openai", "input": 1, "output": 2, "cache_read": 0.5}]

    assert cost("gpt-4o", "azure.ai.openai", (1000, 100, 400, 100), prices) == 0.001
    assert cost("gpt-4o", "openai", prices=prices) == 0.0035


def test_a_negative_price_is_refused():
    with pytest.raises(UsageError, match=r"prices\.0\.input"):
        load_settings(prices=[{"model": "m", "input": -1}])


def test_unknown_names_do_not_pile_up_in_the_price_library():
    def sizes():
        return [len(value) for name, value in vars(get_snapshot()).items() if "cache" in name or "misses" in name]

    before = sizes()
    for number in range(20):
        cost(f"gpt-4o-{number}", f"provider-{number}")

    assert before
    assert sizes() == before


@settings(max_examples=300)
@given(st.sampled_from(LISTED), st.tuples(*[st.integers(1, 300_000)] * 4))
def test_the_sum_agrees_with_the_price_librarys_own(listed, counts):
    provider, model = listed[0], listed[0].find_model(listed[1].id)
    fresh, output, read, write = counts
    when = datetime(2026, 6, 1, tzinfo=UTC)
    if model is None or model.get_prices(when).input_mtok is None:
        return
    usage = Usage(
        input_tokens=fresh + read + write, output_tokens=output, cache_read_tokens=read, cache_write_tokens=write
    )

    ours = cost(listed[1].id, provider.id, (fresh + read + write, output, read, write), when=when)

    assert ours == pytest.approx(float(model.calc_price(usage, provider, genai_request_timestamp=when).total_price))


def priced(more, model="claude-sonnet-4-5", prices=()):
    sent = {"gen_ai.operation.name": "chat", "gen_ai.request.model": model} | more
    record = process(otlp.span(attributes=sent), prices=prices)
    return tuple(record.get(f"spansieve.cost.{key}") for key in ("usd", "source", "assumes_no_cache"))


USED = {"gen_ai.usage.input_tokens": 1000, "gen_ai.usage.output_tokens": 100}
CACHED = {"gen_ai.usage.cache_read.input_tokens": 0}


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (USED, (0.0045, "list", True)),
        (USED | CACHED | {"operation.cost": 9.0}, (0.0045, "list", None)),
        (USED | {"operation.cost": 0.001}, (0.001, "reported", None)),
        (USED | {"gen_ai.usage.cost": 0}, (0.0045, "list", True)),
        (USED | {"gen_ai.usage.cost.amount": 5.0, "gen_ai.usage.cost.currency": "KRW"}, (0.0045, "list", True)),
        (USED | {"gen_ai.usage.cache_write.input_tokens": 900, "operation.cost": 0.0072}, (0.0072, "reported", None)),
        (USED | {"litellm.call_id": "1", "litellm.cache_hit": True}, (0, "response_cache", None)),
        ({"litellm.call_id": "1", "litellm.cost.total": 0.02}, (0.02, "reported", None)),
        (USED | {"litellm.call_id": "1", "metadata.usage_object": "{'broken"}, (0.0045, "list", True)),
    ],
    ids=range(9),
)
def test_the_cost_says_where_it_came_from(more, expected):
    assert priced(more) == expected


def test_a_reported_cost_serves_an_unknown_model_but_not_one_with_a_teams_own_price():
    more = USED | {"gen_ai.usage.cost": 0.5}

    assert priced(more, "ours") == (0.5, "reported", None)
    assert priced(more, "ours[1m]", [{"model": "ours", "input": 1}]) == (0.001, "prices", None)


@pytest.mark.parametrize(
    ("model", "usage", "expected"),
    [
        (
            "gpt-realtime",
            {
                "input_tokens": 5000,
                "output_tokens": 0,
                "input_token_details": {
                    "audio_tokens": 4000,
                    "cached_tokens": 3000,
                    "cached_tokens_details": {"audio_tokens": 2500},
                },
            },
            0.0512,
        ),
        (
            "gemini-2.5-flash-image",
            {
                "promptTokenCount": 100,
                "candidatesTokenCount": 1300,
                "candidatesTokensDetails": [{"modality": "IMAGE", "tokenCount": 1290}],
            },
            0.038755,
        ),
        ("gemini-2.5-pro", {"prompt_tokens": 7000, "completion_tokens": 2000, "total_tokens": 11000}, 0.04875),
        (
            "claude-sonnet-4-5",
            {
                "input_tokens": 0,
                "output_tokens": 0,
                "cache_creation_input_tokens": 3000,
                "cache_creation": {"ephemeral_5m_input_tokens": 2000, "ephemeral_1h_input_tokens": 1000},
            },
            0.0135,
        ),
    ],
)
def test_a_providers_usage_object_is_priced_by_its_parts(model, usage, expected):
    more = {"langfuse.observation.type": "generation", "langfuse.observation.usage_details": json.dumps(usage)}

    assert priced(more, model)[0] == expected


def test_what_claudes_total_has_on_top_is_not_taken_for_thinking():
    assert priced(USED | {"gen_ai.usage.total_tokens": 50_000})[0] == 0.0045
