"""The clock for retention. If the system clock jumps ahead by mistake, the store must not be emptied."""

import time
from pathlib import Path

FILE = "store.clock"
DAY = 86_400 * 10**9
# A long downtime looks the same as a clock jump, so old traces are then kept for one more day.
LONGEST_STEP, PROBATION = 2 * DAY, DAY


def trusted_now(data_dir: Path) -> int:
    """Nanoseconds since 1970. After a clock jump this stands still, until the new time has lasted for a day."""
    path, now = data_dir / FILE, time.time_ns()
    try:
        trusted, leap = map(int, path.read_text().split())
    except (FileNotFoundError, ValueError):
        trusted, leap = now, 0
    if leap and now - leap >= PROBATION:
        trusted, leap = leap, 0
    if abs(now - trusted) <= LONGEST_STEP:
        trusted, leap = now, 0
    elif not 0 < leap <= now:
        leap = now
    path.touch(0o600)
    path.write_text(f"{trusted} {leap}\n")
    return min(trusted, now)
