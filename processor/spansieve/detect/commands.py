"""Applies the rules for command lines to a list of arguments."""

from collections.abc import Sequence
from itertools import accumulate

from spansieve.detect import shapes
from spansieve.detect.data import Regex

_RULES = [each for each in shapes.built_in() if each.rule.id in ("command_password", "redis_password")]
_PROGRAM = Regex(rf"{_RULES[0].prefilter}|(?i:auth|hello|config|acl) ")
_MOST_ARGUMENTS = 64


def is_program(argument: str) -> bool:
    return _PROGRAM.fullmatch(argument[-64:].rpartition("/")[2] + " ") is not None


def passwords(arguments: Sequence[str]) -> set[int]:
    """Which items of an argument list hold a password. The first is the program."""
    kept = [each[:256].replace(" ", "_") for each in arguments[:_MOST_ARGUMENTS]]
    line, ends = " ".join(kept), list(accumulate(len(each) + 1 for each in kept))
    starts = (each.start for rule in _RULES for each in rule.candidates(line, [0, *ends], {}))
    return {sum(end <= start for end in ends) for start in starts}
