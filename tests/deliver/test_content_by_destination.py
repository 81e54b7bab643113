"""A destination with `content: hash` or `drop` gets the numbers and flags, and none of the conversation."""

import json
import sys
from copy import deepcopy

import pytest

from spansieve.config.load import load_settings
from spansieve.server.destinations.once import export_all
from spansieve.server.destinations.plan import plan_routes
from spansieve.tools.store.exporter import open_store
from spansieve_model import Record, walk
from spansieve_model.otlp_json import to_line
from spansieve_model.placeholders import HASHED, PSEUDONYM
from spansieve_model.signals import LOGS, METRICS, SIGNALS, TRACES
from spansieve_model.values import add_pairs
from support import captures, programs
from support.otlp import agent, attributes, chat, logs, span, traces
from support.runs import tool
from support.sidecar import Backend, run_cli, serving, sieve, signal_of, wait
from support.store import command, turn


def received(mode, masked):
    with Backend() as backend:
        settings = load_settings(export=[{"to": backend.url, "content": mode, "traces_per_second": 0}])
        export_all(settings, plan_routes(settings, open_store), [(signal_of(each), each) for each in masked])
        return [request for signal in SIGNALS.values() for request in backend.requests(signal)]


def texts(requests):
    """Every (key, text) that has more than hashes."""
    found = set()
    for request in requests:
        signal = signal_of(request)
        origins = (each for resource, scope in signal.scopes(request) for each in (resource.resource, scope.scope))
        for item in (*origins, *signal.items(request)):
            found |= {(key, leaf.string_value) for key, value in walk.values(item) for _, leaf in walk.leaves(value)}
            fields = (each for part in walk.parts(item) for each in walk.text_fields(part))
            found |= {(place, getattr(holder, name)) for holder, name, place in fields}
    return {(key, HASHED.sub("", text)) for key, text in found if HASHED.sub("", text)}


def numbers(requests):
    spans = (each for request in requests if signal_of(request) is TRACES for each in TRACES.items(request))
    pairs = ((each.span_id, *pair) for each in spans for pair in attributes(each).items())
    ours = ("spansieve.", "gen_ai.usage.")
    return {each for each in (p for p in pairs if isinstance(p[2], int | float)) if each[1].startswith(ours)}


# What the checks and the masker work out from the text, which a policy that hides it first may never see.
FINDINGS = ("spansieve.pii.", "spansieve.failure.", "spansieve.severity", "gen_ai.evaluation.name")


@pytest.fixture(scope="module")
def sent():
    found = [
        each for name in captures.EMITTERS for kind in ("traces", "logs") for each in captures.requests(name, kind)
    ]
    return found + [each for name in captures.PROGRAMS for each in captures.program(name)]


@pytest.fixture(scope="module")
def masked(sent):
    return sieve(*deepcopy(sent))


@pytest.mark.parametrize("mode", ["hash", "drop"])
def test_it_hides_all_that_the_policys_mode_hides_in_real_traffic(sent, masked, mode):
    by_policy = texts(sieve(*deepcopy(sent), content=mode))

    got = received(mode, masked)

    assert len(texts(masked) - by_policy) > 1000
    more = sorted(each for each in texts(got) - by_policy if not each[0].startswith(FINDINGS))
    assert not more, str(more)
    assert not (changed := numbers(got) ^ numbers(masked)), str(changed)
    labels = {each for each in by_policy & texts(masked) if each[0].startswith(("spansieve.", "gen_ai."))}
    labels = {(key, text) for key, text in labels if "<" not in text and not key.startswith("spansieve.mention.")}
    assert not (lost := labels - texts(got)), str(lost)


@pytest.mark.parametrize("mode", ["hash", "drop"])
def test_no_place_keeps_the_text_and_the_policy_makes_no_exception(mode):
    said = "Is the teapot of ann@example.org on its way?"
    root = agent({"user.id": "u-7", "note": said})
    failed = tool("refund", {"item": said}, json.dumps({"error": said}), root)
    failed.status.code, failed.status.message = 2, said
    add_pairs(failed.events.add(name=said).attributes, {"exception.message": said})
    add_pairs(failed.links.add().attributes, {"why": said})
    short = span("teapot for 4111 1111 1111 1111", parent=root)  # once masked, it no longer looks like a sentence
    request = traces(root, chat(said, said, root), failed, short)
    add_pairs(request.resource_spans[0].resource.attributes, {"process.command_line": said})
    metrics = METRICS.request()
    points = metrics.resource_metrics.add().scope_metrics.add().metrics.add(name="asked").sum.data_points
    add_pairs(points.add(as_int=3).attributes, {"question": said, "team": "retail"})
    policy = {"mask": {"keep_keys": ["note"]}, "content": {"masked_share": 1, "other_spans": "mask"}}

    got = received(mode, sieve(request, logs(said), metrics, **policy))

    assert [signal_of(each) for each in got] == [TRACES, LOGS, METRICS]
    assert not any(b"teapot" in each.SerializeToString() for each in got)
    top = next(each for each in Record.spans_of(got[0]) if each.is_root)
    assert "tool_error" in top.flags and ("spansieve.run.input" in top) == (mode == "hash")
    mentioned = {text for key, text in texts(got) if key.startswith("spansieve.mention.")}
    assert PSEUDONYM.fullmatch(user := top.text("user.id")) and mentioned == {user[-13:-1]}
    assert {("team", "retail")} <= texts(got[2:])


@pytest.mark.parametrize("status", [503, 400], ids=["queued", "dead letter"])
def test_it_covers_what_was_in_the_spool_before_it_was_set(tmp_path, status):
    with Backend() as backend:
        backend.status = status
        with serving("--export", backend.url, folder=tmp_path) as sidecar:
            sidecar.send(turn("Where is my teapot?"))
            wait(
                lambda: sidecar.metrics()("spansieve_queued_items" if status == 503 else "spansieve_dead_letters") == 3
            )
            sidecar.kill()
        backend.status = 200
        with serving(config={"export": [{"to": backend.url, "content": "drop"}]}, folder=tmp_path) as sidecar:
            command(sidecar.data_dir, "dead-letters", "resend")
            wait(lambda: len(backend.ids()) == 3)
        assert backend.saw("gpt-4o") and not backend.saw("teapot")


def test_process_gives_each_destination_its_own_content(tmp_path):
    export = [f"file:{tmp_path}/ours", {"to": f"file:{tmp_path}/theirs", "content": "hash"}]
    (tmp_path / "c.yaml").write_text(json.dumps({"export": export, "names": "off"}))
    words = "--config", tmp_path / "c.yaml", "--export", export[0], "--export", export[1]["to"]

    done = run_cli("process", *words, input=to_line(turn("teapot")))

    assert done.returncode == 0, done.stderr
    assert "teapot" in (tmp_path / "ours").read_text()
    assert "<CONTENT_" in (theirs := (tmp_path / "theirs").read_text()) and "teapot" not in theirs


def test_the_main_process_loads_no_detector_for_it():
    code = "import sys, spansieve.server.serve, spansieve.server.sidecar; print(*sys.modules)"
    loaded = set(programs.run(sys.executable, "-c", code).split())

    assert "spansieve.server.destinations.content" in loaded
    assert not loaded & {"spansieve.detect.detector", "presidio_analyzer", "presidio_anonymizer"}
