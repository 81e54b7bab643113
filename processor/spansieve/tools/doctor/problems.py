"""The problems that `spansieve doctor` reports, each with its usual fix. A dialect's `advice` may have a better fix."""

from collections.abc import Collection
from typing import NamedTuple

from spansieve.normalise.dialects import NAMES

_ADVICE = {NAMES[each]: each.advice for each in sorted(NAMES, key=lambda each: not each.advice.comes_first)}


class Problem(NamedTuple):
    name: str
    what: str
    fix: str
    fix_if_logged: str = ""  # for a span that was made from a coding agent's log record

    def fix_for(self, dialects: Collection[str], is_logged: bool) -> str:
        """A span may be in several dialects. The first that has advice for this problem decides."""
        advised = (getattr(advice, self.name, "") for name, advice in _ADVICE.items() if name in dialects)
        return self.fix_if_logged if is_logged and self.fix_if_logged else next(filter(None, advised), self.fix)


def is_overwritten(dialects: Collection[str], scope: str) -> bool:
    """True if a library that writes its calls on the app's spans has written on a span of another scope."""
    return bool(scope) and any(_ADVICE[name].overwritten and name not in scope.lower() for name in dialects)


NO_USAGE = Problem(
    "no_usage",
    "Calls without token counts",
    'For streamed OpenAI calls, pass stream_options={"include_usage": True} and read the stream to its end. '
    "Otherwise upgrade the instrumentation.",
)
CUT_ATTRIBUTES = Problem(
    "cut_attributes",
    "Calls that lost attributes to the SDK's limit",
    "Raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT in the app. Long conversations need thousands of attributes.",
)
CUT_CONTENT = Problem(
    "cut_content",
    "Spans with truncated JSON, which most scores cannot use",
    "Raise or unset OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT and OTEL_SPAN_ATTRIBUTE_VALUE_LENGTH_LIMIT in the app.",
)
NO_SERVICE = Problem(
    "no_service", "Calls without a service name, which policies and reports need", "Set OTEL_SERVICE_NAME in the app."
)
LOST_CONTEXT = Problem(
    "lost_context",
    "Tool runs in a trace of their own",
    "Open a span around the whole run, and pass its context to threads, tasks and queues.",
)
NO_MODEL = Problem("no_model", "Calls without a model, and so without a price", "Set gen_ai.request.model on the span.")
NO_PRICE = Problem("no_price", "Calls without a price", "Add the model to `prices`, or upgrade genai-prices.")
NO_CACHE_COUNT = Problem(
    "no_cache_count",
    "Calls priced as if nothing was cached",
    "If you use prompt caching, these costs are too high. Upgrade to an instrumentation that counts cached tokens.",
)
NO_CONTENT = Problem(
    "no_content",
    "Calls without content, which most scores need",
    "To record it, set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY (true in older versions), "
    "and export logs too.",
    "Coding agents record little of it by default. docs/guides/first-trace.md has the settings.",
)
UPLOADED = Problem(
    "uploaded",
    "Calls whose content was uploaded elsewhere, unmasked",
    "Switch off the instrumentation's upload, and record the content on spans or logs instead.",
)
NO_ROOT = Problem(
    "no_root",
    "Traces with a run that has no root span, and so no totals",
    "Flush the tracer provider before the app exits, check that no filter drops the root, and give doctor every file.",
    "These calls came only as logs. Switch on the agent's traces, and send them to spansieve too.",
)
UNRECOGNISED = Problem(
    "unrecognised",
    "Spans that look like model calls but were not recognised",
    "Set gen_ai.operation.name, gen_ai.request.model and gen_ai.usage.*, as the helpers in spansieve_semconv do.",
)
ONLY_HTTP = Problem(
    "only_http",
    "Requests to a model's API in traces without a model call",
    "Only the HTTP client is traced. Instrument the model's client too, before the app creates that client.",
)
OVERWRITTEN = Problem("overwritten", "Spans of the app on which each call overwrote the last", "Give each call a span.")
