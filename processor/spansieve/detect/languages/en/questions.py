"""The topics of English questions, and the words around a value in a reply."""

from spansieve.detect.answers.language import QuestionWords, each

_PEOPLE = """host guest passenger traveler traveller patient recipient customer cardholder holder driver child son
    daughter spouse partner wife husband friend person contact beneficiary payee doctor attendee"""
_THINGS = """company business bank hotel restaurant venue product project file folder branch function class table app
    team store shop event device network domain server model plan street city"""

QUESTIONS = QuestionWords(
    topics={
        "NAME": each("your full first last middle given family legal maiden his her their whose", "name names")
        + each(_PEOPLE, "name")
        + each("'s ’s", "name")
        + each("name_of_the name_of_your names_of_the", _PEOPLE)
        + each("name", "and please on_the on_your is_on is_it is_the should_i_put shall_i_put")
        + """name, name: and_name a_name_for_the_booking surname forename who_am_i_speaking who_am_i_talking
        who_am_i_chatting who_is_calling who's_calling who_is_this whom_am_i who_i'm_speaking who_do_i_have
        call_you address_you""",
        "BIRTH": "date_of_birth dates_of_birth birth_date birthday dob d.o.b you_born year_of_birth birth_year",
        "PHONE": """phone phone_number telephone mobile cell cellphone whatsapp contact_number callback_number
            best_number good_number your_number number_to_reach number_to_call reach_you call_you_back call_you_on
            call_you_at text_you number_can_we number_can_i number_should""",
        "ACCOUNT": """account_number account_numbers account_no account_# acct bank_account routing_number sort_code
            iban which_account bank_details checking_account savings_account""",
        "CARD": "card_number credit_card debit_card long_number digits_of_your_card digits_of_the_card card_details",
        "PIN": "pin pin_number pin_code cvv cvc cvv2 otp 2fa digit_code digits_on_the_back code_we code_i code_you"
        + each("security verification one-time one_time access authentication sms login door gate", "code"),
        "PASSWORD": "password passcode passphrase api_key access_token secret_key recovery_code backup_code",
        "SECURITY_ANSWER": each("security secret", "question answer word")
        + each("pet pet's pet’s", "name")
        + """memorable_word childhood_pet first_pet name_of_the_pet name_of_your_pet first_school first_car""",
        "SSN": "ssn social_security your_social",
        "PASSPORT": "passport",
        "LICENCE": each("driver's driver’s drivers driver driving", "license licence")
        + each("license licence", "number"),
        "ID_NUMBER": """national_id national_insurance tax_id taxpayer id_number identity_number identification_number
            nhs_number medicare_number social_insurance medical_record mrn itin aadhaar""",
        "ADDRESS": "address where_do_you_live"
        + each("where_should_we where_should_i where_shall_we where_can_we", "ship send deliver mail post"),
        "POSTCODE": "postcode post_code postal_code zip zip_code",
        "USER_ID": "username user_name user_id login_name login_id your_handle",
        "OTHER": each(_THINGS, "name")
        + "".join(f" {thing}'s_name " for thing in _THINGS.split())
        + each("name_of_the name_of_your", _THINGS)
        + each("ip mac web wallet server email e-mail", "address")
        + each("order booking ticket case tracking transaction ride", "id_number")
        + each("promo discount coupon error confirmation", "code")
        + each("pin", "the a this down")
        + """order invoice tracking ticket case_number reference booking_number reservation_number confirmation_number
        serial sku model_number flight_number room_number policy_number claim_number version port amount quantity
        how_much how_many how_long how_old what_time what_date which_date what_day which_day expiry expiration
        zip_file phone_model which_phone""",
    },
    requests="""please enter provide tell give type share confirm need needs require send state spell say verify read
        what what's may_i can_i could_i can_you could_you let_me_know""",
    again="""again repeat retry once_more one_more_time didn't_catch didn't_get didn’t_catch didn’t_get not_catch match
        incorrect invalid wrong not_right re-enter double-check cannot_authenticate not_valid understand spell pardon
        go_ahead take_your_time ready expired resent sent_another sent_a_new""",
    mine="my our",
    fillers="""yes yeah yep yup sure ok okay oh ah um umm uh er erm hm hmm hmmm well so hi hello hey right alright of
        course certainly sorry please thanks thank you it it's its is was that that's thats this i i'm im am my the a
        name name's names full first last surname think guess believe maybe probably just here speaking mr mrs ms miss
        dr be should would under his her their he she he's she's actually try use password username again go me""",
    introductions="is was it's its i'm im am name's that's under called named mr mrs ms miss dr try",
    everyday="""about after all already also an another any anything are as ask at back because been before book but by
        bye call calling can can't cannot cancel cant change check come could did didn't do does doesn't don't done dont
        fine for forget forgot forgotten from get give going good goodbye got great had hang has have having help hold
        how human i'd i'll i've idea if in instead into isn't know later leave let let's like look looking lost make
        mind minute moment more much need needed never nevermind new next no none nope not nothing now number on one
        only or order other our out over pass pay prefer private question rather ready really refund remember reset same
        say sec second see send share skip some someone something stop still talk tell than them then there these they
        thing those time to told too trying unknown unsure up us very wait want wanted wants we were what what's when
        where which who why with without won't working wrong your account pin agent representative operator anonymous
        bad cool nice weird expired changed blank empty correct incorrect secret locked""",
    conjunctions="and or but &",
    digits="""zero oh o nought one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
        double triple""",
    dates="""january february march april may june july august september october november december jan feb mar apr jun
        jul aug sep sept oct nov dec first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
        thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth st nd rd th""",
    in_dates="of the to on in and for at slash dash",
    units="% am pm dollars usd euros pounds bucks percent years months weeks days hours minutes times people digits",
    askers="assistant agent ai bot chatbot support operator rep representative advisor interviewer q question",
    repliers="user customer human caller client patient guest visitor me a answer",
)
