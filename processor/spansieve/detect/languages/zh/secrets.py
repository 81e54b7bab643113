"""How a password, a PIN or a user id is given in Chinese, with no spaces around the verb."""

from spansieve.detect.recognisers.secrets_in_prose import SecretWords

SECRETS = SecretWords(
    password="密码 密碼 口令",
    key="密钥 密鑰 金鑰 令牌",
    pin="验证码 驗證碼 校验码 安全码 安全碼 动态码 認證碼 PIN码 PIN碼",
    links="是 为 為 就 改 成 设 設 置 定 重 已 应该 應該 「",
    spaced=False,
    near="密码 密碼",
    user_id="用户名 用戶名 使用者名稱 登录名 微信号 微信號 我的账号 我的帳號",
    user_id_link="[是为為]",
)
