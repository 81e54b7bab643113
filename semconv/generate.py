"""Write the constants, the enums and the reference page from the registry: `python semconv/generate.py`."""

from pathlib import Path
from typing import Any

import yaml

HERE = Path(__file__).resolve().parent
NOTICE = "Generated from semconv/registry by semconv/generate.py. Do not edit."
INTRODUCTION = """\
This page lists the attributes that spansieve writes, and the rest of the GenAI conventions v0.1.0, which it passes on.
[Conventions](conventions.md) explains how each library's own
attributes are converted to these. Structured values, such as messages, are written as JSON strings, because every
backend can show a string. In Python, each key is a constant in `spansieve_semconv.attributes`: for example,
`gen_ai.tool.name` is `GEN_AI_TOOL_NAME`.

A *root* is a span that has no parent, or whose parent is in another process. A *run* is a root and the spans below it,
down to the next root. A trace that crosses several services therefore has several runs, each with its own totals."""
SECTIONS = {
    "spansieve.yaml": "Added by spansieve",
    "gen_ai.yaml": "From OpenTelemetry's GenAI conventions",
    "core.yaml": "From OpenTelemetry's core conventions",
}
ENUMS = {
    "gen_ai.operation.name": "Operation",
    "spansieve.stop_reason": "StopReason",
    "spansieve.agent.stop_reason": "AgentStopReason",
    "spansieve.cost.source": "CostSource",
    "spansieve.severity": "Severity",
}

Entry = dict[str, Any]


def entries(kind: str, *files: str) -> list[Entry]:
    documents = (yaml.safe_load((HERE / "registry" / name).read_bytes()) for name in files or SECTIONS)
    return [entry for document in documents for entry in document.get(kind, [])]


def is_template(attribute: Entry) -> bool:
    return str(attribute["type"]).startswith("template[")


def constant(key: str) -> str:
    return key.upper().replace(".", "_")


def attributes_module() -> str:
    attributes = entries("attributes")
    lines = [f'"""Attribute keys and event names. {NOTICE}"""', "", "from typing import Final", ""]
    lines += [f'{constant(each["key"])}: Final = "{each["key"]}"' for each in attributes if not is_template(each)]
    lines += ["", '# Prefixes: a key is f"{PREFIX}.{name}".']
    lines += [f'{constant(each["key"])}: Final = "{each["key"]}"' for each in attributes if is_template(each)]
    lines += ["", "# Event names."]
    lines += [f'{constant(each["name"])}: Final = "{each["name"]}"' for each in entries("events")]
    return "\n".join(lines) + "\n"


def enums_module() -> str:
    attributes = {each["key"]: each for each in entries("attributes")}
    lines = [f'"""Attribute values. {NOTICE}"""', "", "from enum import StrEnum"]
    for key, name in ENUMS.items():
        lines += ["", "", f"class {name}(StrEnum):", f'    """Values of `{key}`."""', ""]
        for member in attributes[key]["type"]["members"]:
            lines.append(f'    {constant(member["id"])} = "{member["value"]}"  # {member["brief"]}')
    return "\n".join(lines) + "\n"


def table_row(attribute: Entry) -> str:
    key, kind = attribute["key"], attribute["type"]
    if is_template(attribute):
        key, kind = f"{key}.<name>", kind.removeprefix("template[").removesuffix("]")
    elif key in ENUMS:
        kind = f"[{ENUMS[key]}](#{ENUMS[key].lower()})"
    return f"| `{key}` | {'string' if kind == 'any' else kind} | {attribute['brief']} |"


def reference_page() -> str:
    lines = [f"<!-- {NOTICE} -->", "# Attributes", "", INTRODUCTION]
    for file, title in SECTIONS.items():
        lines += ["", f"## {title}", "", "| Key | Type | Meaning |", "|---|---|---|"]
        lines += map(table_row, entries("attributes", file))
    lines += ["", "## Values", "", "In Python, each of these lists of values is an enum in `spansieve_semconv.enums`."]
    for attribute in entries("attributes"):
        if attribute["key"] in ENUMS:
            lines += ["", f"### {ENUMS[attribute['key']]}", "", f"| `{attribute['key']}` | Meaning |", "|---|---|"]
            lines += [f"| `{member['value']}` | {member['brief']} |" for member in attribute["type"]["members"]]
    lines += ["", "## Events", "", "| Name | Meaning | Attributes |", "|---|---|---|"]
    for event in entries("events"):
        keys = ", ".join(f"`{each['ref']}`" for each in event["attributes"])
        lines.append(f"| `{event['name']}` | {event['brief']} | {keys} |")
    return "\n".join(lines) + "\n"


def outputs() -> dict[Path, str]:
    return {
        HERE / "spansieve_semconv" / "attributes.py": attributes_module(),
        HERE / "spansieve_semconv" / "enums.py": enums_module(),
        HERE.parent / "docs" / "attributes.md": reference_page(),
    }


if __name__ == "__main__":
    for path, text in outputs().items():
        path.write_text(text, encoding="utf-8")
