"""How a password, a PIN or a user id is given in Japanese, where nothing but a particle precedes the value."""

from spansieve.detect.recognisers.secrets_in_prose import SecretWords

SECRETS = SecretWords(
    password="パスワード パスコード",
    key="API_?キー トークン シークレット",
    pin="暗証番号 認証コード 確認コード 認証番号 セキュリティコード ワンタイムパスワード PINコード PINは",
    links="は が を 、 「 『",
    spaced=False,
    near="パスワード",
    user_id="ユーザー名 ユーザ名 ユーザーID ログインID 会員ID アカウント名",
    user_id_link="は「?",
)
