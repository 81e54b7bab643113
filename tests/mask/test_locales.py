"""Fields and replies in the six languages beside English and Korean, with no name tagger to help."""

import json
import re

import pytest

from support import otlp
from support.masking import mask_attributes, mask_value


def sent(line):
    return re.sub("[⟦⟧]", "", line)


def shape(text):
    """The text with each pseudonym, and each value that is marked ⟦so⟧, reduced to a dot."""
    return re.sub(r"⟦.*?⟧|<[A-Z_]+_[0-9a-f]{12}>", "•", text)


@pytest.mark.parametrize(
    "form",
    [
        "Vorname: ⟦Jörg⟧\nStraße: ⟦Am Hang 4⟧\nPLZ: ⟦10115⟧\nGeburtsdatum: ⟦3. Mai 1980⟧\nBestellnummer: 0171234567",
        "Nombre del cliente: ⟦Ana Ruiz⟧\nTeléfono del cliente: ⟦612345678⟧\nFecha de entrega: 14/01/2027",
        '{"nombre": "Camiseta Azul", "precio": 12}',
        "Nom : ⟦Dupont⟧\nPrénom : ⟦Élise⟧\nDate de naissance : ⟦12 mars 1990⟧\nMot de passe : ⟦Soleil24⟧",
        "Nome: ⟦João da Silva⟧\nCPF: ⟦111.222.333-44⟧\nSenha: ⟦abc12345⟧\nCEP: ⟦04005-005⟧",
        "氏名：⟦佐々木 花子⟧ 電話：⟦090-5550-1234⟧\n担当者：確認します\nパスワード：8文字以上",
        "订单号：20260101123456 收件人：⟦李晓梅⟧ 地址：⟦南京市鼓楼区青石路21号3栋402室⟧ 备注：无",
        "患者：头疼三天",
    ],
)
def test_a_form_loses_its_personal_values_only(form):
    assert shape(mask_value(sent(form))) == shape(form)


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Wie ist Ihr Geburtsdatum?", "⟦3. Mai 1980⟧"),
        ("Wie ist Ihr Name?", "Das sage ich nicht"),
        ("¿Me indica su nombre completo?", "Sí, soy ⟦lucía paredes⟧"),
        ("Quel est votre code postal ?", "⟦69003⟧"),
        ("Qual é o seu CPF?", "é ⟦11122233344⟧"),
        ("お名前を教えてください。", "⟦佐々木花子⟧です"),
        ("お名前を教えてください。", "わかりません"),
        ("生年月日をお願いします", "⟦平成2年4月2日⟧です"),
        ("请问您的姓名？", "我叫⟦李晓梅⟧"),
        ("請提供驗證碼", "⟦482913⟧"),
        ("请提供订单号", "482913123"),
    ],
)
def test_a_reply_is_read_by_its_question(question, reply):
    messages = [otlp.message("assistant", question), otlp.message("user", sent(reply))]

    masked = json.loads(mask_value(json.dumps(messages), key="gen_ai.input.messages"))

    assert shape(masked[1]["parts"][0]["content"]) == shape(reply)


@pytest.mark.parametrize(
    ("name", "text"),
    [("李晓梅", "已通知⟦李晓梅⟧取件，⟦晓梅⟧您好"), ("森田花子", "担当は⟦森田⟧様です。森田駅で")],
)
def test_a_name_is_found_again_with_no_space_round_it(name, text):
    assert shape(mask_attributes({"full_name": name, "note": sent(text)})["note"]) == shape(text)
