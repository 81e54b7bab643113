"""Rejects words that a tagger took for a person when their position shows that they are code or a time zone."""

from spansieve.detect.rule import Regex, any_of

SOURCE_FILE = r"\." + any_of(
    "py pyi js jsx ts tsx mjs cjs go rs java kt rb php cs c h cc cpp swift sh md toml yaml yml json lock sql css vue"
)
_ZONES = "(?:Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)"
_TIME_ZONE = Regex(rf"\b{_ZONES}(?:/[A-Z][A-Za-z_-]{{2,24}}){{1,2}}")
_CAMEL_CASE = Regex(r"(?!(?:de|di|da|la|le|van|von|mc|mac|al|el)[A-Z])[a-z]+(?:[A-Z][a-z\d]*)+")
_CALL_OR_FILE = Regex(rf"\(\)|{SOURCE_FILE}\b")
_KEY_OF_A_SETTING = Regex(r"['\"]: (?:None|True|False|null|true|false)\b")
_TAG = Regex(r"</?\w+>")
# A user's home folder comes earlier in the path than any of these, and a separate rule finds it.
_IN_LIBRARY = Regex(r"(?:(?:site-packages|dist-packages|node_modules|/pkg/mod)[/\\][\w./\\@-]*|(?<![\w.])\.)\Z")
_REACH = 120


def is_no_name(text: str, start: int, end: int) -> bool:
    word = text[start:end]
    if " " in word or not word.isascii():
        return False
    before = text[start - 1 : start]
    if "/" in text[max(0, start - 1) : end + 1] or before == "_":
        zones = _TIME_ZONE.finditer(text, max(0, start - 48), end + 48)
        if any(zone.start() <= start and end <= zone.end() for zone in zones):
            return True
    if before in ("<", "/") and _TAG.match(text, start - 1 - (before == "/")):
        return f"</{word}>" in text
    if before in ("/", "\\", ".") and word.islower() and _IN_LIBRARY.search(text, max(0, start - _REACH), start):
        return True
    if before in ("'", '"') and word.islower() and _KEY_OF_A_SETTING.match(text, end):
        return True
    is_one_word = word.isalnum() and before not in ("_", "-")
    return bool(_CAMEL_CASE.fullmatch(word) or (is_one_word and not word.istitle() and _CALL_OR_FILE.match(text, end)))
