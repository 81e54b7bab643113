# Parts that the patterns in other files share.
patterns:
  ACCENTED: 'À-ÖØ-öø-ſ'
  # The letters of the scripts that have a tagger but no capitals.
  SCRIPTS: '가-힣ぁ-ゖァ-ヺー々一-鿿'
  LETTER: '[A-Za-z{ACCENTED}]'
  Q: '[{QUOTES}]'
  # Preconditions: the first UTF-8 byte of a kana, Han or Hangul letter, and a number of at least five digits.
  IN_A_SCRIPT: '[\xe3-\xed]'
  LONG_NUMBER: '[0-9](?:(?:[ ./()A-Z-]{0,3}|ー)[0-9]){4}'
  SENTENCE_END: '\n|。|(?:[a-z]{4}|[다요오\d])[.!?]\s'

  # Not inside a longer word, decimal or hyphenated number.
  START: '(?<![A-Za-z0-9])(?<!\d[-.])'
  END: '(?![A-Za-z0-9]|[-.]\d)'
  # A number with its own punctuation may touch a word, as in "call646-555-0148today".
  LOOSE_START: '(?:(?<![A-Za-z0-9])|(?<=[A-Za-z][g-z]))(?<!\d[-.])'
  LOOSE_END: '(?:(?![A-Za-z0-9]|[-.]\d)|(?=[A-Za-z][a-z]{1,19}\b))'
  # Digits in groups. A space cannot follow a hyphenated group, so the next number in a sentence is left out.
  NUMBER: |-
    (?:\+?\d{1,3}[ -]?(?=\()|\+)?(?:\(\d{1,5}\)[ -]?)?(?:(?:\d{1,5}[ /]){0,2}\d{1,12}(?:[-.]\d{1,12}){1,6}
    |\d{1,20}(?: - \d{2,8}){1,4}|\d{1,20}(?: \d{2,10}){0,6})
  PHONE_START: '{START}(?<!\d[ ,/])'
  PHONE_END: '{END}(?![ ,:/]\d)'
  EXTENSION: '(?: ?(?:x|ext\.? ?)\d{1,6})?'
  # A code of letters and digits, such as a passport's.
  ID: |-
    (?:(?!I[DS] |NO |US |UK )[A-Z]{1,5} (?=\d))?(?=[A-Za-z_-]{0,24}\d)(?:[A-Z\d]{1,6}+(?: (?:\d[A-Z\d]{1,9}+
    |[A-Z]{1,3}\d[A-Z\d]{0,6}+)(?![-./:]\d|[a-z])){1,7}(?: [A-D]\b)?|[A-Za-z\d]{1,64}+(?:[-_][A-Za-z\d]{1,32}+
    |[./:](?=[A-Za-z]?\d)[A-Za-z\d]{1,12}+){0,10})
  UNIT: |-
    (?: ?(?:[%€]|(?i:{units})(?![A-Za-z'’]))|,\d{3}\b)
  AFTER_CURRENCY: '(?<![$€£¥₩])(?<![$€£¥₩] )'
  DATE_OR_DECIMAL: |-
    (?:(?:19|20)\d\d[-./ ][01]?\d[-./ ][0-3]?\d(?:[ T].*)?|[0-3]?\d[-./ ][0-3]?\d[-./ ](?:19|20)\d\d(?: .*)?|(?:19
    |20)\d\d(?: ?[- ] ?(?:19|20)\d\d)+|\+?\d+\.\d+|\d{1,3}(?:\.\d{3})*\.000|\d{1,3}(?:\.\d{1,3}){3}|\d\d?:\d\d.*)
  TIMESTAMP: '(?:1[5-9]\d{8}(?:\d{3}){0,3}|20[0-3]\d(?:0[1-9]|1[0-2])[0-3]\d(?:-?\d{4,7})?)'
  YEAR: '(?:19|20)\d\d'
  DATE: |-
    (?:{YEAR}[-/.] ?[01]?\d[-/.] ?[0-3]?\d|\d\d?[-/.]\d\d?[-/.](?:{YEAR}|\d\d)|[0-3]?\d [0-3]?\d {YEAR}
    |[0-3]\d[0-3]\d{YEAR}|{YEAR} [01]?\d [0-3]?\d|{written_date}|(?:{YEAR}|\d\d)(?:0[1-9]|1[0-2])[0-3]\d
    |(?<=\(){YEAR}, \d\d?, \d\d?)(?!\d)
  UUID: '[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}'
  SOURCE_FILE: |-
    \.(?:py|pyi|js|jsx|ts|tsx|mjs|cjs|go|rs|java|kt|rb|php|cs|c|h|cc|cpp|swift|sh|md|toml|ya?ml|json|lock|sql|css|vue)

  # A value without quotes. It ends before the next pair of a query, and before closing punctuation.
  TOKEN_LETTER: '[^\s{QUOTES}{FILLER}<>{SCRIPTS}.,;:)\]}*|&\\。、」』]'
  TOKEN: '(?!\})(?:{TOKEN_LETTER}++|(?![&;,][\w.-]{1,40}=)[.,;:)\]}*|&\\]{1,8}+(?={TOKEN_LETTER}))++(?:\*(?!\*))?'
  # Letters with a digit or a symbol, which rules out words and most names of variables.
  MIXED_TOKEN: |-
    (?=.*[A-Za-z])(?![A-Za-z{ACCENTED}_./'’ -]+[!?]*\Z).{6,128}
  LIKE_A_TOKEN: '(?![</]|http)(?:(?=[!-~]{0,128}?\d)(?=[!-~]{0,128}?[A-Za-z])[!-~]{8,}|(?![a-z]+\Z)[A-Za-z]{20,})'
  HANDLE: '(?!\d+\.\d+(?![\w.]))\w[\w.+@|:=-]{0,127}(?<![.:|=-])'
  NAME_WORD: |-
    (?:[A-Z]\.|[A-ZÀ-ÞĀ-ſ][A-Za-zÀ-ſ'’-]{1,30}+)
  ENDS_FIELD: '(?=\s*(?:$|[,;|&/()<>\]}{QUOTES}])| *[\r\n\t]|[.!](?:\s|$)| {2}| - | [\w.-]+[:=])'
  NAME: |-
    (?:{NAME_WORD}(?:[ /](?:{name_particles} )*{NAME_WORD}(?![:=])){0,3}(?<!['’])(?![A-Za-z\d(@=:]|_+[A-Za-z\d])
    |[a-zß-ſ]{2,20}(?: (?!{everyday}\b)[a-zß-ſ]{2,20}){0,2}(?![(.]\w|\(){ENDS_FIELD}|{bare_name})
  LIKE_A_NAME: |-
    (?!.*(?:'s\b|{not_a_name}))(?:{NAME_WORD}(?:(?:,? |/)(?:{name_particles} )*(?:{NAME_WORD}|[A-Z])){0,5}\.?
    |{script_name})
  LIKE_A_STREET: |-
    (?s:(?=.*\d)(?=.*(?:{LETTER}|[^\x00-\x7f]){2})(?=.*\s)(?!.*://|\D*?(?: [a-z]+\b){5}|(?:\S+\s+){20}|0x
    |\d+[.:]\d[\d.:]* ).{6,200}|{script_address})

  # Numbers that are given digit by digit. People say an area code whole, and then spell the rest.
  SAID_DIGIT: '(?:\d|{spaced_digits}|{repeated_digits})'
  SAID_GAP: '(?:, ?|[ -]|\. )'
  SAID: |-
    (?i)\b(?<!\d[ ,-])(?<!\d, )(?<![\[({=])(?<![\[({=] )(?:(?:(?-i:[B-HJ-Z]) )?{SAID_DIGIT}(?:{SAID_GAP}
    {SAID_DIGIT}\b){3,19}|\d{3,4}(?: \d{3,4})?(?: {SAID_DIGIT}\b){4,9})(?!{SAID_GAP}{SAID_DIGIT}\b|[.:/]\d)
    |{joined_digits}(?:[ -]?{joined_digits}){3,19}(?<!이(?=[에고야구라]))
  SAID_START: '(?i)\b{SAID_DIGIT}(?:{SAID_GAP}{SAID_DIGIT}){3}\b|{joined_digits}(?:[ -]?{joined_digits}){3}'

  # The parts of a street address in Latin letters that several languages share.
  WORD_START: '(?<![\w{ACCENTED}/])'
  WORD_END: '(?![\w{ACCENTED}])'
  CAPITALISED: |-
    [A-ZÀ-ÖØ-Þ][A-Za-z{ACCENTED}ª'’-]{0,24}+
  BEFORE_POSTCODE: '[\s,.-]{1,4}(?:{CAPITALISED}(?: (?:d[aeo]l?s? )?{CAPITALISED}){0,3}[ ,/-]{1,3}){0,3}?'
  AFTER_POSTCODE: '(?!\w|[.,-]\d)'
