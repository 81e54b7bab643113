"""Chinese is identified by its characters, simplified or traditional."""

from spansieve.detect.language_id import Writing

WRITING = Writing(letters=r"\p{Han}", own_letters="這們麼嗎呢您妳說沒", charsets=("gb2312", "big5"))
