# What makes a column look secret or personal. Labels are compared in snake case.

# Also of a column in a company's own database.
secret: >-
  passw|passphrase|secret|credential|token|apikey|密码|密钥|身份证|银行卡|薪|工资|(^|_)(pass|pwd|pw|pin|salt|hash|otp|totp|mfa|2fa|ssn|cvv|cvc|iban|salary|wage|passport|session_id|social_security|national_id|tax_id|id_card|idcard|id_number|credit_card|card_number|card_no|bank_account|account_number|routing_number|(api|private|access|auth|signing|encryption|license)_key|(recovery|backup|reset|verification)_codes?)(_|$)

# One pattern to a line, of which any may match.
personal:
  - (^|_)(birth\w*|dob|born|gender|sex|marital|spouse|religion|ethnic\w*|race|nationality|disabilit\w*|diagnos[ie]s)(_|$)
  - (^|_)(home|personal|private|residential)_(address|street|phone|mobile|email|e_mail|notes?)(_|$)
  - (^|_)(medical|health)_(record|history|condition|notes?|info\w*)|^age$|(contact|customer|client)_age$
  - (^|_)(confidential|sensitive|payroll|salaries|commissions?|compensation|bonus|credit_score|passcode|access_code)(_|$)
  - (^|_)(drivers?|driver_s|driving)_licen[cs]e|(social|national)_insurance|(^|_)(tin|nino|taxpayer|tax_number)(_|$)
  - (^|_)(bank_(details?|acct|no|number)|sort_code|licence_key|debit_card|security_(code|answer|question))(_|$)
  - 生日|出生|年龄|性别|婚姻|配偶|民族|宗教|国籍|政治面貌|病史|健康状况|住址|家庭(地址|电话|收入)|私人|个人(手机|电话|邮箱|收入)
  - 护照|证件号|驾驶证|社保|银行[账帐][号户]|开户[账帐]号|收款[账帐][号户]|卡号|信用卡|税号|纳税人识别号|口令|秘钥|令牌|验证码|保密|机密|提成|佣金|奖金

# One such value is enough.
values:
  - (?<![\d-])\d{3}-\d\d-\d{4}(?![\d-])  # a social security number
  - (?<!\w)(sk|rk)[-_](live_|test_|proj-|ant-)?[A-Za-z0-9_-]{20}|(?<!\w)(AKIA[A-Z0-9]{16}|gh[pos]_\w{20}|xox[bpas]-[\w-]{10})
  - eyJ[\w-]{8,}\.eyJ|-----BEGIN [A-Z ]*PRIVATE KEY|://[^\s/:@]+:[^\s/@]+@|\$2[aby]\$\d\d\$
  - (?i:password|passwd|pwd|密码)\s*[:=：]\s*\S
  - '[?&](?i:access_token|token|api_?key|secret|signature|sig)=[\w%-]{12}'

# A customer is seen by everyone with a deal there, a task by whoever has it, and a product by all.
# Their columns may repeat or add up what is in deals and calls that the same person may not see.
others:
  deals:
    - (^|_)(deals?|opportunit(y|ies)|opps?|pipeline|won)(_|$)|商机|销售机会|赢单|输单
  customers: &customers
    - (^|_)(bookings?|quotes?)(_|$)|(成交|签约|签单|回款|合同|报价)(总?金?额|总价)|应收|欠款
    - (total|lifetime|ytd|recurring|contract|closed|open|order|invoiced?)_(\w+_)?(revenue|value|amount|sales|spend|spent)
    - (^|_)(orders|purchases|invoices|balance|receivables?|close_date|sales_ytd|revenue_ytd|last_(order|purchase))(_|$)
    - (last|latest|recent|next)_(\w+_)?(note|call|meeting|activity|email|step)s?(_(notes?|summary|subject|body|content))?$
    - associated_(note|call|meeting|task|email)|订单|累计|消费|跟进(记录|内容|情况)|沟通(记录|内容)|拜访记录
  contacts: *customers
  products:
    - (^|_)(costs?|cogs|margin|profit|markup|floor|minimum_price|min_price|revenue|sold|customers|buyers?)(_|$)
    - (^|_)(sales|customer)$|sales_(amount|volume|total|ytd)
    - 成本|毛利|利润|底价|最低价|进价|进货价|采购价|销量|销售(额|量|数量|金额)|客户
  tasks: &activities
    - (^|_)(amount|arr|mrr|acv|tcv|stage|probability|close_date)(_|$)|金额|阶段
  conversations: *activities
