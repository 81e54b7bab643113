"""Who spent it, what fails most, what was said and what was masked."""

import json
import random
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime

import pytest

from spansieve_model.signals import TRACES
from spansieve_model.values import add_pairs
from support.otlp import START, agent, chat, span, traces
from support.runs import sub_agent, tool
from support.sidecar import sieve
from support.store import command, keep, trace_id, turn

DAY = 86_400 * 10**9
SUMS = ("input_tokens", "output_tokens", "cost_usd", "unpriced_calls")


def reported(data_dir, *options):
    tables = {}
    for row in command(data_dir, "report", "--json", *options).json():
        tables.setdefault(row["by"], {})[row.get("group")] = row
    return tables


def found(data_dir, *options):
    return set(command(data_dir, "traces", "--json", *options).ids())


@pytest.mark.parametrize("seed", range(8))
def test_each_token_goes_to_its_nearest_owner_and_every_table_adds_up(tmp_path, seed):
    pick, sent, expected, having = random.Random(seed), [], Counter(), {}

    def team():
        return {"team": pick.choice(["a", 'b"', "팀", 7])} if pick.random() < 0.35 else {}

    for _ in range(12):
        resource, root = team(), span("POST /chat", of_root := team())
        helper = sub_agent("helper", root)
        add_pairs(helper.attributes, of_helper := team())
        spans, owners = [root, helper, tool("search", parent=helper)], [resource, of_root, of_helper]
        for _ in range(pick.randrange(4)):
            own, is_inside, tokens = team(), pick.random() < 0.5, pick.randrange(1, 999)
            cost = {"spansieve.cost.usd": pick.random()} if pick.random() < 0.7 else {}
            spans += [
                chat(parent=helper if is_inside else root, more=own | cost | {"gen_ai.usage.input_tokens": tokens})
            ]
            expected[str((resource | of_root | (of_helper if is_inside else {}) | own).get("team", "(none)"))] += tokens
            owners.append(own)
        for each in spans:
            sent.append(traces(each))
            add_pairs(sent[-1].resource_spans[0].resource.attributes, resource)
        for name in {str(each["team"]) for each in owners if each} or {"(none)"}:
            having.setdefault(name, set()).add(root.trace_id.hex())
    pick.shuffle(sent)
    keep(tmp_path, *sent)

    groupings = ("team", "user", "service", "session", "agent", "model", "prompt-version", "tool", "day", "cost")
    for limit in (1, 50):
        tables = reported(tmp_path, "--limit", limit, *(f"--by={by}" for by in groupings))
        for by in groupings:
            sums = [sum(row[name] or 0 for row in tables[by].values()) for name in SUMS]
            assert sums == pytest.approx([tables["all"]["all"][name] for name in SUMS]), by
    assert +Counter({name: row["input_tokens"] for name, row in tables["team"].items()}) == expected
    assert {name: found(tmp_path, "--where", f"team={name}") for name in having} == having


def test_where_takes_a_raw_user_and_the_audit_log_gets_no_value(tmp_path):
    keep(tmp_path, *sieve(ann := turn(root={"user.id": "ann@example.org"}), turn(root={"user.id": "bob@example.org"})))
    assert found(tmp_path, "--where", "user=ann@example.org", "--search", "my order") == {trace_id(ann)}
    assert not found(tmp_path, "--where", "user.id=ann@example.org", "--where", "service=other")
    logged = (tmp_path / "audit.jsonl").read_text()
    assert "user=" in logged and "ann@" not in logged and "my order" not in logged


@pytest.mark.parametrize(
    "option", ["--where=team", "--where==a", '--where=a"b=c', "--by=gen_ai.input.messages", "--search= ", "--failure="]
)
def test_a_filter_that_cannot_match_is_refused(tmp_path, option):
    assert command(keep(tmp_path, turn()), "report", option).status == 2


def test_a_key_that_no_trace_has_is_pointed_out(tmp_path):
    assert "No trace that matches has taem" in command(keep(tmp_path, turn()), "report", "--by", "taem").err


def test_search_finds_what_was_said_and_not_the_structure_around_it(tmp_path):
    said = ['My "Blue"\nTeapot', "주전자 어디에", "ÉCLAIR 100%", "back\\slash_x"]
    sent = [turn(each) for each in said] + [turn("Hi", json.dumps({"note": each})) for each in said]
    keep(tmp_path, *sent)
    for at, text in enumerate(['"blue" teapot', "전자 어디", "éclair 100%", "k\\slash_"]):
        assert found(tmp_path, "--search", text) == {trace_id(sent[at]), trace_id(sent[at + len(said)])}
    limited = command(tmp_path, "traces", "--search", "on its WAY", "--limit", "3", "--json")
    assert len(limited.ids()) == 3 and "newest 3 traces" in limited.err
    for text in ("role", "assistant", "text", "gpt-4o", "1_0", "teapot blue"):
        assert not found(tmp_path, "--search", text)


def test_search_finds_the_message_of_an_error(tmp_path):
    failed = turn("Hi")
    next(TRACES.items(failed)).status.message = "403 Forbidden"
    keep(tmp_path, failed, turn("Hello"))

    assert found(tmp_path, "--search", "forbidden") == {trace_id(failed)}


def run_on(day, result="shipped", version="1"):
    request = turn(f"Order {random.getrandbits(30):x}?", result, call={"gen_ai.prompt.version": version})
    for each in TRACES.items(request):
        each.start_time_unix_nano += day * DAY
        each.end_time_unix_nano += day * DAY
    return request


def test_failures_say_how_often_since_when_and_with_which_prompt(tmp_path):
    slow = [run_on(day, {"error": f"timed out after {day}00 ms"}, str(1 + day // 15)) for day in (1, 9, 15, 20)]
    new = run_on(19, {"error": "out of stock"})
    keep(tmp_path, *sieve(*slow, new, *map(run_on, (0, 7, 8, 10, 18))))

    first, second = command(tmp_path, "failures", "--json").json()

    assert first["title"] == "Unresolved error in find_order: timed out after … ms"
    assert (first["count"], first["share"], first["severity"], first["trace_id"]) == (
        4,
        0.4,
        "error",
        trace_id(slow[3]),
    )
    assert (first["period_count"], first["previous_count"], first["change"], first["is_new"]) == (2, 1, 0.25, False)
    assert first["prompt_versions"] == {"1": 2, "2": 2} and second["is_new"]
    assert (first["first_seen"][:10], first["last_seen"][:10]) == ("2026-05-29", "2026-06-17")

    since = datetime.fromtimestamp((START + 14 * DAY) / 1e9, UTC).isoformat()
    [late] = command(tmp_path, "failures", "--json", "--since", since, "--failure", first["id"]).json()
    assert (late["count"], late["share"], late["first_seen"]) == (2, 0.5, first["first_seen"])
    assert found(tmp_path, "--failure", second["id"]) == {trace_id(new)}
    added = command(tmp_path, "dataset", "add", tmp_path / "cases.jsonl", "--failure", first["id"], "--json")
    assert added.json()[0]["added"] == 4


@pytest.mark.parametrize("seed", range(4))
def test_a_trace_is_in_one_group_in_whatever_order_its_spans_come(tmp_path, seed):
    verdict = {"spansieve.severity": "error", "spansieve.failure.cause": "loop", "spansieve.failure.id": "ab12"}
    spans = []
    for root in (agent(verdict), agent(), agent()):
        flagged = tool("refund", parent=root, more={"spansieve.flag.tool_error": True})
        spans += [root, flagged, chat(parent=root, more={"spansieve.flag.loop": True})]
    spans += [span("GET /", {"error.type": "500"})]
    random.Random(seed).shuffle(spans)

    groups = command(keep(tmp_path, *map(traces, spans)), "failures", "--json").json()

    got = [(each["count"], each["flag"], each["tool"], each["severity"]) for each in groups]
    assert got == [(2, "loop+tool_error", "refund", None), (1, "loop", None, "error")]


def test_the_masking_summary_counts_and_shows_no_value(tmp_path):
    def masked(count, types, **more):
        return {"spansieve.pii.count": count, "spansieve.pii.types": types} | more

    in_eu = masked(3, "EMAIL_ADDRESS,PERSON", **{"spansieve.policy.name": "eu", "spansieve.pii.unread": "thai"})
    keep(
        tmp_path,
        turn("<PERSON_0123456789ab> <PERSON_ba9876543210>", call=in_eu),
        traces(span("GET /", masked(2, "PERSON", to="<PERSON_0123456789ab>", body="<UNMASKABLE>")), service="web"),
        *sieve(turn(root={"user.id": "bob@example.org"})),
    )
    command(tmp_path, "erase", "--user", "bob@example.org", "--dry-run")
    command(tmp_path, "erase", "--user", "bob@example.org", "--yes")

    tables = reported(tmp_path)

    def rows(by):
        return {name: (row["spans"], row["values"]) for name, row in tables[f"masked-{by}"].items()}

    assert rows("type") == {"PERSON": (2, 2), "EMAIL_ADDRESS": (1, None)}
    assert (rows("service"), rows("policy")) == ({"shop": (1, 3), "web": (1, 2)}, {"eu": (1, 3), "(none)": (1, 2)})
    assert rows("unread") == {"thai": (1, None)}
    assert tables["unmaskable"][None]["traces"] == tables["erased"][None]["traces"] == 1
    shown = command(tmp_path, "report").out
    assert "Erased" in shown and "thai" in shown and "0123456789ab" not in shown and "bob" not in shown
    assert "erased" not in reported(tmp_path, "--until", "2026-06-01")


def test_erasure_leaves_nothing_in_any_index(tmp_path):
    keep(tmp_path, *sieve(turn(result={"error": "down"}, root={"user.id": "bob@example.org", "team": "lighthouse"})))
    assert b"lighthouse" in (tmp_path / "store.sqlite").read_bytes()

    command(tmp_path, "erase", "--user", "bob@example.org", "--yes")

    assert not any(b"lighthouse" in path.read_bytes() for path in tmp_path.glob("store.*"))
    with closing(sqlite3.connect(tmp_path / "store.sqlite")) as database:
        assert not database.execute("SELECT 1 FROM attributes UNION SELECT 1 FROM failures").fetchall()
