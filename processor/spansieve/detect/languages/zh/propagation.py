"""When a Chinese word counts as a name that was found elsewhere in its span. Nothing marks where a word ends."""

import re

from spansieve.detect.masker_words import PropagationWords, Script

PROPAGATION = PropagationWords(
    stand_ins="用户 用戶 客户 客戶 顾客 访客 訪客 管理员 管理員 客服 未知 测试 測試 先生 女士 小姐",
    script=Script(
        word=re.compile("[一-鿿]+"),
        given_name=re.compile(".(..)"),
        after_given_name=re.compile("先生|女士|小姐|老师|老師|同学|同學|[哥姐总總]|,?，?[你您]好"),
        after_short_value=re.compile(""),
        is_spaced=False,
    ),
)
