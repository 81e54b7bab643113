"""Where a generated key goes, and what a data directory must offer."""

import shutil
import sqlite3
from pathlib import Path

import pytest

from spansieve.config.errors import UsageError
from spansieve.config.folders import mount_of
from spansieve.config.keys import load_key, record_use
from spansieve.config.load import load_settings
from support.otlp import span, traces
from support.sidecar import run_cli
from support.store import command, keep

MOUNTS = r"""1 0 0:70 / / rw - overlay overlay rw
2 1 8:1 /var/lib/kubelet/pods/u1/volumes/kubernetes.io~empty-dir/data /scratch rw shared:1 - ext4 /dev/sda1 rw
3 1 8:5 / /volume rw - ext4 /dev/sde1 rw
4 3 0:60 / /volume/in\040memory rw - tmpfs tmpfs rw
"""


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv("SPANSIEVE_KEY")


def start(data_dir):
    key = load_key(load_settings(data_dir=data_dir))
    record_use(key, data_dir)
    return key.fingerprint()


def keys_in(folder):
    return [path.name for path in folder.iterdir() if b"spansieve-key-v" in path.read_bytes()]


def test_a_new_key_is_not_beside_the_data_and_is_found_from_another_home(tmp_path, users_key, monkeypatch):
    first = start(tmp_path / "data")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "another user"))

    assert start(tmp_path / "data") == first
    assert (keys_in(tmp_path / "data"), keys_in(users_key.parent)) == ([], ["key"])


def test_a_key_in_the_data_directory_comes_before_the_users(tmp_path):
    users = start(tmp_path / "other")
    (tmp_path / "key").write_text("spansieve-key-v1-" + "0" * 64 + "\n")

    assert start(tmp_path) != users
    assert load_key(load_settings(data_dir=tmp_path)).digest("p", "x")[:16] == "8de884ecccd28bb2"


def test_a_container_keeps_its_key_when_its_home_is_lost_or_cannot_be_written(tmp_path, in_memory, monkeypatch):
    (tmp_path / "file").touch()
    for data_dir, home in ((tmp_path / "a", in_memory / "home"), (tmp_path / "b", tmp_path / "file/home")):
        monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
        first = start(data_dir)
        shutil.rmtree(home, ignore_errors=True)

        assert (start(data_dir), keys_in(data_dir)) == (first, ["key"])


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_lost_key_stops_the_start_until_it_is_restored(tmp_path, users_key, is_replaced):
    first, saved = start(tmp_path / "data"), users_key.read_text()
    users_key.unlink()
    if is_replaced:
        start(tmp_path / "other")

    with pytest.raises(UsageError, match="Restore it"):
        start(tmp_path / "data")
    users_key.write_text(saved)
    assert start(tmp_path / "data") == first


@pytest.mark.parametrize(
    ("path", "point", "persists"),
    [
        ("/volume/a", "/volume", True),
        ("/volume2", "/", False),
        ("/scratch/a", "/scratch", False),
        ("/volume/in memory/a", "/volume/in memory", False),
    ],
)
def test_which_mounts_persist(tmp_path, path, point, persists):
    (tmp_path / "mounts").write_text(MOUNTS)

    assert mount_of(Path(path), tmp_path / "mounts") == (Path(point), persists)


@pytest.mark.parametrize("words", [["serve"], ["process", "in.pb", "--export", "store", "--names", "off"]], ids=str)
def test_a_data_directory_that_cannot_be_written_is_named(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    Path("in.pb").write_bytes(traces(span()).SerializeToString())

    done = run_cli(*words, "--data-dir", tmp_path / "in.pb/data")

    assert (done.returncode, "cannot write to the data directory" in done.stderr) == (1, True)


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    keep(tmp_path, traces(span()))
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))

    done = command(tmp_path, "traces")

    assert (done.status, "needs 3.32 or later" in done.err) == (1, True)
