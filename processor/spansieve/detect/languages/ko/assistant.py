from spansieve.detect.masker_words import Introductions

_NAME = (
    r"""['"‘“]?(?P<name>[가-힣]{2,4}?|[A-Z][a-z]{1,19})['"’”]?(?:입니다|이야|야|이다|다|예요|이에요|이고|이며|[.,])"""
)

INTRODUCTIONS = Introductions(
    (
        rf"(?:너의|당신의|\b네) 이름은 {_NAME}",
        rf"(?:너는|당신은) [^.\n]{{0,40}}?(?:상담원|상담사|비서|도우미|봇|어시스턴트|에이전트|AI),? {_NAME}",
    )
)
