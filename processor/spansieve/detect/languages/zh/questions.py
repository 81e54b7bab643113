"""The topics of Chinese questions, and the words around a value in a reply."""

from spansieve.detect.answers.language import QuestionWords

QUESTIONS = QuestionWords(
    topics={
        "NAME": "姓名 您的名字 你的名字 什么名字 什麼名字 贵姓 貴姓 称呼 稱呼 大名 全名 收件人 收货人",
        "BIRTH": "出生 生日",
        "PHONE": "电话 電話 手机号 手機號 联系方式 聯絡方式",
        "ACCOUNT": "银行账号 银行账户 銀行帳號 銀行帳戶 收款账号 匯款帳號",
        "CARD": "卡号 卡號",
        "PIN": "验证码 驗證碼 安全码 安全碼",
        "PASSWORD": "密码 密碼",
        "SECURITY_ANSWER": "密保问题 安全问题 安全問題",
        "PASSPORT": "护照 護照",
        "LICENCE": "驾照 駕照 驾驶证",
        "ID_NUMBER": "身份证 身份證 身分證 证件号 證件號 社保号 健保卡",
        "ADDRESS": "地址 住址 住在哪",
        "POSTCODE": "邮编 邮政编码 郵遞區號",
        "USER_ID": "用户名 用戶名 使用者名稱 微信号 登录账号 登入帳號",
        "OTHER": "订单 訂單 单号 單號 发票 發票 序列号 型号 型號 金额 多少钱 多少錢 几点 幾點 几个 幾個"
        " 邮箱地址 邮件地址 ip地址",
    },
    requests="请 請 麻烦 麻煩 提供 告诉 告訴 输入 輸入",
    again="再说 再說 重新 再次 不正确 不正確 不匹配 有误 有誤",
    mine="我的",
    fillers="好 好的 是 是的 对 對 嗯 哦 你好 您好 谢谢 謝謝 我叫 我是 可以",
    introductions="我叫 我是",
    everyday="不知道 忘了 忘记了 忘記了 为什么 為什麼 等一下 等会 等等 稍等 取消 退款 退货 退貨 人工 转人工 轉人工"
    " 没有 沒有 不用 算了",
    openings="我叫 我是",
    endings="啊 呀 哦 吧",
    digits="零 〇 幺 一 二 三 四 五 六 七 八 九",
    dates="号 號 民國",
    units="元 块 塊 个 岁 歲 点 點 位 天",
    askers="客服 助手 助理 坐席",
    repliers="用户 用戶 客户 客戶 顾客",
)
