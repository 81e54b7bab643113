"""Remembers short texts that need no masking, so that similar texts skip the reader.

Paths, ids, dates and log lines mostly differ only in their digits. The rules depend on the digits, so they see
every text. The other steps do not, so they run once for `/orders/00` and the result serves `/orders/17` too.
"""

import re
from enum import IntEnum

from spansieve.detect.answers.dialogue import may_have_labels
from spansieve.detect.detector import Detector
from spansieve.detect.labels.kinds import Kind
from spansieve.mask import blobs, fields
from spansieve.mask.fields import NO_FIELD, Field
from spansieve_model.cache import Budget, Cache

_ZEROED = bytes.maketrans(b"123456789", b"0" * 9)
# JSON, rows, a printed chunk or media: these always go to the reader.
_HAS_STRUCTURE = re.compile(r"""\A\s*+[\["(]|\{|='|': '|;base64,""")


class _Form(IntEnum):
    SEEN = 0
    UNCLEAN = 1
    LABELLED = 2  # clean unless a label or a shape finds something
    PLAIN = 3  # clean unless a shape does


class NegativeCache:
    def __init__(self, detector: Detector, budget: Budget) -> None:
        self._detector = detector
        self._forms: Cache[_Form] = Cache(budget)

    def __call__(self, text: str, field: Field) -> bool:
        """True if the text certainly needs no masking; False means unknown. Do not use it for a reply to a question."""
        if len(text) >= blobs.SHORTEST or not text.isascii():
            return False
        kind, is_identifier = None, False
        if field is not NO_FIELD:
            kind, is_identifier = fields.kind_of(field, text, self._detector.labels), fields.is_identifier(field, text)
            if (kind and kind.type) or fields.holds_media(field) or self._detector.has_context_in(*field[:2]):
                return False
        form = text.encode().translate(_ZEROED), is_identifier
        try:
            known = self._forms.get(form)
            if known is None or known is _Form.SEEN:  # most texts that are new stay unique, so one sight is not enough
                known = _Form.SEEN if known is None else self._judge(text, kind, *form)
                self._forms.put(form, known, len(text))
            return known >= _Form.LABELLED and not self._detector.rules_find(text, kind, known is _Form.LABELLED)
        except Exception:  # the reader will meet the fault too, and fail closed
            return False

    def _judge(self, text: str, kind: Kind | None, form: bytes, is_identifier: bool) -> _Form:
        zeroed, detector = form.decode(), self._detector
        # If this text holds a value, most others of its form will too.
        if _HAS_STRUCTURE.search(zeroed) or may_have_labels(zeroed) or detector.rules_find(text, kind):
            return _Form.UNCLEAN
        if not detector.depends_on_digits_alone(zeroed, names=not is_identifier):
            return _Form.UNCLEAN
        return _Form.LABELLED if detector.may_read_labels(zeroed) else _Form.PLAIN
