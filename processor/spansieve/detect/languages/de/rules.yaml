words:
  STREETS: straße strasse str. gasse allee
  KINDS: straße strasse str. gasse allee weg platz damm ufer chaussee steig pfad graben markt promenade
  NO_STREETS: Arbeits Speicher Park Sitz Stell Steck Listen Tabellen Start Studien Stand Lösungs Rechen Super
  PLACES: Am An_der An_den Auf_dem Auf_der Im In_der In_den Zum Zur Unter_den Hinter_der

patterns:
  BORN: '(?:0[1-9]|[12]\d|3[01])(?:0[1-9]|1[0-2])\d\d'
  FLATS: |-
    (?:[ ,/]{1,2}(?:(?:Top|Tür|Stiege|Wohnung|Whg|Haus|Etage)\.? ?\d{1,3}|\d\d?\. ?(?:OG|Stock|Etage)(?: links
    | rechts)?){WORD_END}){0,3}
  HOUSE: '(?:Nr\. ?)?\d{1,3}(?:[a-hA-H]| [a-h](?=[,.\n]|\Z))?(?:[-/]\d{1,3}){0,2}{WORD_END}(?![.,:]\d|{UNIT}){FLATS}'

rules:
  ch_ahv: &id
    type: ID_NUMBER
    precondition: '{LONG_NUMBER}'
    reach: [28, 24]
    suppressions: [business_id, quantity]
    confirmed_by: [id_number]
    rank: 37
    pattern: '{START}756\.?\d{4}\.?\d{4}\.?\d\d{END}'
    check: stdnum ch.ssn
    examples: |
      ⟦756.9217.0769.85⟧
      756.9217.0769.84
  de_pension:
    <<: *id
    rank: 37
    pattern: '{START}\d\d ?{BORN} ?[A-Z] ?\d{3}{END}'
    check: presidio_checksum DeSocialSecurity
    examples: |
      ⟦15 070649 C 103⟧
      15 070649 C 104
  de_tax_id:
    <<: *id
    rank: 72
    pattern: '{START}[1-9]\d(?: ?\d{3}){3}{END}'
    check: stdnum de.idnr
    examples: |
      ⟦36 574 261 809⟧
      36 574 261 808
  at_insurance:
    <<: *id
    rank: 72
    pattern: '{START}(?<!\d )[1-9]\d{3} {BORN}{END}'
    check: stdnum at.vnr
    examples: |
      ⟦1237 010180⟧
      1238 010180
  phone_slashed: &phone
    type: PHONE_NUMBER
    rank: 71
    precondition: '{LONG_NUMBER}'
    reach: [36, 28]
    suppressions: [date_or_decimal, business_id, quantity]
    pattern: '{PHONE_START}(?:(?=(?:[ /-]*\d){9})0[1-9]\d{1,4} ?/ ?\d{2,8}(?:[ -]\d{1,5}){0,3}){PHONE_END}'
    check: phonenumbers DE AT CH
    in_language: false
    examples: |
      ⟦030 / 1234567⟧ oder ⟦0171/1234567⟧
      03/2026
  phone_german:
    <<: *phone
    pattern: '{PHONE_START}(?:0[1-9]\d{8,10}){PHONE_END}'
    check: phonenumbers DE AT CH
    in_language: true
    examples: |
      Wenn ich nicht da bin, bitte die ⟦01711234567⟧ versuchen
      The counter stands at 01711234567
  address_german: &address
    type: STREET_ADDRESS
    rank: 80
    prefilter: '(?:(?i:{KINDS})|Str|Ring)[ \dN]'
    pattern: |-
      {WORD_START}(?:(?:Alte|Neue|Große|Kleine|Obere|Untere) )?(?:(?!{NO_STREETS}(?:platz|weg
      |markt))[A-ZÄÖÜ]{LETTER}{1,24}{KINDS}
      |{LETTER}{3,24}{STREETS}|(?:(?!(?:Der|Dieser|Einer|Jeder|Erster
      |Zweiter) )[A-ZÄÖÜ]{LETTER}{1,22}er |(?:{LETTER}{2,20}+-){1,4})
      (?=[A-Z])(?:(?i:{KINDS})|Str|Ring)) ?{HOUSE}
    then: ['{BEFORE_POSTCODE}(?:in )?(?:(?:D|A|CH)-)?(?P<value>\d{5}|\d{4}(?= [A-ZÄÖÜ])){AFTER_POSTCODE}']
    reach: [100, 16]
    examples: |
      an die ⟦Lindenstr. 14a⟧, ⟦10969⟧ Berlin
      ⟦Mariahilfer Straße 8/2/5⟧ in ⟦1070⟧ Wien
      ⟦Karl-Marx-Allee 3, 2. OG links⟧
      Speicherplatz 20 GB, Steckplatz 2, auf Platz 3
  address_before_town:
    <<: *address
    prefilter: '{PLACES} '
    pattern: '{WORD_START}{PLACES} (?:{CAPITALISED} ){1,2}{HOUSE}(?=(?:,? |,?\r?\n| in )\d{4,5} [A-ZÄÖÜ])'
    reach: [12, 100]
    examples: |
      ⟦Am Alten Hafen 3⟧, ⟦27568⟧ Bremerhaven
      Am Montag 3 Pakete
