"""A Brazilian account may be short, but has a check digit after a hyphen."""

from spansieve.detect.finding import BANK_ACCOUNT
from spansieve.detect.recognisers.context import after_context_word, context_words
from spansieve.detect.recognisers.local import Local

_CONTEXT = context_words("conta")

BANKS = Local(
    with_context=(after_context_word("account_short", BANK_ACCOUNT, _CONTEXT, r"\d{4,6}-[\dX]", bool, gap=16),)
)
