"""Wraps the detector as a Presidio recogniser."""

# mypy: disable-error-code="has-type"

from presidio_analyzer import AnalysisExplanation, EntityRecognizer, RecognizerResult

from spansieve.detect.detector import Detector
from spansieve.detect.lock import TEXT_LOCK

_GUESS = 0.85


class SieveRecognizer(EntityRecognizer):
    """`language` is the code that a Presidio engine registers it under. The code does not affect the findings."""

    def __init__(self, detector: Detector, language: str = "en") -> None:
        self._detector = detector
        super().__init__(sorted(detector.types - detector.off), supported_language=language)

    def load(self) -> None:
        """Presidio requires this method, but there is nothing to load."""

    def analyze(self, text: str, entities: list[str], nlp_artifacts: object = None) -> list[RecognizerResult]:
        """The detector has already decided, so the score is 1. A guess scores less, so that other results win."""
        with TEXT_LOCK:
            findings = self._detector.find(text)
        return [
            RecognizerResult(
                each.type, each.start, each.end, score, AnalysisExplanation(self.name, score, each.rule.id)
            )
            for each, score in zip(findings, (_GUESS if each.rule.is_guess else 1.0 for each in findings), strict=True)
            if not entities or each.type in entities
        ]
