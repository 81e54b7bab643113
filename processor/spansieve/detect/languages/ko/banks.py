"""Account numbers beside a bank's name."""

from collections.abc import Iterator

from spansieve.detect.fields.values import count_digits
from spansieve.detect.finding import BANK_ACCOUNT
from spansieve.detect.languages.ko.context_words import BANKS
from spansieve.detect.recognisers.banks import is_account
from spansieve.detect.recognisers.context import END, START, after_context_word, may_be_personal
from spansieve.detect.recognisers.local import Local
from spansieve.detect.rule import Match, Matcher, TextRange, any_of, value_of

# These are also everyday words, so they count only right before a number.
_SHORT_NAMES = any_of("국민 신한 우리 하나 기업 씨티 토스 카뱅 케뱅 KB NH IBK SC제일")
_ACCOUNT = r"\d{2,6}(?:-\d{1,8}){2,4}|\d{11,14}"
_VALUE = rf"(?P<value>{_ACCOUNT}){END}"
_CONTEXT = "(?:계좌|입금)"
_BANK = rf"[가-힣A-Z]{{0,6}}{any_of(BANKS)}|{_SHORT_NAMES}"
_WITH_BANK = rf"{_CONTEXT}[^\d\n.]{{0,8}}?(?<![가-힣])(?P<bank>{_BANK}) {_VALUE}"
_SEND_THERE = "(?:여기|이쪽)?으?로 ?(?:입금|송금|이체|보내|부쳐|넣어)"
_BEFORE_BANK = rf"{START}{_VALUE}(?= ?\(?(?:{_SHORT_NAMES}|[가-힣]{{0,4}}{any_of(BANKS)}|계좌|예금주|{_SEND_THERE}))"
_THEN_A_WORD = r"\d ?\(?(?:[\xea-\xed]|KB|NH|IBK|SC)"  # the first bytes of Hangul


def _fits(match: Match) -> bool:
    return count_digits(match["value"]) >= 10 and may_be_personal(match, "value")


def _read_with_bank(match: Match) -> Iterator[TextRange]:
    """After a word for "account" or "deposit" the bank's name is masked too, like the bank code in an IBAN."""
    if _fits(match):
        yield match.start("bank"), match.end(), BANK_ACCOUNT


ACCOUNTS = Local(
    shapes=(Matcher("account_with_bank", _CONTEXT, _WITH_BANK, _read_with_bank, before=2, needs_number=True),),
    with_context=(
        after_context_word("account_after_bank", BANK_ACCOUNT, _SHORT_NAMES, _ACCOUNT, is_account, gap=2),
        Matcher("account_before_bank", _THEN_A_WORD, _BEFORE_BANK, value_of(BANK_ACCOUNT, _fits), 28, 12, True),
    ),
)
