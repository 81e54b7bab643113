words:
  KINDS: rue bd impasse allée chemin quai ruelle faubourg chaussée résidence lotissement
  LINKS: de du des la le les aux
  NO_NAMES: >-
    est sont et ou dans pour par avec sans sur qui que depuis vers chez près merci mais plus the and for with from was are
    has near
  PARTS: appartement appt apt app bâtiment bât bat escalier esc étage porte boîte bte

patterns:
  STREET_WORD: |-
    (?:{LINKS} |[dl]['’]){0,3}(?:[A-Z][a-z]{0,4}\.(?= [A-Z])|{CAPITALISED})
  STREET_NAME: '(?:(?:{LINKS} ){0,3}\d\d?[º°]? (?=d[eo] ))?{STREET_WORD}(?: {1,2}{STREET_WORD}){0,5}'
  # A name as it is typed in a chat, in lower case.
  TYPED_WORD: |-
    (?:{LINKS} |[dl]['’]){0,2}(?!(?:{NO_NAMES}|{LINKS}){WORD_END}){LETTER}{3,20}+
  TYPED_NAME: '{TYPED_WORD}(?: {TYPED_WORD}){0,2}'
  # These are English words too, so a French word such as "de" must follow.
  KIND: |-
    (?i:{KINDS})|(?i:avenue|av|boulevard|place|route|cours|passage|square|voie)(?=\.? (?:d[eu]s? |[dl]['’]|Saint))
  NAME_OR_DATE: '(?:du \d\d?(?:er)? [A-Za-zéû]{3,9}(?: 19\d\d)?|{STREET_NAME})'

rules:
  be_national_number: &id
    type: ID_NUMBER
    precondition: '{LONG_NUMBER}'
    reach: [28, 24]
    suppressions: [business_id, quantity]
    confirmed_by: [id_number]
    rank: 37
    pattern: '{START}\d\d\.\d\d\.\d\d-\d{3}\.\d\d{END}'
    check: stdnum be.nn
    examples: |
      ⟦85.07.30-033.28⟧
      85.07.30-033.29
  fr_nir:
    <<: *id
    rank: 72
    pattern: '{START}[12] ?\d\d ?(?:0[1-9]|1[0-2]) ?(?:\d\d|2[AB]) ?\d{3} ?\d{3} ?\d\d{END}'
    check: stdnum fr.nir
    examples: |
      ⟦2 95 10 99 126 111 93⟧ ou ⟦295109912611193⟧
      2 95 10 99 126 111 94
  phone_french: &phone
    type: PHONE_NUMBER
    rank: 71
    precondition: '{LONG_NUMBER}'
    reach: [36, 28]
    suppressions: [date_or_decimal, business_id, quantity]
    pattern: '{PHONE_START}(?:0[1-9]\d{8}){PHONE_END}'
    check: phonenumbers FR BE CH
    in_language: true
    examples: |
      Si je ne suis pas là, essayez le ⟦0612345678⟧ dans la soirée
      The counter stands at 0612345678
  phone_belgian:
    <<: *phone
    pattern: '{PHONE_START}(?:0\d{1,3}/\d{2,3}[. ]\d\d[. ]\d\d){PHONE_END}'
    check: phonenumbers BE CH
    in_language: false
    examples: |
      ⟦0470/12.34.56⟧
      03/12.10.26
  address_french:  # in Belgium the number comes last
    type: STREET_ADDRESS
    rank: 80
    prefilter: |-
      \b(?i:{KINDS}|avenue|boulevard)[ .,]|(?i:av|place|route|cours|passage|square|voie)\.? (?:d[eu]|[dl]['\xe2]|Saint)
    pattern: |-
      {WORD_START}(?:(?<!\d[.,:])\d{1,4}(?:-\d{1,4})?(?: ?(?:bis|ter)|[A-Da-d])?,?[ ]
      (?:(?:{KIND}|avenue|boulevard)\.? {NAME_OR_DATE}|(?i:rue|impasse|allée|chemin|quai) {TYPED_NAME})
      |(?=[A-Z])(?:{KIND}) {NAME_OR_DATE},? \d{1,3}[a-d]?(?![.,:]\d|{UNIT})){WORD_END}
      (?:[ ,-]{1,3}(?:(?i:{PARTS})\.? ?(?:\d{1,4}[A-Z]?|[A-Z])|\d\d?(?:e|er|ème) étage){WORD_END}){0,4}
    then: ['{BEFORE_POSTCODE}(?:à )?(?P<value>\d{5}|\d{4}(?= [A-Z])|[A-Z]\d[A-Z] ?\d[A-Z]\d){AFTER_POSTCODE}']
    reach: [32, 100]
    examples: |
      j'habite ⟦8 bis rue de l'Église, bât. B⟧, ⟦69003⟧ Lyon
      ⟦14 place du 8 Mai 1945⟧
      ⟦Chemin des Vignes 12⟧, ⟦1009⟧ Pully
      au ⟦3 rue victor hugo⟧ à Lille
      the 2 place Holder values
