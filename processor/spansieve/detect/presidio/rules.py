"""Runs Presidio's recognisers behind the Hyperscan pass, without an NLP model and without the network."""

# mypy: disable-error-code="has-type"

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import regex
import tldextract
from presidio_analyzer import EntityRecognizer, Pattern, PatternRecognizer

from spansieve.config.errors import UsageError
from spansieve.detect.finding import Candidate, Evidence, Rule
from spansieve.detect.presidio import PATTERN_SECONDS
from spansieve.detect.presidio.artifacts import Artifacts

# Presidio's email validator would fetch the public suffix list. This one uses the copy in the package.
tldextract.tldextract.TLD_EXTRACTOR = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)

_CONTEXT_BONUS, _LEAST_WITH_CONTEXT = 0.35, 0.4  # as in Presidio's context enhancer
_CONTEXT_REACH = 48
_LOGIC = ("analyze", "enhance_using_context")
_LONGEST_PREFILTER = 400  # a longer pattern may take Hyperscan seconds to compile
_CASELESS_LETTER = regex.compile(r"\p{Lo}")
# Syntax that Hyperscan would accept and read in another way than the `regex` package does.
_READ_DIFFERENTLY = re.compile(
    r"\{,|\{[^{}]*[a-z][^{}]*\}|\[\[(?!:)|--|&&|\|\||~~|\\[mMLNXGKhRv]|\(\?[a-zA-Z]*[Vwfrax]|\x00"
)


@dataclass(frozen=True)
class _PatternRule:
    """One pattern of a recogniser, scored by its validators and context words."""

    name: str
    prefilter: str | None
    source: PatternRecognizer
    compiled: "regex.Pattern[str]"
    score: float
    least: float

    def candidates(self, text: str) -> Iterator[Candidate]:
        for copy in _readings(text):
            for match in self.compiled.finditer(copy, timeout=PATTERN_SECONDS):
                if match[0].strip() and self._score(match[0], text, match.start()) >= self.least:
                    yield Candidate(
                        *match.span(), type_of(self.source.supported_entities[0]), Evidence.TEAM, Rule(self.name, 0)
                    )

    def _score(self, value: str, text: str, start: int) -> float:
        is_valid = self.source.validate_result(value)
        if (is_valid is not None and not is_valid) or self.source.invalidate_result(value):
            return 0
        return 1 if is_valid else _with_context(self.score, self.source, text, start)


@dataclass(frozen=True)
class _OpaqueRule:
    """A recogniser with logic of its own, which sees every text."""

    name: str
    source: EntityRecognizer
    min_score: float
    prefilter: str | None = None

    def candidates(self, text: str) -> Iterator[Candidate]:
        source: Any = self.source  # `Artifacts` only imitates Presidio's type
        for copy in _readings(text):
            artifacts = Artifacts(copy)
            results = source.analyze(text=copy, entities=source.supported_entities, nlp_artifacts=artifacts) or []
            for each in source.enhance_using_context(copy, results, [], artifacts):
                if each.entity_type not in source.supported_entities or not 0 <= each.start <= each.end <= len(text):
                    raise ValueError(f"{self.name} gave a type that it does not declare, or a place outside the text")
                metadata = each.recognition_metadata or {}
                is_final = not each.score or metadata.get(each.IS_SCORE_ENHANCED_BY_CONTEXT_KEY)
                score = each.score if is_final else _with_context(each.score, source, text, each.start)
                if each.start < each.end and score >= _least(source, each.entity_type, self.min_score):
                    yield Candidate(each.start, each.end, type_of(each.entity_type), Evidence.TEAM, Rule(self.name, 0))


TeamRule = _PatternRule | _OpaqueRule


def adapt(source: EntityRecognizer, min_score: float) -> list[TeamRule]:
    has_own_logic = any(getattr(type(source), each) is not getattr(PatternRecognizer, each) for each in _LOGIC)
    if has_own_logic or not isinstance(source, PatternRecognizer):
        return [_OpaqueRule(source.name, source, min_score)]
    flags, least = source.global_regex_flags or 0, _least(source, source.supported_entities[0], min_score)
    return [
        _PatternRule(source.name, _prefilter(each, flags), source, regex.compile(each.regex, flags), each.score, least)
        for each in source.patterns
    ]


def type_of(entity: str) -> str:
    if type := re.sub(r"[^A-Z0-9]+", "_", entity.upper()).strip("_"):
        return type
    raise UsageError(f"detect: the entity `{entity}` needs a name in ASCII letters, for its placeholders")


def _least(source: EntityRecognizer, entity: str, min_score: float) -> float:
    """The minimum score for the entity. As in Presidio's engine, a score of 0 never counts."""
    return source.score_thresholds.get(entity, source.score_thresholds.get("default", min_score)) or 1e-9


def _prefilter(pattern: Pattern, flags: int) -> str | None:
    source = pattern.regex
    is_plain = source.isascii() and len(source) <= _LONGEST_PREFILTER and not flags & regex.VERBOSE
    case = "" if flags & regex.IGNORECASE else "(?-i)"  # ignoring case would narrow a class such as [^a-z]
    return case + source if is_plain and not _READ_DIFFERENTLY.search(source) else None


def _readings(text: str) -> tuple[str, ...]:
    """The text and, if it has caseless letters such as Hangul, a copy without them, since they hide word boundaries."""
    copy = text if text.isascii() else _CASELESS_LETTER.sub("·", text)
    return (text,) if copy == text else (text, copy)


def _with_context(score: float, source: EntityRecognizer, text: str, start: int) -> float:
    before = text[max(0, start - _CONTEXT_REACH) : start].lower()
    if any(word.lower() in before for word in source.context or ()):
        return max(score + _CONTEXT_BONUS, _LEAST_WITH_CONTEXT)
    return score
