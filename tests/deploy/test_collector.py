"""The shipped Collector configurations, in a real Collector."""

import re
import subprocess
from contextlib import ExitStack

import pytest
import urllib3
import yaml

from spansieve_model.signals import LOGS, METRICS
from spansieve_model.values import add_pairs
from support import otlp
from support.components import (
    COLLECTOR_CONFIG,
    EMAIL,
    QUESTION,
    Collector,
    Jaeger,
    agent_run,
    assert_masked,
    sdk,
    write_yaml,
)
from support.programs import ROOT, find, run
from support.servers import eventually, fetch, free_address
from support.sidecar import PROTOBUF, Backend, serving, signal_of

TAIL_SAMPLING = ROOT / "deploy/collector/tail-sampling.yaml"
GATEWAY = ROOT / "deploy/collector/gateway.yaml"
OVERLAYS = [*sorted((ROOT / "deploy/collector").glob("*.yaml")), ROOT / "deploy/compose/collector.yaml"]


def spansieve_beside(collector, *flags):
    # The Collector sends several requests at once, and a busy test machine can delay one past `grace_seconds`.
    return serving("--export", f"grpc://{collector.masked}", *flags, config={"spool": {"grace_seconds": 4}})


def post(collector, request):
    url = f"http://{collector.http}/v1/{signal_of(request).name}"
    assert urllib3.request("POST", url, body=request.SerializeToString(), headers=PROTOBUF, timeout=60).status == 200


def gauge(attributes):
    request = METRICS.request()
    metric = request.resource_metrics.add().scope_metrics.add().metrics.add(name="basket.size")
    add_pairs(metric.gauge.data_points.add(as_int=3, time_unix_nano=otlp.START).attributes, attributes)
    return request


def sharded(folder, replicas):
    """The gateway overlay, with `filter` on the trace id standing in for `load_balancing`, which this build lacks.

    Each replica's exporter takes the balancer's queue, retry and protocol settings, so the Collector loads those too.
    """
    overlay = yaml.safe_load(GATEWAY.read_text())
    balancer = overlay["exporters"].pop("load_balancing")
    assert balancer.pop("routing_key") == "traceID"
    del balancer["resolver"]
    settings = balancer.pop("protocol")["otlp"] | balancer
    overlay["exporters"]["otlp_grpc/spansieve"]["endpoint"] = f"dns:///{replicas[0]}"
    overlay["processors"] = {}
    pipelines = overlay["service"]["pipelines"] = {}
    for suffix, address, others in zip(("raw", "raw2"), replicas, ("[89a-f]$", "[0-7]$"), strict=True):
        overlay["exporters"][f"otlp_grpc/{suffix}"] = settings | {"endpoint": address}
        overlay["processors"][f"filter/{suffix}"] = {
            "trace_conditions": [f'IsMatch(span.trace_id.string, "{others}")'],
            "log_conditions": [f'IsMatch(log.trace_id.string, "{others}")'],
        }
        for signal in ("traces", "logs"):
            pipelines[f"{signal}/{suffix}"] = {
                "receivers": ["otlp/raw"],
                "processors": ["memory_limiter", f"filter/{suffix}"],
                "exporters": [f"otlp_grpc/{suffix}"],
            }
    return write_yaml(folder / "sharded.yaml", overlay)


@pytest.mark.parametrize("overlay", [None, *OVERLAYS], ids=lambda path: path.stem if path else "alone")
def test_every_shipped_configuration_loads(overlay, tmp_path):
    if overlay == GATEWAY:
        overlay = sharded(tmp_path, [free_address(), free_address()])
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
                assert exporter in ("otlp_grpc/spansieve", "load_balancing")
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
        post(collector, otlp.logs(QUESTION))
        post(collector, gauge({"owner": EMAIL}))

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
        post(collector, otlp.logs(QUESTION))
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


def test_two_replicas_give_right_totals_and_the_same_pseudonyms(jaeger, tmp_path):
    collector = Collector()
    with ExitStack() as stack:
        backend = stack.enter_context(Backend())
        replicas = [stack.enter_context(spansieve_beside(collector)) for _ in range(2)]
        overlay = sharded(tmp_path, [replica.grpc_address for replica in replicas])
        stack.enter_context(collector.running(tmp_path, overlay, JAEGER=jaeger.grpc, LOGS_URL=backend.url))
        tracer = stack.enter_context(sdk("replicas", grpc=collector.grpc))

        sizes = {agent_run(tracer, calls): calls for calls in (1, 2, 3) * 10}
        for trace_id in sizes:
            post(collector, otlp.logs(QUESTION, trace_id=bytes.fromhex(trace_id)))

        traces = {trace_id: jaeger.trace(trace_id, spans=calls + 1) for trace_id, calls in sizes.items()}
        eventually(lambda: sum(len(list(LOGS.items(each))) for each in backend.requests(LOGS)) == 30)
        shares = [replica.metrics()("spansieve_received_items_total", signal="traces") for replica in replicas]

    assert all(shares)
    assert sum(shares) == 90
    for trace_id, (root, *calls) in traces.items():
        assert root["spansieve.trace.input_tokens"] == 1000 * sizes[trace_id]
        assert sorted(call["spansieve.agent.step"] for call in calls) == list(range(1, sizes[trace_id] + 1))
    assert len({root["user.id"] for root, *_ in traces.values()}) == 1
    assert len(set(re.findall(r"<EMAIL\w+>", str([traces, backend.requests(LOGS)])))) == 1
    assert_masked(traces)
