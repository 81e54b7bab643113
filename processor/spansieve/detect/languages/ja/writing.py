"""Japanese is identified by kana, or else by characters that Chinese does not use."""

from spansieve.detect.language_id import Writing

WRITING = Writing(
    letters=r"\p{Han}\p{Hiragana}\p{Katakana}", own_letters=r"\p{Hiragana}\p{Katakana}", charsets=("shift_jis",)
)
