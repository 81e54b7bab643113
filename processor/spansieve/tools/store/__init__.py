"""The local store: masked traces in one SQLite file. See docs/store.md."""

from spansieve.tools.store.database import StoreError
from spansieve.tools.store.exporter import StoreExporter

__all__ = ["StoreError", "StoreExporter"]
