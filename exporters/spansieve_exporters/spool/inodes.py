"""SQLite goes on writing to files that were deleted under it. A change of these numbers shows that."""

from pathlib import Path


def inodes(database: Path) -> tuple[int, int] | None:
    try:
        return database.stat().st_ino, Path(f"{database}-wal").stat().st_ino
    except FileNotFoundError:
        return None
