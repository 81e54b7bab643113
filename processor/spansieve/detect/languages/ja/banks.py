"""An account number has seven digits, fewer than elsewhere."""

from spansieve.detect.finding import BANK_ACCOUNT
from spansieve.detect.recognisers.context import after_context_word, context_words
from spansieve.detect.recognisers.local import Local

BANKS = Local(
    cued=(after_context_word("account_short", BANK_ACCOUNT, context_words("口座 普通 当座"), r"\d{7}", bool, gap=8),)
)
