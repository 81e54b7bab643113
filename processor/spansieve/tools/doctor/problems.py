"""Each problem, with its likely mend, which may depend on the dialect."""

from dataclasses import dataclass, field

from spansieve_model.record import LOG_SCOPE

_CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"


@dataclass(frozen=True, eq=False)
class Problem:
    name: str
    what: str
    fix: str
    by_dialect: dict[str, str] = field(default_factory=dict)  # the first that fits, since a span may be in several

    def mend_for(self, dialects: tuple[str, ...]) -> str:
        return next((fix for each, fix in self.by_dialect.items() if each in dialects), self.fix)


NO_USAGE = Problem(
    "no_usage",
    "Calls without usage",
    'For streamed OpenAI calls, pass stream_options={"include_usage": True} and read the stream to its end. '
    "Else upgrade the instrumentation.",
)
CUT_ATTRIBUTES = Problem(
    "cut_attributes",
    "Calls that lost attributes to the SDK's limit",
    "Raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT in the app; long conversations need thousands.",
)
CUT_CONTENT = Problem(
    "cut_content",
    "Spans whose JSON is cut short, and so without most scores",
    "Raise or unset OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT and OTEL_SPAN_ATTRIBUTE_VALUE_LENGTH_LIMIT in the app.",
)
NO_SERVICE = Problem(
    "no_service",
    "Calls from a service without a name, which policies and reports go by",
    "Set OTEL_SERVICE_NAME in the app.",
)
LOST_CONTEXT = Problem(
    "lost_context",
    "Tool runs in a trace of their own",
    "Open a span round the whole run, and carry its context into threads, tasks and queues.",
)
NO_MODEL = Problem(
    "no_model",
    "Calls without a model, and so without a price",
    "Set gen_ai.request.model on the span.",
    {"vllm": "Trace vLLM's client too, and pass `traceparent`: the client's span names the model."},
)
NO_PRICE = Problem(
    "no_price", "Calls without a price", "Add the model to the setting `prices`, or upgrade genai-prices."
)
NO_CACHE_COUNT = Problem(
    "no_cache_count",
    "Calls priced as if nothing was cached",
    "If you use prompt caching, these costs are too high: upgrade to an instrumentation that counts cached tokens.",
)
NO_CONTENT = Problem(
    "no_content",
    "Calls without content, and so without most scores",
    f"If you want it, set {_CAPTURE}=SPAN_ONLY (true in older versions), and export logs too.",
    {
        "litellm": f"If you want it, leave `turn_off_message_logging` off, and set {_CAPTURE}=SPAN_ONLY.",
        "openinference": "If you want it, unset OPENINFERENCE_HIDE_INPUTS and the other OPENINFERENCE_HIDE_ variables.",
        "openllmetry": "If you want it, set TRACELOOP_TRACE_CONTENT=true.",
        "langsmith": "If you want it, unset LANGSMITH_HIDE_INPUTS and LANGSMITH_HIDE_OUTPUTS.",
        "langfuse": "If you want it, give the generation its `input` and `output`.",
        "vercel": "If you want it, leave `recordInputs` and `recordOutputs` on.",
        "pydantic_ai": "If you want it, set `include_content=True` in InstrumentationSettings.",
        "vllm": "vLLM records none: trace its client too.",
        **dict.fromkeys(
            ("claude_code", "codex", "gemini_cli", LOG_SCOPE),
            "Coding agents record little of it; docs/guides/first-trace.md has their switches.",
        ),
    },
)
NO_ROOT = Problem(
    "no_root",
    "Traces with a run that has no root, and so no totals",
    "Flush the tracer provider before the app exits, see that no filter drops the root, and name all the files.",
    {LOG_SCOPE: "These calls were logged without a trace id. If the agent's traces are off, switch them on."},
)
UNRECOGNISED = Problem(
    "unrecognised",
    "LLM-looking spans that were not taken for calls",
    "Set gen_ai.operation.name, gen_ai.request.model and gen_ai.usage.*, as the helpers in spansieve_semconv do.",
)
ONLY_HTTP = Problem(
    "only_http",
    "Requests to a model's API in traces without a model call",
    "Only the HTTP client is traced: add the model client's instrumentation, before the client is made.",
)
OVERWRITTEN = Problem(
    "overwritten",
    "Spans of the app that LiteLLM wrote on, each call over the last",
    "Set USE_OTEL_LITELLM_REQUEST_SPAN=true.",
)
