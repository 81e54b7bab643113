"""Measures how much of an answer is missing from its evidence. The groundedness score combines these measures."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from spansieve.checks.phrases.all_languages import SCRIPTS, Pattern
from spansieve.checks.phrases.language import WritingSystem
from spansieve.checks.words import MAX_ANSWER_CHARS, Evidence, sentences, stem, stems

MIN_WORDS = 2
MAX_OPERANDS = 16  # with more numbers than this, nearly any number is the sum of two of them
_ROUNDS = 3  # steps of arithmetic, such as a line's price, then the total, then the amount left to pay

_AMOUNT = re.compile(r"[0-9]{0,12}\.?[0-9]{1,6}")
_LIST_NUMBER = re.compile(r"^[ \t#*]{0,8}\d{1,2}[.)]\s", re.MULTILINE)
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_NEGATION = Pattern(lambda language: language.negation, flags=re.IGNORECASE)
_CLAUSE_END = Pattern(lambda language: language.clause_end, ";|{}")
_COURTESY = Pattern(lambda language: language.courtesy)


@dataclass(frozen=True, slots=True)
class Overlap:
    words: int
    new_words: int
    new_numbers: int
    new_names: int
    contradicted: int  # mentions of a field that the evidence gives as false or null
    worst_sentence: float
    new_mass: float  # large if whole sentences are new, small if the new words are scattered as in a paraphrase

    @property
    def features(self) -> dict[str, float]:
        return {
            "new_share": self.new_words / self.words,
            "worst_sentence": self.worst_sentence,
            "new_mass": math.log1p(self.new_mass),
            "new_numbers": math.log1p(self.new_numbers),
            "new_names": math.log1p(self.new_names),
            "contradicted": math.log1p(self.contradicted),
        }


def measure(answer: str, evidence: Sequence[Evidence], scripts: Collection[WritingSystem] = SCRIPTS) -> Overlap | None:
    """None if the answer states too little to judge. Only words in Latin letters or in `scripts` count."""
    claims = [(text, found) for text in _claims(answer) if (found := stems(text, scripts))]
    new = {word for _, found in claims for word in found}
    names = {stem(name.lower()) for text, _ in claims for name in _NAME.findall(text)}
    denied: set[str] = set()
    for source in evidence:
        new.difference_update(source.stems)
        denied |= new.intersection(source.denied)
    denied &= new
    new -= denied
    if numbers := {word for word in new if word[0].isdigit()}:
        new -= _calculated(
            numbers, [word for _, found in claims for word in found if word[0].isdigit() and word not in new]
        )
    counts = [(sum(word in new for word in found), len(found)) for _, found in claims]
    if (words := sum(total for _, total in counts)) < MIN_WORDS:
        return None
    clauses = (clause for text, found in claims if not denied.isdisjoint(found) for clause in _CLAUSE_END.split(text))
    affirmed = {word for clause in clauses if not _NEGATION.found_in(clause) for word in stems(clause, scripts)}
    return Overlap(
        words=words,
        new_words=sum(missing for missing, _ in counts),
        new_numbers=sum(word[0].isdigit() for word in new),
        new_names=len(names & new),
        contradicted=len(affirmed & denied),
        # Adding to `total` keeps a two-word sentence from counting as much as a long sentence.
        worst_sentence=max(missing / (total + 3) for missing, total in counts),
        new_mass=sum(missing**2 / (total + 2) for missing, total in counts),
    )


def _claims(answer: str) -> list[str]:
    every = sentences(_LIST_NUMBER.sub("", answer[:MAX_ANSWER_CHARS].replace("\\n", "\n")))
    stated = (each for each in every if not each.rstrip("* ").endswith((":", "?")))
    return [each for each in stated if not _COURTESY.found_in(each.lower())]


def _calculated(new: Collection[str], supported: Iterable[str]) -> set[str]:
    """The `new` numbers that equal, to the cent, a sum, difference or multiple (2 to 9) of `supported` numbers."""
    known = [_cents(each) for each in dict.fromkeys(supported) if _AMOUNT.fullmatch(each)][:MAX_OPERANDS]
    unexplained = {each: _cents(each) for each in new if _AMOUNT.fullmatch(each)}
    found: set[str] = set()
    for _ in range(_ROUNDS):
        results = {sum(known), *(each * times for each in known for times in range(2, 10))}
        results.update(result for n, a in enumerate(known) for b in known[:n] for result in (a + b, abs(a - b)))
        if not (explained := sorted(each for each, cents in unexplained.items() if cents in results)):
            break
        found.update(explained)
        known += [unexplained.pop(each) for each in explained][:MAX_OPERANDS]
    return found


def _cents(number: str) -> int:
    return round(float(number) * 100)
