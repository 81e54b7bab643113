"""Supporting a library must take one file, so no other source file may spell out that library's keys."""

import ast
import re
from pathlib import Path

import pytest

from spansieve.normalise.dialects import DIALECTS, NAMES, SHARED, standard
from spansieve.normalise.mapping import Flat, Json, Use
from spansieve_semconv import attributes

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "processor/spansieve/normalise/dialects"
# The comment beside each of these says why it cannot be in a dialect.
ALLOWED = {("processor/spansieve_model/record.py", "langfuse.")}


def keys_of(dialect):
    yield from (*dialect.signature_keys, *dialect.context, *dialect.operations, *dialect.logged_calls)
    yield from " ".join([*dialect.names.values(), *dialect.content.values(), dialect.metadata]).split()
    for source in (source for mapping in dialect.mappings for source in mapping.sources):
        if isinstance(source, str | Json | Flat):
            yield source.prefix if isinstance(source, Flat) else getattr(source, "key", source)


def library_keys():
    """Bare words such as "model" are left out, because all code uses them. So are OpenTelemetry's own keys."""
    listed = {key for dialect in (SHARED, *DIALECTS) for key in keys_of(dialect) if re.fullmatch(r"\w+\.[\w.]+", key)}
    namespaces = {f"{NAMES[dialect]}." for dialect in DIALECTS}
    graphs = {name for dialect in DIALECTS for name in dialect.names.get(Use.UNNAMED_GRAPH, "").split()}
    conventions = {*keys_of(standard.DIALECT), *map(str, vars(attributes).values()), "event.name", "enduser.id"}
    shared_prefixes = {key for key in listed for each in conventions if each.startswith(key.removesuffix(".") + ".")}
    return (listed | namespaces | graphs) - conventions - shared_prefixes


KEYS = sorted(library_keys(), key=len, reverse=True)
ANY_KEY = re.compile(r"(?<![\w.])(?:" + "|".join(re.escape(key) + r"\b" * (key[-1] != ".") for key in KEYS) + ")")


def keys_in(source):
    """The keys in string literals, including regular expressions. Docstrings and comments may name a key."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    strings = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return {key for text in strings if isinstance(text, str) for key in ANY_KEY.findall(text.replace(r"\.", "."))}


def test_no_source_file_outside_the_dialects_has_a_key_of_a_library():
    files = [path for folder in ("processor", "exporters") for path in (ROOT / folder).rglob("*.py")]

    found = {
        (path.relative_to(ROOT).as_posix(), key)
        for path in files
        if path.parent != FOLDER
        for key in keys_in(path.read_bytes())
    }

    assert found == ALLOWED


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ('key = "llm.model_name"', "llm.model_name"),
        (r'key = re.compile(r"x|traceloop\.entity\.input")', "traceloop.entity.input"),
        ('key = f"mlflow.{name}"', "mlflow."),
        ('name = "LangGraph"', "LangGraph"),
    ],
)
def test_the_search_finds_a_key_however_it_is_written(source, key):
    assert keys_in(source) == {key}
