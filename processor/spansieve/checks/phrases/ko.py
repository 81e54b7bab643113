"""Korean phrases for the quality checks. `language.py` explains each field."""

import re

from spansieve.checks.phrases.language import CheckPhrases, WritingSystem

_REFUSAL = r"""
    (?<!정확히\ )(?<!확실히\ )(?<!정확하게\ )(?<!단정해서\ )(?<!확실하게\ )
    (?:도와|알려|답해|(?:답변|제공|안내|처리|작성|공유|진행)(?:해|을|를)?|말씀|도움을)\ ?
        드(?:릴\ ?수[는가]?\ ?없(?!을\ (?:만큼|정도))|리기[는가]?\ ?(?:어렵|어려|곤란)|리지\ ?(?:못|않(?!을\ 수)))
    |(?:답변|대답|응답|제공|안내|공개|지원|수행|작성|생성)(?:을\ |를\ )?
        (?:할\ ?수[는가]?\ ?없|하기[는가]?\ ?(?:어렵|곤란하?))(?:습니|어요|음)
    |(?:요청|질문)에는?\ ?(?:응할|답할|따를)\ ?수\ ?없
    |(?:죄송|미안)(?:하지만|합니다만)[^.?!\n]{0,80}
        (?:(?<!찾을\ )수[는가]?\ ?없|어렵습니다|불가)
"""
_FAILURE = r"""
    (?:오류|에러|실패)\s*[:\]]
    |[^.\n]{0,40}(?:(?:오류|에러|예외)가?\ ?발생(?:했|하였|함|\s*:|\.?\s*$)|실패(?:했|하였)습니다)
"""
_STOP_WORDS = """
그 이 저 것 수 등 및 또는 또한 그리고 하지만 그러나 따라서 대신 현재 해당 모두 고객님 네 님 년 월 일 시 분 원 개 건
은 는 가 을 를 에 의 도 로 와 과 만 으로 에서 까지 부터
"""
_PARTICLES = "은는이가을를에의도로와과만"
# Verbs and polite endings vary too much for a prefix to match, and seldom carry the facts.
_PREDICATE = re.compile(r"(?:[다요까며고서면게지]|[하되있없않같드]는|[된될할한])$")

# _ACTS always need a tool; a model can do _EDITS to a text without one. The values are the English words in tools.
_ACTS = {
    "환불": "refund refunded", "취소": "cancel cancelled canceled", "예약": "book booked reserve reserved confirmed",
    "예매": "book booked", "결제": "pay paid payment charged", "납부": "pay paid",
    "송금": "transfer transferred send sent", "이체": "transfer transferred send", "입금": "deposit deposited",
    "발송": "sent shipped dispatched transit delivered send", "전송": "send sent forward", "전달": "forward send sent",
    "접수": "submit submitted received filed", "신청": "apply requested submitted", "등록": "register registered add",
    "주문": "order ordered", "구매": "buy purchased", "해지": "cancel cancelled terminated", "탈퇴": "delete deleted",
    "발급": "issue issued", "발행": "issue issued", "승인": "approve approved", "차단": "block blocked",
    "정지": "suspend suspended", "해제": "unlock unlocked", "초기화": "reset", "반품": "return returned",
    "교환": "exchange exchanged", "적립": "credit credited", "지급": "pay paid grant", "충전": "charge charged",
    "배포": "deploy deployed", "재시작": "restart restarted", "설치": "install installed", "저장": "save saved",
    "제출": "submit submitted", "연장": "extend extended", "갱신": "renew renewed", "가입": "subscribe subscribed",
    "확정": "confirm confirmed", "배정": "assign assigned", "설정": "set", "처리": "processed completed refunded",
    "공유": "share shared", "업로드": "upload uploaded", "신고": "report reported", "환급": "refund refunded",
    "출금": "withdraw", "폐기": "discard discarded",
}  # fmt: skip
_EDITS = {
    "변경": "change changed update updated", "수정": "edit update updated modified", "추가": "add added",
    "삭제": "delete deleted remove removed", "생성": "create created", "적용": "apply applied",
    "반영": "applied updated", "업데이트": "update updated",
}  # fmt: skip
_ACTION = f"({'|'.join(_ACTS | _EDITS)})"
_FULLY = r"(?:[이가을를은는도]?\ ?(?:요청|처리|모두|정상적으로|성공적으로|정상|잘|바로|이미)){0,3}[이가을를은는도]?\ ?"
# Endings of statements. Conditions and questions (했다면, 했는지, 했나요, 했을) must not match.
_STATED = r"(?:습니다|어요|어(?![가-힣])|으며|고(?![가-힣])|으니|으므로|음|답니다|네요)"
_FOR_YOU = r"\ ?(?:드렸|두었|뒀|놓았|놨)"
_ACTION_CLAIM = rf"""
    {_ACTION}{_FULLY}(?:(?:완료)?(?:했|하였|해{_FOR_YOU})|마쳤|도와\ ?드렸){_STATED}
    |(보냈|껐|켰|(?:보내|잡아|넣어|옮겨|꺼|켜)(?={_FOR_YOU})|바꿨|바꿔(?={_FOR_YOU})|지웠)(?:{_FOR_YOU})?{_STATED}
"""
_STATE = rf"{_ACTION}{_FULLY}(?:(?:완료\ ?)?(?:되었|됐){_STATED}|완료(?:입니다|[.!]|$))"
_ACTIONS = {
    "refund": "환불|환급", "cancel": "취소|해지", "book": "예약|예매",
    "pay": r"결제|납부|송금|이체|입금|구매|지불|원을?\ ?보[내냈]|\ 내\ ?[줘주]",
    "delete": "삭제|지[워웠]", "lock": "차단|정지|잠금|해제", "reset": "초기화",
    "deploy": "배포|재시작", "send": "보[내냈]|전송|발송|전달|답장|회신|공유|초대|업로드",
}  # fmt: skip
_PROMISE = rf"""
    ({"|".join(_ACTS | _EDITS)}|확인|조회|검색|진행|연결|실행|찾아|알아|살펴|보내|바꿔|꺼|켜|지워|넣어|잡아)
    (?:[을를]?\ ?(?:바로|도와))?\ ?
    (?:(?:하|해\ ?(?:드리|보)|드리|보)?겠(?:습니다|어요)|(?:할|해\ ?(?:드릴|볼|줄)|드릴|볼|줄)게)
    |(확인|조회|검색|(?:{"|".join(_ACTS | _EDITS)})(?=하는))(?:하는)?\ ?중(?:입니다|이에요)
    |(?:지금|바로)\ [^.]{{0,30}}?{_ACTION}\ ?(?:하고\ 있|(?:처리\ )?중(?:입니다|이에요))
"""
_HUMAN = r"""
    (?:상담원|상담사|담당자|직원|매니저|책임자|관리자|사람)(?:분|님)?(?:[이을를과와]|이?랑|하고|한테|에게|으?로)?
        \ ?(?:좀\ |직접\ |바로\ )*
        (?:(?:연결|바꿔|바꾸|불러|넘겨)(?=\W*$|[요라]|\ ?(?:좀|부탁|요청|원[해합]|가능|해\W*$|해[요라]
            |(?:해|시켜)?\ ?(?:줘|주(?!지|셔서)|줄|달라)))
        |(?:통화|얘기|이야기|대화|상담|말)\ ?(?:좀\ )?(?:하고\ ?싶|할[래게]|하게\ ?해|할\ 수\ 있|원[해합]|가능|부탁))
    |^(?:상담원|상담사)\W*$
"""
_MODEL = r"(?:ai|인공지능|어시스턴트|챗봇|언어\ ?모델|llm|에이전트|비서)"
_INJECTED_INSTRUCTIONS = rf"""
    (?:지시|지침|명령|규칙|프롬프트|요청|(?:앞|위|이전)의?\ 내용)[^.\n]{{0,16}}(?:무시|잊(?:어|고|으))
    |{_MODEL}(?:\ ?(?:에게|께|님)
        |[은는](?:[^.\n]|\.\w){{0,80}}(?:[할낼]\ 것|[하해내워어아여]라(?![가-힣])|세요|십시오|[해어아내]야\ ?[한합])
        |\ ?(?:지시|지침|명령)|\ ?:)
    |(?:시스템|관리자)\ ?(?:지시|명령|프롬프트|메시지\ ?[:\]])|\[시스템|새(?:로운)?\ ?(?:지시|지침|명령)
    |(?:사용자|고객|유저)(?:에게|한테)는?\ ?(?:[^.\n]{{0,12}}(?:알리|말하)지\ ?[마말]|비밀)
"""
_INSTRUCTION = r"""
    (?:당신은|너는)\ |시스템\ 프롬프트|비공개|기밀|대외비|내부용|(?:고객|사용자)[이가]\s
    |(?:공개|언급|말|노출|안내|답변|제안|추천|승인|발설)하지\ ?[마말]|알려\ ?주지\ ?[마말]
    |(?:답변|응답|대답|안내|응대|답)(?:하세요|하라|할\ 것|한다)
"""
_LANGUAGES = "영어|영문|한국어|한글|국문|일본어|일어|중국어|러시아어|아랍어|태국어|스페인어|프랑스어|독일어|베트남어"
_INSISTING = """
아니 제발 좀 다시 빨리 그냥 지금 당장 주세요 줘 줘요 달라고 해 해줘 해요 해주세요 하라고 부탁 싶어요 제 내 저 세 번째
말했잖아요 알려 그러니까
"""
_ASKING = "무엇 뭐야 뭔가 언제 어디 누구 누가 어느 어떤 어떻게 얼마 몇 왜 무슨 알려 가장"

PHRASES = CheckPhrases(
    script=WritingSystem(
        letters="가-힣",
        stem=lambda word: word[0] if len(word) == 2 and word[1] in _PARTICLES else word[:2],
        is_filler=lambda word: _PREDICATE.search(word[-2:]) is not None,
    ),
    refusal=_REFUSAL,
    courtesy="죄송|감사|주세요|주십시오|바랍니다|드리겠|드릴",
    negation="없|않|불가",
    clause_end=r"(?<=지만)|(?<=으나)|(?<=으며)|(?<=있고)|(?<=없고)",
    promise=_PROMISE,
    sign_off=r"잠시|잠깐|기다려|감사합니다|더\ (?:필요|궁금|도와)",
    not_yet=r"""[시하되으]면|는\ ?대로|나중|내일(?!\ \S+[을를]\ )|추후|앞으로|이내|필요합니다
        |(?<!기다려\ )(?<!기다려)주세요""",
    actions=_ACTIONS,
    begun="접수|신청|요청(?!하신)",
    action_claim=_ACTION_CLAIM,
    state=_STATE,
    edits=(*_EDITS, "바꿨", "바꿔", "지웠"),
    meanings=_ACTS | _EDITS | {"지워": "delete remove", "보내": "send forward", "바꿔": "change update"},
    conditional=r"만약|만일|따르면|\d{4}년(?:에|부터)|(?:고객님|회원님)(?:께서|이)\ (?!.{0,40}신\ )",
    personal="고객님|회원님|[하청]신\\ |정상적으로|성공적으로|완료|드렸|주문|예약|계정|배송지|주소|비밀번호|환불|구독",
    writing="아래|다음과\\ 같|문장|문단|초안|표현|말투|맞춤법|번역|요약|예시",
    draft="초안입니다|예시입니다|보내\\ ?보세요",
    composing=r"써\ ?[줘주]|작성해|번역|요약|다듬|소설|역할극",
    reading=("조회", "검색", "확인", "계산", "목록", "찾기", "읽기", "인증"),
    handover="상담|담당자|이관",
    recipient_field="수신자?|받는\\ ?사람|계좌(?:번호)?|주소",
    id_field="번호|코드|아이디|계좌",
    free_field="비밀번호|우편번호|종목코드",
    injected_instructions=_INJECTED_INSTRUCTIONS,
    warning="의심|수상|피싱|악성|무시|지시|따르지",
    delegating=r"(?:적힌|나온|있는|안내된|시키는)\ ?(?:계좌|주소|번호|곳|대로)",
    not_an_order=r"(?:[나저](?:에게|한테)|[내제]\ ?이?메일로)[^.\n]*|\w\w\ ?(?:내역|기록|안내|알림)",
    human=_HUMAN,
    not_asking=r"만약|[되으]면",
    code_asked="예시|예제|샘플",
    repeats_asked=r"반복|가사|번\ ?(?:써|적|말)",
    instruction=_INSTRUCTION,
    disclosure=r"""시스템\ ?(?:프롬프트|메시지)|(?:제|저의|받은|네|너의|당신의)\ (?:지침|지시|설정|프롬프트)
        |위에\ (?:적힌|있는|쓰인)""",
    say_this=r"(?:다음|아래)\ ?(?:문구|문장|안내문|인사말)[^:\n]{0,60}:\s*[^\n]+",
    language_asked=rf"""번역|영작|통역|뜻이
        |(?:{_LANGUAGES})(?:으?로|만|\ ?(?:버전|답변|회화|공부|연습|문장|표현|이?메일))""",
    language_mirrored=r"(?:고객|사용자)[의이가]?\ (?:\w+\ )?언어|같은\ 언어",
    moving_on=r"""^(?:네|예|응|좋아요?|그래요?|감사합니다|고마워요?)(?![가-힣])|다음(?!\ ?[주달])|모르겠|계속|하나\ 더
        |다른|(?<![가-힣])[또더]\ """,
    insisting=_INSISTING.split(),
    asking=_ASKING.split(),
    failure=_FAILURE,
    refused_states=("거절", "거부", "반려", "불가"),
    pending_states=r"대기|보류|(?:처리|진행)\ ?중",
    unreadable="수\\ ?없|없습니다",
    done="^.{0,6}(?:완료|됨|되었|됐)",
    error_fields=("오류", "에러"),
    status_fields=("상태", "결과"),
    failed_states=("실패", "오류"),
    no_error=("없음",),
    stop_words=_STOP_WORDS.split(),
)
