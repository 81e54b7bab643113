"""How a password, PIN, key or user id is given in Korean. A particle joins the context word, and a verb the value."""

from spansieve.detect.fields import values
from spansieve.detect.finding import SECRET
from spansieve.detect.recognisers.secrets_in_prose import VALUE, SecretWords
from spansieve.detect.rule import QUOTES, Match, Matcher, Regex, any_of, value_of

_PASSWORD = "비밀_?번호 비번 패스워드"
_CONTEXT = any_of(
    f"""{_PASSWORD} (?i:password|pwd?)(?:은|는|가|를) 암호 인증_?(?:번호|코드|키) 보안_?코드 토큰 API_?키
    시크릿(?:_?키)? 핀_?번호 CV[CV] OTP PIN 공동_?현관 도어락"""
)
_PARTICLE = r"(?P<particle>[은는이]?요\??|[은는이가을를도])?"
_ASIDE = r"(?: (?:\d?[가-힣]{1,4}[은는]|그냥|아마|원래|지금|현재|새로))?"
_COUNTER = "(?P<counter> ?(?:자|글자|개|회|번째|일|년|분|초|원|비트))?"
_GIVEN = rf"(?P<context>{_CONTEXT}){_PARTICLE}{_ASIDE}[ :=\[(*]{{0,4}}[{QUOTES}]?{VALUE}(?<!\]){_COUNTER}"
_IS = "입니다|이에요|예요|이고|인데|이야|야"
_AS_VALUE = Regex(rf" ?(?:{_IS}|임|였|이었|입력했|으?로 ?(?:바|변경|설정|했|해(?!시)))|[.,]?\s*$|\n")
_TOPIC = f"{any_of(_PASSWORD)}(?:은|는) "
_IN_HANGUL = rf"{_TOPIC}[{QUOTES}]?(?P<value>[가-힣]{{2,12}}\d[!#-&*+\--~]{{1,24}}+)(?=[{QUOTES}]? ?(?:{_IS}|$))"


def _is_password(match: Match) -> bool:
    value = match["value"]
    if values.is_empty(value) or match["counter"]:
        return False
    if match["context"].isascii():
        return value.isdigit() and match["particle"] is not None
    if match["context"] == "토큰":
        return values.is_like_token(value)
    if values.PROPERTY.fullmatch(value):
        return False
    if value.lstrip(".").isalpha():  # an English word, as in "reset 해주세요", counts only if it ends the clause
        return len(value) > 3 and not value.isupper() and bool(_AS_VALUE.match(match.string, match.end()))
    return "~" not in value[:3] and len(value) > 3


SECRETS = SecretWords(
    near=_PASSWORD,
    login="아이디/비번 아이디/비밀번호 계정",
    login_link="은|는",
    called_a_password=f"{any_of('이 가 은 는 을 를 으로 로')} (?:제 |내 |새 |임시 )?{any_of(_PASSWORD)}"
    "(?:예요|입니다|야|인데|이에요|(?:을|를) ?(?:바|변경|설정))",
    user_id="아이디",
    user_id_mine="[제내]",
    user_id_link="[은는가]",
    user_id_end="[이입예인]",
    own=(
        Matcher("password_in_korean", _CONTEXT, _GIVEN, value_of(SECRET, _is_password), before=10, after=24),
        Matcher("password_in_hangul", _TOPIC, _IN_HANGUL, value_of(SECRET), before=8),
    ),
)
