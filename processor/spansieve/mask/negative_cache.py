"""Tells in a few steps that a short text has nothing to mask, where the reader would take dozens.

Paths, ids, dates and log lines mostly differ from earlier ones only in their digits. Matchers read the value of a
digit, so they see every text. All else is blind to it, and is asked once about the text with its digits zeroed.
"""

import re

from spansieve.detect.answers.dialogue import may_have_labels
from spansieve.detect.detector import Detector
from spansieve.mask import blobs, fields
from spansieve.mask.cache import Cache
from spansieve.mask.fields import Field

_ZEROED = bytes.maketrans(b"123456789", b"0" * 9)
# JSON, rows, the repr of a piece, or media.
_HAS_STRUCTURE = re.compile(r"""\A\s*+[\["(]|\{|='|': '|;base64,""")


class NegativeCache:
    def __init__(self, detector: Detector, cache_bytes: float) -> None:
        self._detector = detector
        self._forms: Cache[bool] = Cache(cache_bytes)

    def __call__(self, text: str, field: Field) -> bool:
        """For a text that answers no question. False says nothing."""
        if len(text) >= blobs.SHORTEST or not text.isascii():
            return False
        if field.key and (self._detector.reads_field(field.key, field.parent) or fields.may_say_more(field)):
            return False
        form = text.encode().translate(_ZEROED), fields.is_label(field, text)
        try:
            if (is_clean := self._forms.get(form)) is not None:
                return is_clean and not self._detector.matches(text)
            # Where the first text of a form has a value, most have, and they are not worth trying.
            is_clean = not self._detector.matches(text) and self._is_quiet_form(*form)
        except Exception:  # the reader will meet the fault too, and fail closed
            return False
        self._forms.put(form, is_clean, len(text))
        return is_clean

    def _is_quiet_form(self, form: bytes, is_label: bool) -> bool:
        text = form.decode()
        if _HAS_STRUCTURE.search(text) or may_have_labels(text):
            return False
        return self._detector.leaves_it_to_matchers(text, names=not is_label)
