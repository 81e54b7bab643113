"""The Compose stack, as Compose itself reads it. No container is started."""

import json
import re
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml

from spansieve.config.load import load_settings
from support.components import COLLECTOR_CONFIG, plain_environment
from support.programs import ROOT, find, run

FOLDER = ROOT / "deploy/compose"


def stack(**variables):
    command = (find("compose"), "--file", FOLDER / "compose.yaml", "config", "--format", "json")
    return json.loads(run(*command, env=plain_environment() | variables))


@pytest.fixture(scope="module")
def services():
    return stack()["services"]


def settings_of(service, monkeypatch):
    for name, value in service["environment"].items():
        if value is not None:  # Compose leaves such a variable unset
            monkeypatch.setenv(name, value)
    return load_settings()


def read(name):
    return yaml.safe_load((FOLDER / name).read_text())


def test_every_mounted_file_exists_and_is_where_its_program_looks(services):
    for service in services.values():
        mounts = {
            Path(each["target"]): Path(each["source"]) for each in service.get("volumes", []) if each["type"] == "bind"
        }
        assert all(source.exists() for source in mounts.values())
        for wanted in map(Path, re.findall(r"=(/etc/\S+)", " ".join(service.get("command") or []))):
            assert wanted in mounts or (mounts[wanted.parent] / wanted.name).exists()


def test_ports_are_published_on_loopback_only_and_images_are_pinned(services):
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", [])} == {"127.0.0.1"}
    assert all(re.search(r":v?\d+\.\d+\.\d+$", each["image"]) for each in services.values() if "build" not in each)


def test_the_services_are_wired_to_one_another(services, monkeypatch):
    collector = services["collector"]["environment"]
    scrapes = read("../prometheus/prometheus.yaml")["scrape_configs"]
    addresses = [
        *(destination.to for destination in settings_of(services["spansieve"], monkeypatch).export),
        services["demo"]["environment"]["OTEL_EXPORTER_OTLP_ENDPOINT"],
        *(f"//{collector[f'OTELCOL_{name}']}" for name in ("TO_SPANSIEVE", "JAEGER", "TEMPO")),
        collector["OTELCOL_METRICS_URL"],
        *(f"//{job['static_configs'][0]['targets'][0]}" for job in scrapes),
        *(source["url"] for source in read("grafana-datasources.yaml")["datasources"]),
    ]

    assert {urlsplit(address).hostname for address in addresses} == services.keys() - {
        "demo",
        "grafana",
        "volume-owner",
    }
    assert collector["OTELCOL_FROM_SPANSIEVE"].endswith(f":{urlsplit(addresses[0]).port}")
    assert collector.keys() <= set(re.findall(r"env:(\w+)", COLLECTOR_CONFIG.read_text()))


def test_spansieve_has_time_to_drain_and_a_volume_for_its_key(services, monkeypatch):
    sidecar = services["spansieve"]
    settings = settings_of(sidecar, monkeypatch)
    (folder,) = re.findall(r"XDG_CONFIG_HOME=(\S+)", (ROOT / "deploy/Dockerfile").read_text())

    assert sidecar["stop_grace_period"] == f"{settings.limits.drain_seconds + 5:g}s"
    assert settings.access.token is None
    assert [each["type"] for each in sidecar["volumes"] if each["target"] == folder] == ["volume"]


def test_one_variable_gives_the_token_to_spansieve_and_to_those_that_call_it(monkeypatch):
    token = secrets.token_hex(16)
    whole = stack(SPANSIEVE_ACCESS__TOKEN=token)
    services, job = whole["services"], read("../prometheus/prometheus.yaml")["scrape_configs"][0]
    files = {each["target"]: whole["configs"][each["source"]]["content"] for each in services["prometheus"]["configs"]}

    assert settings_of(services["spansieve"], monkeypatch).access.token.get_secret_value() == token
    assert services["collector"]["environment"]["OTELCOL_TOKEN"] == token
    assert files[job["authorization"]["credentials_file"]] == token


def test_grafana_is_given_the_dashboards_and_their_data_sources(services):
    (provider,) = read("grafana-dashboards.yaml")["providers"]
    (folder,) = [
        each["source"] for each in services["grafana"]["volumes"] if each["target"] == provider["options"]["path"]
    ]
    dashboards = [json.loads(path.read_text()) for path in Path(folder).iterdir()]

    panels = [panel for dashboard in dashboards for panel in dashboard["panels"] if panel["type"] != "row"]
    needed = {panel["datasource"]["type"] for panel in panels}
    assert len({dashboard["uid"] for dashboard in dashboards}) == 3
    assert needed == {source["type"] for source in read("grafana-datasources.yaml")["datasources"]}
