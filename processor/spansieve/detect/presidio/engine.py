"""Runs Presidio's `AnalyzerEngine` on a text that the prefilter let through.

The engine gathers the candidates of the registry's recognisers. The decision is its context enhancer, which is the
step in which Presidio sees all results together, before it drops those that lie inside others."""

# mypy: disable-error-code="has-type"

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from presidio_analyzer import AnalyzerEngine, EntityRecognizer, RecognizerRegistry, RecognizerResult
from presidio_analyzer.context_aware_enhancers import ContextAwareEnhancer
from presidio_analyzer.nlp_engine import NoOpNlpEngine

from spansieve.detect.custom import Custom
from spansieve.detect.decide import Decision, decide
from spansieve.detect.finding import Candidate
from spansieve.detect.scan import Scan

_LANGUAGE = "en"  # Presidio needs one, but every recogniser here reads every text
_CANDIDATE = "candidate"


@dataclass
class Analysis:
    """One call of the engine. It travels as the `nlp_artifacts` that Presidio hands to each recogniser."""

    scan: Scan
    proposed: list[Candidate]  # by the built-in rules, which ran first to learn whether the text has any candidate
    places: dict[int, list[int]]  # the prefilter's matches, by the number of the recogniser that must read them
    decision: Decision = field(default_factory=lambda: Decision([], []))


class Recogniser(EntityRecognizer):
    def __init__(self, name: str, types: Iterable[str], propose: Callable[[Analysis], Iterable[Candidate]]) -> None:
        self.propose = propose
        super().__init__(list(types), name, _LANGUAGE)

    def load(self) -> None:
        """Presidio requires this method, but there is nothing to load."""

    def analyze(self, text: str, entities: list[str], nlp_artifacts: Any = None) -> list[RecognizerResult]:
        own = {RecognizerResult.RECOGNIZER_IDENTIFIER_KEY: self.id, RecognizerResult.RECOGNIZER_NAME_KEY: self.name}
        return [_result(each, own) for each in self.propose(nlp_artifacts)]


class _Registry(RecognizerRegistry):
    """Offers only the recognisers whose prefilter matched, since the engine's cost grows with their number."""

    awake: Sequence[EntityRecognizer] = ()

    def get_recognizers(self, *_: object, **__: object) -> list[EntityRecognizer]:
        return list(self.awake)


class _Decider(ContextAwareEnhancer):
    def __init__(self, team: Custom) -> None:
        super().__init__(0, 0, 0, 0)
        self._team = team

    def enhance_using_context(
        self, text: str, raw_results: list[RecognizerResult], nlp_artifacts: Any, *_: object, **__: object
    ) -> list[RecognizerResult]:
        nlp_artifacts.decision = decide(nlp_artifacts.scan, map(_candidate, raw_results), self._team)
        return [_result(each, {}) for each in nlp_artifacts.decision.masked]


class Engine:
    """The caller holds the detectors' lock, since the registry has the state of one call."""

    def __init__(self, by_number: dict[int, Recogniser], team: Custom) -> None:
        self._by_number, self._types = by_number, sorted(team.types)
        self._own = Recogniser("spansieve", self._types, lambda analysis: analysis.proposed)
        self._registry = _Registry([self._own, *by_number.values()], supported_languages=[_LANGUAGE])
        nlp = NoOpNlpEngine([{"lang_code": _LANGUAGE, "model_name": "none"}])
        self._engine = AnalyzerEngine(self._registry, nlp, context_aware_enhancer=_Decider(team))

    def analyze(self, analysis: Analysis) -> Decision:
        self._registry.awake = [self._own, *(self._by_number[number] for number in analysis.places)]
        artifacts: Any = analysis
        results = self._engine.analyze(
            analysis.scan.text, _LANGUAGE, self._types, score_threshold=0, nlp_artifacts=artifacts
        )
        return Decision(sorted(map(_candidate, results)), analysis.decision.suppressed)

    def candidates(self, analysis: Analysis) -> list[Candidate]:
        return analysis.proposed + [
            each for number in analysis.places for each in self._by_number[number].propose(analysis)
        ]


def _result(candidate: Candidate, metadata: dict[str, Any]) -> RecognizerResult:
    return RecognizerResult(
        candidate.type, candidate.start, candidate.end, 1, recognition_metadata=metadata | {_CANDIDATE: candidate}
    )


def _candidate(result: RecognizerResult) -> Candidate:
    candidate: Candidate = result.recognition_metadata[_CANDIDATE]
    return candidate
