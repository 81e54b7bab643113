"""Locks the data directory and opens the spool's database in it, with errors that tell the user how to fix them."""

import sqlite3
from contextlib import AbstractContextManager

from filelock import FileLock, Timeout

from spansieve.config.errors import Failure
from spansieve.config.folders import require_usable
from spansieve.config.settings import Settings
from spansieve_exporters.spool.database import SPOOL_FILE, Database, NewerSpool


def lock_data_dir(settings: Settings) -> AbstractContextManager[object]:
    """Stop a second sidecar from using the directory. The system frees the lock when this process ends."""
    require_usable(settings.data_dir)
    try:
        return FileLock(settings.data_dir / "serve.lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        raise Failure(f"another sidecar is using {settings.data_dir}; give this one its own --data-dir") from None


def open_database(settings: Settings) -> Database:
    require_usable(settings.data_dir)
    path = settings.data_dir / SPOOL_FILE
    try:
        return Database(path, fsync=settings.spool.fsync)
    except NewerSpool as error:
        raise Failure(str(error)) from None
    except sqlite3.OperationalError as error:
        raise Failure(f"cannot open {path}: {error}. Check its disk's free space and its permissions") from None
    except sqlite3.DatabaseError as error:
        raise Failure(f"{path} is damaged ({error}); move it away to start with an empty spool") from None
