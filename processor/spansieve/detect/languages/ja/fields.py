"""Japanese field names, and how a Japanese name looks."""

from spansieve.detect.fields.language import FieldWords, pairs
from spansieve.detect.languages.ja.context_words import HAN, KANA

_ROLES = "担当者 予約者 契約者 申込者 注文者 購入者 受取人 差出人 依頼人 宿泊者 搭乗者 代表者 保護者 被保険者 応募者"
_THINGS = "商品 製品 会社 店舗 銀行 支店 部署 ツール モデル サービス プラン ホテル 都道府県"
_GROUP = "会社|銀行|支店|チーム|センター|サポート|お客|担当|ユーザ|管理者|(?:営業|総務|人事|経理|開発)[部課]"
_SENTENCE = "です|ます|ません|ください|したい|ない|を"
_FAMILY, _KATAKANA = f"[{HAN}ヶノ]{{1,4}}", "[ァ-ヺー]{2,10}"
_NAME = rf"{_FAMILY} [{HAN}{KANA}]{{1,5}}|[{HAN}]{{2,5}}|[{HAN}]{{2,3}}[ぁ-ゖ]{{2,3}}|{_KATAKANA}[ ・]{_KATAKANA}"
_PART = f"[{HAN}{KANA}・]{{1,12}}?"
_IN_ADDRESS = rf"(?:(?!です|に|まで)[{HAN}{KANA}A-Za-z\d-]| (?=[{HAN}{KANA}\d]++(?!:))){{2,60}}"
_ADDRESS = (
    rf"(?:〒 ?[\d-]{{7,8}} ?)?(?=[{HAN}{KANA} ]{{1,36}}\d|.{{1,24}}丁目)[{HAN}{KANA}]{{1,12}}[市区町村郡]{_IN_ADDRESS}"
)

FIELDS = FieldWords(
    names={
        "THING": pairs(_THINGS, "名") + _THINGS,
        "CHOICE": "出発地 目的地 行き先 場所 状態 ステータス 種類 種別 カテゴリ",
        "NAME": "名前",
        "PERSON": pairs(f"{_ROLES} 患者 顧客 お客様 会員 社員", "名")
        + "氏名 お名前 本名 苗字 名字 旧姓 姓 宛名 名義 名義人 フリガナ ふりがな 氏名カナ フルネーム",
        "ROLE": _ROLES,
        "PARTY": "患者 顧客 送信者 作成者",
        "EMAIL": "メール メールアドレス",
        "PHONE": "電話 電話番号 携帯 携帯番号 連絡先 ファックス",
        "CARD": "カード番号 クレジットカード",
        "ACCOUNT": "口座 口座番号",
        "PASSPORT": "パスポート パスポート番号 旅券番号",
        "LICENCE": "免許証 免許証番号 免許番号",
        "ID_NUMBER": "マイナンバー 個人番号 保険証番号 被保険者番号 年金番号 在留カード番号 診察券番号",
        "ADDRESS": "住所 配送先 届け先 送付先 送り先",
        "STREET": "番地 建物名 部屋番号",
        "POSTCODE": "郵便番号",
        "BIRTH": "生年月日 誕生日",
        "BIRTH_YEAR": "生年",
        "USER_ID": "ユーザー名 ユーザ名 ユーザーid ユーザid ログインid 会員id アカウント名 ニックネーム",
        "PASSWORD": "パスワード",
        "PASSPHRASE": "合言葉 秘密の答え",
        "KEY": "apiキー シークレット",
        "LOOSE_KEY": "トークン",
        "PIN": "暗証番号 認証コード 確認コード 認証番号 セキュリティコード",
    },
    excluded_keywords="注文 受注 伝票 追跡 問い合わせ 問合せ 予約 受付 請求 請求書 商品 製品 型番 製造 シリアル 法人"
    " 金額 合計 価格 残高",
    number_words="番号",
    personal="年齢 性別 国籍 職業",
    impersonal="価格 説明 在庫",
    nothing="なし 無し 不明 未定 未入力 未設定 未登録 必須 任意 非公開 同上",
    not_a_name=f"{_GROUP}|{_SENTENCE}",
    phrase="様|さん",
    name=f"(?:{_NAME})(?: ?(?:様|さん))?",
    bare_name=rf"(?>{_FAMILY} (?![{HAN}{KANA}]+:|様))?{_PART}(?=様|さん|です|と申|[^{HAN}{KANA}・]|$)",
    address=_ADDRESS,
)
