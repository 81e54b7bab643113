# Chinese is identified by its characters. Labels that Japanese spells the same are in that folder.
writing: {letters: '\p{Han}', own_letters: 這們麼嗎呢您妳說沒, charsets: [gb2312, big5]}
labels:
  thing: >-
    产品名 产品名称 产品名稱 產品名 產品名称 產品名稱 公司名 公司名称 公司名稱 店铺名 店铺名称 店铺名稱 店鋪名 店鋪名称
    店鋪名稱 银行名 银行名称 银行名稱 品牌名 品牌名称 品牌名稱 城市名 城市名称 城市名稱 省份名 省份名称 省份名稱 国家名
    国家名称 国家名稱 國家名 國家名称 國家名稱 工具名 工具名称 工具名稱 模型名 模型名称 模型名稱 部门名 部门名称
    部门名稱 部門名 部門名称 部門名稱 酒店名 酒店名称 酒店名稱 商品名 商品名称 商品名稱 产品 產品 公司 店铺 店鋪 银行
    品牌 城市 省份 国家 國家 工具 模型 部门 部門 酒店
  choice: 状态 狀態 类型 類型 类别 類別 颜色 顏色 出发地 出發地 地区 地區
  person: 客户名 客戶名 姓名 姓氏 户名 戶名 全名 真名
  role: >-
    收件人 收货人 收貨人 寄件人 联系人 聯絡人 聯繫人 持卡人 收款人 付款人 申请人 申請人 负责人 負責人 投保人 被保险人
    乘车人 入住人 订购人 訂購人 监护人 監護人 经办人
  party: 客户 客戶 顾客 乘客 旅客 病人 发件人 作者
  email: 邮箱 郵箱 信箱 电子邮件 電子郵件 邮箱地址 邮件地址
  phone: >-
    电话号 电话號 电话号码 电话號碼 電話号 電話號 電話号码 電話號碼 手机号 手机號 手机号码 手机號碼 手機号 手機號
    手機号码 手機號碼 电话 手机 手機 座机 市話 传真 傳真 联系方式 聯絡方式
  card: 卡号 卡號 信用卡 银行卡 銀行卡
  account: >-
    银行账号 银行帐号 银行帳號 银行账户 银行帳戶 銀行账号 銀行帐号 銀行帳號 銀行账户 銀行帳戶 收款账号 收款帐号 收款帳號
    收款账户 收款帳戶
  passport: 护照号 护照號 护照号码 护照號碼 護照号 護照號 護照号码 護照號碼 护照 護照
  driver_licence: >-
    驾照号 驾照號 驾照号码 驾照號碼 駕照号 駕照號 駕照号码 駕照號碼 驾驶证号 驾驶证號 驾驶证号码 驾驶证號碼 驾照 駕照
    驾驶证
  id_number: >-
    身份证号 身份证號 身份证号码 身份证號碼 身份证字號 身份證号 身份證號 身份證号码 身份證號碼 身份證字號 身分證号
    身分證號 身分證号码 身分證號碼 身分證字號 证件号 证件號 证件号码 证件號碼 证件字號 證件号 證件號 證件号码 證件號碼
    證件字號 社保号 社保號 社保号码 社保號碼 社保字號 社保卡号 社保卡號 社保卡号码 社保卡號碼 社保卡字號 医保卡号
    医保卡號 医保卡号码 医保卡號碼 医保卡字號 健保卡号 健保卡號 健保卡号码 健保卡號碼 健保卡字號 病历号 病历號 病历号码
    病历號碼 病历字號 病歷号 病歷號 病歷号码 病歷號碼 病歷字號 身份证 身份證 身分證
  address: 地址 住址
  street: 详细地址 詳細地址 门牌号 門牌號
  postcode: 邮编 邮政编码 郵遞區號
  birth: 生日 出生日期 出生年月 出生年月日
  birth_year: 出生年份
  user_id: 用户名 用戶名 使用者名稱 用户id 用戶id 登录名 昵称 暱稱 微信号 微信號 我的账号 我的帳號
  password: 密码 密碼 口令
  key: 密钥 密鑰 金鑰
  token: 令牌
  pin: 验证码 驗證碼 安全码 安全碼 校验码 动态码 認證碼 pin码 pin碼
  about_a_person: 年龄 年齡 性别 职业 職業
  other: 发生日 發生日 発生日 诞生日 产生日 發生於 发生于 产生于 誕生於 诞生于
  business_word: 订单 訂單 单号 單號 运单 運單 快递 快遞 物流 发票 發票 流水 交易 序列 工单 工單
  business_id: >-
    {订单,訂單,单号,單號,运单,運單,快递,快遞,物流,发票,發票,流水,交易,序列,工单,工單,产品,產品}{号,號,编号,編號}
  quantity: 金额 余额 餘額 价格 價格 总计 版本
  vehicle_id: 车牌号 車牌號 车架号
  health_condition: 诊断 診斷 病史
  medication: 用药 用藥
  criminal_record: 犯罪记录 犯罪紀錄
  account_or_other: 账号 帐号 帳號

hints:
  phone: 电话 手机 手機 座机 市話 传真 傳真 联系方式 聯絡方式 聯繫方式
  phone_verb: 联系 聯絡 聯繫 拨打 撥打 致电 致電 回电 回電 打给 打給 我的号码 我的號碼 微信
  card: 卡号 卡號 信用卡 银行卡 銀行卡 借记卡 储蓄卡
  account: 賬號 账户 帐户 帳戶 戶口 转账 轉帳 汇款 匯款
  passport: 护照 護照 通行证 通行證 台胞证 台胞證
  driver_licence: 驾照 駕照 驾驶证 駕駛執照
  id_number: 身份证 身份證 身分證 证件号 證件號 社保号 社保卡 医保卡 健保卡 居留證 病历号 病歷號
  birth: 生日 出生 生于 生於
  account_or_other: 账号 帐号 帳號

patterns:
  HAN: '一-鿿'
  written_date: |-
    (?:民國 ?)?\d{2,4} ?年 ?[01]?\d ?月 ?[0-3]?\d ?[日号號]?(?!\d)(?:(?<=[日号號])|(?![日号號]))(?<! )
    |[01]?\d月[0-3]?\d[号號]
    |[〇零一二三四五六七八九]{4}年[一二三四五六七八九十]{1,2}月[一二三四五六七八九十]{1,3}[日号號]
  particles: '(?:就|应该|應該|已)?(?:是|为|為|(?:改|设|設|重)[置定]?[成为為]?)'
  aside: '\d\d?位'
  script_name: '[{HAN}]{2,4}|[{HAN}]{2,6}·[{HAN}·]{2,10}'
  not_a_name: '[我你您的了吗嗎呢吧不没沒请請叫谢謝这這么麼]'
  groups: '公司|银行|集团|集團|中心|部门|部門|团队|團隊|客服|客户|客戶|用户|用戶|管理员|管理員|系统|系統'
  in_a_phrase: '先生|女士|小姐'
  script_address: |-
    (?=[{HAN}\dA-Z -]{0,40}?\d ?[号號栋棟幢楼樓室])[{HAN}]{2}(?:[{HAN}\dA-Z-]| (?=[{HAN}\d]++(?![:-]))){3,60}
# How a name that was found elsewhere in the span is recognised, in a script without capitals.
script:
  word: '[一-鿿]+'
  given_name: '.(..)'
  after_given_name: '先生|女士|小姐|老师|老師|同学|同學|[哥姐总總]|,?，?[你您]好'
  after_short_value: ''
  is_spaced: false

questions:
  NAME: 姓名 您的名字 你的名字 什么名字 什麼名字 贵姓 貴姓 称呼 稱呼 大名 全名 收件人 收货人
  BIRTH: 出生 生日
  PHONE: 电话 電話 手机号 手機號 联系方式 聯絡方式
  ACCOUNT: 银行账号 银行账户 銀行帳號 銀行帳戶 收款账号 匯款帳號
  CARD: 卡号 卡號
  PIN: 验证码 驗證碼 安全码 安全碼
  PASSWORD: 密码 密碼
  SECURITY_ANSWER: 密保问题 安全问题 安全問題
  PASSPORT: 护照 護照
  LICENCE: 驾照 駕照 驾驶证
  ID_NUMBER: 身份证 身份證 身分證 证件号 證件號 社保号 健保卡
  ADDRESS: 地址 住址 住在哪
  POSTCODE: 邮编 邮政编码 郵遞區號
  USER_ID: 用户名 用戶名 使用者名稱 微信号 登录账号 登入帳號
  OTHER: 订单 訂單 单号 單號 发票 發票 序列号 型号 型號 金额 多少钱 多少錢 几点 幾點 几个 幾個 邮箱地址 邮件地址 ip地址

words:
  key_fillers: 号 號 号码 號碼 字號
  nothing: 无 無 未知 暂无 暫無 不详 不詳 必填 选填 選填 保密 未填写
  impersonal: 价格 價格 描述 库存 庫存
  units: 元 块 塊 万元 萬元 个
  version: 版本
  other_dates: 礼物 禮物 蛋糕 派对 派對 优惠 優惠 活动 活動 预订 預訂
  # Questions and replies
  requests: 请 請 麻烦 麻煩 提供 告诉 告訴 输入 輸入
  again: 再说 再說 重新 再次 不正确 不正確 不匹配 有误 有誤
  mine: 我的
  fillers: 好 好的 是 是的 对 對 嗯 哦 你好 您好 谢谢 謝謝 我叫 我是 可以
  introductions: 我叫 我是
  everyday: >-
    不知道 忘了 忘记了 忘記了 为什么 為什麼 等一下 等会 等等 稍等 取消 退款 退货 退貨 人工 转人工 轉人工 没有 沒有 不用
    算了
  openings: 我叫 我是
  endings: 啊 呀 哦 吧
  said_numbers: 零 〇 幺 一 二 三 四 五 六 七 八 九
  said_dates: 号 號 民國
  reply_units: 元 块 塊 个 岁 歲 点 點 位 天
  askers: 客服 助手 助理 坐席
  repliers: 用户 用戶 客户 客戶 顾客
  # Words that are often ordinary text even when they equal a value that was found
  stand_ins: 用户 用戶 客户 客戶 顾客 访客 訪客 管理员 管理員 客服 未知 测试 測試 先生 女士 小姐
