"""Works out the placeholders that any policy may have written for a value, so that the value can be searched for."""

import ipaddress
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, product

from spansieve.config.errors import UsageError
from spansieve.config.keys import Key, known_keys, other_keys
from spansieve.config.mask import MaskSettings, Operator
from spansieve.config.settings import Settings
from spansieve.detect import finding as types
from spansieve.detect.normal import normal_form, normal_user
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store
from spansieve_model import walk
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.mentions import Mention, mentions_in
from spansieve_model.placeholders import PSEUDONYM
from spansieve_model.signals import TRACES
from spansieve_model.values import read
from spansieve_semconv import attributes

SEARCHABLE = ("pseudonym", "hash", "encrypt")  # the operators that give each value a different result
_OF_A_TEAM = (
    "CUSTOM"  # represents all of a team's own types: they share one normal form, but their names are unknown here
)
_ANY_TYPE = "*"


def pseudonyms(settings: Settings, user: str) -> tuple[str, ...]:
    """Every form that this user can have in a masked `user.id`."""
    if not (user := user.strip()):
        raise UsageError("--user is empty")
    masked = tuple(key.pseudonym(types.USER_ID, normal_user(user)) for key in known_keys(settings))
    is_kept = attributes.USER_ID in kept_keys(settings)
    return (user,) if PSEUDONYM.fullmatch(user) else (*masked, user) if is_kept else masked


def audit_ids(settings: Settings, value: str) -> list[str]:
    """A person's id in the audit log under each known key. New entries use the first. Linking it needs the key."""
    forms = cycle(filter(PSEUDONYM.fullmatch, pseudonyms(settings, value)))
    return [key.digest("audit", masked)[:16] for key, masked in zip(known_keys(settings), forms, strict=False)]


def kept_keys(settings: Settings) -> KeyPatterns:
    return KeyPatterns([key for policy in settings.by_policy().values() for key in policy.mask.keep_keys])


def placeholders(settings: Settings, value: str, of_types: Collection[str], keys: list[Key]) -> list[str]:
    """The placeholders that the policies would write if they detected the value as one of these types."""
    found = []
    for key, policy in product(keys, settings.by_policy().values()):
        chosen = {type: each for type, each in policy.mask.operators.items() if type in of_types}
        lost = {type for type, each in chosen.items() if each.type not in SEARCHABLE}
        lost |= types.SPECIAL_CATEGORIES - chosen.keys()
        replacement = _replacer({type: chosen[type] for type in chosen.keys() - lost}, key)
        for type in sorted(set(of_types) - lost):
            # In a sentence, only the street is masked, and the city after the comma stays.
            for raw in (value, value.partition(",")[0]) if type == types.STREET_ADDRESS else (value,):
                if normal := normal_user(raw) if type == types.USER_ID else normal_form(type, raw):
                    found.append(replacement(type, raw, normal))
    return list(dict.fromkeys(found))


def _replacer(chosen: dict[str, Operator], key: Key) -> Callable[[str, str, str], str]:
    if not chosen:  # Presidio takes a second to import, and pseudonyms alone do not need it
        return lambda type, _, normal: key.pseudonym(type, normal)
    from spansieve.mask.operators import Operators

    return Operators(chosen, chosen, key).replacement


def likely_types(settings: Settings, value: str) -> set[str]:
    """The types that the detector gives the value alone, or else the types that context could give it."""
    from spansieve.detect.detector import Detector

    policies = {repr(policy.detect): policy for policy in settings.by_policy().values()}.values()
    detectors = [Detector(policy.model_copy(update={"names": "off"})) for policy in policies]
    found = {each.type for detector in detectors for each in detector.find(value) if not value[: each.start].isalnum()}
    by_field = {type for policy in policies for type in policy.detect.fields.values() if type}
    return {types.USER_ID, *(found or _by_shape(value) | by_field)}


def _by_shape(value: str) -> set[str]:
    if "@" in value:
        return {types.EMAIL_ADDRESS}
    with suppress(ValueError):
        ipaddress.ip_address(value)
        return {types.IP_ADDRESS}
    if not any(map(str.isdigit, value)):
        return {types.PERSON}
    return set(types.BUILT_IN_TYPES - {types.PERSON, types.EMAIL_ADDRESS, types.IP_ADDRESS})


@dataclass(frozen=True, slots=True)
class Value:
    """A value to search for, with the forms that it can have in masked data."""

    text: str
    mentions: frozenset[Mention]  # the type `*` matches any type but USER_ID
    kept: KeyPatterns  # the attributes in which the value may be unmasked

    @classmethod
    def of(cls, settings: Settings, text: str) -> "Value":
        """Each type normalises differently: `u-7` matches the id number `U7`, but not the user `u7`."""
        if not (text := text.strip()):
            raise UsageError("--mentions is empty")
        if text.startswith("<") and (given := mentions_in(text.encode(errors="replace"))):
            if not all(each.digest for each in given):
                raise UsageError("that is a hash of content, not the pseudonym of a value")
            any_type = {Mention(type, each.digest) for each in given for type in (_ANY_TYPE, types.USER_ID)}
            return cls(text, frozenset(any_type), KeyPatterns(()))
        operated = {type for policy in settings.by_policy().values() for type in policy.mask.operators}
        tried = {*types.BUILT_IN_TYPES, *operated, _OF_A_TEAM}
        if not any(map(str.isdigit, text)):
            tried.remove(types.PHONE_NUMBER)  # its library is slow to import
        # Search for pseudonyms even if another operator is set, since the store may be older than that setting.
        defaults = settings.model_copy(update={"policies": (), "mask": MaskSettings()})
        written = {
            each for one in (settings, defaults) for each in placeholders(one, text, tried, known_keys(settings))
        }
        found = mentions_in(" ".join(written).encode())
        mentions = {each._replace(type=_ANY_TYPE) if each.type == _OF_A_TEAM else each for each in found}
        return cls(text, frozenset(mentions), kept_keys(settings))

    def is_meant_by(self, mention: Mention) -> bool:
        """User ids are case-sensitive, so a user id never matches the digest of another type."""
        is_any = mention.type != types.USER_ID and mention._replace(type=_ANY_TYPE) in self.mentions
        return is_any or mention in self.mentions

    def is_in(self, masked: bytes, items: Collection[object]) -> bool:
        """`items` are the resources, scopes and records that `masked` holds."""
        return any(map(self.is_meant_by, mentions_in(masked))) or self._is_kept_in(items)

    def filter(self, store: Store) -> Filter:
        """Unmasked values are not indexed, so with `keep_keys` this reads the whole store."""
        stored = store.mentioned({each.digest for each in self.mentions})
        return Filter(mentions=tuple(filter(self.is_meant_by, stored)), or_ids=self._kept_in(store))

    def _kept_in(self, store: Store) -> tuple[str, ...]:
        found = set()
        # A prefilter. It cannot work for integers, which protobuf encodes, nor beyond ASCII, which `lower` skips.
        prefilter = self.text.lower().encode() if self.text.isascii() and not self.text.isdigit() else b""
        for trace_id, body in store.parts() if self.kept else ():
            if prefilter in body.lower():
                for resource, scope in TRACES.scopes(TRACES.parse(body)):
                    if self._is_kept_in([resource.resource, scope.scope, *scope.spans]):
                        found.add(trace_id)
        return tuple(found)

    def _is_kept_in(self, items: Collection[object]) -> bool:
        for key, kept in (pair for item in items if self.kept for pair in walk.values(item)):
            if key in self.kept:
                fold = normal_user if key == attributes.USER_ID else str.casefold
                listed = value if isinstance(value := read(kept), list) else [value]
                if any(fold(str(each).strip()) == fold(self.text) for each in listed):
                    return True
        return False


def under_other_keys(settings: Settings, store: Store) -> Counter[str]:
    """Count the stored traces that other keys masked, by key fingerprint. No known key can search them."""
    counts: Counter[str] = Counter()
    for name, since, until in other_keys(known_keys(settings), settings.data_dir):
        counts[name] += store.stored_between(since, until)
    return +counts
