"""What a file that cannot be read looks like, and what to do. The answers are our own words, never the file's."""

import re

_HEAD = 65536
_RESEND = "send the app's traces to `spansieve serve --export file:PATH`"
_FILE_EXPORTER = "use the Collector's `file` exporter"


def _keys(*keys: str) -> str:
    return r"\A\s*+[\[{]" + "".join(rf'(?=[\s\S]*?"(?:{key})"\s*+:)' for key in keys)


# The first that fits. A vendor's export has that vendor's own model of a trace, not the spans that the app sent.
_TEXTS = (
    (r"(?i)\A\s*+<(?:!doctype html|html|head|body)", "an HTML page", "save the trace's JSON, not the page round it"),
    (r"\A\s*+<[?\w]", "XML", _RESEND),
    (r"\Aversion https://git-lfs", "a Git LFS pointer", "fetch the file with `git lfs pull`"),
    (_keys("traceId", "localEndpoint|binaryAnnotations"), "Zipkin's JSON", f"{_FILE_EXPORTER} and `zipkin` receiver"),
    (_keys("run_type|dotted_order"), "a LangSmith export", _RESEND),
    (_keys("observations|parentObservationId|htmlPath|projectId", "input|traceId"), "a Langfuse export", _RESEND),
    (_keys(r"span_kind|spanKind|context\.span_id"), "a Phoenix export", _RESEND),
    (_keys("info", "trace_location|experiment_id"), "an MLflow export", _RESEND),
    (_keys("span_data"), "the OpenAI Agents SDK's own trace", _RESEND),
    (_keys("traceEvents"), "a Chrome trace", _RESEND),
    (_keys("log", "creator", "entries"), "a browser's HAR file", _RESEND),
    (_keys("schema", "fields", "values"), "Grafana's data frames", "save the trace from Tempo's /api/traces/ID"),
    (_keys("traces", "rootServiceName"), "Tempo's search results", "save each trace from /api/traces/ID"),
    (_keys("data", "total", "errors") + r'(?![\s\S]*"spans")', "a Jaeger answer with no trace", "check the trace's id"),
    (_keys("scope_metrics", "data", "data_points"), "the console exporter's metrics", "send metrics as OTLP"),
    (r"Resource(?:Spans|Log|Metrics) #\d|\"resource spans\": \d", "the Collector's debug output", _FILE_EXPORTER),
    (r"(?m)^Activity\.TraceId:", ".NET's console exporter", _RESEND),
    (r"Logging(?:Span)?Exporter.{0,99}\[tracer: ", "Java's logging exporter", _RESEND),
    (_keys("SpanContext", "ChildSpanCount"), "Go's stdout exporter", _RESEND),
    (r"\A\s*+resource_(?:spans|logs) \{", "protobuf's text format", "save `SerializeToString()` instead"),
    (r"\A\s*+\[?\{\s*+'", "a Python repr", "write it with `json.dump`"),
    (r"\A\s*+(?:---\s++)?(?:resourceSpans|resourceLogs):", "YAML", "convert it with `yq -o json`"),
    (r'\A\s*+\{\s*+"text"\s*+:', "plain texts", "`spansieve scan --jsonl` reads those"),
    (_keys("role", "content"), "chat messages without spans", _RESEND),
    (r'\A\s*+(?:[\w."][\w ."-]*+[,;\t]){2,}[\w ."-]*+\r?\n', "a table (CSV)", _RESEND),
)
_BINARIES = {
    b"PK\x03\x04": ("a zip archive or a spreadsheet", "unpack it and name the trace files"),
    b"\x28\xb5\x2f\xfd": ("zstd data", "unpack it with `zstd -d`"),
    b"\xfd7zXZ": ("xz data", "unpack it with `xz -d`"),
    b"BZh": ("bzip2 data", "unpack it with `bzip2 -d`"),
    b"PAR1": ("a Parquet table", _RESEND),
    b"SQLite format 3": ("a SQLite database", "`spansieve traces` reads the local store"),
    b"%PDF": ("a PDF", "save the trace as JSON"),
    b"\x89PNG": ("a picture", "save the trace as JSON"),
    b"\xff\xd8\xff": ("a picture", "save the trace as JSON"),
}
_UNKNOWN = "Readable are OTLP, Jaeger's JSON, and what Python's and Node's console exporters print"


def of_text(text: str) -> str:
    head = text[:_HEAD]
    return next((_said(what, mend) for pattern, what, mend in _TEXTS if re.search(pattern, head)), _UNKNOWN)


def of_bytes(data: bytes) -> str | None:
    if data[257:263] in (b"ustar\0", b"ustar "):
        return _said("a tar archive", "unpack it and name the trace files")
    return next((_said(*answer) for magic, answer in _BINARIES.items() if data.startswith(magic)), None)


def _said(what: str, mend: str) -> str:
    return f"It looks like {what}; {mend}"
