"""A Japanese account number has seven digits, fewer than the general rule requires."""

from spansieve.detect.finding import BANK_ACCOUNT
from spansieve.detect.recognisers.context import after_context_word, context_words
from spansieve.detect.recognisers.local import Local

_CONTEXT = context_words("口座 普通 当座")

BANKS = Local(with_context=(after_context_word("account_short", BANK_ACCOUNT, _CONTEXT, r"\d{7}", bool, gap=8),))
