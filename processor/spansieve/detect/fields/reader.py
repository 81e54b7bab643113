"""Classifies a field by the last words of its name: `billingPhoneNumber` is `phonenumber`. The team's fields win."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from spansieve.detect.fields import kinds, values
from spansieve.detect.fields.kinds import FieldKind
from spansieve.detect.fields.language import pairs
from spansieve.detect.fields.vocabulary import FIELDS, joined, key_words

_KEYWORDS = FIELDS.listed("excluded_keywords")
_EXCLUDED = _KEYWORDS + pairs(_KEYWORDS, FIELDS.listed("number_words")) + pairs(FIELDS.listed("excluded_with_id"), "id")
_KINDS: dict[str, FieldKind] = dict.fromkeys(joined(_EXCLUDED), kinds.EXCLUDED_NUMBER) | {
    name: getattr(kinds, kind)
    for each in FIELDS.by_language.values()
    for kind, names in each.names.items()
    for name in joined(names)
}
_OTHER, _FILLERS = joined(FIELDS.listed("other_names")), joined(FIELDS.listed("fillers"))
_PERSONAL, _IMPERSONAL = joined(FIELDS.listed("personal")), joined(FIELDS.listed("impersonal"))
_REMARK = re.compile(r"\([^()]*\)\s*$")
_LONGEST_NAME = 80
_MOST_WORDS = 4
_MOST_SIBLINGS = 64
_NAMES_KEPT = 8192


class FieldReader:
    def __init__(self, own: Mapping[str, str | None], may_be_person: Callable[[str], bool]) -> None:
        self._may_be_person = may_be_person
        self._own = {"".join(_words(name)): kinds.own(type) if type else None for name, type in own.items()}
        self._cached_kind = lru_cache(_NAMES_KEPT)(self._kind)

    def kind(self, key: str, parent: str = "") -> FieldKind | None:
        # A numeric parent tells nothing, and each new number would miss the cache.
        return self._cached_kind(key[-_LONGEST_NAME:], "" if parent.isdigit() else parent[-_LONGEST_NAME:])

    def type_of(self, kind: FieldKind, value: str, siblings: Iterable[str] = ()) -> str | None:
        if kind is kinds.USER_ID and values.is_like_full_name(value):
            return kinds.PERSON.type  # `user_name` holds a full name as often as a login
        if kind is kinds.LOOSE_USER_ID and "@" in value:
            return None
        if not value or not kind.fits(value) or values.is_empty(value):
            return None
        if kind is kinds.PARTY and value.isascii() and not self._may_be_person(value):
            return None
        return kind.type if kind is not kinds.NAME or self._describe_a_person(siblings, value) else None

    def _describe_a_person(self, siblings: Iterable[str], name: str) -> bool:
        keys = list(siblings)
        if len(keys) > _MOST_SIBLINGS:
            return False
        plain = {key.lower().replace("_", "") if key.isascii() else "".join(key_words(key)) for key in keys}
        if not _IMPERSONAL.isdisjoint(plain):
            return False
        beside = {self.kind(key) for key in keys}
        if not (_PERSONAL.isdisjoint(plain) and beside.isdisjoint(kinds.OF_A_PERSON)):
            return True
        return kinds.USER_ID in beside and self._may_be_person(name)  # things that a user owns have a user id too

    def _kind(self, key: str, parent: str) -> FieldKind | None:
        own = _words(key)
        if not own:
            return None
        parts = _words(parent) + own
        for name in _endings(parts):
            if name in self._own:
                return self._own[name]
        for name in _endings(parts):
            if name in _OTHER:
                return None
            if name in _KINDS:
                return _in_context(_KINDS[name], name, own)
        return None


def _in_context(kind: FieldKind, name: str, own: list[str]) -> FieldKind | None:
    is_part = "".join(own[-2:]).removesuffix("s") != name if len(own) > 1 else not (name.isascii() or own == [name])
    if kind is kinds.NAME and is_part:
        return None  # a key such as `widget_name`, where the vocabulary does not know "widget"
    return kinds.PERSON if name == "username" and own == ["name"] else kind


def _words(key: str) -> list[str]:
    return key_words(_REMARK.sub("", key) or key)


def _endings(parts: list[str]) -> Iterable[str]:
    """The endings to look up, longest first: as written, then without indexes, fillers and plurals."""
    bare = [part for part in parts if not part.isdigit()]
    while len(bare) > 1 and bare[-1] in _FILLERS:
        bare.pop()
    singular = [part[:-1] if part.endswith("s") and not part.endswith("ss") else part for part in bare]
    singular = [part.removesuffix("e") if part == "addresse" else part for part in singular]
    if bare and not bare[-1].isascii():  # an unspaced script, where one letter counts only as a whole word
        whole = "".join(bare)
        yield from (whole[-length:] for length in range(min(len(whole), 16), len(bare[-1]) > 1, -1))
        return
    if parts[-1].isdigit():
        yield "".join(parts[-2:])
    for count in range(_MOST_WORDS, 0, -1):
        yield "".join(parts[-count:]) if count > 1 else "".join(bare[-1:])
        yield "".join(bare[-count:])
        yield "".join(singular[-count:])
