"""Remembers short texts that need no masking, so that similar texts skip the reader.

Paths, ids, dates and log lines mostly differ only in their digits. The rules depend on the digits, so they see
every text. The other steps do not, so they run once for `/orders/00` and the result serves `/orders/17` too.
"""

import re

from spansieve.detect.answers.dialogue import may_have_labels
from spansieve.detect.detector import Detector
from spansieve.mask import blobs, fields
from spansieve.mask.cache import Cache
from spansieve.mask.fields import Field

_ZEROED = bytes.maketrans(b"123456789", b"0" * 9)
# JSON, rows, a printed chunk or media: these always go to the reader.
_HAS_STRUCTURE = re.compile(r"""\A\s*+[\["(]|\{|='|': '|;base64,""")


class NegativeCache:
    def __init__(self, detector: Detector, cache_bytes: float) -> None:
        self._detector = detector
        self._forms: Cache[bool] = Cache(cache_bytes)

    def __call__(self, text: str, field: Field) -> bool:
        """True if the text certainly needs no masking; False means unknown. Do not use it for a reply to a question."""
        if len(text) >= blobs.SHORTEST or not text.isascii():
            return False
        kind = fields.kind_of(field, text, self._detector)
        if (kind and kind.type) or fields.holds_media(field) or self._detector.has_context_in(field.key, field.parent):
            return False
        form = text.encode().translate(_ZEROED), fields.is_identifier(field, text)
        try:
            if (is_clean := self._forms.get(form)) is not None:
                return is_clean and not self._detector.rules_find(text, kind)
            # If the first text of a form holds a value, most others will too, so the form is not tried again.
            is_clean = not self._detector.rules_find(text, kind) and self._is_clean_form(*form)
        except Exception:  # the reader will meet the fault too, and fail closed
            return False
        self._forms.put(form, is_clean, len(text))
        return is_clean

    def _is_clean_form(self, form: bytes, is_identifier: bool) -> bool:
        text = form.decode()
        if _HAS_STRUCTURE.search(text) or may_have_labels(text):
            return False
        return self._detector.depends_on_digits_alone(text, names=not is_identifier)
