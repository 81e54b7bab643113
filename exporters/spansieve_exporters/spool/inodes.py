"""Detects that a database was deleted or replaced. SQLite itself would keep writing to the old, unlinked files."""

from pathlib import Path


def inodes(database: Path) -> tuple[int, int] | None:
    try:
        return database.stat().st_ino, Path(f"{database}-wal").stat().st_ino
    except FileNotFoundError:
        return None
