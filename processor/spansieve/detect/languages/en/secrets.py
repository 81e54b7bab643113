"""How a password, a PIN, a key or a user id is given in English."""

from spansieve.detect.fields import values
from spansieve.detect.finding import SECRET
from spansieve.detect.recognisers.context import context_words
from spansieve.detect.recognisers.secrets import GIVEN
from spansieve.detect.recognisers.secrets_in_prose import SecretWords
from spansieve.detect.rule import FILLER, Match, Matcher, Regex, value_of, words

_PASSWORD = "password passwd passcode passphrase pwd pw my_pass"
_OWN = "(?:the|my|your|our|his|her|a)(?: new| old| temporary| current| admin| wi-?fi)?"
_PASSPHRASE_IS = f"{context_words(_PASSWORD)} (?:is|was|to|will be)"
_PASSPHRASE = rf"{_PASSPHRASE_IS}:? (?P<quote>[\"'″])(?P<value>[^\n\"'″{FILLER}]{{4,100}})(?P=quote)"
_REJECTED = '(?i:(?:invalid|wrong|incorrect|bad) password) "'
_REJECTED_WORD = rf'{_REJECTED}(?P<value>[A-Za-z]{{4,64}})"'
_CODE_IS = f"{context_words('your_code the_code')} is"
_CALLED_A_CODE = r" is (?:your (?:\w{1,16} ){0,2}(?:code|PIN|OTP)|my (?:PIN|OTP|verification code))\b"
_HEADING = r"(?i:password|passcode|api[ _]?key|secret|token|recovery code)\r?\n"
_UNDER_HEADING = rf"\b{_HEADING}(?:\r?\n)?(?P<value>{values.STRONG_PASSWORD.pattern}|[A-Za-z\d]{{16,64}})(?![^\r\n])"
_ENDS_SENTENCE = Regex(r"[.,]?\s*$|[.,]\s|\n| (?:and|but)\b")
_STATES = words(
    """weak strong secure safe correct right valid long short blank simple good bad fine old new same lost gone secret
    private case not too the set reset stolen forgotten known unique easy hard complex here there below above what that
    this change login continue proceed work again now sent temporary ready broken okay insecure shown one use update"""
)


def _is_word_password(match: Match) -> bool:
    is_given = match["link"] in (" is", " was", " is:") and match["value"].lower() not in _STATES
    return is_given and bool(_ENDS_SENTENCE.match(match.string, match.end("value")))


_read_token = value_of(SECRET, lambda match: values.is_like_password(match["value"]))

SECRETS = SecretWords(
    password=_PASSWORD,
    key="api_?key secret_key access_key license_key my_key the_key secret token",
    pin="(?:pin|otp|passcode|cvv|cvc|(?:verification|security|one-time|2fa|access|door|gate)_code)(?:_code|_number)?",
    links="is was to as be should will has been now still set reset changed just provided used",
    whose=r"(?: (?:for|of|on|to|at|I|we|you)(?: [\w.@'-]{1,40}){1,4}?(?= is| was|:| to))?",
    mine="my our his her wi-?fi admin temporary new",
    is_word_password=_is_word_password,
    near="password passwords passwd passcode (?:log|sign)(?:ged|ging|ed|ing)?_?in_(?:with|using) wi-?fi_(?:code|key)",
    login="login credentials creds id/pw user/pass username/password",
    login_link=" is| are",
    called_a_password=f" (?:is|was|as|for) {_OWN} (?i:password|passcode)",
    user_id="user_?id user_?name login_(?:id|name) screen_name my_handle my_login (?:logged|signed)_in_as",
    user_id_mine=r"\b(?i:my)",
    user_id_link=",? (?:is|was|it's|which is|should be|would be)",
    not_a_user_id="ed|ing",
    own=(
        Matcher("rejected_password", _REJECTED, _REJECTED_WORD, GIVEN, before=24, after=66),
        Matcher("passphrase_in_prose", _PASSPHRASE_IS, _PASSPHRASE, GIVEN, after=108),
        Matcher("secret_under_heading", _HEADING, _UNDER_HEADING, _read_token, before=16, after=68),
        Matcher(
            "code_before_context_word", r"\d{4} is (?:your|my) ", rf"\b\d{{4,8}}(?={_CALLED_A_CODE})", value_of(SECRET)
        ),
        Matcher("code_in_prose", _CODE_IS, rf"{_CODE_IS}:? (?P<value>\d{{6}})\b", value_of(SECRET)),
    ),
)
