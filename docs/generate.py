"""Write the pages of all settings and all metrics from the code: `python docs/generate.py`."""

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
from spansieve.server.metrics import health
from spansieve.server.metrics.llm import LlmMetrics

HERE = Path(__file__).resolve().parent
NOTICE = "<!-- Generated from the code by docs/generate.py. Do not edit. -->"
SETTINGS = """# Settings

A setting comes from a flag, else a variable, else the YAML file in `--config` or `SPANSIEVE_CONFIG`. A variable is
the key in capitals, with `__` between levels: `SPANSIEVE_LIMITS__REQUEST_MB=16`. Lists and sections are JSON there. An
unknown key or variable is an error. Paths start from the working directory, and MB is 2^20 bytes.
"""
METRICS = """# Metrics

`/metrics` has these. A counter's name ends in `_total`.
"""
TRAFFIC = """Drawn from masked spans, under the names and buckets of OpenTelemetry's GenAI conventions v0.1.0. All but
the judge's have `service_name`. *prompt* is `gen_ai_prompt_name` and `gen_ai_prompt_version`; *model* is
`gen_ai_provider_name` and `gen_ai_request_model`. Histograms have `trace_id` exemplars.
"""
SHORTHAND = {
    "`gen_ai_prompt_name`, `gen_ai_prompt_version`": "*prompt*",
    "`gen_ai_provider_name`, `gen_ai_request_model`": "*model*",
}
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
    for name, field in model.model_fields.items():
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
            is_list = typing.get_origin(field.annotation) is tuple
            about = f"{'A list. ' * is_list}{meaning(Settings, name)}".strip()
            lines += ["", f"## {name}", "", *([about, ""] if about else []), HEAD, *setting_rows(section)]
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
    lines = [NOTICE, METRICS, "## The sidecar", "", METRIC_HEAD]
    lines += [metric_row(f"spansieve_{name}", *about) for name, about in health.METRICS.items()]
    lines += ["", "## The traffic", "", TRAFFIC, METRIC_HEAD]
    # A family with no sample yet shows its labels nowhere else.
    lines += [metric_row(m._name, type(m), m._labelnames, m._documentation) for m in registry._collector_to_names]
    return "\n".join(lines) + "\n"


def outputs() -> dict[Path, str]:
    return {HERE / "settings.md": settings_page(), HERE / "metrics.md": metrics_page()}


if __name__ == "__main__":
    for path, text in outputs().items():
        path.write_text(text, encoding="utf-8")
