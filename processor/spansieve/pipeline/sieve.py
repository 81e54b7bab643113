"""Masking inside an app's own process, with the same settings and pseudonyms as the sidecar."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from spansieve.config.counters import Counters
from spansieve.config.keys import Key, load_key
from spansieve.config.load import load_settings
from spansieve.detect.detector import Detector
from spansieve.detect.lock import LOCK, TEXT_LOCK
from spansieve.mask.masker import Masker
from spansieve.pipeline.pipeline import Pipeline
from spansieve_model.escapes import without_surrogates
from spansieve_model.signals import LOGS, TRACES

if TYPE_CHECKING:
    from opentelemetry.sdk.logs.export import LogRecordExporter
    from opentelemetry.sdk.trace.export import SpanExporter
    from presidio_analyzer import EntityRecognizer

    from spansieve.pipeline.sdk.hold import Hold

# A fork waits for running work. Otherwise the child would inherit a lock that nothing will ever unlock.
for _lock in (TEXT_LOCK, LOCK) if hasattr(os, "register_at_fork") else ():
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


class Sieve:
    """`config` is the sidecar's YAML file and `key` its secret. Both default to the SPANSIEVE_* variables.

    Threads may share one `Sieve`.
    """

    def __init__(self, config: str | Path | None = None, key: str | None = None) -> None:
        self._settings = load_settings(None if config is None else Path(config), key=key)
        self._holds: list[Hold] = []

    def mask(self, text: str) -> str:
        """Replace the personal values in a text. JSON stays valid. A key must exist already; none is generated."""
        with TEXT_LOCK:
            return self._masker.mask_text(without_surrogates(text))

    def exporter(self, inner: "SpanExporter") -> "SpanExporter":
        """Wrap an SDK span exporter, so that it receives the spans as the sidecar would send them."""
        from spansieve.pipeline.sdk.exporters import MaskingSpanExporter

        with LOCK:
            return MaskingSpanExporter(inner, self._pipeline, self._hold_for(TRACES.name))

    def log_exporter(self, inner: "LogRecordExporter") -> "LogRecordExporter":
        """The same for log records. This needs version 1.46 or later of the OpenTelemetry SDK."""
        try:
            from spansieve.pipeline.sdk.logs import MaskingLogExporter
        except ModuleNotFoundError as error:
            raise ImportError("`Sieve.log_exporter` needs opentelemetry-sdk 1.46 or later") from error

        with LOCK:
            return MaskingLogExporter(inner, self._pipeline, self._hold_for(LOGS.name))

    def recognizer(self, language: str = "en") -> "EntityRecognizer":
        """A recogniser for your own Presidio `AnalyzerEngine`, for texts in `language`. It needs no key."""
        from spansieve.detect.presidio.recognizer import SieveRecognizer

        return SieveRecognizer(Detector(self._settings), language)

    def _hold_for(self, signal: str) -> "Hold":
        """The first span exporter shares a hold with the first log exporter, the second with the second, and so on."""
        from spansieve.pipeline.sdk.hold import Hold

        if all(signal in hold.exports for hold in self._holds):
            self._holds.append(Hold(self._settings, self._key))
        return next(hold for hold in self._holds if signal not in hold.exports)

    @cached_property
    def _key(self) -> Key:
        return load_key(self._settings, create=False)

    @cached_property
    def _masker(self) -> Masker:
        return Masker(self._settings, self._key, Counters(), Detector(self._settings))

    @cached_property
    def _pipeline(self) -> Pipeline:
        return Pipeline(self._settings, self._key)
