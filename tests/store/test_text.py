"""Whatever a span says stays text, in a terminal, in JSON and in a page."""

import io
import re
from html.parser import HTMLParser

import pytest
from rich.cells import cell_len

from spansieve_exporters.console.exporter import ConsoleExporter
from spansieve_model.signals import TRACES
from spansieve_model.values import add_pairs
from support.otlp import agent, chat, traces
from support.runs import tool
from support.store import command, keep, trace_id, turn

MARKUP = '"><img src=x>{{7*7}}'
TEXT = f"{MARKUP}[/red]\x1b]0;t\x07\x9b2J\u202e\r:smile:"
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
COLOURS = re.compile("\x1b\\[[0-9;]*m")
EVERY_GROUPING = [f"--by={name}" for name in ("model", "prompt-version", "tool", "agent", "session", "day")]


def odd_trace(more=None):
    keys = "gen_ai.agent.name gen_ai.conversation.id user.id gen_ai.request.model gen_ai.prompt.version error.type"
    odd = dict.fromkeys(keys.split(), TEXT) | {f"spansieve.flag.{TEXT}": True, f"spansieve.score.{TEXT}": 0.5}
    root = agent(odd | (more or {}))
    spans = root, chat(TEXT, TEXT, root, odd | {"spansieve.cost.usd": 0.1}), tool(TEXT, TEXT, TEXT, root, odd)
    for each in spans:
        each.name = each.status.message = TEXT
        each.status.code = each.status.STATUS_CODE_ERROR
        said = {"gen_ai.evaluation.name": TEXT, "gen_ai.evaluation.explanation": TEXT}
        add_pairs(each.events.add(name="gen_ai.evaluation.result").attributes, said)
    return traces(*spans, service=TEXT)


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    runs = [odd_trace({"spansieve.experiment.name": name, "spansieve.experiment.case": TEXT}) for name in (TEXT, "b")]
    next(TRACES.items(runs[1])).status.Clear()
    live = odd_trace()
    return keep(tmp_path_factory.mktemp("store"), live, *runs), trace_id(live)


@pytest.fixture
def terminal(monkeypatch):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)


def commands(wanted):
    shows = [["show", wanted, *options] for options in ([], ["--full"], ["--session"])]
    return [["traces"], *shows, ["report", *EVERY_GROUPING], ["experiment", "compare", TEXT, "b"]]


def test_in_a_pipe(odd):
    folder, wanted = odd
    for words in [*commands(wanted), ["audit"]]:
        shown = command(folder, *words).out
        assert f"{MARKUP}[/red]\\x1b" in shown and not CONTROLS.search(shown), words


def test_in_a_terminal(odd, terminal):
    folder, wanted = odd
    for words in commands(wanted):
        shown = command(folder, *words).out
        assert COLOURS.search(shown) and not CONTROLS.search(COLOURS.sub("", shown)), words


def test_in_json(odd):
    folder, wanted = odd
    for words in commands(wanted):
        ended = command(folder, *words, "--json")
        assert ended.json() and not CONTROLS.search(ended.out), words
    assert command(folder, "traces", "--json").json()[0]["name"] == TEXT


@pytest.mark.parametrize("words", [["report", *EVERY_GROUPING], ["experiment", "compare", TEXT, "b"]])
def test_in_a_page(odd, tmp_path, words):
    assert command(odd[0], *words, "--html", tmp_path / "page.html").status == 0
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed((tmp_path / "page.html").read_text())
    assert "svg" in tags and "img" not in tags
    assert any(MARKUP in text for text in texts) and not CONTROLS.search("".join(texts))


def test_on_the_console_in_any_encoding():
    stream = io.TextIOWrapper(io.BytesIO(), "ascii")
    assert ConsoleExporter(stream).export(TRACES, odd_trace().SerializeToString()) == 0
    shown = stream.buffer.getvalue().decode()
    assert MARKUP in shown and not CONTROLS.search(shown)


def test_a_narrow_terminal_loses_no_figure_and_overflows_nowhere(tmp_path, terminal):
    call = {"gen_ai.request.model": "a-model-with-a-rather-long-name", "spansieve.cost.usd": 0.0123}
    call |= {"gen_ai.response.time_to_first_chunk": 0.4, "spansieve.agent.step": 1, "spansieve.flag.ungrounded": True}
    sent = turn("배송이 언제 오나요? " * 9, root={"gen_ai.conversation.id": "s" * 36}, call=call)
    keep(tmp_path, sent)
    for words in (["traces"], ["report"], ["show", trace_id(sent)]):
        shown = COLOURS.sub("", command(tmp_path, *words).out)
        assert max(map(cell_len, shown.splitlines())) <= 80, shown
        assert "$0.0123" in shown and "ungrounded" in shown
