"""When a Japanese word counts as a name that was found elsewhere in its span. People are called by the family name."""

import re

from spansieve.detect.masker_words import PropagationWords, Script

_TITLE = " ?(?:様|さま|さん|氏|殿|君|くん|ちゃん|先生|部長|課長|社長|です|と申)"

PROPAGATION = PropagationWords(
    stand_ins="お客様 顧客 ユーザー ゲスト 管理者 担当者 匿名 不明 なし テスト",
    script=Script(
        word=re.compile("[ぁ-ゖァ-ヺー一-鿿々]+"),
        given_name=re.compile("(.々.|..).{1,3}"),
        after_given_name=re.compile(_TITLE),
        after_short_value=re.compile(f"{_TITLE}|[はがをにのともへ]|(?![ぁ-ゖァ-ヺー一-鿿])"),
        is_spaced=False,
    ),
)
