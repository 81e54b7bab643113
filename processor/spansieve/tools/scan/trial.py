"""Shows what a configuration would mask, using a throwaway key."""

import secrets
from collections.abc import Iterator
from typing import Any, NamedTuple

from spansieve.config.errors import UsageError
from spansieve.config.keys import Key
from spansieve.config.mask import ContentSettings
from spansieve.config.settings import DEFAULT_POLICY, Settings
from spansieve_model.escapes import without_surrogates
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.placeholders import UNMASKABLE
from spansieve_model.signals import Request, Signal

FAILED = UNMASKABLE.strip("<>")  # the type of a text on which masking failed


class MaskedRange(NamedTuple):
    start: int
    end: int
    type: str
    recogniser: str


class MaskedValue(NamedTuple):
    key: str
    type: str
    recogniser: str
    value: str


class MaskingTrial:
    def __init__(self, settings: Settings) -> None:
        from spansieve.pipeline.pipeline import Pipeline

        self.policies = settings.by_policy()
        self._pipeline = Pipeline(settings, Key(secrets.token_hex(32)))

    def check(self, policy: str) -> None:
        if policy not in self.policies:
            raise UsageError(f"there is no policy {policy}. The policies are {', '.join(self.policies)}")

    def hits(self, text: str, policy: str = DEFAULT_POLICY) -> list[MaskedRange]:
        edits = self._pipeline.masker(policy).locate(without_surrogates(text))
        return [MaskedRange(each.start, each.end, each.type, each.rule.id) for each in edits]

    def suppressed(self, text: str, policy: str) -> list[dict[str, Any]]:
        left = self._pipeline.masker(policy).suppressed(without_surrogates(text))
        places = dict.fromkeys((each.start, each.end, each.type, each.rule.id, reason) for each, reason in left)
        return [dict(zip(("start", "end", "type", "rule", "reason"), each, strict=True)) for each in sorted(places)]

    def by_policy(self, signal: Signal, request: Request) -> Iterator[tuple[str, Request]]:
        """Split the request by policy. The parts are copies, so `found` may change them."""
        return self._pipeline.by_policy(signal, request)

    def found(self, signal: Signal, part: Request, policy: str) -> list[MaskedValue]:
        return [MaskedValue(*each) for each in self._pipeline.masker(policy).explain(signal, part)]

    def to_types(self, text: str, policy: str) -> str:
        return self._pipeline.masker(policy).to_types(text)

    def dropped(self, policy: str) -> KeyPatterns:
        return KeyPatterns(self.policies[policy].mask.drop_keys)


def other_changes(before: MaskingTrial, old: str, after: MaskingTrial, new: str) -> Iterator[str]:
    """Describe the differences in content modes and operators, which a comparison of findings would not show."""
    first, second = before.policies[old], after.policies[new]
    for name in ContentSettings.model_fields:
        modes = getattr(first.content, name), getattr(second.content, name)
        if modes[0] != modes[1]:
            yield f"content.{name} goes from " + " to ".join("unset" if each is None else str(each) for each in modes)
    for type in sorted({*first.mask.operators, *second.mask.operators}):
        operators = first.mask.operators.get(type), second.mask.operators.get(type)
        if operators[0] != operators[1]:
            names = (each.type if each else "pseudonym" for each in operators)
            yield f"the operator of {type} goes from {' to '.join(names)}"
