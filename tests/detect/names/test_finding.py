import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve import Sieve
from spansieve.detect.language_id import language_identifier
from spansieve.detect.names import NameFinder, load_names
from support.masking import mask_attributes, masker, types

# The names are in «».
ENGLISH = [
    "Please move the meeting with «Henrik Dahlgren» to Friday.",
    "Thanks, «Imogen»! The parcel left our warehouse today.",
    "hello this is «darren whitlock», the printer is jammed again",
    "CARD ISSUED TO «PATRICIA ADEYEMI» ON MONDAY",
    "Ticket for «NAKAMURA/HIROSHI» is confirmed.",
    "The invoice was approved by «José Núñez-Carrillo» yesterday.",
    "The invoice was approved by «Rene\u0301e Lefe\u0300vre» yesterday.",
    "Forward it to «Walter J. Pruitt» and «K. R. Subramanian».",
    "I spoke with «Femke van der Linden» about it.",
    "Dr. «Chukwuemeka Nwosu» will see you at noon.",
    "My colleague «Park Ji-sung» needs access.",
    "Where is «Siobhan O'Rourke»'s order?",
    '{"note": "call «Lucia Ferraro» first", "state": "open"}',
    "«Wei Zhang»",
    "my name is «ram» and my card is lost",
    "Mr. «Boxer» has not paid.",
    "\tif err != nil {\n\t\t// «Tomasz Kowalczyk» says that this never happens\n\t\treturn errs.Wrap(err)",
    'owner = lookup("«Annika Lindqvist»")  # cached',
]
KOREAN = [
    "제 이름은 «한지우»이고 어제 주문했어요.",
    "«오세훈» 과장님께 전달해 주세요.",
    "«황보경민» 씨가 내일 방문합니다.",
    "«송하윤»에게 영수증을 보내 줘",
    "«수빈»아, 내일 몇 시에 와?",
    "참석자: «배수현», «문태경», «노은채»",
    "어제 «민준»이랑 싸워서 너무 속상해",
    "담당자 «Oliver Brandt»님과 «임다인» 대리가 참석합니다.",
]
NO_NAMES = [
    "Book a flight from Austin to Florence in April.",
    "We deploy Django with Ansible and watch it in Grafana.",
    "Wells Fargo and Lockheed Martin reported earnings.",
    "You are Claude, an AI assistant.",
    "May I change the cabin? Bill my card for the difference.",
    "Gift Card",
    "def parse(self, name): return Parser(name).first_name",
    '{"type": "string", "description": "The first name of the customer"}',
    "See https://example.com/people/john-smith for the format.",
    "if buf == nil || len(buf) < hdrlen {\n\treturn nil, syscall.Errno(rc)\n}",
    'elif sys.platform == "darwin":\n    libc = cdll.LoadLibrary(libname)',
    'File "/app/venv/lib/site-packages/langchain/agents/agent.py", line 81, in invoke',
    "SELECT T1.Maker, COUNT(*) FROM car_makers AS T1 GROUP BY T1.Maker",
    "postgres",
    "    if not found:\n        # then give it to jessica\n        jessica = max(costs)\n        self.total = f(1)",
    "요즘 너무 외롭고 심심해",
    "배송비와 주문서는 장바구니에서 확인할 수 있습니다.",
    "고객님, 정산 내역과 이체 한도를 안내드립니다.",
    "강릉에서 전주까지 가는 고속버스를 알려 줘",
    "",
]


def unmarked(text):
    return re.sub("[«»]", "", text)


def replaced(text, ranges, by):
    for start, end, *_ in reversed(ranges):
        text = text[:start] + by(text[start:end]) + text[end:]
    return text


@pytest.mark.parametrize("expected", ENGLISH + KOREAN + NO_NAMES)
def test_whole_names_are_found_and_nothing_else(with_names, expected):
    text = unmarked(expected)
    assert replaced(text, with_names.find(text), lambda name: f"«{name}»") == expected


def test_a_name_is_reported_as_a_guess_unless_the_text_or_the_name_leaves_little_doubt(with_names):
    names = with_names.find("Dear Henrik Dahlgren,") + with_names.find("I asked Braintrust about it")
    assert [name.recogniser for name in names] == ["name_model", "name_guess"]


def test_an_unknown_product_is_told_from_a_person_by_what_it_does(with_names):
    assert with_names.find("How does Tracewell handle prompts?") == []


def test_only_a_confident_name_is_masked_elsewhere_in_its_span():
    def elsewhere(text, word):
        masked = mask_attributes({"text": text, "tags": f"built with {word} 2.1"}, masker(names="fast"))
        assert word not in masked["text"]
        return word not in masked["tags"]

    assert elsewhere("Dear Henrik Dahlgren,", "Henrik Dahlgren")
    assert not elsewhere("I asked Braintrust about it", "Braintrust")


def test_no_name_is_found_when_names_are_off(detector):
    assert detector.find(unmarked(ENGLISH[0])) == []


def test_the_taggers_write_no_files(tmp_path, monkeypatch):
    monkeypatch.setenv("SPANSIEVE_DATA_DIR", str(tmp_path))

    assert types(Sieve().mask("Dear Henrik Dahlgren,")) == "Dear <PERSON>,"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("placeholder", ["<PERSON_0123456789ab>", "*" * 21])
def test_masked_text_holds_no_more_names(with_names, placeholder):
    for text in map(unmarked, ENGLISH + KOREAN):
        assert with_names.find(replaced(text, with_names.find(text), lambda _: placeholder)) == []


def test_a_placeholder_does_not_shield_a_plain_name(with_names):
    text = "<PERSON_0123456789ab> spoke with Henrik Dahlgren."
    assert [text[start:end] for start, end, *_ in with_names.find(text)] == ["Henrik Dahlgren"]


@pytest.mark.parametrize(
    ("line", "name"), [("Write to Lucia Ferraro today.\n", "Lucia Ferraro"), (KOREAN[3], "송하윤")]
)
def test_every_mention_in_a_long_text_is_found(with_names, line, name):
    text = (unmarked(line) + " ") * 5000
    assert [text[start:end] for start, end, *_ in with_names.find(text)] == [name] * 5000


sentences = st.sampled_from([unmarked(each) for each in ENGLISH + KOREAN + NO_NAMES])
scraps = st.sampled_from(["J", "J.", "/", "LEE", "van", "Ann", "김", "\ud83d", "\u0301", "İ", "<", "\n", " ", " ", "."])
texts = st.lists(sentences | scraps | st.text(max_size=8), max_size=8).map("".join)


@given(texts)
def test_names_are_sorted_disjoint_and_inside_any_text(with_names, text):
    ranges = with_names.find(text)
    edges = [0, *(edge for span in ranges for edge in span[:2]), len(text)]
    assert edges == sorted(edges)
    assert all(text[start:end].strip() == text[start:end] != "" for start, end, *_ in ranges)


def test_the_result_does_not_depend_on_earlier_texts():
    """Every `Sieve` of a process shares one finder, so only a new finder starts with empty caches."""
    every, identifier = [unmarked(each) for each in ENGLISH + KOREAN + NO_NAMES], language_identifier()
    fresh, used = NameFinder(True), load_names(True)
    backwards = [fresh.find(text, identifier) for text in reversed(every)]
    assert backwards[::-1] == [used.find(text, identifier) for text in every]
