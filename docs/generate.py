"""Writes docs/settings.md and docs/metrics.md from the code. Run it as `python docs/generate.py`."""

import inspect
import json
import re
import typing
from collections.abc import Iterator
from pathlib import Path

from prometheus_client import CollectorRegistry
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from spansieve.checks.judge import Judge
from spansieve.config.scores import JudgeSettings
from spansieve.config.settings import NamedPolicy, Policy, Settings
from spansieve.config.sidecar import Destination
from spansieve.server.metrics import health
from spansieve.server.metrics.llm import LlmMetrics

HERE = Path(__file__).resolve().parent
NOTICE = "<!-- Generated from the code by docs/generate.py. Do not edit. -->"
SETTINGS = """# Settings

You can give a setting as a command-line flag, as an environment variable or in a YAML file. A flag overrides a
variable, and a variable overrides the file. Name the file with `--config` or `SPANSIEVE_CONFIG`.

```yaml
workers: 2
export: [grpc://localhost:14317]
limits:
  request_mb: 16
```

A variable's name is `SPANSIEVE_` and the key in capitals, with `__` between levels. Write a list or a whole section as
JSON.

```sh
SPANSIEVE_LIMITS__REQUEST_MB=16
SPANSIEVE_DETECT__LANGUAGES='["de", "ja"]'
```

An unknown key or variable is an error. `spansieve check FILE` validates a file without starting the sidecar. Relative
paths start from the working directory, and an MB is 2^20 bytes.

The first table has the top-level settings, and each later table is one section. In a key, `[]` stands for an entry of a
list, and `*` for a key that you choose. An empty default means that the setting is unset or empty.
"""
SECTIONS = {
    "content": """What happens to conversation text. The mode `mask` replaces only the personal values in it, `hash`
replaces the whole text with a keyed hash, and `drop` removes it. `content: hash` is short for
`content: {default: hash}`. [Masking](masking.md) says what counts as content.""",
    "detect": """What counts as personal data. `patterns` adds your own regular expressions, and `nlp` adds one of
Presidio's NLP engines.

```yaml
detect:
  allow: [help@example.com, Morgan Stanley]
  patterns: [{type: LOCKER, regex: '\\b\\d{3}\\b', context: [locker]}]
```""",
    "mask": """How personal values are replaced. By default each value becomes a pseudonym, such as
`<EMAIL_ADDRESS_3f9a0c7be214>`. `operators` chooses another replacement for a type.

```yaml
mask:
  operators: {SECRET: replace, CREDIT_CARD: {type: mask, chars_to_mask: 12}}
```""",
    "normalise": "How each library's attributes are translated to the [standard ones](conventions.md).",
    "prices": """A list of your own model prices, in US dollars. The first entry that matches a call is used, in
preference to the built-in price.

```yaml
prices:
  - {model: "my-llama-*", input: 0.2, output: 0.6}
```""",
    "scores": "The built-in checks, which give spans their [scores and flags](flags.md).",
    "rules": """A list of [your own rules](rules.md), written in the Common Expression Language (CEL).

```yaml
rules:
  - {name: refund_limit, scope: tool, when: 'tool == "refund"', require: args.amount <= 500}
```""",
    "export": """A list of the destinations that receive the masked data. Each entry is either an address or a section
with the keys below. `cert_file` and `key_file` give a client certificate, for mutual TLS.

```yaml
export:
  - store
  - {to: "grpc://localhost:14317", signals: [traces], when_full: drop_oldest}
```""",
    "policies": """A list of policies, which give some services different settings. A record gets the first policy that
matches its resource, or the top-level settings if none matches. Besides the keys below, a policy can set `names`,
`content`, `detect`, `mask`, `normalise`, `prices`, `scores` and `rules`. It inherits what it does not set.

```yaml
policies:
  - {name: strict, match: {service.name: "billing*"}, content: hash}
```""",
    "judge": """The judge is a model that grades a sample of answers after they are masked. It is off unless this
section is set.""",
    "assemble": "Assembly is the stage that sees a trace's spans together, to number steps, add totals and flag runs.",
    "metrics": "Limits on the number of Prometheus series in the [traffic metrics](metrics.md#the-traffic).",
    "access": """Who may send data to the sidecar. These settings apply to both gRPC and HTTP. Setting `cert_file` and
`key_file` switches TLS on.""",
    "limits": """Limits on memory and time. The statuses here are HTTP's. Over gRPC, 413 is `RESOURCE_EXHAUSTED` and 503
is `UNAVAILABLE`. A client is expected to retry after a 503.""",
    "spool": """The spool is the SQLite file that keeps masked data until it is delivered. It contains the trace buffer,
where spans and logs wait for the rest of their trace, and each destination's queue.""",
    "store": """Limits of the [local store](store.md). The store remembers them, so a limit that you leave unset keeps
its last value.""",
}
METRICS = """# Metrics

The sidecar serves Prometheus metrics at `/metrics`, on its HTTP address and on `admin` if that is set. A counter's name
gets the suffix `_total` there, which the tables leave out.

```console
$ curl -s localhost:4318/metrics | grep '^spansieve_received.*traces'
spansieve_received_items_total{signal="traces"} 12.0
```
"""
HEALTH = """These metrics describe the sidecar itself. An item is a span, a log record or a metric, and the label
`signal` is `traces`, `logs` or `metrics`. [Operations](operations.md) shows how the counts add up.
"""
TRAFFIC = """These metrics describe your app's LLM calls, and are computed from masked spans. The `gen_ai_` metrics have
the names and buckets of OpenTelemetry's GenAI conventions v0.1.0. Histograms carry `trace_id` exemplars, which link a
measurement to its trace. A token histogram records 0 for a call without usage, such as a failed one. A token counter's
`gen_ai_token_modality` is `text`, `image` or `audio` where the span counts those, and otherwise `unknown`.

Every metric except the judge's two also has the label `service_name`. The table shortens two pairs of labels:

- *model* stands for `gen_ai_provider_name` and `gen_ai_request_model`.
- *prompt* stands for `gen_ai_prompt_name` and `gen_ai_prompt_version`.

The setting `metrics.labels` adds your own attributes as labels to the cost, unpriced-call and token metrics. With
`labels: [team, user.id]`, they gain `team` and `user_id`. A value comes from the span, or else its root, or else its
resource, after masking. The root counts only for the spans that leave with it, so prefer the resource or the span in
very long runs. `spansieve_owner_cost_usd` has the same cost under fixed label names, such as `attribute="team",
owner="retail"`, for the dashboard row "Who spent it" and the alert `OwnerCostJump`. Choose one `attribute` when you
sum it. Spend with no value has the owner `(none)`.

`spansieve_failures` feeds the dashboard table "What fails most", which links each [failure group](flags.md) to its
traces in Tempo. Owners and groups beyond `metrics.max_label_values` or `metrics.max_series` are counted as `_other`,
so sums stay right.

For example, this query gives the last day's cost for each model:

```promql
sum by (gen_ai_request_model) (increase(spansieve_cost_usd_total[1d]))
```
"""
SHORTHAND = {
    "`gen_ai_prompt_name`, `gen_ai_prompt_version`": "*prompt*",
    "`gen_ai_provider_name`, `gen_ai_request_model`": "*model*",
}
TLS = ("cert_file", "key_file")
METRIC_HEAD = "| Metric | Type | Labels | Meaning |\n|---|---|---|---|"
HEAD = "| Key | Default | Meaning |\n|---|---|---|"


def section_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(section_in, typing.get_args(annotation))), None)


def meaning(model: type[BaseModel], name: str) -> str:
    """The comment at the end of the field's line, or on the lines above it."""
    owner = next(each for each in model.__mro__ if name in inspect.get_annotations(each))
    found = re.search(rf"^((?:    # .*\n)*)    {name}: .*?(?:  # (.*))?$", inspect.getsource(owner), re.MULTILINE)
    return found[2] or " ".join(line.strip("# ") for line in found[1].splitlines())


def default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    if field.default_factory or field.default in (None, (), "") or isinstance(field.default, BaseModel):
        return ""
    return "`" + json.dumps(field.default).replace('"', "") + "`"


def setting_rows(model: type[BaseModel], prefix: str = "") -> Iterator[str]:
    # A destination inherits its certificate keys, but its own keys matter more and come first.
    for name, field in sorted(model.model_fields.items(), key=lambda each: model is Destination and each[0] in TLS):
        if model is NamedPolicy and name in Policy.model_fields:
            continue
        section, text = section_in(field.annotation), meaning(model, name)
        if not section and not text:
            raise ValueError(f"{model.__name__}.{name} needs a comment that says what it means")
        if not section:
            yield f"| `{prefix}{name}` | {default(field)} | {text} |"
        elif model is not Settings:
            step = {tuple: "[]", dict: ".*"}.get(typing.get_origin(field.annotation), "")
            yield from setting_rows(section, f"{prefix}{name}{step}.")


def settings_page() -> str:
    lines = [NOTICE, SETTINGS, HEAD, *setting_rows(Settings)]
    for name, field in Settings.model_fields.items():
        if section := section_in(field.annotation):
            lines += ["", f"## {name}", "", SECTIONS[name], "", HEAD, *setting_rows(section)]
    return "\n".join(lines) + "\n"


def metric_row(name: str, kind: type, labels: tuple[str, ...], text: str) -> str:
    listed = ", ".join(f"`{label}`" for label in labels if label != "service_name")
    for long, short in SHORTHAND.items():
        listed = listed.replace(long, short)
    return f"| `{name}` | {kind.__name__.removesuffix('MetricFamily').lower()} | {listed} | {text} |"


def metrics_page() -> str:
    registry = CollectorRegistry()
    LlmMetrics(registry, Settings().metrics)
    Judge(JudgeSettings(url="http://127.0.0.1", model="none"), print, registry).close()
    lines = [NOTICE, METRICS, "## The sidecar", "", HEALTH, METRIC_HEAD]
    lines += [metric_row(f"spansieve_{name}", *about) for name, about in health.METRICS.items()]
    lines += ["", "## The traffic", "", TRAFFIC, METRIC_HEAD]
    # The library's private attributes are the only place to read the labels of a metric that has no sample yet.
    lines += [metric_row(m._name, type(m), m._labelnames, m._documentation) for m in registry._collector_to_names]
    return "\n".join(lines) + "\n"


def outputs() -> dict[Path, str]:
    return {HERE / "settings.md": settings_page(), HERE / "metrics.md": metrics_page()}


if __name__ == "__main__":
    for path, text in outputs().items():
        path.write_text(text, encoding="utf-8")
