from spansieve.detect.context_words import ContextWords

BANKS = "은행 뱅크 농협 수협 신협 우체국 새마을금고 증권"

CONTEXT_WORDS = ContextWords(
    phone="전화 연락처 휴대폰 핸드폰 폰번호 팩스 연락망 고객센터 콜센터 대표번호",
    phone_verbs="연락 문자 통화 회신 제_번호 내_번호",
    card="카드",
    account=f"계좌 통장 입금 송금 이체 {BANKS}",
    passport="여권",
    licence="면허",
    id_number="(?:건강|의료)_?보험 신분증 통관_?(?:고유)?_?부호",
    birth="(?<!발)생(?:년월일|일|신) 출생일",
    ip="아이피 접속",
    after_phone="(?:번)?(?:으)?로_?(?:전화|연락|문자)",
    after_passport="여권",
    after_birth=r"\.?\)?_?(?:생(?![가-힣])|생(?:이|입|으|인)|출생|에_?태어)",
    units="원 만_?원 달러",
    version="버전 펌웨어",
    other_dates="파티 선물 케이크 쿠폰 예약 배송 이벤트 행사 혜택",
    number_words="번호 코드",
    particles="은 는 이 가",
    sentence_ends="다 요",
    asides=r"[12][종급] \d\d?자리",
    dates=r"(?:(?:(?:19|20)\d\d|\d\d)_?년_?)?[01]?\d_?월_?[0-3]?\d_?일",
    digits="공=0 영=0 일=1 이=2 삼=3 사=4 오=5 육=6 칠=7 팔=8 구=9",
    at="골뱅이",
    mail_hosts="naver hanmail daum kakao nate",
    top_domains="한국",
    script="가-힣",
    unspaced="가-힣",
)
