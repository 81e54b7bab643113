"""Masking inside an app's own process, with the same settings and pseudonyms as the sidecar."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from spansieve.config.counters import Counters
from spansieve.config.keys import Key, load_key
from spansieve.config.load import load_settings
from spansieve.detect.detector import Detector
from spansieve.detect.lock import LOCK
from spansieve.pipeline.pipeline import Pipeline

if TYPE_CHECKING:
    from opentelemetry.sdk.logs.export import LogRecordExporter
    from opentelemetry.sdk.trace.export import SpanExporter
    from presidio_analyzer import EntityRecognizer

# A fork waits for running work. Otherwise the child would inherit a lock that nothing will ever unlock.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release)


class Sieve:
    """`config` is the sidecar's YAML file and `key` its secret. Both default to the SPANSIEVE_* variables.

    Threads may share one `Sieve`.
    """

    def __init__(self, config: str | Path | None = None, key: str | None = None) -> None:
        self._settings = load_settings(None if config is None else Path(config), key=key)

    def mask(self, text: str) -> str:
        """Replace the personal values in a text. JSON stays valid. A key must exist already; none is generated."""
        with LOCK:  # so that threads build one pipeline
            return self._pipeline.mask(text)

    def exporter(self, inner: "SpanExporter") -> "SpanExporter":
        """Wrap an SDK span exporter, so that it receives the spans as the sidecar would send them."""
        from spansieve.assemble import Assembler
        from spansieve.pipeline.sdk.exporters import MaskingSpanExporter

        with LOCK:
            return MaskingSpanExporter(inner, self._pipeline, Assembler(self._settings, Counters(), self._key))

    def log_exporter(self, inner: "LogRecordExporter") -> "LogRecordExporter":
        """The same for log records. This needs version 1.46 or later of the OpenTelemetry SDK."""
        try:
            from spansieve.pipeline.sdk.logs import MaskingLogExporter
        except ModuleNotFoundError as error:
            raise ImportError("`Sieve.log_exporter` needs opentelemetry-sdk 1.46 or later") from error

        with LOCK:
            return MaskingLogExporter(inner, self._pipeline)

    def recognizer(self, language: str = "en") -> "EntityRecognizer":
        """A recogniser for your own Presidio `AnalyzerEngine`, for texts in `language`. It needs no key."""
        from spansieve.detect.presidio.recognizer import SieveRecognizer

        return SieveRecognizer(Detector(self._settings), language)

    @cached_property
    def _key(self) -> Key:
        return load_key(self._settings, create=False)

    @cached_property
    def _pipeline(self) -> Pipeline:
        return Pipeline(self._settings, self._key)
