"""A real SDK, through spansieve, into a real Jaeger."""

import json
import re

import pytest
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

from spansieve import Sieve
from support import otlp
from support.components import QUESTION, agent_run, assert_masked, sdk
from support.programs import ROOT, find, run
from support.servers import eventually, fetch
from support.sidecar import run_cli, serving
from support.store import command


@pytest.fixture(scope="module", params=["grpc", "http"])
def transport(request):
    return request.param


@pytest.fixture(scope="module")
def sidecar(jaeger, transport):
    export = {"to": f"{transport}://{getattr(jaeger, transport)}", "signals": ["traces"]}
    with serving(config={"export": [export]}) as sidecar:
        yield sidecar


@pytest.fixture
def service(request):
    return request.node.name


@pytest.fixture
def tracer(sidecar, transport, service):
    with sdk(service, **{transport: sidecar.addresses[transport]}) as tracer:
        yield tracer


def test_a_run_arrives_masked_hashed_priced_and_totalled(jaeger, tracer):
    root, first, second = jaeger.trace(agent_run(tracer), spans=3)

    assert_masked([root, first, second])
    assert json.loads(first["gen_ai.input.messages"])[0]["parts"][0]["content"].startswith("Please write to <EMAIL")
    assert first["spansieve.prompt.hash"] == second["spansieve.prompt.hash"]
    assert [call["spansieve.agent.step"] for call in (first, second)] == [1, 2]
    assert root["spansieve.trace.input_tokens"] == 2000
    assert root["spansieve.trace.cost_usd"] == pytest.approx(2 * first["spansieve.cost.usd"])


def test_jaeger_finds_a_run_by_its_flag_and_a_customer_by_pseudonym(jaeger, tracer, service):
    fine, cut_off = agent_run(tracer), agent_run(tracer, finish="length")
    jaeger.trace(cut_off, spans=3)
    root, *_ = jaeger.trace(fine, spans=3)

    assert set(jaeger.search(service, {"spansieve.flagged": "true"})) == {cut_off}
    assert set(jaeger.search(service, {"spansieve.flag.truncated": "true"})) == {cut_off}
    assert set(jaeger.search(service, {"user.id": root["user.id"]})) == {fine, cut_off}
    assert not jaeger.search(service, {"user.id": "customer-81734"})


def test_the_search_that_pseudonym_prints_finds_every_trace_that_mentions_a_person(jaeger, sidecar, service, tmp_path):
    email, password = "mara.quill@example.org", "tulip-Harbour-9"
    crowd = " ".join(f"guest{number}@example.org" for number in range(1500))  # some share her key, and come first
    first = otlp.span("GET /inbox", {"user.id": email})
    theirs = [first, otlp.chat(f"I am {email.upper()}"), otlp.chat(f"{crowd} {email}")]
    root = otlp.agent({"password": password})
    others = [root, otlp.chat(f"Is it {password}?", parent=root), otlp.chat(crowd)]
    sidecar.send(otlp.traces(*theirs, *others, service=service))
    for each in (*theirs, *others):
        jaeger.trace(each.trace_id.hex(), spans=1)

    def found(*words):
        [(key, digest)] = re.findall(r"Tags:  (\S+)=(\S+)", command(tmp_path, "pseudonym", *words).err)
        return key, jaeger.search(service, {key: digest}), digest

    key, traces, digest = found(email)
    assert set(traces) == {each.trace_id.hex() for each in theirs}
    assert traces[theirs[2].trace_id.hex()][0][key] != digest  # so it was found by an event
    key, traces, digest = found(password, "--type", "SECRET")
    assert [span[key] for span in traces.pop(root.trace_id.hex())] == [digest, digest] and not traces


def test_a_run_too_big_for_one_request_arrives_whole(jaeger, tracer):
    question = "the parcel is late. " * 30_000 + QUESTION

    _, *calls = jaeger.trace(agent_run(tracer, calls=8, question=question), spans=9)

    assert sum(len(call["gen_ai.input.messages"]) for call in calls) > 4 * 2**20
    assert_masked(calls)


def test_the_javascript_sdk_is_understood(jaeger, sidecar):
    trace_id = run(find("node"), find("node-app"), QUESTION, env={"OTEL_EXPORTER_OTLP_ENDPOINT": sidecar.url}).strip()

    spans = jaeger.trace(trace_id, spans=2)

    assert_masked(spans)
    assert [span.get("spansieve.flag.truncated") for span in spans] == [True, True]
    assert {span.get("spansieve.trace.input_tokens") for span in spans} == {1000, None}


def test_the_demo_fills_jaeger(jaeger):
    def services():
        return set(json.loads(fetch(f"http://{jaeger.query}/api/services"))["data"] or ())

    before = services()

    done = run_cli("demo", "--names", "fast", "--export", f"grpc://{jaeger.grpc}")

    assert done.returncode == 0, done.stderr
    (service,) = eventually(lambda: services() - before)
    failed_quietly = jaeger.search(service, {"spansieve.flag.tool_error_silent": "true"})
    assert 0 < len(failed_quietly) < len(jaeger.search(service))
    assert "<PERSON_" in str(jaeger.search(service))


def test_every_jaeger_search_in_the_docs_finds_the_troubled_run(jaeger, sidecar, service):
    root = otlp.agent({"user.id": "customer-81734", "gen_ai.prompt.name": "support", "gen_ai.prompt.version": "3"})
    asking = [{"role": "assistant", "parts": [{"type": "tool_call", "name": "refund", "arguments": '{"order": '}]}]
    refund = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": "refund",
        "gen_ai.tool.call.arguments": '{"order": ',
        "gen_ai.tool.call.result": '{"error": "no amount"}',
    }
    spans = [otlp.chat(parent=root, more={"gen_ai.response.finish_reasons": ["length"]})]
    for _ in range(3):
        spans.append(otlp.chat(parent=root, more={"gen_ai.output.messages": json.dumps(asking)}))
        spans.append(otlp.span("execute_tool refund", refund, root))
    fine = otlp.chat()
    sidecar.send(otlp.traces(root, *spans, fine, service=service))
    jaeger.trace(fine.trace_id.hex(), spans=1)
    stored = jaeger.trace(root.trace_id.hex(), spans=len(spans) + 1)
    [failure] = [each["spansieve.failure.id"] for each in stored if "spansieve.failure.id" in each]
    given = {"PSEUDONYM": stored[0]["user.id"], "ID": failure}
    searches = re.findall(r"\| `([\w.]+=[^`]+)` \|", (ROOT / "docs/guides/why-a-run-failed.md").read_text())

    assert searches
    for search in searches:
        tags = {key: given.get(value, value) for key, value in (pair.split("=") for pair in search.split())}
        assert set(jaeger.search(service, tags)) == {root.trace_id.hex()}, search


def test_an_app_with_no_sidecar_sends_masked_and_totalled_spans(jaeger, service):
    provider = TracerProvider(resource=Resource({"service.name": service}))
    exporter = OTLPSpanExporter(f"http://{jaeger.http}/v1/traces", timeout=120)
    provider.add_span_processor(BatchSpanProcessor(Sieve().exporter(exporter)))

    trace_id = agent_run(provider.get_tracer("app"))
    provider.shutdown()

    root, *calls = jaeger.trace(trace_id, spans=3)
    assert_masked([root, *calls])
    assert root["spansieve.trace.input_tokens"] == 2000
