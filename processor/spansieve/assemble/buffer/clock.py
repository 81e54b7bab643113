"""The trace buffer's clock. It starts from the time of day, and then never jumps, whatever the system's clock does."""

import time

from spansieve_exporters.spool.database import Database


class Clock:
    def __init__(self, database: Database) -> None:
        with database.locked() as db:
            times = "SELECT max(touched) AS at FROM traces UNION SELECT max(since) FROM held WHERE due IS NOT NULL"
            [(latest,)] = db.execute(f"SELECT max(at) FROM ({times})")
        self._offset: float = max(time.time(), latest or 0) - time.monotonic()

    def now(self) -> float:
        return self.at(time.monotonic())

    def at(self, monotonic: float) -> float:
        return monotonic + self._offset
