"""The topics of Japanese questions, and the words around a value in a reply."""

from spansieve.detect.answers.language import QuestionWords

QUESTIONS = QuestionWords(
    topics={
        "NAME": "名前 氏名 フルネーム 名義 苗字 名字 フリガナ どちら様",
        "BIRTH": "生年月日 誕生日 生まれ",
        "PHONE": "電話番号 携帯番号 連絡先 お電話",
        "ACCOUNT": "口座",
        "CARD": "カード番号 カードの番号 カードの下",
        "PIN": "暗証番号 認証コード 確認コード 認証番号 セキュリティコード",
        "PASSWORD": "パスワード",
        "SECURITY_ANSWER": "秘密の質問 合言葉 旧姓 ペットの名前",
        "PASSPORT": "パスポート 旅券",
        "LICENCE": "免許証",
        "ID_NUMBER": "マイナンバー 個人番号 保険証 年金番号 在留カード",
        "ADDRESS": "住所 届け先 配送先 送付先 お住まい",
        "POSTCODE": "郵便番号",
        "USER_ID": "ユーザー名 ユーザーid ログインid 会員id",
        "OTHER": """注文番号 予約番号 追跡番号 伝票番号 受付番号 問い合わせ番号 型番 金額 数量 いくつ 何時 何名
            日時 有効期限 商品の名前 会社の名前 お店の名前 ファイルの名前 関数の名前""",
    },
    requests="ください 下さい いただけ 頂け お願い 教えて 伺 ですか でしょうか ますか",
    again="もう一度 再度 一致しません 正しくありません",
    mine="私の",
    fillers="はい ええ えっと あの 私 私は 名前は です お願いします よろしくお願いします ありがとうございます",
    introductions="私は 名前は",
    everyday="いいえ わかりません 分かりません 忘れました 不明 なぜ どうして キャンセル 返品 返金 解約"
    " 注文 不要 大丈夫 了解 結構",
    openings="私は 名前は",
    endings="です ですが と申します といいます と言います でございます になります でお願いします だよ",
    dates="年 月 日 昭和 平成 令和",
    units="円 個 名 時 分 歳 桁 件",
    askers="オペレーター アシスタント 担当者 店員",
    repliers="お客様 顧客 ユーザー 客",
)
