"""A machine's owner, as shown in its host name, in a folder's name or in shell output."""

from collections.abc import Callable

from spansieve.detect.fields import values
from spansieve.detect.finding import PERSON, USER_ID
from spansieve.detect.rule import Match, Matcher, Regex, any_of, value_of, words

# These devices are named after their owner by default. For the others, the tagger must confirm the name.
_PERSONAL = any_of("macbook macbookpro macbookair mbp imac mac-mini macmini mac-studio iphone ipad thinkpad")
_ANY = any_of("laptop desktop workstation pc mac air xps devbox")
_DEVICE = rf"-(?i:{_PERSONAL}|{_ANY})\b"
_NAME = "[A-Za-z][A-Za-z]{2,19}"
_OWNER_FIRST = (
    rf"(?<![\w-])(?P<value>{_NAME}?(?:-{_NAME}?)??)(?:(?<=[a-z]{{3}})ui)?-(?i:(?P<personal>{_PERSONAL})|{_ANY})\b"
)
_SOLD = Regex("iphone|ipad|macbook")  # in lower case these are just as often part of a shop's URL
_OF = rf"(?i:{_PERSONAL})(?:-(?:Pro|Air))?-(?:de|von|di|van|do|da)-"
_NO_OWNER = words(
    """new old apple lenovo work office home dev build best buy used refurbished cheap latest pro mini ubuntu docker
    remote virtual github claude gnome linux windows gaming local shared"""
)
# Tools that keep a folder for each project write its path with dashes.
_DASHED_HOME = r"(?:(?<![\w-])|(?<=\b[A-Za-z]-))-(?:Users|home)-|pytest-of-"
_LOGIN = r"(?P<value>[A-Za-z_][\w.-]{1,31}+)"
_PROMPT_END = r"(?::[~/][^\s$#]{0,200}| \S{1,64} ?)[$#%](?: |\n|\Z)"
_MODE = r"[-dl](?:[-r][-w][-xsStT]){3}[@+.]? +\d{1,6} +"
_UID = r"\b(?:uid|gid|groups)=(?:\d{4,10}|50\d)\("

_read_login = value_of(USER_ID, lambda match: values.can_be_handle(match["value"]))


def rules(is_name: Callable[[str], bool]) -> tuple[Matcher, ...]:
    def is_owner(match: Match) -> bool:
        name = match["value"].replace("-", " ")
        if not values.can_be_name(name) or not _NO_OWNER.isdisjoint(name.lower().split()):
            return False
        is_product = name.islower() and match["value"] + "-" in match[0] and _SOLD.fullmatch(match["personal"] or "")
        if match["personal"] and (name.endswith("s") or not is_product):
            return True
        return is_name(name.title()) or is_name(name.title().removesuffix("s"))

    return (
        Matcher("host_owner", _DEVICE, _OWNER_FIRST, value_of(PERSON, is_owner), before=60, after=2),
        Matcher("host_of_owner", _OF, rf"{_OF}(?P<value>{_NAME}(?:-[A-Z][a-z]+)?)", value_of(PERSON), 24, 4),
        Matcher(
            "dashed_home",
            "-(?:Users|home|of)-",
            rf"(?:{_DASHED_HOME})(?P<value>[A-Za-z]\w{{1,31}})",
            _read_login,
            before=12,
            after=4,
        ),
        Matcher(
            "shell_prompt",
            r"\w@[\w.-]+(?::[~/]| \S+ ?[$#%])",
            rf"(?<![\w.-]){_LOGIN}@[\w.-]{{1,64}}+{_PROMPT_END}",
            _read_login,
            before=170,
            after=210,
        ),
        Matcher("file_owner", _MODE, _MODE + r"(?P<value>[a-z_][\w.-]{1,31})", _read_login, before=32, after=4),
        Matcher("uid", _UID, _UID + _LOGIN, _read_login, before=20, after=4),
    )
