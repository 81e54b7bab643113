patterns:
  # Chinese has no spaces, so an address starts after the last character that does not occur in the names of places.
  PLACE: '(?:(?![在是到至往于於为為的我你您请請了址寄送住改从從把给給和与與坐乘搭])[一-鿿]|和(?=平))'
  NUMERAL: '(?:\d{1,5}|[一二三四五六七八九十]{1,3})'
  AREAS: '(?:{PLACE}{1,7}?[省市区區县縣镇鎮乡鄉] ?){0,4}'
  ROAD: '{PLACE}{1,8}?(?<![线線电電网網思铁鐵])(?:路|街|大道|道|巷|胡同|弄|村)(?:{NUMERAL}段)?'
  HOUSE: ' ?(?:\d{1,4} ?[巷弄] ?){0,2}\d{1,5}(?:[-之]\d{1,3})? ?[号號](?![线線])院?(?:之\d{1,3})?'
  PART: ' ?(?:{NUMERAL}|[A-Z]) ?(?:号楼|號樓|栋|棟|幢|座|单元|單元|楼|樓|层|層|室)(?:之\d{1,3})?'
  ESTATE: '{PLACE}{1,10}?(?:小区|小區|社區|花园|花園|大厦|大廈|公寓|广场|廣場|中心|苑|园|城)'
  INSIDE: '(?:{PART}){1,4}(?:\d{3,4}(?![\d-]))?'

rules:
  cn_resident: &id
    type: ID_NUMBER
    precondition: '{LONG_NUMBER}'
    reach: [28, 24]
    suppressions: [business_id, quantity]
    confirmed_by: [id_number]
    rank: 37
    pattern: '{START}[1-8]\d{5}{YEAR}(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]{END}'
    check: chinese_id
    examples: |
      ⟦11010519491231002X⟧
      110105194912310021
  hk_identity_card:
    <<: *id
    rank: 37
    pattern: '{START}[A-Z]{1,2}\d{6}\([\dA]\){END}'
    check: hong_kong_id
    examples: |
      ⟦A123456(3)⟧
      A123456(4)
  tw_national_id:
    <<: *id
    rank: 72
    pattern: '{START}[A-Z][1289]\d{8}{END}'
    check: taiwanese_id
    examples: |
      ⟦A123456789⟧
      A123456788
  phone_chinese_grouped: &phone
    type: PHONE_NUMBER
    rank: 71
    precondition: '{LONG_NUMBER}'
    reach: [36, 28]
    suppressions: [date_or_decimal, business_id, quantity]
    pattern: '{PHONE_START}(?:1[3-9]\d[ -]\d{4}[ -]\d{4}){PHONE_END}'
    check: phonenumbers CN
    in_language: false
    examples: |
      ⟦139 5550 1234⟧
      139 5550 1234 5678
  phone_chinese:
    <<: *phone
    pattern: '{PHONE_START}(?:1[3-9]\d{9}|09\d{8}){PHONE_END}'
    check: phonenumbers CN TW
    in_language: true
    examples: |
      有事找我⟦13955501234⟧谢谢
      The counter stands at 13955501234
  birth_chinese:
    type: DATE_OF_BIRTH
    rank: 62
    prefilter: '出生|生的'
    precondition: '{IN_A_SCRIPT}'
    pattern: '{START}{DATE}(?= ?(?:出生|生的))'
    reach: [48, 4]
    examples: |
      我是⟦1990年4月2日⟧出生的
      1990年4月2日成立
  address_chinese:
    type: STREET_ADDRESS
    rank: 80
    prefilter: '\d ?(?:号|號)|栋|棟|幢|座|单元|單元|楼|樓|室'
    precondition: '{IN_A_SCRIPT}'
    pattern: '{AREAS}(?:{ROAD}{HOUSE}(?:(?:{ESTATE})?{INSIDE})?|{ESTATE}(?=(?:{PART}){2}|{PART}\d{3}){INSIDE})'
    reach: [64, 16]
    examples: |
      请寄到⟦南京市鼓楼区青石路21号3栋402室⟧谢谢
      我住在⟦台北市大安區和平東路二段106巷3號5樓之2⟧
      地址是⟦阳光小区3号楼2单元501⟧
      坐中山路2号线
