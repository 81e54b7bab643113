"""Runs the commands of the walk-through in docs/guides/experiments.md, as they stand there."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from support.sidecar import run_cli, serving, wait
from support.store import command

ROOT = Path(__file__).parents[2]


def test_from_a_flagged_trace_to_a_regression_test(tmp_path):
    shutil.copytree(ROOT / "examples/trip_planner", tmp_path, dirs_exist_ok=True, ignore=lambda *_: ["cases.jsonl"])
    config, data_dir = tmp_path / "spansieve.yaml", tmp_path / "data"
    with serving("--config", config, folder=tmp_path) as sidecar:
        endpoint = {"OTEL_EXPORTER_OTLP_ENDPOINT": sidecar.url}
        subprocess.run([sys.executable, "traffic.py"], cwd=tmp_path, env=os.environ | endpoint, check=True)
        wait(lambda: len(command(data_dir, "traces", "--json").ids()) == 9)

    page = (ROOT / "docs/guides/experiments.md").read_text("utf-8")
    walk = page.partition("## Walk-through")[2].partition("\n## ")[0].replace("\\\n", "")
    said = ""
    for line in re.findall(r"^spansieve ((?!serve).*)", walk, re.MULTILINE):
        env = {"SPANSIEVE_CONFIG": str(config), "SPANSIEVE_DATA_DIR": str(data_dir)}
        ended = run_cli(*shlex.split(line, comments=True), cwd=tmp_path, env=env)
        assert ended.returncode == 0, ended.stderr
        said += ended.stdout + ended.stderr

    assert "flag   rule.has_destination" in said and "Added 6 cases" in said and "No regression." in said
    assert re.search(r"score.names_a_city +better +0.00 +1.00", said) and re.search(r"flagged +better +100% +0%", said)
    cases = (tmp_path / "cases.jsonl").read_text("utf-8")
    assert "quiet beach" in cases and "dana@" not in cases and "2345-6789" not in cases
    assert command(data_dir, "experiment", "compare", "fixed", "baseline", "--fail-on-regression").status == 1
