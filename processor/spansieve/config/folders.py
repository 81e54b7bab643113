"""What the system offers a folder: whether it can be written, and whether it outlives a container."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

OLDEST_SQLITE = (3, 32)


def require_usable(data_dir: Path) -> None:
    """Create the data directory if need be, or raise OSError with the cause and the fix."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise OSError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and spansieve needs 3.{OLDEST_SQLITE[1]} or later: "
            "use the container image, or a Python from uv or conda"
        )
    if not make_writable(data_dir):
        raise PermissionError(f"cannot write to the data directory {data_dir}: make it writable, or set --data-dir")


def make_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)


def mount_of(path: Path, table: Path = Path("/proc/self/mountinfo")) -> tuple[Path, bool]:
    """The path's mount point, and whether that mount persists. Memory, a container's layer and an emptyDir do not."""
    path, found, persists = path.resolve(), Path("/"), True
    with suppress(OSError):  # Only Linux has this table.
        for line in table.read_text(errors="replace").splitlines():
            _, _, _, source, point, *rest = (field.replace("\\040", " ") for field in line.split(" "))
            if path.is_relative_to(point) and Path(point).is_relative_to(found):
                is_passing = rest[rest.index("-") + 1] in ("tmpfs", "ramfs", "overlay", "fuse.fuse-overlayfs")
                found, persists = Path(point), not (is_passing or "kubernetes.io~empty-dir" in source)
    return found, persists
