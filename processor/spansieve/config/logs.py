"""Logs go to standard error as one JSON object per line. They contain our own fixed messages, never span text."""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
        }
        if record.name.startswith("spansieve"):
            line["event"] = record.getMessage()
            line |= {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
        else:  # A library's message may quote span text, so it is left out.
            line |= {"event": "a library reported a problem", "logger": record.name, "line": record.lineno}
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])[-6:]
            line["error"] = record.exc_info[0].__name__
            line["at"] = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames]
        return json.dumps(line, default=str)


def set_up(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logging.basicConfig(handlers=[handler], level=logging.ERROR, force=True)
    logging.captureWarnings(True)
    for package in ("spansieve", "spansieve_exporters", "spansieve_model"):
        logging.getLogger(package).setLevel(level)
