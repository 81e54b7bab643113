"""No output names the language of a segment, so some of these tests ask the language identifier directly."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve.config.errors import UsageError
from spansieve.detect.language_id import GUEST, language_identifier


def languages_of(text, wanted=None):
    segments = language_identifier(wanted).segments(text)
    return [each.language or f"unread {each.script}" for each in segments if each.language != GUEST]


LANGUAGES = {
    "Where is my parcel?": ["en"],
    "for el in os.listdir(src): del de[el]": ["en"],
    "Maria de la Cruz and Femke van der Linden": ["en"],
    "Ann Lee ann@example.com": ["en"],
    "Danke... bitte.": ["de"],
    "Let α = 0.5 at the café": ["en"],
    "배송은 언제 되나요?": ["en", "ko"],
    "Rechnung fehlt": ["de"],
    "¿Dónde está mi pedido?": ["es"],
    "Où est ma commande ?": ["fr"],
    "Não recebi a minha encomenda": ["pt"],
    "注文をキャンセルしたいです。": ["ja"],
    "東京駅前支店": ["ja"],
    "我想取消这个订单。": ["zh"],
    "請問這個訂單什麼時候會到？": ["zh"],
    "山田太郎": ["ja", "zh"],
    "返品したいです。\n我想退货。": ["ja", "zh"],
    "Please call 王伟 tomorrow at noon": ["en", "zh"],
    "Thanks for waiting. Ihre Bestellung ist unterwegs. Le colis est parti hier soir.": ["en", "de", "fr"],
    "Vorrei sapere quando arriva il mio ordine": ["unread latin"],
    "Ik wil mijn bestelling annuleren": ["unread latin"],
    "Где мой заказ?": ["unread cyrillic"],
    "मेरा ऑर्डर कहाँ है": ["unread devanagari"],
}


@pytest.mark.parametrize(("text", "expected"), LANGUAGES.items())
def test_a_texts_languages_are_identified(text, expected):
    assert languages_of(text) == expected


def test_a_language_left_out_is_unread_but_english_never_is(configured):
    assert languages_of("Wo ist meine Bestellung?", ("ja",)) == ["unread latin"]
    assert languages_of("我想取消这个订单。", ("ja",)) == ["unread han"]
    assert languages_of("배송은 언제 되나요?", ("ja",)) == ["en", "unread hangul"]
    assert languages_of("Where is my parcel?", ("ja",)) == ["en"]
    assert configured("fast", languages=["JA"]).find("송하윤에게 영수증을 보내 줘") == []


def test_an_unknown_language_is_refused(configured):
    with pytest.raises(UsageError, match=r"detect\.languages: 'jp' is none of de, en"):
        configured("fast", languages=["jp"])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("新しいAPIキーをSlackで共有してください。", []),
        ("資料はJohn Smithに送りました。", ["John Smith"]),
        ("Buongiorno, vorrei sapere quando arriva la spedizione. Grazie mille", []),
        ("Vorrei parlare con Giulia Bianchi della fattura", ["Giulia Bianchi"]),
        ("Dzień dobry, nazywam się Anna Kowalska i mam pytanie", ["Anna Kowalska"]),
        ("Здравствуйте. Передайте заказ для Peter Novak завтра", ["Peter Novak"]),
        ("أرسل الطلب إلى Sarah Miller غدا", ["Sarah Miller"]),
    ],
)
def test_other_languages_keep_their_words_and_lose_full_names_in_latin_letters(configured, text, names):
    assert [value for value, _ in configured("fast", other_languages="mask").values(text)] == names


@given(st.lists(st.sampled_from([*LANGUAGES, "\n", ". ", "!", "\ud83d", "İ"]) | st.text(max_size=6)).map("".join))
def test_the_latin_segments_cover_any_text_exactly_once(text):
    latin = [each for each in language_identifier().segments(text) if each.script == "latin"]
    assert "".join(text[each.start : each.end] for each in latin) == text
