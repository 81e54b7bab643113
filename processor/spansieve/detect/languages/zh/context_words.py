"""Chinese context words, simplified and traditional. Words that Japanese spells the same are in the Japanese folder."""

from spansieve.detect.context_words import ContextWords

HAN = "一-鿿"

CONTEXT_WORDS = ContextWords(
    phone="电话 手机 手機 座机 市話 传真 傳真 联系方式 聯絡方式 聯繫方式",
    phone_verbs="联系 聯絡 聯繫 拨打 撥打 致电 致電 回电 回電 打给 打給 我的号码 我的號碼 微信",
    card="卡号 卡號 信用卡 银行卡 銀行卡 借记卡 储蓄卡",
    account="账号 帐号 帳號 賬號 账户 帐户 帳戶 戶口 转账 轉帳 汇款 匯款",
    passport="护照 護照 通行证 通行證 台胞证 台胞證",
    licence="驾照 駕照 驾驶证 駕駛執照",
    id_number="身份证 身份證 身分證 证件号 證件號 社保号 社保卡 医保卡 健保卡 居留證 病历号 病歷號",
    birth="(?<![发發誕产產])生日 出生 (?<![发發产產诞])生于 (?<![发發产產誕])生於",
    after_birth="_?(?:出生|生的)",
    units="元 块 塊 万元 萬元 个",
    version="版本",
    other_dates="礼物 禮物 蛋糕 派对 派對 优惠 優惠 活动 活動 预订 預訂",
    number_words="号 號 号码 號碼 编号 編號",
    particles="是 为 為",
    script=HAN,
    asides=r"\d\d?位",
    dates=r"""(?:民國_?)?\d{2,4}_?年_?[01]?\d_?月_?[0-3]?\d_?[日号號]?(?!\d)(?:(?<=[日号號])|(?![日号號]))(?<!_)
        [01]?\d月[0-3]?\d[号號]
        [〇零一二三四五六七八九]{4}年[一二三四五六七八九十]{1,2}月[一二三四五六七八九十]{1,3}[日号號]""",
)
