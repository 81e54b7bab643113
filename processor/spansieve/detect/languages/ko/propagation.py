"""When a Korean word counts as a name that was found elsewhere in its span."""

import re

from spansieve.detect.masker_words import PropagationWords, Script

_FOR_PEOPLE = r" ?(?:님|씨|고객|선생|학생|에게|한테|께)|(?:이가|이는|이를|이랑|이도|아|야|군|양)(?![가-힣])"
_FOR_ANY_NOUN = r"입니다|이에요|예요|이고|이?라고|[은는이가을를의와과도]?(?![가-힣])"

PROPAGATION = PropagationWords(
    stand_ins="고객 관리자 사용자 상담원 없음 익명",
    script=Script(
        word=re.compile("[가-힣]+"),
        given_name=re.compile(".{1,2}(..)"),
        after_given_name=re.compile(_FOR_PEOPLE),
        after_short_value=re.compile(f"{_FOR_PEOPLE}|{_FOR_ANY_NOUN}"),
    ),
)
