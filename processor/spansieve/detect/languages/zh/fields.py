"""Chinese field names, simplified and traditional, and how a Chinese name looks."""

from spansieve.detect.fields.language import FieldWords, pairs
from spansieve.detect.languages.zh.context_words import HAN

_ROLES = """收件人 收货人 收貨人 寄件人 联系人 聯絡人 聯繫人 持卡人 收款人 付款人 申请人 申請人 负责人 負責人
    投保人 被保险人 乘车人 入住人 订购人 訂購人 监护人 監護人 经办人"""
_THINGS = "产品 產品 公司 店铺 店鋪 银行 品牌 城市 省份 国家 國家 工具 模型 部门 部門 酒店"
_NUMBER = "号 號 号码 號碼"
_GROUP = "公司|银行|集团|集團|中心|部门|部門|团队|團隊|客服|客户|客戶|用户|用戶|管理员|管理員|系统|系統"
_SENTENCE = "[我你您的了吗嗎呢吧不没沒请請叫谢謝这這么麼]"
_ADDRESS = (
    rf"(?=[{HAN}\dA-Z -]{{0,40}}?\d ?[号號栋棟幢楼樓室])[{HAN}]{{2}}(?:[{HAN}\dA-Z-]| (?=[{HAN}\d]++(?![:-]))){{3,60}}"
)

FIELDS = FieldWords(
    names={
        "THING": pairs(f"{_THINGS} 商品", "名 名称 名稱") + _THINGS,
        "CHOICE": "状态 狀態 类型 類型 类别 類別 颜色 顏色 出发地 出發地 地区 地區",
        "PERSON": pairs("客户 客戶", "名") + "姓名 姓氏 户名 戶名 全名 真名",
        "ROLE": _ROLES,
        "PARTY": "客户 客戶 顾客 乘客 旅客 病人 发件人 作者",
        "EMAIL": "邮箱 郵箱 信箱 电子邮件 電子郵件 邮箱地址 邮件地址",
        "PHONE": pairs("电话 電話 手机 手機", _NUMBER) + "电话 手机 手機 座机 市話 传真 傳真 联系方式 聯絡方式",
        "CARD": "卡号 卡號 信用卡 银行卡 銀行卡",
        "ACCOUNT": pairs("银行 銀行 收款", "账号 帐号 帳號 账户 帳戶"),
        "PASSPORT": pairs("护照 護照", _NUMBER) + "护照 護照",
        "LICENCE": pairs("驾照 駕照 驾驶证", _NUMBER) + "驾照 駕照 驾驶证",
        "ID_NUMBER": pairs("身份证 身份證 身分證 证件 證件 社保 社保卡 医保卡 健保卡 病历 病歷", f"{_NUMBER} 字號")
        + "身份证 身份證 身分證",
        "ADDRESS": "地址 住址",
        "STREET": "详细地址 詳細地址 门牌号 門牌號",
        "POSTCODE": "邮编 邮政编码 郵遞區號",
        "BIRTH": "生日 出生日期 出生年月 出生年月日",
        "BIRTH_YEAR": "出生年份",
        "USER_ID": "用户名 用戶名 使用者名稱 用户id 用戶id 登录名 昵称 暱稱 微信号 微信號",
        "LOOSE_USER_ID": "账号 帐号 帳號",
        "PASSWORD": "密码 密碼 口令",
        "KEY": "密钥 密鑰 金鑰",
        "LOOSE_KEY": "令牌",
        "PIN": "验证码 驗證碼 安全码 安全碼",
    },
    other_names="发生日 發生日 発生日",
    excluded_keywords="""订单 訂單 单号 單號 运单 運單 快递 快遞 物流 发票 發票 流水 交易 序列 工单 工單 产品 產品 金额
        余额 餘額 价格 價格 总计 版本""",
    number_words="号 號 编号 編號",
    personal="年龄 年齡 性别 职业 職業",
    impersonal="价格 價格 描述 库存 庫存",
    nothing="无 無 未知 暂无 暫無 不详 不詳 必填 选填 選填 保密 未填写",
    not_a_name=f"{_GROUP}|{_SENTENCE}",
    phrase="先生|女士|小姐",
    name=f"[{HAN}]{{2,4}}|[{HAN}]{{2,6}}·[{HAN}·]{{2,10}}",
    address=_ADDRESS,
)
