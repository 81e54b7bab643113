"""Wraps the detector as a Presidio recogniser."""

# mypy: disable-error-code="has-type"

from presidio_analyzer import AnalysisExplanation, EntityRecognizer, RecognizerResult

from spansieve.detect.detector import Detector
from spansieve.detect.lock import LOCK


class SieveRecognizer(EntityRecognizer):
    """`language` is the code that a Presidio engine registers it under. The code does not affect the findings."""

    def __init__(self, detector: Detector, language: str = "en") -> None:
        self._detector = detector
        super().__init__(sorted(detector.types - detector.off), supported_language=language)

    def load(self) -> None:
        """Presidio requires this method, but there is nothing to load."""

    def analyze(self, text: str, entities: list[str], nlp_artifacts: object = None) -> list[RecognizerResult]:
        """The detector has already decided, so every score is 1."""
        with LOCK:
            findings = self._detector.find(text)
        return [
            RecognizerResult(each.type, each.start, each.end, 1.0, AnalysisExplanation(self.name, 1.0, each.rule.id))
            for each in findings
            if not entities or each.type in entities
        ]
