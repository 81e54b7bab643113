# Phones, cards, accounts, IP addresses and other numbers whose shape is the same in every language.
patterns:
  CARD_GAP: '(?: - |[ ./_\n-]| {2})'
  # The issuers' prefixes and lengths. No timestamp of this century fits them.
  ISSUED: |-
    (?=(?:4\d{12}(?:\d{3}){0,2}|(?:5\d|6\d|35|9[47]|81)\d{14}|2[2-7]\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:35|6\d)\d{17}
    |(?:2131|1800)\d{11}|(?:50(?:18|20|38)|5893|6304|6759|676[1-3]|0604)\d{8,15})(?!\d))
  ISSUER: '(?=[4-6]|2[2-7]|3[04-9]|9[47]|81)'
  FIVE_MORE: '\d\d(?:[ .-]?\d){3}'
  AREA_FIRST: '\(\d{2,5}\) ?\d{3,5}(?:[ -]\d{2,5}){1,2}'
  OCTETS: '\d{1,3}(?:\.\d{1,3}){3}'

rules:
  iban:
    type: IBAN_CODE
    rank: 30
    evidence: strong
    presidio: Iban
    prefilter: '\b[A-Z]{2}\d\d(?:[ -]?[A-Z0-9]){6}[ -]?\d'
    reach: [24, 48]
    examples: |
      ⟦GB82 WEST 1234 5698 7654 32⟧ then more
      ⟦MT84 MALT 0110 0001 2345 MTLC AST0 01S⟧
      GB83 WEST 1234 5698 7654 32
  iban_retyped:  # in lower case or in odd groups, which Presidio's pattern does not take
    type: IBAN_CODE
    rank: 30
    evidence: strong
    prefilter: '(?:\b|IBAN)[A-Za-z]{2}\d\d(?: ?[A-Za-z0-9]){6} ?\d'
    pattern: '(?:\b|(?<=IBAN))[A-Za-z]{2}\d\d(?: ?(?=[A-Za-z]{0,4} ?\d)[A-Za-z\d]{1,30}+){1,8}'
    check: stdnum iban
    reach: [18, 16]
    examples: |
      ⟦nl91abna0417164300⟧ or ⟦ES91 2100 0418 45 0200051332⟧
      nl92abna0417164300
  card: &card
    type: CREDIT_CARD
    rank: 32
    prefilter: '(?:\b|_)\d{12,19}(?:\b|_)'
    pattern: '{START}{ISSUED}\d{12,19}{END}'
    check: presidio CreditCard
    reach: [24, 4]
    suppressions: [business_id, quantity]
    confirmed_by: [card]
    examples: |
      ⟦378282246310005⟧ and saved_⟦501800000009⟧_old
      my card, for reference ⟦4111111111111111⟧
      trace_id=4111111111111111 4111111111111112
  card_in_groups:
    <<: *card
    prefilter: '\d{4}[ ./_\n-]{1,3}\d{4,8}[ ./_\n-]{1,3}\d{4}|\d{8}[ \n-]\d{4}|\d{4}[ \n-]\d{8}'
    # A look-ahead, so that a number in front of a card does not use up its first groups.
    pattern: |-
      {ISSUER}{START}(?=(?P<value>\d{4}(?P<gap>{CARD_GAP})(?:\d{4}(?P=gap)\d{4}(?P=gap)(?:\d{4}|\d)
      |\d{6}(?P=gap)\d{4,5})|(?!\d{16})\d{4}(?:[ \n-]?\d{4}){3}){END})
    reach: [24, 24]
    suppressions: []
    examples: |
      ⟦4111 1111 1111 1111⟧ 12/27, ⟦3782 822463 10005⟧ and ⟦45391882 06743150⟧
      4111 1111 1111 1112
  card_of_19_digits:
    <<: *card
    prefilter: '\d{4}[ -]\d{4}[ -]\d{3}\b'
    pattern: '{ISSUER}{START}\d{4}(?:[ -]\d{4}){3}[ -]\d{3}{END}'
    suppressions: []
    examples: |
      ⟦6200 0000 0000 0000 000⟧
      6200 0000 0000 0000 001
  ipv4:
    type: IP_ADDRESS
    rank: 48
    prefilter: '{OCTETS}'
    pattern: '(?<![A-Za-z0-9])(?<!\d\.)(?!(?:\d+\.){0,3}(?:25[6-9]|2[6-9]\d|[3-9]\d\d|0\d)){OCTETS}(?![A-Za-z0-9]|\.\d)'
    reach: [16, 4]
    suppressions: [private_ip, version_number]
    examples: |
      from ⟦81.2.69.160⟧:51234 via 10.0.0.7
      peer_⟦203.0.113.9⟧
      Chrome/120.0.6099.71
      127.0.0.1
  ipv6:
    type: IP_ADDRESS
    rank: 48
    prefilter: '\b[0-9a-fA-F]{3,4}:[0-9a-fA-F]{0,4}:'
    pattern: |-
      \b(?:[23][0-9a-fA-F]{3}(?::[0-9a-fA-F]{0,4}){2,7}|(?<!:)[0-9a-fA-F]{3,4}(?::[0-9a-fA-F]{1,4}){7}(?!:))(?<![^:]:)
      (?:/\d{1,3})?(?!\w)
    check: public_ip
    reach: [12, 48]
    examples: |
      [⟦2001:db8:85a3::8a2e:370:7334⟧]:443
      ip:⟦2a02:26f0:12::5⟧
      fe80::1 at 2026:10:05
  mac_address:
    type: DEVICE_ID
    rank: 73
    presidio: MacAddress
    prefilter: '\b[0-9A-Fa-f]{2}(?:[:-][0-9A-Fa-f]{2}){5}\b'
    reach: [24, 8]
    examples: |
      ether ⟦2c:54:91:88:c9:e3⟧ txqueuelen
      brd ff:ff:ff:ff:ff:ff at 12:30:45
  vin:
    type: VEHICLE_ID
    rank: 47
    prefilter: '\b[A-HJ-NPR-Z\d]{13}\d{4}\b'
    pattern: '{START}(?=(?:\d*[A-Z]){3})[A-HJ-NPR-Z\d]{13}\d{4}{END}'
    reach: [20, 2]
    suppressions: [business_id]
    examples: |
      the blue sedan, ⟦1HGCM82633A004352⟧
      order 1HGCM82633A004352
  coordinates:
    type: COORDINATES
    rank: 47
    prefilter: '\d\.\d{4,8}(?:\xc2\xb0)? ?[NS]?, ?-?\d+\.\d{4}'
    pattern: |-
      (?<![\w.-])-?(?:[1-8]\d|[1-9](?=\S+ ?-?\d\d))\.\d{4,8}(?:°? ?[NS])?, ?-?(?:1[0-7]\d
      |\d\d?)\.\d{4,8}(?:°? ?[EW]\b)?(?![\w]|\.\d)
    reach: [40, 12]
    suppressions: [among_numbers, quantity]
    examples: |
      I am at ⟦37.566535, 126.977969⟧
      [0.01234, -0.41111] and 37.5, 126.9
  coordinates_in_degrees:
    type: COORDINATES
    rank: 47
    prefilter: '\d\xc2\xb0 ?\d'
    pattern: |-
      \b\d\d?° ?\d\d?['′’] ?[\d.]{1,7}(?:["″”]|'') ?[NS],? ?\d{1,3}° ?\d\d?['′’] ?[\d.]{1,7}(?:["″”]|'') ?[EW]
    reach: [8, 48]
    examples: |
      the car was at ⟦53°28'41.2"N 2°14'37.9"W⟧
      turn 53°28' to the left
  phone_international: &phone
    type: PHONE_NUMBER
    rank: 49
    prefilter: '\+ ?\d(?:[ .()-]{0,3}\d){4}'
    pattern: |-
      (?<![\d+])(?:\(\+\d{1,3}\) ?|\+(?=[1-9])|(?<![\d)] )\+ (?=[1-9]\d? ))(?:\d{1,3}[ .-]?(?=\())?
      (?:\(\d{1,4}\)[ .-]?)?(?:(?:\d{1,4} ){0,2}\d{1,6}(?:[.-]\d{1,10}){1,5}|\d{9,15}
      |\d{1,6}(?: \d{1,10}){1,5}){EXTENSION}{LOOSE_END}
    digits: [8, 21]
    reach: [36, 28]
    suppressions: [date_or_decimal, quantity]
    examples: |
      ⟦+49 30 901820⟧, ⟦+33 6 12 34 56 78⟧
      ⟦+44 (0)7700 900123⟧
      ⟦(+82) 10-5512-7788⟧
      ⟦+ 44 7911 123456⟧ works too
      grew by +12345678.90
      +1234567890 bytes
  phone_national:  # most countries write a trunk zero first, or the area code in brackets
    <<: *phone
    rank: 53
    prefilter: '(?:\b|_)(?:07\d{9}|00?[1-9]\d{0,3}[ .-]{FIVE_MORE})|{AREA_FIRST}'
    pattern: |-
      (?=[(0]){START}(?<!\d[ :,/])(?:{AREA_FIRST}|07[1-9]\d{8}|(?=(?:\D?\d){10}
      |(?:\D?\d){5}\D\d{4}\b)00?[1-9]\d{0,3}(?P<gap>[ .-])(?={FIVE_MORE})\d{2,8}(?:(?P=gap)\d{2,6}){0,4}){LOOSE_END}
      (?![:/]\d)
    digits: [8, 15]
    suppressions: [date_or_decimal, business_id, quantity]
    examples: |
      London ⟦020 7946 0555⟧, Sydney ⟦(02) 5550 1234⟧
      sms_⟦07700900123⟧
      ⟦01.99.00.12.34⟧
      03262 2437 Main St
      order 020 7946 0555
  long_id:
    type: ID_NUMBER
    rank: 95
    strict: true
    prefilter: '\d(?:[A-Za-z ._-]{0,3}\d){4}'
    pattern: |-
      (?<![\w.,:-])(?=[A-Za-z_-]*+\d(?:[A-Za-z_-]*+\d|(?<=\d) \d(?=\d)){4})(?!{DATE}(?<!\d{6}))\w++(?:-\w++
      |(?<=\d) \d{2,}+(?![-.:/]\d))*+(?![.,:]\d)
    reach: [64, 16]
    suppressions: [quantity, date_or_decimal, timestamp, model_or_hash]
    examples: |
      about ⟦LB-20417⟧ and ⟦884213⟧
      total 20417 on 2026-03-11, at 10:30:15
  mixed_code:
    type: ID_NUMBER
    rank: 96
    strict: true
    prefilter: '[A-Za-z][_ -]?\d\d|\d\d[A-Za-z]'
    pattern: |-
      (?<![\w.:/-])(?:[A-Z]{2,3}[ -](?!{YEAR})\d{3,4}[A-Z]?(?:-[A-Z]{2})?|[A-Z]{2}\d\d [A-Z]{3}
      |(?=\w*?\d\w*?\d)(?=\w*?[A-Za-z]{2})(?!\d+[a-z]+\b)\w{6,32})(?![\w(-]|[.:]\w)
    reach: [40, 32]
    suppressions: [quantity, model_or_hash, model_or_standard]
    examples: |
      it was ⟦mossyfern_88⟧ in ⟦KP19 XRD⟧ or ⟦8TRW552⟧
      sha256 of 100000ms
  old_date:  # most dates from long ago in an app's traffic are dates of birth
    type: DATE_OF_BIRTH
    rank: 94
    strict: true
    prefilter: '\b(?:19[2-9]\d|200\d|201[0-5])'
    pattern: '{START}(?=.{0,16}?(?<!\d)(?:19[2-9]\d|200\d|201[0-5]))(?!\d{6}\b)(?P<value>{DATE})(?=(?<=19\d\d|200\d|201[0-5])|(?<=\D\d\d|\d\D\d)|[일日])'
    reach: [24, 16]
    examples: |
      Ricky, w/m, ⟦06/18/1979⟧ or ⟦1979-06-18⟧
      due on 2026-03-11
