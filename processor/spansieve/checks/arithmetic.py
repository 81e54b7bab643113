"""Numbers that an answer worked out from its other numbers."""

import re
from collections.abc import Collection, Iterable

# With more numbers than this, nearly any number is the sum of some two.
MAX_OPERANDS = 16
_AMOUNT = re.compile(r"[0-9]{0,12}\.?[0-9]{1,6}")
_ROUNDS = 3  # a line's price, the total, what is left to pay


def derived(new: Collection[str], supported: Iterable[str]) -> set[str]:
    """Those of `new` that are a sum, a difference or 2 to 9 times supported numbers, to the cent."""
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
