"""User ids and handles outside fields: mentions, home folders, ids given in a sentence, and ids that spell a name."""

from collections.abc import Callable

from spansieve.detect.fields import values
from spansieve.detect.fields.vocabulary import SCRIPTS, key_words
from spansieve.detect.finding import USER_ID
from spansieve.detect.not_names import SOURCE_FILE
from spansieve.detect.recognisers import secrets_in_prose
from spansieve.detect.rule import FILLER, Match, Matcher, Regex, value_of, words

# Decorators, doc tags, CSS rules and group mentions.
_CODE_WORDS = words(
    """property staticmethod classmethod dataclass abstractmethod contextmanager override overload wraps cache tool task
    param params return returns throws type typedef see since deprecated author example link todo test inject autowired
    component service media import keyframes font charset apply tailwind context id graph latest next timestamp version
    everyone here channel all team mention mentions username user handle echo brief ts-ignore ts-expect-error
    ts-nocheck flow internal default builder slf4j getter setter"""
)
_DECLARATION = Regex(r" (?:public|private|protected|class|def|fun|func|var|val)\b")
_ADDRESSED = Regex(
    r"(?i)(?:\b(?:thanks?(?: you| to)?|thx|cc|by|ping|ask|dm|follow|hi|hey|rt|am|i'm|handle|account|twitter|instagram)"
    r"(?: is)?[:,]? \[?|todo\()\Z"
)
_CODE_LINE = Regex(
    r"[{};]\s*$|^\s*[\w.@]+ = |<<|\)\s*\{|^\s*(?:\* @|/\*\*|>>>)"
    r"|\b(?:SELECT|UPDATE|INSERT|DELETE|WHERE|VALUES|DECLARE|EXEC|SET)\b"
    r"|(?i:\b(?:annotat|decorat|directive|npm\b|packages?\b|scopes?\b|where \w+ ?=))"
    r"|[=<>{] ?@|^\s*\(.*\) @|<\w+ @|\bdef \w"
)
_CODE_NAME = Regex(
    rf"[A-Z][a-z]{{2,}}(?:able|ional|ated|ride|ler|tory|tion)|.*{SOURCE_FILE}|(?:pytest|app|self|functools|typing)\..*"
)
_CODE_PARTS = words(
    """id ids body param mapping request response valid null value variable bean entity column table controller config
    cache method manager property before after mock test json get set input output data async required exempt
    parameters options call"""
)
_MENTION = (
    rf"(?<![\w@/.:=\])}}{FILLER}-])@(?P<value>[A-Za-z_]\w{{1,31}}+(?:[.-]\w{{1,20}}+){{0,2}}+)(?![(/@{{]| ?=|[\"']:)"
)
_REACH = 120
_HOME, _LINKEDIN = "/(?:home|Users)/", r"linkedin\.com/in/"
_FOLDER = rf"(?P<value>[A-Z][a-z]+ [A-Z][a-z]+(?=[/\\])|[\w{SCRIPTS}][\w{SCRIPTS}.-]{{0,63}}(?<!\.))"
_HOME_FOLDER = rf"(?:(?:(?<![\w.-])|(?<=/mnt/c)){_HOME}|{_LINKEDIN}){_FOLDER}"
_NETWORK = r"(?:(?:twitter|instagram|facebook|//x)\.com/|//t\.me/)"
_PROFILE = rf"{_NETWORK}(?P<value>\w[\w.]{{2,29}}(?<!\.))"
_PAGES = words(
    "home search explore share sharer intent hashtag login help about settings groups pages events watch reel"
)
# Letters followed by a number, which excludes the words of a URL route and UUIDs.
_USER = r"(?:\b[Uu]ser ['\"]?|/users/)(?P<value>[A-Za-z]{2,20}(?:[_.][A-Za-z]{1,20})?[_.]?\d{2,6})\b"
_LAST_NAME = r"[_.](?P<last>[A-Za-z][a-z]{1,15})[_.]?\d{2,6}\b"
_ENDS_ID = r"(?![@(]|[.-]\w)"
_SPELLED = rf"(?<![\w.-])(?P<first>[A-Za-z][a-z]{{1,15}}){_LAST_NAME}{_ENDS_ID}"


def _is_mention(match: Match) -> bool:
    """False for an annotation, a decorator, a query parameter, a package scope or a file."""
    text, value, (start, end) = match.string, match["value"], match.span()
    if value.lower() in _CODE_WORDS or _CODE_NAME.fullmatch(value):
        return False
    before = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    after = text[end : end + _REACH].partition("\n")[0]
    if _ADDRESSED.search(before[-24:]):
        return True
    is_decorator = not before.strip() and not after.strip() and end < len(text)
    is_code = before.endswith("`") or _DECLARATION.match(after) or not _CODE_PARTS.isdisjoint(key_words(value))
    if is_decorator or is_code:
        return False
    return not _CODE_LINE.search(f"{before}@{after}")


_read_folder = value_of(USER_ID, lambda match: " " in match["value"] or values.can_be_handle(match["value"]))
_read_profile = value_of(USER_ID, lambda match: match["value"].partition(".")[0] not in _PAGES)


def rules(is_name: Callable[[str], bool]) -> tuple[Matcher, ...]:
    def spells_a_name(match: Match) -> bool:
        return is_name(f"{match['first'].title()} {match['last'].title()}")

    return (
        Matcher("mention", r"\B@[A-Za-z_]\w", _MENTION, value_of(USER_ID, _is_mention), before=3, after=2),
        Matcher("home_folder", f"{_HOME}|{_LINKEDIN}", _HOME_FOLDER, _read_folder, before=16, after=2),
        Matcher("profile_link", _NETWORK, _PROFILE, _read_profile, before=16, after=4),
        Matcher("id_after_user", _USER, _USER + _ENDS_ID, value_of(USER_ID), before=56, after=2),
        secrets_in_prose.user_id(),
        Matcher("id_spells_name", f"[a-z]{_LAST_NAME}", _SPELLED, value_of(USER_ID, spells_a_name), 40, 2),
    )
