# The words that exports put in cells. Case, spaces and punctuation do not count, except in the two
# lists of empty cells and in `signs`.

empty: ["", "null", "NULL", "Null", "None", "N/A", "n/a", "#N/A", "NA", "NaN", "nan", "NaT", '\N', "-", "--", "–", "—", "/",
        "(blank)", "(No value)", "无", "暂无", "空"]
# Empty too, where an amount or a date belongs.
not_yet_known: [TBD, tbd, TBC, tbc, TBA, tba, "?", "??", "???", "？", Unknown, unknown, 待定, 未定, 未知, 待确认]

meanings:
  # Any other stage is open.
  status:
    won: [won, closed won, win, deal won, signed, contract signed, sold, 赢单, 已赢单, 赢得, 成交, 已成交, 签约, 已签约,
          已签单, 成功, 成交客户, 结束并赢得, 已结束并赢得客户,
          gewonnen, geschlossen und gewonnen, gagné, gagnée, fermé gagné, fermée gagnée, ganado, ganada, cerrado ganado,
          cerrada ganada, cierre ganado, ganho, ganha, fechado ganho, vinto, vinta, chiuso vinto, chiusa vinta]
    lost: [lost, closed lost, loss, deal lost, dead, abandoned, cancelled, canceled, disqualified, no decision,
           closed no decision, 输单, 已输单, 丢单, 已丢单, 失败, 流失, 已流失, 无效, 放弃, 已放弃, 战败, 已取消, 已结束并丢失客户,
           verloren, geschlossen und verloren, perdu, perdue, fermé perdu, fermée perdue, perdido, perdida,
           cerrado perdido, cerrada perdida, cierre perdido, fechado perdido, perso, persa, chiuso perso, chiusa persa]
    unclear: [closed, complete, completed, done, not won, 关闭, 已关闭, 结束, 已结束, 已完成, 未成交,
              geschlossen, abgeschlossen, fermé, fermée, cerrado, cerrada, fechado, chiuso, chiusa, gesloten]
    deleted: [deleted, 已删除, 已作废, 作废]
  record_state:
    deleted: [deleted, 已删除, 已作废, 作废]
    kept: [正常, 未生效, 审核中, 变更中]
  order_status:
    placed: [placed, new, open, draft, pending, activated, confirmed, paid, processing, 已下单, 待发货, 待付款, 已付款, 已确认]
    shipped: [shipped, in transit, 已发货, 运输中]
    delivered: [delivered, completed, complete, fulfilled, 已签收, 已交付, 已完成, 已收货]
    returned: [returned, refunded, 已退货, 退货, 已退款]
    cancelled: [cancelled, canceled, void, 已取消, 取消, 已作废]
  channel:
    phone: [phone, call, phone call, 电话, 电话沟通, 电话拜访, 打电话]
    video: [video, video call, online meeting, zoom, teams, 视频, 视频会议, 线上会议]
    visit: [visit, in person, on site, lunch, 拜访, 上门, 上门拜访, 面谈, 见面拜访]
    # These three are not calls. WeChat may be either, and so counts as one.
    email: [email, emails, mail, list email, sent email, email sent, incoming email, inbound email, outbound email,
            forwarded email, 邮件, 电子邮件, 发邮件, 邮件沟通, 邮件跟进, 邮箱]
    text: [sms, text, text message, message, linkedin, linkedin message, inmail, letter, postal mail, 短信, 发短信]
    note: [note, notes, task, to do, deadline, reminder, 备注, 笔记, 待办]
  meeting_state:
    planned: [planned, scheduled, rescheduled, not started, open, deferred, to do, 计划, 计划中, 已计划, 未开始, 待进行,
              待拜访, 已预约, 未完成]
    called_off: [cancelled, canceled, not held, no show, 取消, 已取消, 未举行, 爽约]
  customer_kind:
    b2c: [b2c, person, individual, consumer, 个人, 个人客户]
  # Job titles are not roles: an account manager or a 客户经理 is a rep.
  role:
    manager: [manager, sales manager, team lead, team leader, 经理, 主管, 销售主管, 销售总监]
    rep: [rep, sales rep, sales representative, 销售, 销售代表, 销售员]
    admin: [admin, administrator, system administrator, super admin, 管理员, 系统管理员]
  truth:
    "yes": ["true", "yes", "y", "1", "1.0", x, ✓, √, done, completed, complete, 是, 已完成, 完成, 在职]
    "no": ["false", "no", "n", "0", "0.0", to do, open, not started, in progress, waiting, deferred, pending, overdue,
           waiting on someone else, 否, 未完成, 未开始, 进行中, 待办, 已逾期, 离职]
  nobody:
    nobody: [unassigned, no owner, unknown, tbd, 未分配, 公海, 待分配]

scales:
  1000: [k, thousand, thousands, "000", 000s, 千]
  10000: [w, 万]
  1000000: [m, mm, mn, million, millions, 百万]
  10000000: [千万]
  100000000: [亿]
  1000000000: [b, bn, billion, billions]

# A sign that several currencies use means the organisation's if that is among them, else the first.
signs:
  "$": [USD, CAD, AUD, NZD, SGD, HKD, TWD, MXN, ARS, CLP, COP]
  "¥": [CNY, JPY]
  "元": [CNY, TWD, HKD]
  "KR": [SEK, NOK, DKK]
  "€": [EUR]
  "£": [GBP]
  "₹": [INR]
  "₩": [KRW]
  "US$": [USD]
  "A$": [AUD]
  "AU$": [AUD]
  "C$": [CAD]
  "CA$": [CAD]
  "HK$": [HKD]
  "NT$": [TWD]
  "S$": [SGD]
  "R$": [BRL]
  "CN¥": [CNY]
  "JP¥": [JPY]
  RMB: [CNY]
  人民币: [CNY]
  元人民币: [CNY]
  美元: [USD]
  美金: [USD]
  欧元: [EUR]
  英镑: [GBP]
  日元: [JPY]
  港币: [HKD]
  港元: [HKD]
  US DOLLAR: [USD]
  U.S. DOLLAR: [USD]
  EURO: [EUR]

codes: AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS INR ISK JOD JPY KES KRW
  KWD KZT LKR MAD MOP MXN MYR NGN NOK NZD OMR PEN PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TRY TWD UAH USD UYU VND ZAR
