"""The traffic metrics of a real sidecar. Tests that share the sidecar each send under their own service name."""

from functools import partial

import pytest
from prometheus_client import CollectorRegistry
from prometheus_client.parser import text_string_to_metric_families

from spansieve.config.errors import UsageError
from spansieve.config.load import load_settings
from spansieve.server.metrics.llm import LlmMetrics
from spansieve_model.values import add_pairs
from support.otlp import agent, chat, span, traces
from support.runs import during, evaluation, sub_agent, tool
from support.sidecar import serving, sieve, wait

DURATION = "gen_ai_client_inference_duration_seconds_count"


def started(**metrics):
    return serving("--export", "file:/dev/null", config={"spool": {"grace_seconds": 0}, "metrics": metrics})


@pytest.fixture(scope="module")
def sidecar():
    with started() as running:
        yield running


def observed(sidecar, service, *spans, from_client=()):
    """Send one trace, and return a function that sums the service's samples by name and labels."""
    request = traces(*spans, service=service)
    request.MergeFrom(traces(*from_client, service=service, scope="client"))
    # Traces are counted in order, so the trace's counts are complete once this later call is counted.
    sidecar.send(request, traces(chat(), service=f"after {service}"))
    wait(lambda: sidecar.metrics()(DURATION, service_name=f"after {service}"))
    return partial(sidecar.metrics(), service_name=service)


def labels_of(sidecar, name):
    families = text_string_to_metric_families(sidecar.http("/metrics").data.decode())
    return [each.labels for family in families for each in family.samples if each.name == name]


def test_a_run_is_counted_by_service_model_prompt_and_tool(sidecar):
    root = span("POST /chat")
    helper = sub_agent("helper", root, {"gen_ai.prompt.name": "support", "gen_ai.prompt.version": "7"})
    call = chat(parent=helper, more={"gen_ai.response.time_to_first_chunk": 0.25})
    failed = tool("lookup", parent=helper, more={"error.type": "KeyError"})

    total = observed(sidecar, "run", call, failed, helper, root, evaluation("liked", 0.5, parent=root))

    version = {"gen_ai_prompt_version": "7"}
    model = version | {"gen_ai_request_model": "gpt-4o"}
    assert total(DURATION, error_type="", **model) == 1
    assert total("gen_ai_client_inference_time_to_first_chunk_seconds_sum", **model) == 0.25
    assert total("gen_ai_client_inference_usage_input_tokens_total", **model) == 1000
    assert total("gen_ai_client_inference_operation_output_tokens_sum", **model) == 100
    assert total("spansieve_cost_usd_total", **model) > 0
    assert total("gen_ai_execute_tool_duration_seconds_count", gen_ai_tool_name="lookup", error_type="KeyError") == 1
    assert total("gen_ai_invoke_agent_duration_seconds_count", stop_reason="completed", flagged="true", **version) == 1
    assert total("gen_ai_invoke_agent_duration_seconds_count", severity="error") == 1
    assert total("gen_ai_invoke_agent_inference_calls_sum", gen_ai_agent_name="helper") == 1
    assert total("spansieve_score_sum", score="liked", **version) == 0.5
    assert (
        total("spansieve_flags_total", flag="tool_error") == total("spansieve_run_flags_total", flag="tool_error") == 1
    )
    with_exemplars = sidecar.http("/metrics", headers={"Accept": "application/openmetrics-text; version=1.0.0"})
    assert f'trace_id="{root.trace_id.hex()}"' in with_exemplars.data.decode()


def test_duplicate_spans_count_once_and_a_tool_that_no_model_asked_for_counts(sidecar):
    root = agent()
    run, call = tool(parent=root), chat(answer="I cannot do that.", parent=root)
    duplicates = during(run, tool(parent=root)), during(call, chat(answer="I cannot do that.", parent=root))

    total = observed(sidecar, "duplicates", run, call, root, from_client=duplicates)

    assert total(DURATION) == total("gen_ai_execute_tool_duration_seconds_count") == 1
    assert total("spansieve_flags_total") == 1


def test_a_root_that_is_itself_at_fault_counts_and_an_unknown_model_is_unpriced(sidecar):
    total = observed(sidecar, "unpriced", chat(answer="I cannot do that.", more={"gen_ai.request.model": "own-7"}))

    assert total("spansieve_flags_total", flag="refusal") == total("spansieve_unpriced_calls_total") == 1
    assert "unpriced" not in {each["service_name"] for each in labels_of(sidecar, "spansieve_cost_usd_total")}


def test_label_values_and_series_are_capped_and_nothing_goes_uncounted():
    request = traces(*(chat(more={"gen_ai.request.model": f"{n}{' x' * 250}"}) for n in range(30)))
    with started(max_label_values=6) as by_value, started(max_series=5) as by_series:
        for each in (by_value, by_series):
            each.send(request)
        wait(lambda: by_value.metrics()(DURATION) == by_series.metrics()(DURATION) == 30)

        assert [len(labels_of(each, DURATION)) for each in (by_value, by_series)] == [7, 6]
        assert by_value.metrics()(DURATION, gen_ai_request_model="_other") == 24
        assert by_series.metrics()(DURATION, error_type="") == 30
        assert max(len(each["gen_ai_request_model"]) for each in labels_of(by_value, DURATION)) == 100


def test_tokens_are_split_by_modality_and_a_failed_call_counts_as_none(sidecar):
    root = agent()
    spoken = chat(parent=root, more={"gen_ai.usage.audio.input_tokens": 600, "gen_ai.usage.text.input_tokens": 300})
    failed = span("chat", {"gen_ai.operation.name": "chat", "error.type": "429"}, root)

    total = observed(sidecar, "modality", spoken, failed, root)

    counter = partial(total, "gen_ai_client_inference_usage_input_tokens_total")
    assert [counter(gen_ai_token_modality=each) for each in ("audio", "text", "unknown")] == [600, 300, 100]
    assert total("gen_ai_client_inference_operation_input_tokens_count", error_type="429") == 1
    assert total("gen_ai_client_inference_operation_input_tokens_sum", error_type="429") == 0


def test_labels_are_masked(sidecar):
    observed(sidecar, "masked", chat(more={"gen_ai.prompt.name": "for odalys@example.org"}))

    page = sidecar.http("/metrics").data.decode()

    assert "odalys" not in page and 'gen_ai_prompt_name="for <EMAIL_' in page


def scraped(*requests, **settings):
    """The samples of each metric, as (labels, value), after the requests were assembled."""
    metrics = LlmMetrics(registry := CollectorRegistry(), load_settings(metrics=settings).metrics)
    for request in sieve(*requests):
        metrics.observe(request)
    samples = [each for family in registry.collect() for each in family.samples]
    return lambda name: [(each.labels, each.value) for each in samples if each.name == name]


def sums(samples, label):
    return {key[label]: sum(value for other, value in samples if other[label] == key[label]) for key, _ in samples}


def test_an_owner_comes_from_the_span_or_its_root_or_its_resource():
    root, other = span("POST /chat", {"org.team": "root"}), agent()
    between = span("plan", parent=root)
    calls = chat(parent=between), chat(parent=span(parent=root)), chat(parent=root, more={"org.team": "own"})
    requests = traces(root, between, *calls), traces(other, chat(parent=other))
    for request in requests:
        add_pairs(request.resource_spans[0].resource.attributes, {"org.team": "resource"})

    samples = scraped(*requests, traces(chat()), labels=["org.team"])

    tokens = sums(samples("gen_ai_client_inference_usage_input_tokens_total"), "org_team")
    assert tokens == {"root": 2000, "own": 1000, "resource": 1000, "": 1000}
    cost = sums(samples("spansieve_cost_usd_total"), "org_team")
    assert sums(samples("spansieve_owner_cost_usd_total"), "owner") == {key or "(none)": cost[key] for key in tokens}


@pytest.mark.parametrize("limit", ["max_label_values", "max_series"])
def test_owners_and_failure_groups_keep_to_the_limits_and_still_sum_to_the_whole(limit):
    def run(number):
        root = agent({"team": f"team-{number}"})
        return traces(root, chat(parent=root), tool(f"tool_{number}", parent=root, more={"error.type": "KeyError"}))

    samples = scraped(*map(run, range(20)), labels=["team"], **{limit: 3})

    cost, by_owner = samples("spansieve_cost_usd_total"), samples("spansieve_owner_cost_usd_total")
    groups = sums(samples("spansieve_failures_total"), "spansieve_failure_id")
    assert len(cost) == len(by_owner) == len(groups) == 4
    assert sums(cost, "team") == sums(by_owner, "owner")
    assert sums(cost, "team")["_other"] == pytest.approx(17 * cost[0][1])
    assert sorted(groups.values()) == [1, 1, 1, 17] and groups["_other"] == 17
    assert samples("spansieve_failures_total")[0][0]["spansieve_failure_tool"].startswith("tool_")


def test_no_label_of_ours_can_be_chosen_again():
    samples = scraped(traces(chat()), labels=["team"])
    names = "gen_ai_client_inference_usage_input_tokens_total", "gen_ai_client_inference_operation_input_tokens_bucket"
    ours = {label for name in names for label in samples(name)[0][0]} - {"team"}

    for labels in (*([each.replace("_", ".")] for each in ours), ["job"], ["a.b", "a_b"]):
        with pytest.raises(UsageError, match=r"metrics\.labels.*twice"):
            load_settings(metrics={"labels": labels})
    for key in ("", "1st", "__name__", "my team", "équipe"):
        with pytest.raises(UsageError, match=r"metrics\.labels.*start with a letter"):
            load_settings(metrics={"labels": [key]})
