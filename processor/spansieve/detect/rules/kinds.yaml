# The kinds of label. Each language lists its own labels for a kind. The rule id of a kind is its name plus `_label`.
patterns:
  NO_AMOUNT: '(?![:/]\d|{UNIT}|[년年])'
  CODE_NUMBER: |-
    (?!{DATE_OR_DECIMAL}\Z|\D* [a-z]{3,} )[A-Za-z{SCRIPTS}]{0,8}[ :_-]{0,2}[+(#]{0,2}[\dA-Za-z*●][\dA-Za-z ()./:*●_-]{1,60}
    (?<! [a-z]{3})(?<![a-z]{6})
  A_NUMBER: '#?{START}{AFTER_CURRENCY}(?P<value>{NUMBER}{EXTENSION}){LOOSE_END}{NO_AMOUNT}'
  AN_ID: '#?{START}{AFTER_CURRENCY}(?!{aside})(?P<value>{ID}){END}{NO_AMOUNT}'
  A_CARD: '{START}(?P<value>\d{4}(?:[ -]?[\d*xX]{4}){2}[ -]?\d{4}(?!\d)|{NUMBER}){LOOSE_END}{NO_AMOUNT}'
  A_POSTCODE: |-
    (?<![\w-])(?:\d{3}[ -]\d{3,4}|\d{4,6}(?:-\d{3,4})?|\d\d\.?\d{3}-?\d{3}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d])(?![\w-]
    |[.,:]\d){NO_AMOUNT}
  # These look ahead for a number of digits.
  DIGIT: '(?:[ ()./+A-Za-z-]{0,3}\d)'
  FIVE: '(?=[#A-Za-z-]{0,16}{DIGIT}{5})'
  SEVEN: '(?=[#A-Za-z-]{0,16}{DIGIT}{7})'
  NINE: '(?={DIGIT}{9})'
  # A number or a method that describes a password, as in "12-64 characters" or "argon2id".
  NO_PROPERTY: |-
    (?!(?i:\d{1,3}[+-]?(?:-?[a-z]{1,12}|[-~]\d+)?|\d{4}-\d\d-\d\d|(?:sha|aes|md|utf|base)-?\d+|2fa|bcrypt|scrypt
    |argon2\w*|pbkdf2\S*|oauth2\S*|windows\d+)(?![!#-&*+0-9@-Z^_a-z-]))
  # A password of the kind that sites demand: letters, a digit, and a capital or a symbol.
  TYPED: '[\w!#-&*@^-]'
  STRONG_PASSWORD: |-
    (?<![!#-&*+\--9@-Z^_a-z])(?={TYPED}{8,32}+(?![=(/]|[.:]\w))(?={TYPED}*?[a-z]{2})(?={TYPED}*?\d)(?![$%#@]
    |{TYPED}*?(?i:auth|hash|sha\d|error|exception|base\d|utf|argon|office|_v\d))(?:[A-Z]
    |(?=\w*+[!#-&@^])){TYPED}++(?<![*-])
  # Right after its label, any word with a digit or a symbol will do.
  FIRST: '\A[ ,]{0,2}(?:{adverbs} |to )?'
  NEAR_PASSWORD: |-
    (?:{FIRST}(?=[A-Za-z_-]{0,32}[\d!#-&@^]|[^\s,]{0,32}\d)(?!{CODE}|[(\[{}=.@/-]|{YEAR}\b)(?=[!-~]{4})
    |(?={STRONG_PASSWORD})){NO_PROPERTY}(?P<value>{TOKEN}){NO_AMOUNT}
  NEAR_KEY: |-
    (?<![\w/.:+-])(?=[\w+/=-]{12})(?=[\w+/-]{0,64}?[A-Za-z]\d+[A-Za-z]|[\w+/-]{0,64}?\d[A-Za-z]+\d
    |{UUID})(?!{CODE})(?P<value>{TOKEN})
  A_PIN: |-
    (?<![A-Za-z\d])(?<!\d[.,:/-])(?<![A-Za-z][./-])[#*]?(?:\d{3}[ -]\d{3}
    |\d{3,8}(?:[#*]\d{3,8})?)[#*]?(?<!\*(?=\*))(?![A-Za-z\d#]|[.,:/-]\d){NO_AMOUNT}
  IS_NO_MESSAGE: |-
    (?!(?=(?:[A-Za-z'’]+,? ){2})(?:.* )?(?i:{in_messages})\b|.*[{SCRIPTS}] .*[{SCRIPTS}]|~?(?:/[a-z_.][\w.-]*)+/?\Z)
  IS_NO_SENTENCE: '(?!(?:.* )?{in_messages}\b.* |.* {in_messages}\b)'
  WORDS_TO_LINE_END: '(?:(?!{everyday}\b)[a-z]{3,16} ){1,7}(?!{everyday}\b)[a-z\d]{2,16}(?=\r?\n|\Z)'
  LINE: |-
    (?=[A-Z0-9#])[^\r\n\t;|&<>(){}"{FILLER}{SCRIPTS}]{4,120}?(?=\s*(?:$|[;|&<>(){}"\]\\])| *[\r\n\t]|(?:(?<=[a-z0-9]{5})
    |(?<=[A-Z]{3}))\.(?: |$)|,? [\w-]+[:=]| --?[a-z]|  )
  AFTER_SEPARATOR: '(?:(?<=[:=>|\t\n])|(?<=[:=|*\s] ))'
  PHRASE: |-
    [A-Za-z0-9{ACCENTED}{SCRIPTS}][^\n\t;|&<>{}"{FILLER}]{0,200}?(?=\s*(?:$|[;|&<>{}"\n\t{FILLER}])|[.!?。](?:\s|$)
    |,? (?:[A-Z][a-z]+ )?[\w{SCRIPTS}-]{1,24}[:=]|, [{SCRIPTS}]{1,8} [{SCRIPTS}]{1,8}:
    | / |  |이[며고]|입니다|,? (?:but|so|as|which|and I|in case)\b)

kinds:
  # People
  person:
    type: PERSON
    value: '{NAME}'
    fits: |-
      (?![a-z]{2,}\.(?:[a-z]{2,}\.[A-Za-z]|[A-Z])|(?:\S+ ){6}|(?i:(?:first|last|full) name)\Z
      |.*{not_a_name}){IS_NO_SENTENCE}(?u:[^\W\d_](?:[^\W\d_]|[ .,'’/*○-]){0,79})
    of_a_person: true
  role:  # a patient or a recipient, which a team can be too
    type: PERSON
    evidence: weak
    suppressions: [organisation]
    link: field
    value: '{NAME}'
    fits: '{LIKE_A_NAME}'
  party:  # a sender or a customer, which is often a firm. `Customer:` may also start a line of a transcript.
    type: PERSON
    evidence: weak
    suppressions: [organisation]
    needs: tagger
    link: field
    fits: '(?=.* |[{SCRIPTS}]{3}){LIKE_A_NAME}'
  name:
    type: PERSON
    evidence: weak
    suppressions: [organisation]
    needs: siblings
    as_suffix: other
    link: field
    value: '{NAME}'
    fits: '{LIKE_A_NAME}'
  name_part: {type: PERSON, evidence: weak, suppressions: [organisation], as_suffix: other, link: field, fits: '(?!(?i:{months}|\w+day)\Z){LIKE_A_NAME}'}
  full_name: {type: PERSON, rule: person_label, link: field, value: '{NAME_WORD}(?: {NAME_WORD}(?![:=])){1,3}{ENDS_FIELD}', fits: '(?=.* |[{SCRIPTS}]{3}){LIKE_A_NAME}'}
  user_id:
    type: USER_ID
    first_try: [full_name]
    value: '@?(?P<value>{HANDLE})(?![\w(\[])'
    fits: '@?{HANDLE}'
    near: |-
      {FIRST}@?(?P<value>(?=[A-Za-z]*[\d_]|[a-z]+\.[a-z]+\b(?![.(]))(?=[\w.-]{4})(?!{CODE}
      |[_.-]){HANDLE})(?![\w(@\[]){NO_AMOUNT}
  user_or_other: {type: USER_ID, fits: '@?{HANDLE}', near: '\A(?: is|[은는])? @?(?P<value>(?=[A-Za-z]+[\d_]|[a-z]+\.[a-z]+\b(?![.(]))(?=[\w.-]{4})(?!{CODE}){HANDLE})(?![\w(@\[])', reach: 4}
  user:  # a field called `user` may hold a plain word such as "Hello", unless it is assigned as in `user=ann`
    type: USER_ID
    evidence: weak
    suppressions: [shared_account]
    link: field
    value: '@?(?P<value>{HANDLE})(?![\w(\[])'
    near: '(?<=\A )(?:[a-z]\.[a-z]{3,20}|[a-z]{2,20}\d{2,6})\b(?![(@]|[.-]\w)'
    reach: 1
    fits: '(?!.*@)(?:(?<=\w=)|(?<=\w={Q})|(?<=-user )|(?<=r>)|(?![A-Za-z-]+\Z)(?=.{4})){HANDLE}'
  email: {type: EMAIL_ADDRESS, link: field, fits: '[^\s@,;<>:]{1,128}@[^\s@,;<>]{1,128}', of_a_person: true}
  about_a_person: {of_a_person: true}  # only a person has this field, so a `name` beside it is a person's
  birth:
    type: DATE_OF_BIRTH
    value: '{DATE}'
    fits: '{DATE}.{0,25}'
    near: '{START}{DATE}'
    reach: 40
    suppressions: [other_date]
    of_a_person: true
  birth_or_other: {type: DATE_OF_BIRTH, near: '(?<=\A ){DATE}', fits: '{DATE}', reach: 1}  # "né le" is also "ne le"
  birth_year: {type: DATE_OF_BIRTH, value: '{YEAR}\b'}

  # Numbers
  phone: &number
    type: PHONE_NUMBER
    value: '{A_NUMBER}'
    fits: '{CODE_NUMBER}'
    digits: [7, 21]
    near: '{A_NUMBER}'
    reach: 32
    suppressions: [business_id, quantity, timestamp]
    of_a_person: true
  phone_verb:  # after "message", a bare run of digits is more often an id
    <<: *number
    near: '(?!(?:[1-9]\d{6,8}|[1-9]\d{11,})\b){A_NUMBER}'
    digits: [7, 15]
    reach: 24
    near_rank: 64
  phone_or_other: {type: PHONE_NUMBER, link: field, value: '{A_NUMBER}', fits: '1?[2-9]\d\d[2-9]\d{6}(?<!000)|(?:44|49|82|91|55|52|33|34|61|81|86)\d{9,11}(?<!000)'}
  card:
    <<: *number
    type: CREDIT_CARD
    value: '{A_CARD}'
    near: '(?={DIGIT}{12}|\d{4}[ -]?[*xX]){A_CARD}'
    digits: [7, 19]
    reach: 40
    near_rank: 58
    of_a_person: false
  iban: &id
    <<: *number
    type: IBAN_CODE
    value: '\b[A-Za-z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b|{ID}'
    near: '\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b'
    digits: [8, 32]
    near_rank: 30
    of_a_person: false
  account:
    <<: *id
    type: BANK_ACCOUNT
    value: '{AN_ID}'
    near: &account '(?:(?=\d\d-\d\d-\d\d(?!-)|\d{4,6}-[\dX]\b|\A ?\d{6})|{SEVEN}(?!\d{7}\b(?!-)|\d+00000\b|[01]\d[03]0-[012]\d[03]0))(?![A-Za-z]{4,}_){AN_ID}'
    digits: [5, 24]
    near_rank: 59
  account_or_other:  # an `account` may be a user's or a cloud's
    <<: *id
    type: BANK_ACCOUNT
    link: field
    value: '{AN_ID}'
    fits: '(?=\d{5,7}-[\dX]\Z|\d{DIGIT}{6}){CODE_NUMBER}'
    near: *account
    digits: [5, 20]
    reach: 28
    near_rank: 59
  short_account: {<<: *id, type: BANK_ACCOUNT, near: '{START}\d{7}{END}{NO_AMOUNT}', digits: [7, 7], reach: 8, near_rank: 59}
  bank:  # a bank's short name is an everyday word too, so the number must touch it
    <<: *id
    type: BANK_ACCOUNT
    near: '{START}(?:\d{2,6}(?:[- ]\d{1,8}){2,4}|\d{10,14}){END}{NO_AMOUNT}'
    digits: [10, 16]
    reach: 3
    near_rank: 59
  ssn: {<<: *number, type: US_SSN, digits: [4, 11], near: '(?:{NINE}|\A ?(?=\d{4}\b)(?!{YEAR})){A_NUMBER}', near_rank: 55}
  ssn_or_other: {<<: *number, type: US_SSN, digits: [9, 9], reach: 5, near_rank: 55}
  rrn: &rrn
    <<: *number
    type: KR_RRN
    value: &resident '{START}\d{6}(?:(?: ?[-.ㅡ~] ?|[ /_])?\d{7}|(?: ?- ?)\d[\d*xX●]{0,6})?{END}{NO_AMOUNT}'
    fits: '[\d ./_~ㅡ*xX●-]+'
    near: *resident
    digits: [6, 13]
    reach: 20
    near_rank: 54
  frn: {<<: *rrn, type: KR_FRN}
  passport: &document
    <<: *number
    type: PASSPORT
    value: '{AN_ID}'
    near: '(?:{FIVE}|(?<=\A )(?=[A-Z\d-]{8})){AN_ID}'
    digits: [2, 12]
    fits: '(?=.{5}|\d{4}\Z){CODE_NUMBER}'
    near_rank: 56
  driver_licence: {<<: *document, type: DRIVER_LICENSE, digits: [2, 18], of_a_person: false}
  id_number: &personal_id {<<: *document, type: ID_NUMBER, digits: [1, 24], near_rank: 57}
  id_or_other: {<<: *personal_id, near: '(?<=\A ){FIVE}(?![\d]{5,7}\b){AN_ID}', reach: 1}  # a word in another language
  registration: {type: ID_NUMBER, needs: siblings, link: field, value: '{AN_ID}', digits: [5, 24]}  # firms have one too
  medical_record: {<<: *personal_id, reach: 40}
  health_plan: {<<: *personal_id, reach: 40}
  professional_licence: *personal_id
  biometric_id: {<<: *personal_id, type: BIOMETRIC_ID, reach: 48, digits: [2, 64]}
  device_id:
    <<: *personal_id
    type: DEVICE_ID
    near: '(?:{FIVE}|(?=[A-Z\d]{8})){AN_ID}'
    fits: '(?!{DATE_OR_DECIMAL}\Z)[\w:./ -]{6,128}'
    digits: [1, 64]
  vehicle_id:
    <<: *personal_id
    type: VEHICLE_ID
    value: &plate '{START}(?P<value>{plate}|(?=[A-Z -]{0,8}\d)(?!{YEAR}\b)[A-Z\d]{1,17}+(?:[ ·-][A-Z\d]{1,17}+(?![a-z])){0,3}){END}{NO_AMOUNT}'
    near: *plate
    fits: '(?!{DATE_OR_DECIMAL}\Z|\d{1,3}\Z)[\w{SCRIPTS} ·-]{4,32}'
    digits: [1, 17]
    reach: 24
  ip: {type: IP_ADDRESS, link: field, value: '[\d.]{6,14}\d', fits: '[\da-fA-F.:]{7,45}', check: public_ip}

  # Places
  address: &address
    type: STREET_ADDRESS
    value: '{AFTER_SEPARATOR}{LINE}|{any_street}|{script_address}'
    fits: '{LIKE_A_STREET}'
    # A street that is followed only by places keeps its city readable.
    part: '{street_and_city}'
    near: '(?=\d\S* [A-Z])(?P<value>{any_street})'
    reach: 12
    suppressions: [numbered_thing, not_a_street, business_id]
    rank: 79
    near_rank: 82
  street: {<<: *address, link: field, fits: '(?!(?:The|Enter|This) |(?:\S+ ){10}).{1,120}', part: '(?!)(?P<value>)(?P<more>)', near: '(?!)'}
  postcode:
    type: STREET_ADDRESS
    value: '{A_POSTCODE}'
    fits: '\d{4,8}(?:-\d{3,4})?|\d{3}[ -]\d{2,4}|\d\d\.\d{3}-?\d{3}|[A-Za-z]{1,2}\d[A-Za-z\d]? ?\d[A-Za-z][A-Za-z\d]'
    near: '(?<!\* )(?!\A\d{4}\b){A_POSTCODE}'
    reach: 3
    near_rank: 80
  coordinates:  # three decimals are about 100 metres
    type: COORDINATES
    value: &degrees '(?<![\w.])-?1?\d\d?\.\d{3,16}(?:°? ?[NSEW]\b)?(?:, ?-?1?\d\d?\.\d{3,16}(?:°? ?[NSEW]\b)?)?(?![\d.]\d)'
    near: *degrees
    reach: 16

  # Secrets
  password:
    type: SECRET
    value: |-
      \d{3} \d{3}\b|(?:{AFTER_SEPARATOR}(?!\d\d?(?:[-~+]\d{0,2})?[ {SCRIPTS}])|{NO_PROPERTY})(?:{script_password}
      |{AFTER_SEPARATOR}{WORDS_TO_LINE_END}|{TOKEN}){NO_AMOUNT}
    fits: '(?s){IS_NO_MESSAGE}(?![A-Za-z ]+: *\Z).+'
    near: '{NEAR_PASSWORD}'
    reach: 48
    around: true
    near_rank: 45
  passphrase:
    type: SECRET
    value: '(?:(?!{everyday}\b)[a-z]{3,12} ){2,23}(?!{everyday}\b)[a-z]{3,12}\b|{TOKEN}'
    fits: '(?s).+'
    near: '{NEAR_PASSWORD}'
    reach: 24
    near_rank: 45
  key: &key
    type: SECRET
    link: field
    value: '{TOKEN}'
    fits: '(?s){IS_NO_MESSAGE}.{4,}'
    near: '{NEAR_KEY}|(?<=\A is )(?=\w*\d)(?=\S{8}){TOKEN}'
    reach: 40
    near_rank: 45
    suppressions: [machine_id]
  token: {<<: *key, fits: '{LIKE_A_TOKEN}|(?=.{8})[A-Za-z]+[!#-&@^]+[A-Za-z]*', reach: 16}  # a language model has tokens too
  password_or_other:  # a test can pass too
    <<: *key
    rule: password_label
    value: '(?:(?<=[:=])|(?<=[:=] )){TOKEN}'
    fits: '(?!(?i:{states}|{everyday}|fail\w*|pass\w*)\Z)[!-~]{6,}'
  key_or_other:  # a map has keys too
    <<: *key
    fits: '(?=.{0,64}?[A-Za-z0-9]{16})(?=[\w+/=-]{20,}\Z)(?=.*\d){LIKE_A_TOKEN}'
    as_suffix: named_key
    near: '(?=\S{20}){NEAR_KEY}'
    reach: 8
  named_key: {<<: *key, rule: key_label, fits: '{UUID}|(?=.{0,64}?[A-Za-z0-9]{12})(?=[\w+/=-]{16,}\Z)(?=.*\d){LIKE_A_TOKEN}', near: '(?!)'}
  # In running text the rules for headers keep the scheme and the cookies' names, so these take only a whole field.
  credentials: {type: SECRET, link: field, value: '{TOKEN}', fits: '{LIKE_A_TOKEN}|\A(?is:(?:bearer|basic|token|digest|negotiate|apikey|aws4-\S+) +\S.*)'}
  cookie: {type: SECRET, link: field, value: '{TOKEN}', fits: '\A(?s:[\w.-]{1,100}=\S.*)|[^\s=]{16,}=*'}
  pin:
    type: SECRET
    value: '{A_PIN}'
    fits: '[#*]?\d[\d #*-]{1,15}\d[#*]?'
    near: '(?:(?<=\A )|(?<=\A, )|\A|(?!{YEAR}\b|\d{3}\b(?![ -]\d))){A_PIN}'
    reach: 24
    near_rank: 45
    suppressions: [business_id, quantity]
  code_or_other: {type: SECRET, value: '\d{6}\b{NO_AMOUNT}', fits: '\d{6}', near: '(?<=\A )\d{6}\b{NO_AMOUNT}|(?<!\S)\d{4,8}\Z', reach: 1}
  recovery_code:
    type: SECRET
    value: &code '(?<![\w-])(?=[A-Za-z-]{0,12}\d)(?!{DATE})(?:[A-Za-z\d]{4,6}(?:[- ][A-Za-z\d]{4,6}(?<![a-z]{4})|-[a-z]{4,6}){1,5}|[A-Za-z\d]{8,24})(?![\w-])'
    near: *code
    list: true
    reach: 240

  # Special categories. A sentence counts only if it says whose they are, as in "her religion is".
  health_condition: &special {type: HEALTH_CONDITION, needs: owner, value: '{PHRASE}', fits: '(?s).+', rank: 105}
  medication: {<<: *special, type: MEDICATION}
  religion: {<<: *special, type: RELIGION, of_a_person: true}
  ethnicity: {<<: *special, type: ETHNICITY, of_a_person: true}
  sexual_orientation: {<<: *special, type: SEXUAL_ORIENTATION}
  politics: {<<: *special, type: POLITICS}
  union_membership: {<<: *special, type: UNION_MEMBERSHIP}
  criminal_record: {<<: *special, type: CRIMINAL_RECORD}

  # The cells that go with a person in a row that has no heading. These kinds have no labels.
  row: &row
    type: ID_NUMBER
    rule: persons_row
    rank: 70
    evidence: weak
    first_try: [date_in_row, phone_in_row]
    fits: '(?!{DATE_OR_DECIMAL}\Z|(?=\d{10}){TIMESTAMP}\Z)[A-Z]{0,4}[\dA-Z -]+'
    digits: [7, 24]
  date_in_row: {<<: *row, type: DATE_OF_BIRTH, fits: '(?!\d{6}\Z){DATE}', digits: []}
  name_in_row: {<<: *row, type: PERSON, first_try: [], fits: '{LIKE_A_NAME}', digits: [], guess: true}  # in a column of names
  phone_in_row: {<<: *row, type: PHONE_NUMBER, fits: '1?[2-9]\d\d[2-9]\d{6}'}
  # An attribute such as `user.id`. Its value is always replaced, since `spansieve erase` finds a user by the result.
  user_attribute: {type: USER_ID, evidence: team, is_label: false, fits: '(?s).+'}

  # Harmless kinds, which suppressions refer to.
  other: {}  # a phrase that only ends like a label, such as "page token"
  thing: {link: field, value: '{NAME_WORD}(?: {NAME_WORD}){0,3}', fits: '(?!.*(?:[:(]|{in_a_phrase})|(?:\S+ ){4}).{1,64}'}
  # One word from a fixed list, or a place. Two words may be a person, so they are left to the tagger.
  choice: {link: field, value: '(?u:[^\W\d_][\w/+-]{0,39})(?! [A-Z])'}
  business_word: {link: beside, value: '#?[A-Za-z]{0,6}[\d:_-][\d.:_ -]{0,57}(?<![. ])[A-Z\d-]*'}
  business_id: {link: beside, value: '#?[\w(][\w./:+=)-]{0,256}(?: \d+\b[\d-]*){0,8}'}
  quantity: {link: beside, value: '[v$€£]?[\d:_-][\d.,:_ -]{0,57}(?<![., ])'}
  machine_id: {link: beside, value: '[\w+/][\w./:+=@~-]{0,2000}'}
