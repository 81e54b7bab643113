"""Extends the tokens that were tagged as names to whole names, with their initials and particles."""

from collections.abc import Mapping
from itertools import accumulate

from spansieve.detect.names import Name
from spansieve.detect.names.words import Spelling

JOIN = -5.5  # log-odds above which a word next to a name belongs to it
# Log-odds above which a name counts as confident. A single word is more often a product or a company, so it needs more.
CONFIDENT_ALONE, CONFIDENT_TOGETHER = 2.5, 0.5
_PARTICLES = (
    "af al ap ben bin bint binti da das de del della den der di do dos du el ibn la las le los ten ter van von y zu"
)
PARTICLES = frozenset(_PARTICLES.split())
_SPACES = (" ", "  ", "\xa0")


def whole_names(pieces: list[str], names: set[int], scores: Mapping[int, float], spelling: Spelling) -> list[Name]:
    """`pieces` alternates between gaps and tokens. `names` and `scores` are indexed by token number."""
    line = _Line(pieces, names, scores)
    ends = list(accumulate(map(len, pieces)))
    found, last = [], -1
    for seed in sorted(names):
        if seed > last:
            first = seed
            while (step := line.step_back(first)) and first - step > last:
                first -= step
            last = seed
            while step := line.step_on(last, spelling.one_letter_words):
                last += step
            opening = "".join(pieces[max(2 * first - 1, 0) : 2 * first + 2])  # with the token before it
            if first < last and spelling.lead_in.search(opening):
                first += 1
            best = max(scores.get(at, JOIN) for at in range(first, last + 1))
            is_confident = best >= (CONFIDENT_ALONE if first == last else CONFIDENT_TOGETHER)
            found.append(Name(ends[2 * first], ends[2 * last + 1], is_confident))
    return found


class _Line:
    def __init__(self, pieces: list[str], names: set[int], scores: Mapping[int, float]) -> None:
        self._gaps, self._tokens = pieces[::2], pieces[1::2]
        self._names, self._scores = names, scores

    def step_on(self, last: int, one_letter_words: tuple[str, ...]) -> int:
        """How many more tokens belong to the name that has reached `last`."""
        following = self._token(last + 1)
        if following == "/" and self._token(last).isupper() and not self._gaps[last + 1] + self._gaps[last + 2]:
            return 2 if self._token(last + 2).isupper() and self._fits(last + 2, last) else 0  # SURNAME/GIVEN
        if following == "." and self._is_initial(last):
            goes_on = self._fits(last + 2, last) or (self._is_initial(last + 2) and self._token(last + 3) == ".")
            return 2 if goes_on and last + 2 < len(self._tokens) else 0
        if self._gaps[last + 1] not in _SPACES:
            return 0
        if self._is_initial(last + 1):
            is_word = following in one_letter_words and self._token(last + 2) != "."
            return int(not is_word or last + 2 in self._names)
        for step in (1, 2, 3):
            if self._fits(last + step, last):
                return step
            if self._token(last + step).lower() not in PARTICLES or self._gaps[last + step + 1] not in _SPACES:
                break
        return 0

    def step_back(self, first: int) -> int:
        """How many tokens before `first` belong to the name."""
        previous = self._token(first - 1)
        if previous == "." and self._is_initial(first - 2) and not self._gaps[first - 1]:
            return 2
        if previous == "/" and self._token(first).isupper() and not self._gaps[first - 1] + self._gaps[first]:
            return 2 if self._token(first - 2).isupper() and self._fits(first - 2, first) else 0
        if self._gaps[first] not in _SPACES:
            return 0
        if self._is_initial(first - 1) and previous not in "AI" and self._token(first - 2) not in ("-", "/", "."):
            return 1
        is_particle = previous.lower() in PARTICLES and self._fits(first - 2, first)
        return int(is_particle or self._fits(first - 1, first))

    def _token(self, at: int) -> str:
        return self._tokens[at] if 0 <= at < len(self._tokens) else ""

    def _is_initial(self, at: int) -> bool:
        return len(token := self._token(at)) == 1 and token.isupper()

    def _fits(self, at: int, neighbour: int) -> bool:
        if at in self._names:
            return True
        return self._scores.get(at, JOIN) > JOIN and self._token(at).islower() == self._token(neighbour).islower()
