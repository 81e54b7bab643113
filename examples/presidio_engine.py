"""Use spansieve's detector in Presidio's own engines: `python examples/presidio_engine.py`."""

from presidio_analyzer import AnalyzerEngine, RecognizerRegistry
from presidio_analyzer.nlp_engine import NoOpNlpEngine
from presidio_analyzer.predefined_recognizers import CryptoRecognizer
from presidio_anonymizer import AnonymizerEngine

from spansieve import Sieve

TEXTS = {
    "en": "Henrik Dahlgren paid from 1BoatSLRHtKNngkdXEeobR76b53LETtpyT.",
    "ko": "연락처는 010-5550-0183입니다",
}
LANGUAGES = list(TEXTS)

# Presidio binds each recogniser to one language code. Ours needs no NLP model.
sieve = Sieve()
recognizers = [CryptoRecognizer(), *(sieve.recognizer(language) for language in LANGUAGES)]
analyzer = AnalyzerEngine(
    registry=RecognizerRegistry(recognizers, supported_languages=LANGUAGES),
    nlp_engine=NoOpNlpEngine([{"lang_code": language, "model_name": "none"} for language in LANGUAGES]),
    supported_languages=LANGUAGES,
)

for language, text in TEXTS.items():
    print(AnonymizerEngine().anonymize(text, analyzer.analyze(text, language)).text)
