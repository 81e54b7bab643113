"""A real Jaeger, Collector and SDK, started from the shipped files with every address moved to loopback."""

import json
import os
import socket
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlencode

import urllib3
import yaml
from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter as GrpcSpanExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter as HttpSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor

from support import otlp
from support.programs import ROOT, find
from support.servers import eventually, fetch, free_address, running
from support.sidecar import PROTOBUF, signal_of

COLLECTOR_CONFIG = ROOT / "otel-collector-config.yaml"
GATEWAY_CONFIG = ROOT / "deploy/helm/spansieve/gateway.yaml"
BEHIND_GATEWAY = {"mask": {"drop_keys": ["spansieve_route"]}}
EMAIL, PHONE = "mina.park@example.com", "010-4821-7733"
QUESTION = f"Please write to {EMAIL}. 제 번호는 {PHONE}입니다."
_pool = urllib3.PoolManager(maxsize=32, retries=False, timeout=120)


def write_yaml(path, value):
    path.write_text(yaml.safe_dump(value))
    return path


def listens(address):
    host, port = address.split(":")
    with socket.socket() as probe:
        return probe.connect_ex((host, int(port))) == 0


@dataclass
class Jaeger:
    grpc: str = field(default_factory=free_address)
    http: str = field(default_factory=free_address)
    query: str = field(default_factory=free_address)

    def running(self, folder, storage=None):
        query = {"http": {"endpoint": self.query}, "grpc": {"endpoint": free_address()}}
        protocols = {"grpc": {"endpoint": self.grpc}, "http": {"endpoint": self.http}}
        addresses = {"extensions": {"jaeger_query": query}, "receivers": {"otlp": {"protocols": protocols}}}
        if storage:
            query["storage"] = {"traces": "other"}
            addresses["extensions"]["jaeger_storage"] = {"backends": {"other": storage}}
            addresses["exporters"] = {"jaeger_storage_exporter": {"trace_storage": "other"}}
        return running(
            find("jaeger"),
            f"--config={ROOT / 'deploy/compose/jaeger.yaml'}",
            f"--config={write_yaml(folder / 'addresses.yaml', addresses)}",
            # Jaeger traces its own queries, by default to port 4317.
            env={"OTEL_TRACES_SAMPLER": "always_off", "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://{self.grpc}"},
            ready=lambda: listens(self.grpc) and fetch(f"http://{self.query}/api/services"),
        )

    def search(self, service, tags=None):
        """The traces that the search form of Jaeger's UI would list, by id."""
        form = urlencode({"service": service, "tags": json.dumps(tags or {}), "start": 1, "limit": 1000})
        found = json.loads(fetch(f"http://{self.query}/api/traces?{form}"))["data"]
        return {trace["traceID"].zfill(32): _tags(trace) for trace in found}

    def trace(self, trace_id, spans):
        """The tags of each span, in order of start, once that many spans are stored."""

        def whole():
            reply = fetch(f"http://{self.query}/api/traces/{trace_id}")
            found = _tags(json.loads(reply)["data"][0]) if reply else []
            return len(found) >= spans and found

        return eventually(whole)


def _tags(trace):
    spans = sorted(trace["spans"], key=lambda span: span["startTime"])
    return [{tag["key"]: tag["value"] for tag in span["tags"]} for span in spans]


@dataclass
class Collector:
    grpc: str = field(default_factory=free_address)
    http: str = field(default_factory=free_address)
    masked: str = field(default_factory=free_address)
    telemetry: str = field(default_factory=free_address)

    def running(self, folder, *overlays, **variables):
        """`variables` fill in the shipped file. A destination that is not given points to a closed port."""
        variables = {
            "APPS_GRPC": self.grpc,
            "APPS_HTTP": self.http,
            "FROM_SPANSIEVE": self.masked,
            "TELEMETRY_PORT": self.telemetry.split(":")[1],
            "QUEUE_DIR": folder / "queue",
            **{name: free_address() for name in ("TO_SPANSIEVE", "JAEGER", "TEMPO")},
            **{name: f"http://{free_address()}" for name in ("LOGS_URL", "METRICS_URL")},
        } | variables
        return running(
            find("collector"),
            *(f"--config={path}" for path in (COLLECTOR_CONFIG, *overlays)),
            env={f"OTELCOL_{name}": str(value) for name, value in variables.items()},
            ready=lambda: all(map(listens, (self.grpc, self.http, self.masked))),
        )


@dataclass
class Gateway:
    grpc: str = field(default_factory=free_address)
    http: str = field(default_factory=free_address)

    def running(self, *replicas):
        """`replicas` are gRPC addresses."""
        variables = {
            "RESOLVER": json.dumps({"static": {"hostnames": replicas}}),
            "APPS_GRPC": self.grpc,
            "APPS_HTTP": self.http,
            "TELEMETRY_PORT": free_address().split(":")[1],
        }
        return running(
            find("collector"),
            f"--config={GATEWAY_CONFIG}",
            env={f"OTELCOL_{name}": value for name, value in variables.items()},
            ready=lambda: listens(self.grpc) and listens(self.http),
        )


def post(address, request, headers=None):
    """The status with which an OTLP/HTTP receiver answers."""
    url, headers = f"http://{address}/v1/{signal_of(request).name}", PROTOBUF | (headers or {})
    return _pool.request("POST", url, body=request.SerializeToString(), headers=headers).status


@contextmanager
def sdk(service, grpc=None, http=None, headers=None):
    """A tracer that sends each span in a request of its own, so that a trace always arrives in several requests."""
    exporter = (
        GrpcSpanExporter(grpc, insecure=True, headers=headers, timeout=120)
        if grpc
        else HttpSpanExporter(f"http://{http}/v1/traces", headers=headers, timeout=120)
    )
    provider = TracerProvider(resource=Resource({"service.name": service}))
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    yield provider.get_tracer("app")
    provider.shutdown()


def agent_run(tracer, calls=2, finish="stop", question=QUESTION):
    """An agent that calls a model, at 1,000 input tokens a call. Returns the trace id."""
    with tracer.start_as_current_span("invoke_agent", attributes=otlp.attributes(otlp.agent())) as root:
        root.set_attribute("user.id", "customer-81734")
        for _ in range(calls):
            call = otlp.chat(question, more={"gen_ai.response.finish_reasons": [finish]})
            tracer.start_span(call.name, attributes=otlp.attributes(call)).end()
    return f"{root.get_span_context().trace_id:032x}"


def assert_masked(sent):
    text = str(sent)
    assert "<EMAIL" in text
    assert EMAIL not in text
    assert PHONE not in text


def plain_environment():
    """The environment without the variables that would point a new install at this checkout or its settings."""
    ours = ("SPANSIEVE_", "PYTHON", "VIRTUAL_ENV", "UV_PROJECT")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}
