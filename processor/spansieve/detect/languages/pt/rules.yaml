words:
  KINDS: rua avenida av travessa trav alameda praça praceta largo estrada rodovia beco viela calçada ladeira
  LINKS: de da do das dos e
  NO_NAMES: está fica tem com sem por para que desde até entre durante há faz uns umas cerca mais número nos nas pelas
  PARTS: apartamento apto apt ap bloco bl casa sala conjunto conj cj lote quadra torre andar

patterns:
  PHONE: |-
    (?:(?:\(\d\d\) ?|\d\d )9[ .]?\d{4}[ -]?\d{4}|\d\d [2-5]\d{3}-\d{4}|[1-9]\d9\d{8}
    |[29]\d\d ?\d{3} ?\d{3})
  STREET_WORD: |-
    (?:{LINKS} |[dl]['’]){0,3}(?:[A-Z][a-z]{0,4}\.(?= [A-Z])|{CAPITALISED})
  STREET_NAME: '(?:(?:{LINKS} ){0,3}\d\d?[º°]? (?=d[eo] ))?{STREET_WORD}(?: {1,2}{STREET_WORD}){0,5}'
  # A name as it is typed in a chat, in lower case.
  TYPED_WORD: |-
    (?:{LINKS} |[dl]['’]){0,2}(?!(?:{NO_NAMES}|{LINKS}){WORD_END}){LETTER}{3,20}+
  TYPED_NAME: '{TYPED_WORD}(?: {TYPED_WORD}){0,2}'
  HOUSE: '(?:(?:(?:[Nn]\.?[º°o]?|[Nn]úmero|[Kk]m)\.? ?)?(?:\d\.\d{3}|\d{1,5})[A-Z]?|(?i:s/n)[º°]?)'
  FLAT: |-
    (?i:{PARTS})\.? ?(?:\d{1,4}[A-Z]?|[A-Z])|(?:\d\d?\.?[º°]|(?i:r/c))(?: ?(?:(?i:andar|esquerdo|esq|direito|dto|dir
    |frente)|[A-H]))?

rules:
  br_cpf: &id
    type: ID_NUMBER
    precondition: '{LONG_NUMBER}'
    reach: [28, 24]
    suppressions: [business_id, quantity]
    confirmed_by: [id_number]
    rank: 37
    pattern: '{START}(?:\d{3}\.\d{3}\.\d{3}[-.]\d\d|\d{9}-\d\d){END}'
    check: stdnum br.cpf
    examples: |
      ⟦390.533.447-05⟧
      390.533.447-06
  pt_citizen_card:
    <<: *id
    rank: 37
    pattern: '{START}\d{8} ?\d ?Z[A-Z]\d{END}'
    check: stdnum pt.cc
    examples: |
      ⟦00000000 0 ZZ4⟧
      00000000 0 ZZ3
  br_cpf_bare:
    <<: *id
    rank: 72
    pattern: '{START}\d{11}{END}'
    check: stdnum br.cpf
    examples: |
      ⟦39053344705⟧
      order 39053344705
  phone_brazilian: &phone
    type: PHONE_NUMBER
    rank: 71
    precondition: '{LONG_NUMBER}'
    reach: [36, 28]
    suppressions: [date_or_decimal, business_id, quantity]
    pattern: '{PHONE_START}(?:\d\d 9\d{4}-\d{4}){PHONE_END}'
    check: phonenumbers BR
    in_language: false
    examples: |
      ⟦21 99876-5432⟧
      10 99876-5432
  phone_portuguese:
    <<: *phone
    prefilter: '(?:^|\D){PHONE}(?:\D|$)'
    pattern: '{PHONE_START}{PHONE}{PHONE_END}'
    check: phonenumbers BR PT
    in_language: true
    examples: |
      Se eu não estiver em casa, pode tentar o ⟦11987654321⟧ à tarde
      The counter stands at 912345678
  address_portuguese:
    type: STREET_ADDRESS
    rank: 80
    prefilter: '(?i:{KINDS})[ .,]|R\. '
    pattern: |-
      {WORD_START}(?:(?:(?i:{KINDS})\.?|R\.) {STREET_NAME}|(?i:rua|avenida
      |travessa) {TYPED_NAME}),? {HOUSE}{WORD_END}(?!{UNIT})
      (?:[ ,/-]{1,3}(?:{FLAT}){WORD_END}){0,4}
    then: ['{BEFORE_POSTCODE}(?:CEP:? ?)?(?P<value>\d\d\.?\d{3}-\d{3}|\d{4}-\d{3}){AFTER_POSTCODE}']
    reach: [14, 120]
    examples: |
      Moro na ⟦Rua das Acácias, 120, apto 31⟧ - Vila Nova, São Paulo - SP, ⟦04005-005⟧
      ⟦Av. 5 de Outubro 8, 2.º Dto⟧, ⟦1050-056⟧ Lisboa
      ⟦rua sete de setembro 45⟧
      a rua fica a 5 minutos
