"""The shipped Collector configurations, in a real Collector."""

import random
import re
import secrets
import subprocess

import grpc
import pytest
import yaml
from opentelemetry.proto.metrics.v1.metrics_pb2 import AGGREGATION_TEMPORALITY_CUMULATIVE, AGGREGATION_TEMPORALITY_DELTA

from spansieve_model.signals import LOGS, METRICS
from spansieve_model.values import add_pairs
from support import captures, otlp
from support.components import (
    COLLECTOR_CONFIG,
    EMAIL,
    QUESTION,
    Collector,
    Jaeger,
    agent_run,
    assert_masked,
    post,
    sdk,
    write_yaml,
)
from support.programs import ROOT, find, run
from support.servers import eventually, fetch, free_address
from support.sidecar import Backend, serving

TAIL_SAMPLING = ROOT / "deploy/collector/tail-sampling.yaml"
OVERLAYS = [*sorted((ROOT / "deploy/collector").glob("*.yaml")), ROOT / "deploy/compose/collector.yaml"]


def spansieve_beside(collector, *flags):
    # The Collector sends several requests at once, and a busy test machine can delay one past `grace_seconds`.
    return serving("--export", f"grpc://{collector.masked}", *flags, config={"spool": {"grace_seconds": 4}})


def send(collector, request):
    assert post(collector.http, request) == 200


def gauge(attributes):
    request = METRICS.request()
    metric = request.resource_metrics.add().scope_metrics.add().metrics.add(name="basket.size")
    add_pairs(metric.gauge.data_points.add(as_int=3, time_unix_nano=otlp.START).attributes, attributes)
    return request


@pytest.mark.parametrize("overlay", [None, *OVERLAYS], ids=lambda path: path.stem if path else "alone")
def test_every_shipped_configuration_loads(overlay, tmp_path):
    configs = [f"--config={path}" for path in (COLLECTOR_CONFIG, overlay) if path]

    run(find("collector"), "validate", *configs, cwd=tmp_path, env={})


def test_the_collector_would_notice_a_misspelt_key(tmp_path):
    overlay = write_yaml(tmp_path / "typo.yaml", {"exporters": {"otlp_grpc/spansieve": {"timeuot": "1s"}}})
    command = [find("collector"), "validate", f"--config={COLLECTOR_CONFIG}", f"--config={overlay}"]

    assert "timeuot" in subprocess.run(command, capture_output=True, text=True, cwd=tmp_path).stderr


@pytest.mark.parametrize("overlay", OVERLAYS, ids=lambda path: path.stem)
def test_raw_data_has_no_exit_but_spansieve_and_no_disk_queue(overlay):
    base, more = (yaml.safe_load(path.read_text()) for path in (COLLECTOR_CONFIG, overlay))

    for name, pipeline in base["service"]["pipelines"].items():
        for version in (pipeline, pipeline | more["service"]["pipelines"].get(name, {})):
            if "otlp/raw" in version["receivers"]:
                (exporter,) = version["exporters"]
                assert exporter == "otlp_grpc/spansieve"
                assert "storage" not in str([config["exporters"].get(exporter) for config in (base, more)])
    assert more["service"]["pipelines"].keys() <= base["service"]["pipelines"].keys()


def test_no_two_default_addresses_share_a_port():
    ports = re.findall(r"\$\{env:\w+:-(?:\S*:)?(\d+)[/}]", COLLECTOR_CONFIG.read_text())

    assert len(ports) == len(set(ports)) == 9


def test_every_signal_goes_through_spansieve_to_its_backend(jaeger, tmp_path):
    collector, as_tempo = Collector(), Jaeger()
    with (
        Backend() as backend,
        as_tempo.running(tmp_path),
        spansieve_beside(collector) as sidecar,
        collector.running(
            tmp_path,
            TO_SPANSIEVE=sidecar.grpc_address,
            JAEGER=jaeger.grpc,
            TEMPO=as_tempo.grpc,
            LOGS_URL=backend.url,
            METRICS_URL=backend.url,
        ),
        sdk("beside", grpc=collector.grpc) as tracer,
    ):
        trace_id = agent_run(tracer)
        send(collector, otlp.logs(QUESTION))
        send(collector, gauge({"owner": EMAIL}))

        for store in (jaeger, as_tempo):
            root, *calls = store.trace(trace_id, spans=3)
            assert root["spansieve.trace.input_tokens"] == 2000
            assert_masked(calls)
        assert_masked(eventually(lambda: backend.requests(LOGS)))
        assert_masked(eventually(lambda: backend.requests(METRICS)))


def test_nothing_bypasses_a_stopped_spansieve_and_delivery_resumes(jaeger, tmp_path):
    collector, address = Collector(), free_address()

    def waiting():
        sizes = re.findall(
            r"otelcol_exporter_queue_size\S*spansieve\S* (\S+)", fetch(f"http://{collector.telemetry}/metrics")
        )
        return sum(float(size) > 0 for size in sizes)

    with (
        Backend() as backend,
        collector.running(tmp_path, TO_SPANSIEVE=address, JAEGER=jaeger.grpc, LOGS_URL=backend.url),
        sdk("outage", http=collector.http) as tracer,
    ):
        with spansieve_beside(collector, "--grpc", address):
            before = agent_run(tracer)
            jaeger.trace(before, spans=3)

        during = [agent_run(tracer) for _ in range(10)]
        send(collector, otlp.logs(QUESTION))
        eventually(lambda: waiting() == 2)
        assert set(jaeger.search("outage")) == {before}
        assert not backend.attempts
        on_disk = b"".join(path.read_bytes() for path in (tmp_path / "queue").iterdir())
        assert b"<EMAIL" in on_disk  # waiting for Tempo, which is not there
        assert EMAIL.encode() not in on_disk

        with spansieve_beside(collector, "--grpc", address):
            for trace_id in during:
                root, *calls = jaeger.trace(trace_id, spans=3)
                assert root["spansieve.trace.input_tokens"] == 2000
                assert_masked(calls)
            assert_masked(eventually(lambda: backend.requests(LOGS)))


def test_tail_sampling_keeps_every_flagged_trace_and_a_share_of_the_rest(jaeger, tmp_path):
    collector = Collector()
    variables = {"JAEGER": jaeger.grpc, "DECISION_WAIT": "2s", "KEEP_PERCENT": 50}

    def decided():
        counts = re.findall(
            r"tail_sampling_global_count_traces_sampled\S* (\d+)", fetch(f"http://{collector.telemetry}/metrics")
        )
        return sum(map(int, counts))

    with (
        spansieve_beside(collector) as sidecar,
        collector.running(tmp_path, TAIL_SAMPLING, TO_SPANSIEVE=sidecar.grpc_address, **variables),
        sdk("sampled", grpc=collector.grpc) as tracer,
    ):
        fine = {agent_run(tracer, calls=1) for _ in range(40)}
        eventually(lambda: decided() >= len(fine))
        flagged = {agent_run(tracer, calls=1, finish="length") for _ in range(20)}

        for trace_id in flagged:
            jaeger.trace(trace_id, spans=2)
        assert 0 < len(fine & set(jaeger.search("sampled"))) < len(fine)


def test_the_collector_sends_the_access_token(tmp_path):
    collector, token = Collector(), secrets.token_hex(16)
    with (
        Backend() as backend,
        serving("--export", backend.url, config={"access": {"token": token}}) as sidecar,
        collector.running(tmp_path, TO_SPANSIEVE=sidecar.grpc_address, TOKEN=token),
    ):
        send(collector, otlp.logs(QUESTION))

        assert_masked(eventually(lambda: backend.requests(LOGS)))


def sums(requests):
    return [each for request in requests for each in METRICS.items(request) if each.HasField("sum")]


def test_claude_codes_delta_metrics_reach_prometheus_as_running_totals(tmp_path):
    collector, requests = Collector(), captures.program("claude-code", "metrics")
    name = "claude_code.token.usage"
    assert {each.sum.aggregation_temporality for each in sums(requests)} == {AGGREGATION_TEMPORALITY_DELTA}
    with (
        Backend() as backend,
        spansieve_beside(collector) as sidecar,
        collector.running(tmp_path, TO_SPANSIEVE=sidecar.grpc_address, METRICS_URL=backend.url),
    ):
        sidecar.send(*requests)
        eventually(lambda: len(sums(backend.requests(METRICS))) >= len(sums(requests)))

    arrived = sums(backend.requests(METRICS))
    assert {each.sum.aggregation_temporality for each in arrived} == {AGGREGATION_TEMPORALITY_CUMULATIVE}
    sent, totals = (
        [p for each in some if each.name == name for p in each.sum.data_points] for some in (sums(requests), arrived)
    )
    latest = {(each.start_time_unix_nano, str(otlp.attributes(each))): each.as_double for each in totals}
    assert sum(latest.values()) == sum(each.as_double for each in sent) > 0


def test_every_log_is_cut_to_what_loki_takes_and_a_small_one_is_unchanged(tmp_path):
    collector, chance, requests = Collector(), random.Random(0), []
    shapes = [(1, 26_000), (1, 70_000), (2, 40_000), (5, 30_000), (40, 5_000), (110, 4_000), (300, 10), (300, 2_000)]
    for number, (count, size) in enumerate(shapes * 3):
        letter = "a" if number < len(shapes) else chance.choice('a한"')
        text = letter * (size // len(letter.encode()))
        value = [text] if number >= 2 * len(shapes) else text
        body = text * 10 if number else "Hello"
        request = otlp.logs(body, {f"part.{at}": value for at in range(count)}, severity_text=str(number))
        add_pairs(request.resource_logs[0].resource.attributes, {"process.command_args": value if number else "a"})
        requests.append(request)
    with (
        Backend() as backend,
        collector.running(tmp_path, LOGS_URL=backend.url),
        grpc.insecure_channel(collector.masked, [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        for request in requests:
            channel.unary_unary(f"/{LOGS.grpc_service}/Export")(request.SerializeToString(), timeout=60)
        eventually(lambda: len(backend.bodies) == len(requests))

    arrived = {int(next(LOGS.items(each)).severity_text): each for each in backend.requests(LOGS)}
    for request in arrived.values():
        record = next(LOGS.items(request))
        pairs = [*record.attributes, *request.resource_logs[0].resource.attributes]
        assert sum(pair.ByteSize() for pair in pairs) < 63_000  # Loki adds a few fields of its own
        assert len(pairs) <= 120
        assert record.body.ByteSize() < 256_000
    assert otlp.attributes(next(LOGS.items(arrived[0]))) == otlp.attributes(next(LOGS.items(requests[0])))
    assert otlp.attributes(next(LOGS.items(arrived[1])))["part.0"].endswith("a" * 40_000 + "…")
