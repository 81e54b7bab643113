patterns:
  HAN: '一-鿿々'
  PLACE: '[{HAN}ァ-ヺー]'
  NUMERAL: '(?:\d{1,4}|[一二三四五六七八九十]{1,3})'
  DASH: '[-ー―の]'
  REGION: '(?:(?:東京都|北海道|京都府|大阪府|(?:神奈川|和歌山|鹿児島|[{HAN}]{2})県) ?)'
  TOWN: '(?:{PLACE}{1,7}|さいたま|つくば|いわき)[市区町村郡] ?'
  QUARTER: '(?:{PLACE}|[ぁ-ゖ]{0,2}[がのつ](?={PLACE})|みなとみらい|あざみ|ひばり){0,14}? ?'
  HOUSE: '{NUMERAL}(?:番地?(?:{DASH}?{NUMERAL}号?)?|(?:{DASH}\d{1,4}){1,3}号?)'
  BLOCK: '(?:{NUMERAL}丁目 ?(?:{HOUSE}|\d{1,4})|(?=\d){HOUSE})(?![\d年月日時分名人件個円%目線])'
  ROOM: '(?: ?[{HAN}ァ-ヺーA-Za-z]{0,16} ?\d{1,4}(?:号室|階|F\b)| {PLACE}{2,16} ?\d{3,4}号?(?![\d-]))?'

rules:
  jp_my_number: &id
    type: ID_NUMBER
    precondition: '{LONG_NUMBER}'
    reach: [28, 24]
    suppressions: [business_id, quantity]
    confirmed_by: [id_number]
    rank: 72
    pattern: '{START}(?<!\d )\d{4}[ -]\d{4}[ -]\d{4}(?! \d|-\w){END}'
    check: stdnum jp.in_
    examples: |
      ⟦6214 9832 0257⟧
      6214 9832 0258
  phone_japanese: &phone
    type: PHONE_NUMBER
    rank: 71
    precondition: '{LONG_NUMBER}'
    reach: [36, 28]
    suppressions: [date_or_decimal, business_id, quantity]
    pattern: '{PHONE_START}(?:0[1-9]\d{8,9}|0\d{1,4}(?:ー\d{1,4}ー|\(\d{1,4}\))\d{4}){PHONE_END}'
    check: phonenumbers JP
    in_language: true
    examples: |
      こちらは⟦090ー5550ー1234⟧です
      The counter stands at 09055501234
  birth_japanese:
    type: DATE_OF_BIRTH
    rank: 62
    prefilter: '生まれ|生れ'
    precondition: '{IN_A_SCRIPT}'
    pattern: '{START}{DATE}(?= ?に?生ま?れ)'
    reach: [48, 4]
    examples: |
      ⟦1990年4月2日⟧生まれ
      1990年4月2日発売
  address_japanese: &address
    type: STREET_ADDRESS
    rank: 80
    prefilter: '丁目|\d番|[\x80-\xbf] ?\d+(?:-|ー|―|の)\d'
    precondition: '{IN_A_SCRIPT}'
    pattern: '(?:{REGION}?{TOWN}{QUARTER}|{PLACE}{2,8}?(?={NUMERAL}丁目)){BLOCK}{ROOM}'
    reach: [48, 24]
    examples: |
      配送先を⟦大阪府吹田市青葉台2-7-15 青葉ハイツ201⟧に変更
      住所は⟦横浜市青葉区美しが丘三丁目5番12号⟧です
      横浜市は3-4日かかります
  postcode_japanese:
    <<: *address
    prefilter: '〒'
    pattern: '〒 ?(?P<value>\d{3}[-ー]?\d{4})(?!\d)'
    reach: [2, 14]
    examples: |
      〒⟦156-0054⟧
      〒マーク
