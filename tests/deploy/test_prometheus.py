"""A real Prometheus scrapes a live sidecar, and answers the dashboards' and the alerts' queries from it."""

import json
import math
import re
import secrets
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
import yaml

from support import otlp
from support.components import QUESTION, write_yaml
from support.programs import ROOT, find, run
from support.servers import eventually, fetch, free_address, running
from support.sidecar import PROTOBUF, Backend, serving

DASHBOARDS = {path.stem: json.loads(path.read_text()) for path in sorted((ROOT / "deploy/grafana").glob("*.json"))}
ALERTS = ROOT / "deploy/prometheus/alerts.yaml"
PROMPT = {"gen_ai.prompt.name": "support", "gen_ai.prompt.version": "7"}


def tool(parent, result):
    attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": "refund",
        "gen_ai.tool.call.arguments": '{"order": 1}',
        "gen_ai.tool.call.result": result,
    }
    return otlp.span("execute_tool refund", attributes, parent)


def troubled_run():
    """One run with something for every panel."""
    root = otlp.agent(PROMPT | {"team": "retail"})
    streamed = PROMPT | {"gen_ai.response.time_to_first_chunk": 0.2, "gen_ai.usage.cache_read.input_tokens": 500}
    spans = []
    for more in (streamed, PROMPT | {"error.type": "timeout"}, {"gen_ai.request.model": "home-made"}):
        spans += [otlp.chat(QUESTION, parent=root, more=more), tool(root, '{"error": "card declined"}')]
    return otlp.traces(root, *spans, service="shop")


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Sends traffic until Prometheus has seen it grow, then gives a function that calls Prometheus' API."""
    folder, address, admin = tmp_path_factory.mktemp("prometheus"), free_address(), free_address()
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": [str(ALERTS)],
        "scrape_configs": [{"job_name": "spansieve", "static_configs": [{"targets": [admin]}]}],
    }
    command = [
        find("prometheus"),
        f"--config.file={write_yaml(folder / 'prometheus.yaml', config)}",
        f"--storage.tsdb.path={folder / 'data'}",
        f"--web.listen-address={address}",
        "--enable-feature=exemplar-storage",
    ]

    def ask(path, **parameters):
        return json.loads(fetch(f"http://{address}/api/v1/{path}?{urlencode(parameters)}"))["data"]

    def send_and_look():
        request = troubled_run()
        sidecar.send(request, request)
        sidecar.http("/v1/traces", b"not protobuf", PROTOBUF)
        grown = ("spansieve_run_flags_total", "spansieve_dead_letters", "spansieve_dropped_items_total")
        return all(ask("query", query=f"changes({name}[10m]) > 1")["result"] for name in grown)

    with Backend() as taking, Backend() as refusing, Backend() as down:
        refusing.status, down.status = 400, 503
        settings = {
            "export": [taking.url, refusing.url, {"to": down.url, "when_full": "drop_oldest", "queue_mb": 0.02}],
            "metrics": {"labels": ["team"]},
            "rules": [{"name": "raises", "scope": "tool", "require": "result.missing == 1"}],
        }
        with (
            serving("--admin", admin, config=settings) as sidecar,
            running(*command, ready=lambda: fetch(f"http://{address}/-/ready")),
        ):
            eventually(send_and_look)
            yield ask


def queries():
    for name, dashboard in DASHBOARDS.items():
        values = {each["name"]: each.get("allValue") for each in dashboard["templating"]["list"]}
        values |= {"job": "spansieve", "__rate_interval": "10m", "__rate_interval_ms": "600000", "__range": "1h"}
        for panel in (each for each in dashboard["panels"] if each["type"] != "row"):
            for target in panel["targets"] if panel["datasource"]["type"] == "prometheus" else ():
                query = re.sub(r"\$(\w+)", lambda variable: values[variable[1]], target["expr"])  # noqa: B023
                yield pytest.param(query, target.get("legendFormat", ""), id=f"{name}-{panel['id']}{target['refId']}")


@pytest.mark.parametrize(("query", "legend"), list(queries()))
def test_every_panel_has_data_with_the_labels_of_its_legend(ask, query, legend):
    series = [each for each in ask("query", query=query)["result"] if math.isfinite(float(each["value"][1]))]

    assert series
    assert set(re.findall(r"{{(\w+)}}", legend)) <= {label for each in series for label in each["metric"]}


def test_no_query_counts_what_an_app_emits_under_the_same_name():
    rules = [rule["expr"] for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]]

    for query in [*rules, *(each.values[0] for each in queries())]:
        unlabelled = re.sub(r"(?:by|on) \([^)]*\)|(?<={job)[^}]*", "", query)
        assert not re.findall(r"\b(?:spansieve|gen_ai)_\w+\b(?!{job)", unlabelled), query


@pytest.mark.parametrize("name", DASHBOARDS)
def test_every_drop_down_has_values(ask, name):
    variables = [each for each in DASHBOARDS[name]["templating"]["list"] if each["type"] == "query"]

    assert variables
    for variable in variables:
        metric, label = re.fullmatch(r"label_values\((.+), (\w+)\)", variable["query"]).groups()
        assert ask(f"label/{label}/values", **{"match[]": metric.replace("$job", "spansieve")})


def test_a_latency_sample_leads_to_its_trace(ask):
    series = ask("query_exemplars", query="gen_ai_client_inference_duration_seconds_bucket")

    assert re.fullmatch(r"[0-9a-f]{32}", series[0]["exemplars"][0]["labels"]["trace_id"])


def test_the_alerts_name_only_metrics_and_labels_that_exist(ask):
    rules = [rule for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]]

    for rule in (each for each in rules if "tempo_" not in each["expr"]):
        selectors = re.findall(r"\b(?:spansieve_\w+|gen_ai_\w+_count|up)\b(?:{[^}]*})?", rule["expr"])
        grouped = set(re.findall(r"\w+", " ".join(re.findall(r"(?:by|on) \(([^)]*)\)", rule["expr"]))))
        assert selectors
        for selector in selectors:
            series = ask("series", **{"match[]": selector})
            assert series, selector
            assert grouped <= {label for each in series for label in each}, selector


def test_trouble_in_the_live_sidecar_raises_alerts(ask):
    expected = {"SpansieveDeadLetters", "SpansieveDroppedData"}

    assert eventually(lambda: expected <= {alert["labels"]["alertname"] for alert in ask("alerts")["alerts"]})


def test_the_alerts_pass_their_unit_tests():
    cases = Path(__file__).with_name("alerts_test.yaml")

    run(find("promtool"), "test", "rules", cases)

    assert set(re.findall(r"alert: (\w+)", ALERTS.read_text())) == set(
        re.findall(r"alertname: (\w+)", cases.read_text())
    )


def test_the_shipped_prometheus_configuration_scrapes_a_sidecar_that_has_a_token(tmp_path):
    token, address, admin = secrets.token_hex(16), free_address(), free_address()
    (tmp_path / "token").write_text(token)
    shutil.copy(ALERTS, tmp_path)
    with serving("--admin", admin, config={"access": {"token": token}}) as sidecar:
        text = ALERTS.with_name("prometheus.yaml").read_text().replace("/run/spansieve-token", str(tmp_path / "token"))
        config = yaml.safe_load(text) | {"global": {"scrape_interval": "1s"}}
        for job in config["scrape_configs"]:
            targets = [admin, sidecar.addresses["http"]] if job["job_name"] == "spansieve" else []
            job["static_configs"] = [{"targets": targets}]
        flags = [f"--config.file={write_yaml(tmp_path / 'config.yaml', config)}", f"--web.listen-address={address}"]
        with running(find("prometheus"), *flags, cwd=tmp_path, ready=lambda: fetch(f"http://{address}/-/ready")):

            def up():
                found = json.loads(fetch(f"http://{address}/api/v1/query?query=up"))["data"]["result"]
                return len(found) == 2 and [each["value"][1] for each in found]

            assert eventually(up) == ["1", "1"]
