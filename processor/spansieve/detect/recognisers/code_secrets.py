"""Passwords that are recognised by their position in a file, a query or a function call."""

from spansieve.detect.recognisers.commands import VALUE
from spansieve.detect.recognisers.secrets import GIVEN
from spansieve.detect.rule import QUOTES, Matcher

_QUOTED = f"[{QUOTES}]?{VALUE}[{QUOTES}]?"
_ENV = r"\bENV \w{0,40}(?:PASSWORD|SECRET|TOKEN|API_KEY) "
_SQL = r"(?i)(?:identified (?:with \w{1,32} )?by |set password (?:for \S{1,64} )?= ?)"
_NETRC = r"\bmachine [\w.-]{1,64}\s{1,8}login \S{1,64}\s{1,8}password "
_PLIST = r"(?i)(?:password|secret|token|api_?key)</key>"
_LOGIN_CALL = r"(?:[Aa]uth|[Ll]ogin|authenticate|sign_?[Ii]n)(?: ?= ?)?\("
_PASSWORD_CALL = r"(?:set|check|hash|verify|change|with)_?[Pp]assword\("
_CALL = rf"(?:{_LOGIN_CALL}[{QUOTES}][^\s{QUOTES}]{{1,64}}[{QUOTES}], ?|{_PASSWORD_CALL})[{QUOTES}]{VALUE}[{QUOTES}]\)"

RULES = (
    Matcher("dockerfile_password", _ENV, _ENV + _QUOTED, GIVEN, before=56),
    Matcher("sql_password", _SQL, f"{_SQL}['′]{VALUE}", GIVEN, before=88),
    Matcher("dsn_password", r"@tcp\(", r"\b\w{1,32}:(?P<value>[^\s:]{1,64})@tcp\(", GIVEN, before=104, after=0),
    Matcher("call_password", rf"(?:{_LOGIN_CALL}|{_PASSWORD_CALL})[^\w)]", _CALL, GIVEN, before=24, after=328),
    Matcher("plist_password", _PLIST, _PLIST + r"\s{0,32}<string>(?P<value>[^<\n]{1,256})", GIVEN, after=44),
    Matcher("netrc_password", _NETRC, _NETRC + VALUE, GIVEN, before=160),
)
