words:
  PROVINCES: >-
    서울 부산 대구 인천 광주 대전 울산 세종 경기 강원 충북 충남 전북 전남 경북 경남 제주 {충청,전라,경상}{남,북}
  BUILDINGS: >-
    아파트 APT 빌라 빌딩 타워 오피스텔 맨션 주택 하우스 센터 플라자 프라자 상가 타운 단지 마을 캐슬 자이 래미안 푸르지오
    힐스테이트 파크 스퀘어 회관 청사 빌 사무실 회의실 원룸 기숙사
  HOMES: 아파트 빌라 오피스텔 맨션 원룸
  COUNTERS: >-
    개 명 원 월 일 시 분 초 장 회 년 만 천 억 건 대 배 점 위 차 세 살 주 박 인 권 잔 병 곳 가지 종 등 단계 퍼센트 프로
    코스 구간 달러 호선 승 패 골 편 여 kg km
  BANKS: 은행 뱅크 농협 수협 신협 우체국 새마을금고 증권
  SHORT_BANKS: 국민 신한 우리 하나 기업 씨티 토스 카뱅 케뱅 KB NH IBK SC제일

patterns:
  BORN: '\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])'
  BETWEEN_HALVES: '(?: ?[-.ㅡ~] ?|[ /_])'
  GAP: '(?: - |[-. ])'
  ODD_GAP: '(?:[_/~]|ㅡ|·)'
  PHONE_START: '(?=[(08])(?<!\d)(?:(?<!\d[-.])|(?<=\b\d\.)(?=0\d\d?-|010\d{8}))'
  ACCOUNT: '\d{2,6}(?:-\d{1,8}){2,4}'
  PROVINCE: '{PROVINCES}(?:특별자치[시도]|특별시|광역시|시|도)? ?'
  DISTRICT: '(?:[가-힣]{2,4}[시군구]|[중동서남북]구) ?'
  TOWN: '(?:[가-힣]{1,5}\d?[읍면동] )?'
  # One word that ends in 시 does not name a region, since it often means "when".
  REGION: '(?:{PROVINCE}(?:{DISTRICT}){0,3}|(?<![가-힣])(?:(?:{DISTRICT}){2,3}|{DISTRICT}(?<!시)(?<!시 ))){TOWN}'
  ANY_REGION: '(?<![가-힣])(?:{DISTRICT})?{TOWN}'
  FLAT: '(?:(?:지하 ?|제)?[A-Z]?\d{1,4}(?:-\d{1,4})? ?(?:동|층|호(?!선))|[A-Z가나다라]동(?= ?\d)|B\d\b)'
  BUILDING_NAME: '(?:\d{1,2}[단차]|[가-힣A-Za-z])[가-힣A-Za-z0-9]{1,14}(?<![은는을를에서의고며])'
  # A word is a building's name if a flat follows and it has no particle, or if it ends like one.
  DETAILS: |-
    (?:[,-]? ?{FLAT}|,? (?:{BUILDING_NAME} ){1,3}{FLAT}|,? [가-힣A-Za-z0-9]{0,12}{BUILDINGS}(?: [B\d]\d{1,3}
    (?![\w가-힣-]))?|,? \d{1,4}-\d{3,4}(?![\d-])
    |,? (?:반?지층|반지하|B\d{1,3}\b)| {BUILDING_NAME} (?:\d차 )?\d{3}-\d{3,4}(?![\d-])
    |,? ?\((?:[가-힣]{1,6}\d?[동가](?:, ?[가-힣A-Za-z0-9 ]{2,20})?|(?:{BUILDING_NAME} ?)?(?:{BUILDINGS}(?: {FLAT})?
    |{FLAT}))\)){0,6}+
  HOUSE: |-
    \d{1,5}+(?:-\d{1,4}+)?+(?![A-Za-z%:/~]|[.,]\d|-\d++(?!호))(?: ?번지|(?=인데|일대|인근|이[에고요])|(?!{COUNTERS}
    |[도중](?![가-힣])| 대 \d|번(?!지)|부(?!터|근)|가 \d))
  ROAD_NAME: '[가-힣一-龥][가-힣一-龥\d·.]{0,11}?(?:로|길)(?<!으로)(?<!고속도로)'
  NO_EVERYDAY_WORD: |-
    (?<![경통진근도]로)(?<!(?:카드|코드|번호|계좌|주소|산책|등산|활주|그대|제대)로)(?<![는은한된던음서정]대로)(?<![하는
    시되주오근]길)
  SIDE_ROAD: ' ?\d{1,4}(?:-\d{1,3})? ?[가-힣]?길'
  AT_HOUSE: ',? ?(?:지하 ?)?(?:{HOUSE}|(?<=\d길)|(?<=\d번길))'
  VILLAGE: '[가-힣]{1,7}(?:\d?[동리읍면]|\d가)'
  ROAD_OR_LOT: |-
    (?:{ROAD_NAME}(?:{SIDE_ROAD})?+{AT_HOUSE}|{VILLAGE}(?: \d{1,4}번?길)? ?(?:산 ?)?(?:{HOUSE}|(?<=\d길 )))(?<! )
  AS_PLACE: '(?<!\d{4})(?=에 ?(?:살|사는|있|위치|거주)|에서|으?로 ?(?:와|오|보내|배송|배달|이사)| ?(?:앞|인근|근처))'
  DOOR: ' ?\d{1,4} ?호'

rules:
  kr_rrn: &resident  # numbers issued since October 2020 have no check digit, so the shape alone is enough
    type: KR_RRN
    rank: 35
    prefilter: '{BORN}(?:[ ./_~-]|ㅡ){1,3}[1-8]\d{6}'
    precondition: '{LONG_NUMBER}'
    pattern: '(?<!\d)(?<!\d[-.]){BORN}{BETWEEN_HALVES}[1-4]\d{6}{END}'
    reach: [20, 4]
    suppressions: [business_id, quantity, among_numbers]
    confirmed_by: [rrn, frn]
    examples: |
      ⟦910203-2345671⟧입니다
      scan_⟦910203-2345671⟧_front
      (⟦910203 - 2345671⟧)
      911303-2345671
      1701121234567
  kr_frn:
    <<: *resident
    type: KR_FRN
    pattern: '(?<!\d)(?<!\d[-.]){BORN}{BETWEEN_HALVES}[5-8]\d{6}{END}'
    examples: |
      등록증에 ⟦910203-6345671⟧로 나와요
      주문번호 910203-6345671
  kr_rrn_in_one: &in_one
    <<: *resident
    prefilter: '\b{BORN}[1-8]\d{6}(?:\b|_)'
    pattern: '(?<!\d)(?<!\d[-.]){BORN}[1-4]\d{6}{END}'
    check: presidio_checksum KrRrn
    suppressions: [business_id, quantity, timestamp]
    examples: |
      ⟦9001011234568⟧
      9001011234567
  kr_frn_in_one:
    <<: *in_one
    type: KR_FRN
    pattern: '(?<!\d)(?<!\d[-.]){BORN}[5-8]\d{6}{END}'
    check: presidio_checksum KrFrn
    examples: |
      ⟦9001015234561⟧
      9001015234567
  kr_rrn_half_hidden:
    <<: *resident
    prefilter: '{BORN} ?- ?[1-8](?:[*xX]|●){3}'
    pattern: '{START}{BORN} ?- ?[1-8][*xX●]{3,7}'
    suppressions: []
    examples: |
      ⟦910203-2******⟧ 맞나요
      ⟦910203-2●●●●●●⟧
      911303-2******
  kr_driver_license:
    <<: *resident
    type: DRIVER_LICENSE
    prefilter: '\d\d-\d{6}-\d\d'
    pattern: '{START}(?:(?:1[1-9]|2[0-68])-|{PROVINCES} ?)\d\d-\d{6}-\d\d{END}'
    confirmed_by: [driver_licence]
    examples: |
      ⟦13-19-482013-55⟧ 갱신
      ⟦서울 19-482013-55⟧
      99-19-482013-55
  kr_passport:  # Presidio's pattern also accepts lower case, and so matches hashes
    <<: *resident
    type: PASSPORT
    prefilter: '\b[MSROD]\d{3}[A-Z]\d{4}\b'
    pattern: '\b[MSROD]\d{3}[A-Z]\d{4}\b'
    confirmed_by: [passport]
    examples: |
      ⟦M402B1937⟧로 재발급
      sha d402b1937
  kr_plate:
    type: VEHICLE_ID
    rank: 47
    prefilter: '\d\d ?[\xea-\xed][\x80-\xbf]{2} ?\d{4}\b'
    precondition: '{IN_A_SCRIPT}'
    pattern: |-
      (?:{PROVINCES} ?)?{START}\d{2,3} ?[가나다라마거너더러머버서어저고노도로모보소오조구누두루무부수우주바사아자배하허
      호] ?\d{4}{END}(?![년원억만천호])
    reach: [16, 2]
    examples: |
      흰색 차량(⟦12가 3456⟧)과 ⟦경기 70바1234⟧
      12조 3456억 원
  birth_korean:
    type: DATE_OF_BIRTH
    rank: 62
    prefilter: '\d[^\d\n]{0,8}(?:생|태어)'
    precondition: '{IN_A_SCRIPT}'
    pattern: '{START}{DATE}(?=\.?\)? ?(?:생(?![가-힣])|생[이입으인]|출생|에 ?태어))|{START}(?:{YEAR}|\d\d)년 ?생(?![산활각일])'
    reach: [48, 4]
    examples: |
      ⟦1987.03.04⟧생
      ⟦1987년 3월 4일⟧에 태어났어요
      원고는 ⟦1989년생⟧으로
      2026.03.04 생산
  phone_korean: &phone
    type: PHONE_NUMBER
    rank: 50
    prefilter: |-
      (?:0|82[ -]?)\d{1,3}[-. )][ -]{0,2}[\d*]{3,4}[-. ]{0,3}\d{4}|(?:010|8210)(?:{ODD_GAP}\d{4}|\d{4}(?:[- ]
      |{ODD_GAP})\d)
    pattern: |-
      {PHONE_START}(?:(?:82[ -]?0?|\(?0)1[016789](?:\) ?|{GAP})[\d*]{3,4}{GAP}?\d{4}
      |(?<![A-Za-z])(?:010|8210)(?!\d{8}){ODD_GAP}?\d{4}(?:[- ]|{ODD_GAP})?\d{4}
      |\(?0(?:2|[3-6][1-5]|70|80|50\d?)(?:\) ?|{GAP})\d{3,4}{GAP}\d{4}){LOOSE_END}
    reach: [24, 12]
    examples: |
      1.⟦010-4827-3916⟧ 2.⟦02-555-1234⟧
      ⟦010ㅡ5512ㅡ7788⟧, ⟦010·4827·3916⟧ and ⟦0104827_3916⟧
      010-4827-391
  phone_korean_in_one: &in_one_run
    <<: *phone
    prefilter: '(?:01[016789]|8210)\d{7}'
    pattern: '{PHONE_START}(?<![A-Za-z])(?:(?:010|8210)\d{8}|01[16789]\d{7,8}){END}'
    suppressions: [business_id, quantity]
    confirmed_by: [phone, phone_verb]
    examples: |
      폰⟦01055127788⟧로 보내 주세요
      주문번호 01055127788
  phone_korean_service:  # these look like a range of years, so they count only after Hangul
    <<: *in_one_run
    prefilter: '1[568]\d\d-\d{4}'
    pattern: |-
      (?:(?<=[가-힣])|(?<=[가-힣][ (])|(?<=[가-힣][ :][ (]))1[568](?:00|11|22|33|44|55|66|77|88|99|61|68
      |70)-\d{4}{END}(?![년원])
    examples: |
      고객센터(⟦1588-0199⟧)로 문의
      재위 1588-1610년
  account_with_bank: &account  # the bank's name goes too, like the bank's code in an IBAN
    type: BANK_ACCOUNT
    rank: 58
    prefilter: '계좌|입금'
    precondition: '{IN_A_SCRIPT}'
    pattern: |-
      (?:계좌|입금)[^\d\n.]{0,8}?(?<![가-힣])(?P<value>(?:[가-힣A-Z]{0,6}{BANKS}|{SHORT_BANKS}) (?:{ACCOUNT}
      |\d{11,14})){END}
    digits: [10, 16]
    reach: [2, 48]
    suppressions: [quantity]
    examples: |
      환불 계좌: ⟦하나은행 123-456789-01207⟧
      입금 하나은행 2026-03-11
  account_korean:  # in Korean text, a number of this length and shape is seldom anything else
    <<: *account
    rank: 74
    prefilter: '\d{2,6}[- ]\d{2,8}[- ]\d|\d{11}'
    pattern: '{START}(?<!\d )(?:{ACCOUNT}|\d{3,6}(?: \d{2,8}){2,3}|\d{11,14}){END}(?! \d|[/:]\d)'
    digits: [11, 14]
    reach: [24, 24]
    in_language: true
    suppressions: [business_id, quantity, timestamp, date_or_decimal]
    examples: |
      ⟦110-482-739165⟧ 여기로 보내줘
      운송장 110-482-739165 여기로 보내줘
  login_in_korean:  # among Hangul, a Latin word with several digits is nearly always a login or a password
    type: SECRET
    rank: 87
    prefilter: '[a-z]{3}_?\d{2}'
    precondition: '{IN_A_SCRIPT}'
    pattern: '(?<![!-~])[A-Za-z]?[a-z]{3,20}+(?:\d{3,10}|_\d{1,8})[!#-&*@^~]{0,3}(?![\w(=/:-]|[.,]\w)'
    reach: [28, 12]
    in_language: true
    suppressions: [business_id, model_or_standard]
    examples: |
      내 노트북 켜서 ⟦bori1225⟧ 치면 열려
      해시는 sha256 이고 폰은 iphone15 입니다
  door_code:
    type: SECRET
    rank: 87
    prefilter: '\d{4}[#*]|[#*]\d{4}'
    precondition: '{IN_A_SCRIPT}'
    pattern: '(?<![!-~])(?:[#*]?\d{4,8}(?:[#*]\d{4,8})?[#*]|\*\d{4,8})(?![!-~])'
    reach: [12, 12]
    in_language: true
    examples: |
      문은 ⟦880214*⟧ 누르세요
      이슈 #4821 확인
  postcode_korean:
    type: STREET_ADDRESS
    rank: 80
    prefilter: '\d{5}\)? [\xea-\xed]'
    precondition: '{IN_A_SCRIPT}'
    pattern: '{START}\d{5}(?=\)? {PROVINCE}{DISTRICT})'
    reach: [10, 20]
    examples: |
      (⟦06234⟧) 서울 강남구
      20000 서울에서
  address_korean: &address
    type: STREET_ADDRESS
    rank: 80
    prefilter: '(?:로|길),? ?(?:지하 ?)?\d|(?:동|리|읍|면|\d가) ?(?:산 ?)?\d'
    precondition: '{IN_A_SCRIPT}'
    pattern: '{REGION}{ROAD_OR_LOT}{DETAILS}'
    then: [',? ?\(?(?P<value>\d{5})(?=\)|$|\n| 주소)']
    reach: [52, 20]
    examples: |
      ⟦경기도 성남시 분당구 느티나무로 55, 한솔마을 5단지 503동 1201호⟧ (⟦13558⟧)
      ⟦서울강남구역삼동737⟧이에요
      서울 기준으로 25도
  address_korean_road:
    <<: *address
    pattern: |-
      {ANY_REGION}(?<![가-힣])(?=[가-힣\d]{3})(?P<checked>{ROAD_NAME}){NO_EVERYDAY_WORD}(?:{SIDE_ROAD})?+{AT_HOUSE}
      {DETAILS}
    check: korean_road
    examples: |
      ⟦은하수북로 17⟧ 앞에서 만나요
      카드로 3개월, 버스로 30
  address_korean_detailed:  # a side road, a lot, a flat or the words after it show that it is a place
    <<: *address
    pattern: |-
      {ANY_REGION}(?<![가-힣])(?:(?={ROAD_NAME}{SIDE_ROAD}|{VILLAGE} \d{1,4}번?길
      |(?=[가-힣\d]{3})[가-힣]*동(?:\d가)? \d+-\d){ROAD_OR_LOT}{DETAILS}
      |{ROAD_OR_LOT}(?:(?<=번지){DETAILS}|{DETAILS}(?<=호))
      |(?=[가-힣]{3,12}[로길]{NO_EVERYDAY_WORD}|[가-힣]{2,7}동(?:\d가)? ){ROAD_OR_LOT}{AS_PLACE})
    examples: |
      ⟦역삼동 737⟧에 살아요, 전에는 ⟦새싹동2가 289-5⟧
      자동 1회, 처리 30건
  address_korean_labelled:
    <<: *address
    evidence: none
    pattern: '{ANY_REGION}(?<![가-힣])(?!주소로){ROAD_OR_LOT}{DETAILS}'
    confirmed_by: [address]
    examples: |
      주소는 ⟦미래로 12⟧입니다
      우리는 미래로 12
  address_korean_flat:
    <<: *address
    prefilter: '(?:동|{HOMES}){DOOR}'
    pattern: |-
      {ANY_REGION}(?<![가-힣A-Za-z0-9])(?:(?:[가-힣A-Za-z0-9]{0,12}(?:(?<![님은는이가을를]) )?{BUILDINGS}(?:
      {BUILDING_NAME})? ?)?(?:\d{1,4}|[A-Z가나다라])동|[가-힣A-Za-z0-9]{1,12}{HOMES}){DOOR}(?!선)
    reach: [48, 4]
    examples: |
      ⟦래미안퍼스티지 112동 1503호⟧로 배송
      아파트 2호선 근처
