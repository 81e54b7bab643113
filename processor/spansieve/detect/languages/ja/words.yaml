# Japanese is identified by kana, or else by characters that Chinese does not use.
writing: {letters: '\p{Han}\p{Hiragana}\p{Katakana}', own_letters: '\p{Hiragana}\p{Katakana}', charsets: [shift_jis]}
labels:
  thing: >-
    商品名 製品名 会社名 店舗名 銀行名 支店名 部署名 ツール名 モデル名 サービス名 プラン名 ホテル名 都道府県名 商品 製品
    会社 店舗 銀行 支店 部署 ツール モデル サービス プラン ホテル 都道府県
  choice: 出発地 目的地 行き先 場所 状態 ステータス 種類 種別 カテゴリ
  name: 名前
  person: >-
    担当者名 予約者名 契約者名 申込者名 注文者名 購入者名 受取人名 差出人名 依頼人名 宿泊者名 搭乗者名 代表者名 保護者名
    被保険者名 応募者名 患者名 顧客名 お客様名 会員名 社員名 氏名 お名前 本名 苗字 名字 旧姓 姓 宛名 名義 名義人
    フリガナ ふりがな 氏名カナ フルネーム
  role: 担当者 予約者 契約者 申込者 注文者 購入者 受取人 差出人 依頼人 宿泊者 搭乗者 代表者 保護者 被保険者 応募者
  party: 患者 顧客 送信者 作成者
  email: メール メールアドレス
  phone: 電話 電話番号 携帯 携帯番号 連絡先 ファックス
  card: カード番号 クレジットカード
  account: 口座 口座番号
  passport: パスポート パスポート番号 旅券番号
  driver_licence: 免許証 免許証番号 免許番号
  id_number: マイナンバー 個人番号 保険証番号 被保険者番号 年金番号 在留カード番号 診察券番号
  address: 住所 配送先 届け先 送付先 送り先
  street: 番地 建物名 部屋番号
  postcode: 郵便番号
  birth: 生年月日 誕生日
  birth_year: 生年
  user_id: ユーザー名 ユーザ名 ユーザーid ユーザid ログインid 会員id アカウント名 ニックネーム
  password: パスワード パスコード
  passphrase: 合言葉 秘密の答え
  key: apiキー シークレット api_キー
  token: トークン
  pin: 暗証番号 認証コード 確認コード 認証番号 セキュリティコード ワンタイムパスワード pinコード
  about_a_person: 年齢 性別 国籍 職業
  business_word: 注文 受注 伝票 追跡 問い合わせ 問合せ 予約 受付 請求 請求書 型番 製造 シリアル 法人
  business_id: >-
    {注文,受注,伝票,追跡,問い合わせ,問合せ,予約,受付,請求,請求書,商品,製品,型番,製造,シリアル,法人}{番号}
  quantity: 金額 合計 価格 残高
  vehicle_id: 車両番号 ナンバープレート
  health_condition: 病名 診断名 既往歴
  medication: 処方薬 服用薬
  religion: 宗教
  criminal_record: 犯罪歴

hints:
  phone: 電話 携帯 連絡先 ケータイ ファックス
  phone_verb: 連絡 折り返し 私の番号
  card: カード クレカ
  account: 口座 普通預金 当座 振込先 ゆうちょ
  passport: パスポート 旅券
  driver_licence: 免許
  id_number: マイナンバー 個人番号 保険証 被保険者番号 年金番号 在留カード 住民票コード 診察券
  birth: 生年月日 誕生日 生まれは
  short_account: 普通 当座

patterns:
  HAN: '一-鿿々'
  KANA: 'ぁ-ゖァ-ヺー'
  NUMERAL: '(?:\d\d?|[元一二三四五六七八九十]{1,3})'
  ERA: '(?:明治|大正|昭和|平成|令和)'
  written_date: |-
    (?:(?:{ERA} ?{NUMERAL}|(?:19|20)?\d\d) ?年 ?)?{NUMERAL} ?月 ?{NUMERAL} ?日|(?:{ERA}|[TSHR])\d\d?[./]\d\d?[./]\d\d?
  particles: '[はがを]、?'
  aside: '\d\d?桁'
  particle_after_value: '(?:まで|に|へ)[おご]?'
  script_name: |-
    (?:[{HAN}ヶノ]{1,4} [{HAN}{KANA}]{1,5}|[{HAN}]{2,5}|[{HAN}]{2,3}[ぁ-ゖ]{2,3}
    |[ァ-ヺー]{2,10}[ ・][ァ-ヺー]{2,10})(?: ?(?:様|さん))?
  bare_name: |-
    (?>[{HAN}ヶノ]{1,4} (?![{HAN}{KANA}]+:|様))?[{HAN}{KANA}・]{1,12}?(?=様|さん|です|と申|[^{HAN}{KANA}・]|$)
  not_a_name: 'です|ます|ません|ください|したい|ない|を'
  groups: '会社|銀行|支店|チーム|センター|サポート|お客|担当|ユーザ|管理者|(?:営業|総務|人事|経理|開発)[部課]'
  in_a_phrase: '様|さん'
  script_address: |-
    (?:〒 ?[\d-]{7,8} ?)?(?=[{HAN}{KANA} ]{1,36}\d|.{1,24}丁目)[{HAN}{KANA}]{1,12}[市区町村郡](?:(?!です|に
    |まで)[{HAN}{KANA}A-Za-z\d-]| (?=[{HAN}{KANA}\d]++(?!:))){2,60}
# How a name that was found elsewhere in the span is recognised, in a script without capitals.
script:
  word: '[ぁ-ゖァ-ヺー一-鿿々]+'
  given_name: '(.々.|..).{1,3}'
  after_given_name: ' ?(?:様|さま|さん|氏|殿|君|くん|ちゃん|先生|部長|課長|社長|です|と申)'
  after_short_value: |-
    [ ]?(?:様|さま|さん|氏|殿|君|くん|ちゃん|先生|部長|課長|社長|です|と申)|[はがをにのともへ]|(?![ぁ-ゖァ-ヺー一-鿿])
  is_spaced: false

questions:
  NAME: 名前 氏名 フルネーム 名義 苗字 名字 フリガナ どちら様
  BIRTH: 生年月日 誕生日 生まれ
  PHONE: 電話番号 携帯番号 連絡先 お電話
  ACCOUNT: 口座
  CARD: カード番号 カードの番号 カードの下
  PIN: 暗証番号 認証コード 確認コード 認証番号 セキュリティコード
  PASSWORD: パスワード
  SECURITY_ANSWER: 秘密の質問 合言葉 旧姓 ペットの名前
  PASSPORT: パスポート 旅券
  LICENCE: 免許証
  ID_NUMBER: マイナンバー 個人番号 保険証 年金番号 在留カード
  ADDRESS: 住所 届け先 配送先 送付先 お住まい
  POSTCODE: 郵便番号
  USER_ID: ユーザー名 ユーザーid ログインid 会員id
  OTHER: >-
    注文番号 予約番号 追跡番号 伝票番号 受付番号 問い合わせ番号 型番 金額 数量 いくつ 何時 何名 日時 有効期限 商品の名前
    会社の名前 お店の名前 ファイルの名前 関数の名前

words:
  key_fillers: 番号
  nothing: なし 無し 不明 未定 未入力 未設定 未登録 必須 任意 非公開 同上
  impersonal: 価格 説明 在庫
  units: 円 万円 件 個 ポイント
  version: バージョン
  other_dates: プレゼント ケーキ クーポン 予約 配送 パーティ
  # Questions and replies
  requests: ください 下さい いただけ 頂け お願い 教えて 伺 ですか でしょうか ますか
  again: もう一度 再度 一致しません 正しくありません
  mine: 私の
  fillers: はい ええ えっと あの 私 私は 名前は です お願いします よろしくお願いします ありがとうございます
  introductions: 私は 名前は
  everyday: >-
    いいえ わかりません 分かりません 忘れました 不明 なぜ どうして キャンセル 返品 返金 解約 注文 不要 大丈夫 了解 結構
  openings: 私は 名前は
  endings: です ですが と申します といいます と言います でございます になります でお願いします だよ
  said_dates: 年 月 日 昭和 平成 令和
  reply_units: 円 個 名 時 分 歳 桁 件
  askers: オペレーター アシスタント 担当者 店員
  repliers: お客様 顧客 ユーザー 客
  # Words that are often ordinary text even when they equal a value that was found
  stand_ins: お客様 顧客 ユーザー ゲスト 管理者 担当者 匿名 不明 なし テスト
