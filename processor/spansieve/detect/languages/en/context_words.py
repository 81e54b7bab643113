from spansieve.detect.context_words import ContextWords

MONTHS = "january february march april may june july august september october november december"
_MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY, _YEAR = r"[0-3]?\d(?:st|nd|rd|th)?", r"(?:19|20)\d\d"

CONTEXT_WORDS = ContextWords(
    phone="phone phones telephone tel mobile cell cellphone fax whatsapp landline hotline msisdn ph",
    phone_verbs="""call calls called calling ring dial dialled dialed text texts texted sms message messages voicemail
        reach reached reachable contact contacted answering callback desk office (?:my|his|her|their|new|this)_number
        (?:me|us)_(?:at|on)""",
    card="card cards cc visa mastercard amex discover maestro jcb diners debit credit pan",
    account="account acct a/c acc routing aba bank checking savings sort_code bsb deposit_(?:in)?to",
    passport="passport",
    licence="driv(?:er|ers|er's|er’s|ing)_licen[cs]e (?:licen[cs]e|dl)_(?:number|no) (?-i:DL)(?=_?#|:)",
    id_number="""national_id national_insurance identity_card id_card tax_id taxpayer itin nino ni_number nhs_number
        medicare_number social_insurance aadhaar mrn medical_record""",
    birth=r"born dob d\.o\.b birth birth.?date date.of.birth birthday bday",
    ip="ip ipv4 addr address host client peer remote dns ping forwarded login ssh",
    ip_source="from blocked banned",
    after_phone=r"\(?(?:mobile|cell|office|home|work|fax|phone) is_my_(?:new_)?(?:phone|mobile|cell|number)",
    after_passport="(?:is_my_)?passport",
    after_birth="_is_(?:my|his|her)_(?i:birthday|birth_?date|date_of_birth|dob)",
    units="ms ns [kmg]i?b bytes tokens usd eur krw won dollars points miles rows times",
    version="""version ver v build release firmware driver upgraded? downgraded? sdk section clause chapter oid
        updated? bump(?:ed)? kernel cuda chrome edge windows office oracle""",
    other_dates=r"""party gift present cake dinner trip sale order deliver\w* by before until certificate updated
        changed rates? control coupon offer expir\w*""",
    number_words=r"numbers? num no\.? ids? code ref",
    links="is was of",
    sentence_ends="[a-z]{4}",
    speakers="user customer human caller",
    dates=rf"""{_MONTH}_(?:the_)?{_DAY}(?:,?_{_YEAR})?
        {_DAY}(?:_of_|[_-])?{_MONTH}(?:,?[_-]?{_YEAR}|-\d\d|(?![a-z]))""",
    digits="zero=0 oh=0 one=1 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9",
    repeated_digits="double=2 triple=3",
    at="at",
    dot="dot",
    mail_hosts="gmail googlemail yahoo hotmail outlook icloud proton protonmail aol",
)
