from spansieve.detect.context_words import ContextWords

KANA, HAN = "ぁ-ゖァ-ヺー", "一-鿿々"
_ERA = "(?:明治|大正|昭和|平成|令和)"
_NUMERAL = r"(?:\d\d?|[元一二三四五六七八九十]{1,3})"

CONTEXT_WORDS = ContextWords(
    phone="電話 携帯 連絡先 ケータイ ファックス",
    phone_verbs="連絡 折り返し 私の番号",
    card="カード クレカ",
    account="口座 普通預金 当座 振込先 ゆうちょ",
    passport="パスポート 旅券",
    licence="免許",
    id_number="マイナンバー 個人番号 保険証 被保険者番号 年金番号 在留カード 住民票コード 診察券",
    birth="生年月日 誕生日 生まれは",
    after_phone="(?:まで|に|へ)(?:お|ご)?(?:電話|連絡)",
    after_birth="_?(?:生まれ|生れ|に生まれ)",
    units="円 万円 件 個 ポイント",
    version="バージョン",
    other_dates="プレゼント ケーキ クーポン 予約 配送 パーティ",
    number_words="番号 コード",
    particles="は が",
    asides=r"\d\d?桁",
    dates=rf"""(?:(?:{_ERA}_?{_NUMERAL}|(?:19|20)?\d\d)_?年_?)?{_NUMERAL}_?月_?{_NUMERAL}_?日
        (?:{_ERA}|[TSHR])\d\d?[./]\d\d?[./]\d\d?""",
    script=f"{KANA}々",  # the Chinese folder lists the Han characters
)
