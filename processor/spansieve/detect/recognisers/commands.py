"""Passwords that are recognised by their position in a command line, an argument list or a Redis command."""

from collections.abc import Sequence
from itertools import accumulate

from spansieve.detect.fields import values
from spansieve.detect.finding import SECRET
from spansieve.detect.recognisers.secrets import GIVEN
from spansieve.detect.rule import FILLER, QUOTES, Match, Matcher, Regex, value_of

VALUE = rf"(?P<value>(?!-)[^\s{QUOTES}{FILLER}]{{1,256}}+)"
_QUOTE = f"[{QUOTES}]?"
_SAME_COMMAND = r"[^\n|;&]{0,160}?"
_NEXT = rf"(?:{_QUOTE},? (?:\\\n\s{{0,8}})?{_QUOTE}|[{QUOTES}],[{QUOTES}])"  # the gap between arguments
_WORD = rf"[^\s{QUOTES}-][^\s{QUOTES}]{{0,63}}"
# Programs, and what stands before the password in each. A space stands for any gap between two arguments.
_FLAGS = {
    "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlpump mysqlsh mariadb 7z 7za unrar rar": "-p",
    "sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell": "-p ?",
    "docker podman az oc helm cf": "login.{0,120}? -p ?",
    "redis-cli valkey-cli": "-a ",
    "sqlcmd bcp zip unzip mosquitto_pub mosquitto_sub ipmitool": "-P ",
    "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami": "-w ",
    "keytool jarsigner": "-(?:src|dest)?(?:store|key)pass ",
    "ssh-keygen": "-[NP] ",
    "openssl": "pass:",
    "curl": r"(?:-[uU]|--user|--proxy-user) ?[^\s:]{1,64}:",
    "smbclient rpcclient": r"-U ?[^\s%]{1,64}%",
    "sqlplus": r"\w{1,32}/",
    "htpasswd": rf"-(?=\w{{0,3}}b)(?:\w{{0,3}}n\w{{0,3}}|[A-Za-mo-z]{{1,4}} {_WORD}) {_WORD} ",
    "rabbitmqctl": rf"(?:add_user|change_password) {_WORD} ",
    "gh": r"secret set \w{1,64} (?:-b|--body) ",
    "aws npm yarn pnpm git": r"config(?:ure)?(?: set| --global)? \S{0,80}(?i:secret_access_key|token|password) ",
}
_PROGRAMS = " ".join(_FLAGS).split()


def _before_password(programs: str, flag: str) -> str:
    return rf"(?:{programs.replace(' ', '|')})(?![\w/-]){_SAME_COMMAND}" + f" {flag}".replace(" ", _NEXT)


_COMMAND = rf"\b(?:{'|'.join(_before_password(*each) for each in _FLAGS.items())}){_QUOTE}{VALUE}"
_PROGRAM_AND_ARGUMENT = rf"\b(?:{'|'.join(_PROGRAMS)})[^\w/-]"
_PIPED = (
    rf"\becho (?:-n )?{_QUOTE}(?:\w{{1,32}}:(?=.{{1,270}}chpasswd))?{VALUE}{_QUOTE} ?\|"
    rf"(?= ?sudo -S|{_SAME_COMMAND}(?:--password-stdin|chpasswd))"
)
# `-p VALUE` after any command. The value must start like a password, which excludes the paths of `mkdir -p`.
_OPTION, _STRONG_START = " -[pP] ", r"[A-Za-z!#-&@^]+\d"

_REDIS_WORD = r"(?i)\b(?:auth2?|requirepass|masterauth|setuser)\b"
_REDIS_GAP = rf"(?:\r?\n\$\d{{1,3}}\r?\n|{_QUOTE}, args: \[ ?{_QUOTE}|{_NEXT})"  # also RESP and ioredis
_REDIS = (
    rf"(?i)\b(?:(?P<auth>auth2?){_REDIS_GAP}(?:[a-z][a-z_-]{{0,31}}{_REDIS_GAP}(?!setname|keys))?"
    rf"|(?:requirepass|masterauth){_REDIS_GAP}|setuser\b{_SAME_COMMAND} >){VALUE}"
)
_REDIS_BEFORE = Regex(rf"(?i)(?:(?<![^\n])|[>\]] |[:=] ?|[\[(]|hello \d |redis.*|migrate .*){_QUOTE}\Z")
_REDIS_AFTER = Regex(rf"(?i){_QUOTE}(?:[\r\n\])]|\Z| setname| keys)|[{QUOTES}]")
_MOST_ARGUMENTS = 64
_NAMES = frozenset(_PROGRAMS) | {"AUTH", "auth", "HELLO", "hello", "CONFIG", "config", "ACL"}


def _is_redis_password(match: Match) -> bool:
    """`auth` is also a word, so it counts only in a command's position, or in capitals before a likely password."""
    text, value = match.string, match["value"]
    if values.is_empty(value) or values.PROPERTY.fullmatch(value):
        return False
    if not match["auth"]:
        return values.is_like_password(value) or bool(_REDIS_AFTER.match(text, match.end()))
    if match["auth"].isupper() and values.is_like_password(value) and not value.isupper():
        return True
    is_command = _REDIS_BEFORE.search(text[max(0, match.start() - 80) : match.start() + 1][:-1])
    is_password = values.is_like_password(value) or (match["auth"].isupper() and not value.isupper())
    return bool(is_command and is_password and _REDIS_AFTER.match(text, match.end()) and not values.is_code(value))


_IN_ARGUMENTS = (
    Matcher("command_password", _PROGRAM_AND_ARGUMENT, _COMMAND, GIVEN, 24, 320),
    Matcher("redis_password", _REDIS_WORD + r"[^\w:=.(/]", _REDIS, value_of(SECRET, _is_redis_password), 16, 200),
)
RULES = (
    *_IN_ARGUMENTS,
    Matcher("piped_password", "--password-stdin|sudo -S|chpasswd", _PIPED, GIVEN, before=480, after=0),
    Matcher(
        "password_option",
        _OPTION + _STRONG_START,
        f"{_OPTION}(?={_STRONG_START})(?P<value>{values.STRONG_PASSWORD.pattern})",
        value_of(SECRET, lambda match: not values.TECHNICAL.search(match["value"])),
    ),
)


def is_program(argument: str) -> bool:
    return argument.rpartition("/")[2] in _NAMES


def passwords(arguments: Sequence[str]) -> set[int]:
    """Which items of an argument list hold a password. The first is the program."""
    kept = [each[:256].replace(" ", "_") for each in arguments[:_MOST_ARGUMENTS]]
    line, ends = " ".join(kept), list(accumulate(len(each) + 1 for each in kept))
    starts = (each[0] for matcher in _IN_ARGUMENTS for each in matcher.ranges(line, [0, *ends]))
    return {sum(end <= start for end in ends) for start in starts}
