from spansieve.detect.masker_words import Introductions

_NAME = r"""\W{0,2}(?P<name>[A-Z][A-Za-z]{1,19})\b(?!['’]s| [A-Z]|-)"""

INTRODUCTIONS = Introductions(
    (
        rf"\b(?i:you are|you['’]re|your name is|introduce yourself as) {_NAME}",
        rf"\b(?i:you are an? (?:[\w-]+ ){{0,4}}(?:assistant|agent|bot|chatbot),? (?:named|called)) {_NAME}",
    )
)
