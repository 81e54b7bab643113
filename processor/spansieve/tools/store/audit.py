"""The audit log. It is a separate file, so that logging a read never waits for the store's writer."""

import getpass
import json
import os
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from spansieve.config.folders import require_usable
from spansieve.tools.store.database import StoreError

FILE = "audit.jsonl"
VERSION = 1
Action = Literal["read", "export", "feedback", "erase", "remask", "reveal"]


def who() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user often has no name
        return f"uid {os.getuid()}"


def record(data_dir: Path, action: Action, command: str, **what: object) -> None:
    """Append an entry or raise OSError, so that nothing is read unrecorded. `what` must hold no personal data."""
    require_usable(data_dir)
    when = datetime.now(UTC).isoformat(timespec="seconds")
    entry = {"version": VERSION, "when": when, "who": who(), "action": action, "command": command, "what": what}
    line = json.dumps(entry, default=str).encode() + b"\n"
    with open(data_dir / FILE, "a+b", opener=lambda path, flags: os.open(path, flags, 0o600)) as log:
        log.seek(max(log.tell() - 1, 0))
        is_cut = log.read(1) not in (b"", b"\n")  # a full disk may have cut the last line short
        log.write(b"\n" * is_cut + line)
        log.flush()
        if action in ("erase", "remask", "reveal"):
            os.fsync(log.fileno())


def entries(data_dir: Path) -> Iterator[dict[str, Any]]:
    """Yield the entries, oldest first. An unreadable line becomes an entry with the action `damaged`."""
    path = data_dir / FILE
    if not path.exists():
        return
    with path.open(encoding="utf-8-sig", errors="replace") as log:
        for number, line in enumerate(log, 1):
            if line.strip():
                yield _entry(path, number, line)


def _entry(path: Path, number: int, line: str) -> dict[str, Any]:
    try:
        entry = json.loads(line)
    except ValueError:
        entry = None
    match entry:
        case {"version": int(version)} if version > VERSION:
            raise StoreError(f"{path}, line {number}, has version {version}: upgrade spansieve to read it")
        case {"when": str(), "who": str(), "action": str(), "command": str(), "what": dict()}:
            return dict(entry)
    return {"version": VERSION, "when": "", "who": "", "action": "damaged", "command": "", "what": {"line": number}}
