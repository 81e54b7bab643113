"""Prometheus metrics of assembled, masked spans. Names and buckets follow the GenAI conventions where they exist."""

from collections.abc import Iterator
from typing import Any

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client import CollectorRegistry, Counter, Histogram

from spansieve.config.assemble import MetricsSettings, label_name
from spansieve.server.metrics.labels import OTHER, LabelLimit, SpanLabels, with_owners
from spansieve_model import Kind, Record
from spansieve_model.record import MEDIA_TOKENS
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Severity

_CALL_SECONDS = [0.01 * 2**n for n in range(14)]
_RUN_SECONDS = [*(0.1 * 2**n for n in range(13)), 900, 1800, 3600, 7200, 14400, 43200, 86400]
_TOKENS = [4.0**n for n in range(14)]
_CALLS = [2.0**n for n in range(8)]
_SCORES = [n / 10 for n in range(1, 11)]

_PROMPT = (attr.GEN_AI_PROMPT_NAME, attr.GEN_AI_PROMPT_VERSION)
_MODEL = (attr.GEN_AI_PROVIDER_NAME, attr.GEN_AI_REQUEST_MODEL, *_PROMPT)
_RUN = (attr.GEN_AI_AGENT_NAME, *_PROMPT)
_WHERE = (attr.GEN_AI_REQUEST_MODEL, *_PROMPT, attr.GEN_AI_TOOL_NAME)
_FAILURE = (attr.SPANSIEVE_FAILURE_ID, attr.SPANSIEVE_FAILURE_CAUSE, attr.SPANSIEVE_FAILURE_TOOL, "severity")
_ERROR = attr.ERROR_TYPE
_CALL = (*_MODEL, _ERROR)
_MODALITY = attr.GEN_AI_TOKEN_MODALITY
_NEVER_POOLED = ("flagged", "severity", "attribute", attr.GEN_AI_OPERATION_NAME, _MODALITY)
_USAGE = (
    attr.GEN_AI_USAGE_INPUT_TOKENS,
    attr.GEN_AI_USAGE_OUTPUT_TOKENS,
    attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
    attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS,
    attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS,
)

# Each name with its help, its labels other than the service, and its buckets (None for a counter).
_METRICS: dict[str, tuple[str, tuple[str, ...], list[float] | None]] = {
    "gen_ai_client_inference_duration_seconds": (
        "Duration of model calls.",
        (*_MODEL, attr.GEN_AI_OPERATION_NAME, _ERROR),
        _CALL_SECONDS,
    ),
    "gen_ai_client_inference_time_to_first_chunk_seconds": ("Time to a stream's first chunk.", _MODEL, _CALL_SECONDS),
    "gen_ai_client_inference_operation_input_tokens": ("Input tokens per model call.", _CALL, _TOKENS),
    "gen_ai_client_inference_operation_output_tokens": ("Output tokens per model call.", _CALL, _TOKENS),
    "gen_ai_client_embeddings_duration_seconds": ("Duration of embedding calls.", _CALL, _CALL_SECONDS),
    "gen_ai_client_embeddings_operation_input_tokens": ("Input tokens per embedding call.", _CALL, _TOKENS),
    "gen_ai_execute_tool_duration_seconds": ("Duration of tool use.", (attr.GEN_AI_TOOL_NAME, _ERROR), _CALL_SECONDS),
    "gen_ai_retrieval_duration_seconds": ("Duration of retrievals.", (_ERROR,), _CALL_SECONDS),
    "gen_ai_invoke_agent_duration_seconds": (
        "Duration of agent runs.",
        (*_RUN, "stop_reason", "flagged", "severity"),
        _RUN_SECONDS,
    ),
    "gen_ai_invoke_agent_inference_calls": ("Model calls per agent run.", _RUN, _CALLS),
    "gen_ai_invoke_agent_tool_calls": ("Tool calls per agent run.", _RUN, _CALLS),
    "spansieve_score": ("Scores given to spans, from 0 to 1.", (*_WHERE, "score"), _SCORES),
    "spansieve_cost_usd": ("Cost of model calls in US dollars.", _MODEL, None),
    "spansieve_owner_cost_usd": ("The same cost, once for each of `metrics.labels`.", ("attribute", "owner"), None),
    "spansieve_unpriced_calls": ("Calls that used tokens of a model with no known price.", _MODEL, None),
    "spansieve_flags": ("Flags raised. Each counts once, on the span that caused it.", (*_WHERE, "flag"), None),
    "spansieve_run_flags": ("Agent runs that have the flag on any of their spans.", (*_RUN, "flag"), None),
    "spansieve_failures": ("Agent runs in each failure group.", _FAILURE, None),
}
_USAGE_COUNTERS = {key: key.replace("gen_ai.", "gen_ai.client.inference.").replace(".", "_") for key in _USAGE}
_METRICS |= {
    name: (f"Sum of `{key}` over model calls.", _MODEL if "reasoning" in key else (*_MODEL, _MODALITY), None)
    for key, name in _USAGE_COUNTERS.items()
}
_BY_OWNER = {"spansieve_cost_usd", "spansieve_unpriced_calls", *(name for name in _METRICS if name.endswith("_tokens"))}
# For each count, the keys of its parts.
_BY_MODALITY = {
    key: {each: key.replace("usage.", f"usage.{each}.") for each in ("text", *MEDIA_TOKENS)} for key in _USAGE
}


class LlmMetrics:
    def __init__(self, registry: CollectorRegistry, settings: MetricsSettings) -> None:
        self._settings = settings
        self._limit = LabelLimit(settings.max_label_values)
        self._series: dict[str, dict[tuple[str, ...], Any]] = {name: {} for name in _METRICS}
        self._families: dict[str, Counter | Histogram] = {}
        for name, (text, keys, buckets) in _METRICS.items():
            labels = list(map(label_name, (attr.SERVICE_NAME, *keys, *(settings.labels if name in _BY_OWNER else ()))))
            self._families[name] = (
                Histogram(name, text, labels, registry=registry, buckets=buckets)
                if buckets
                else Counter(name, text, labels, registry=registry)
            )

    def observe(self, request: ExportTraceServiceRequest) -> None:
        traces: dict[bytes, list[Record]] = {}
        for node in Record.spans_of(request):
            if self._settings.labels or not node.is_ordinary:  # an ordinary span may link a call to its root
                traces.setdefault(node.span.trace_id, []).append(node)
        for nodes in traces.values():
            self._observe_trace(nodes)

    def _observe_trace(self, nodes: list[Record]) -> None:
        one_run = sum(node.ends_a_run for node in nodes) == 1
        for node, owners in with_owners(nodes, self._settings.labels):
            if node.is_ordinary:
                continue
            labels = SpanLabels(node, self._limit, owners)
            if node.ends_a_run:
                if one_run:
                    labels.fill_from(_RUN, nodes)
                self._observe_run(node, labels)
            if not node.is_duplicate:
                self._observe(node, labels)
            if node.has_usage or node.cost is not None:  # A late duplicate has what its call's span lacked.
                self._observe_usage(node, labels)

    def _observe(self, node: Record, labels: SpanLabels) -> None:
        if node.is_step and node.is_embedding:
            self._add("gen_ai_client_embeddings_duration_seconds", labels, node.seconds)
            self._add("gen_ai_client_embeddings_operation_input_tokens", labels, node.tokens[0])
        elif node.is_step:
            self._add("gen_ai_client_inference_duration_seconds", labels, node.seconds)
            self._add("gen_ai_client_inference_operation_input_tokens", labels, node.tokens[0])
            self._add("gen_ai_client_inference_operation_output_tokens", labels, node.tokens[1])
            first_chunk = attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK
            self._add_value("gen_ai_client_inference_time_to_first_chunk_seconds", labels, first_chunk)
        elif node.kind is Kind.TOOL:
            self._add("gen_ai_execute_tool_duration_seconds", labels, node.seconds)
        elif node.kind is Kind.RETRIEVAL:
            self._add("gen_ai_retrieval_duration_seconds", labels, node.seconds)
        self._observe_evaluations(node, labels)

    def _observe_usage(self, node: Record, labels: SpanLabels) -> None:
        if not node.is_embedding:
            for key, name in _USAGE_COUNTERS.items():
                for modality, count in _by_modality(node, key):
                    labels[_MODALITY] = modality
                    self._add(name, labels, count)
        if attr.SPANSIEVE_COST_USD in node:
            self._add_value("spansieve_cost_usd", labels, attr.SPANSIEVE_COST_USD)
            for key, owner in labels.owners.items():
                labels.update(attribute=key, owner=self._limit(key, owner) or "(none)")
                self._add_value("spansieve_owner_cost_usd", labels, attr.SPANSIEVE_COST_USD)
        elif not node.is_duplicate:
            self._add("spansieve_unpriced_calls", labels, 1)

    def _observe_evaluations(self, node: Record, labels: SpanLabels) -> None:
        for name, score in node.scores.items():
            if 0 <= score <= 1:
                self._add("spansieve_score", labels.set("score", name), score)
        flags = node.flags
        if flags and node.is_root:  # A root also has its children's flags, but has events only for its own.
            own = {each.text(attr.GEN_AI_EVALUATION_SCORE_LABEL) for each in node.evaluations()}
            flags = [flag for flag in flags if flag in own]
        for flag in flags:
            self._add("spansieve_flags", labels.set("flag", flag), 1)

    def _observe_run(self, root: Record, labels: SpanLabels) -> None:
        labels.set("stop_reason", root.text(attr.SPANSIEVE_AGENT_STOP_REASON))
        labels.set("flagged", "true" if attr.SPANSIEVE_FLAGGED in root else "false")
        labels["severity"] = next((each.value for each in Severity if each == root.text(attr.SPANSIEVE_SEVERITY)), "")
        self._add("gen_ai_invoke_agent_duration_seconds", labels, root.seconds)
        self._add_value("gen_ai_invoke_agent_inference_calls", labels, attr.SPANSIEVE_TRACE_STEPS)
        self._add_value("gen_ai_invoke_agent_tool_calls", labels, attr.SPANSIEVE_TRACE_TOOL_CALLS)
        if attr.SPANSIEVE_FAILURE_ID in root:
            self._add("spansieve_failures", labels, 1)
        for flag in root.flags:
            self._add("spansieve_run_flags", labels.set("flag", flag), 1)

    def _add_value(self, name: str, labels: SpanLabels, key: str) -> None:
        if key in labels.node:
            self._add(name, labels, labels.node.number(key) or 0)

    def _add(self, name: str, labels: SpanLabels, amount: float) -> None:
        _, keys, buckets = _METRICS[name]
        series, keys = self._series[name], (attr.SERVICE_NAME, *keys)
        owners = [self._limit(*each) for each in labels.owners.items()] if name in _BY_OWNER else []
        chosen = tuple([labels[key] for key in keys] + owners)
        if chosen not in series and len(series) >= self._settings.max_series:
            # Empty labels stay empty. Otherwise a successful call would get `error_type="_other"`.
            chosen = tuple(labels[key] if key in _NEVER_POOLED else labels[key] and OTHER for key in keys)
            chosen += tuple(each and OTHER for each in owners)
        if chosen not in series:
            series[chosen] = self._families[name].labels(*chosen)
        if buckets:
            series[chosen].observe(amount, labels.exemplar)
        else:
            series[chosen].inc(amount)


def _by_modality(node: Record, key: str) -> Iterator[tuple[str, float]]:
    """The positive parts of a count. They always sum to it."""
    left = node.number(key) or 0
    for modality, part in _BY_MODALITY[key].items() if left else ():
        if count := min(node.number(part) or 0, left):
            left -= count
            yield modality, count
    if left:
        yield "unknown", left
