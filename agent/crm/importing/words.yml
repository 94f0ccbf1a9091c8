# The words that exports put in cells. Case, spaces and punctuation do not count, except in the two
# lists of empty cells and in `signs`.

empty: ["", "null", "NULL", "Null", "None", "N/A", "n/a", "#N/A", "NA", "NaN", "nan", "NaT", '\N', "-", "--", "–", "—", "/",
        "(blank)", "(No value)", --None--, "(空白)", "无", "暂无", "空"]
# Empty too, where an amount or a date belongs.
not_yet_known: [TBD, tbd, TBC, tbc, TBA, tba, "?", "??", "???", "？", Unknown, unknown, 待定, 未定, 未知, 待确认]

meanings:
  status:
    won: [won, closed won, win, deal won, signed, contract signed, sold, 赢单, 已赢单, 赢得, 成交, 已成交, 签约, 已签约,
          已签单, 成功, 成交客户, 结束并赢得, 已结束并赢得客户,
          gewonnen, geschlossen und gewonnen, gagné, gagnée, fermé gagné, fermée gagnée, ganado, ganada, cerrado ganado,
          cerrada ganada, cierre ganado, ganho, ganha, fechado ganho, vinto, vinta, chiuso vinto, chiusa vinta,
          gagnées, ganados, vunnen, vunnet, vundet, voitettu, wygrana, wygrane, wygrany, vyhráno, kazanıldı, megnyert,
          câștigat, выиграна, выиграно, успешно реализовано, сделка успешна, 受注, 成約, 受注済み, 商談成立, 성사, 수주,
          贏單, 贏得, 已簽約, 已赢得, 签约成功, 赢单关闭, 中标, 已中标]
    lost: [lost, closed lost, loss, deal lost, dead, abandoned, cancelled, canceled, disqualified, no decision,
           closed no decision, 输单, 已输单, 丢单, 已丢单, 失败, 流失, 已流失, 无效, 放弃, 已放弃, 战败, 已取消, 已结束并丢失客户, 丢失客户,
           verloren, geschlossen und verloren, perdu, perdue, fermé perdu, fermée perdue, perdido, perdida,
           cerrado perdido, cerrada perdida, cierre perdido, fechado perdido, perso, persa, chiuso perso, chiusa persa,
           förlorad, tapt, tabt, hävitty, przegrana, przegrane, przegrany, utracona, prohráno, kaybedildi, elveszett,
           pierdut, проиграна, проиграно, закрыто и не реализовано, сделка провалена, 失注, 不成立, 실패, 실주,
           輸單, 丟單, 丢失, 已丢失, 未中标, 输单关闭, unqualified, not interested]
    unclear: [closed, complete, completed, done, not won, 关闭, 已关闭, 结束, 已结束, 已完成, 未成交,
              geschlossen, abgeschlossen, fermé, fermée, cerrado, cerrada, fechado, chiuso, chiusa, gesloten]
    deleted: [deleted, 已删除, 已作废, 作废]
    open: [open, new, lead, mql, sql, sal, poc, pov, rfp, rfq, rfi, close, closing, sales accepted, sales accepted lead,
           active, hot, warm, cold, green, amber, yellow, red, neu, nouveau, nuevo, novo, nuovo, 新建, 新]
  forecast_category:
    open: [pipeline, best case, commit, committed, most likely, upside, forecast, 管道, 销售漏斗, 最佳情况, 承诺]
    omitted: [omitted, omit, not forecasted, 忽略, 已忽略, 省略, ausgelassen, omis, omitido]
    closed: [closed, 已结束, 已关闭, geschlossen, fermé, cerrado]
    won: [won, closed won, 赢单]
    lost: [lost, closed lost, 输单]
  covers:
    own: [own, individual, personal, 个人, 个人目标]
    team: [team, team quota, rollup, 团队, 团队目标, 部门, 部门目标]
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
    visit: [现场拜访, visit, in person, on site, lunch, 拜访, 上门, 上门拜访, 面谈, 见面拜访]
    meeting: [meeting, meetings, customer meeting, client meeting, 会议, 开会, 会面, 见面, 客户会议]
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
    "yes": ["true", "yes", "y", "1", "1.0", x, ✓, √, done, completed, complete, 是, 已完成, 完成, 在职,
            active, wahr, ja, vrai, oui, verdadero, sí, verdadeiro, sim, vero]
    "no": ["false", "no", "n", "0", "0.0", to do, open, not started, in progress, waiting, deferred, pending, overdue,
           waiting on someone else, 否, 未完成, 未开始, 进行中, 待办, 已逾期, 离职,
           inactive, falsch, nein, faux, non, falso, não]
  nobody:
    nobody: [unassigned, no owner, unknown, tbd, 未分配, 公海, 待分配]

# Regular expressions, parted by white space, that are looked for anywhere in a text in lower case.
stems:
  # What may stand before the outcome in the name of a stage.
  closed_and: >-
    ^(closed?|(ab)?geschlossen|ferm[eé]e?s?|conclue?s?|cl[oô]tur[eé]e?|cerrad[oa]s?|cierre|fechad[oa]s?|chius[oa]|(af)?gesloten)\W+((and|as|und|et|y|e|en|como)\W+)?
    ^(deal|geschäft|affaire|negocio|neg[oó]cio|oportunidade?|opportunit[yé])\W+ ^已?(关闭|结束)\W*并? ^クローズ\W*
  # A stage that is not in `meanings` is tried against these three in turn.
  unclear: >-
    \b(closed|won|lost)\b 赢单|输单|丢单 gewonnen verloren gagné perdu\b ganad[oa] perdid[oa] 失注
  doubtful: >-
    reject declin accepted signed cancel churn duplicate junk invoiced \bpaid booked deliver onboard \bno\b \bnot\b disqual
    withdr expired archiv awarded fail succe dropped \bout\b abgelehnt abgesagt unterschrieben unterzeichnet signé
    refus annul firmado rechaz assinado 失败 成功 拒绝 取消 终止 放弃 无效 已签 回款 交付 完成
  open: >-
    prospe[cks] qualif [ck]ualific calific discover descubr découverte engag contact kontakt contato connect meeting appointment
    termin rendez reuni cita demo démo present präsent présent apresent evaluat évaluat analy análisis needs scop solution
    propos propuesta quot[ea] angebot devis cotiza offer pric negoti negoci négoci negozia verhandl onderhandel contra[ct] vertrag
    legal review procure secur trial pilot proof valid verbal commit decision décision entscheid bought buy.in approv
    identif develop interest nurtur hold pending progress ongoing working follow initial intro stalled offen ouvert abiert
    接触 接洽 联系 沟通 需求 方案 报价 谈判 洽谈 演示 试用 测试 立项 意向 跟进 线索 验证 评估 审 合同 商务 投标 招标 潜在 发现 确认
    进行中 待 暂停 搁置 提案 提议 协商 議價 议价 見積 交渉
  exported: >-
    \bas\sof\b \bas\sat\b \bgenerated\b \bexport(ed|\sdate) \bprinted\b \brun\s(on|at|date) \b(report|snapshot)\sdate \bstand:
    导出(时间|日期|于) 制表(时间|日期) 生成(时间|日期|于) 数据截[至止] 截至
  decides: decision.?maker economic.buyer budget.holder 决策[人者]

# About what each is worth, to tell which way a file's exchange rates go. No amount is converted by these.
rough_dollars: {USD: 1, EUR: 1.1, GBP: 1.3, CHF: 1.1, CAD: 0.75, AUD: 0.68, NZD: 0.62, SGD: 0.75, CNY: 0.14, HKD: 0.13,
                TWD: 0.032, JPY: 0.007, KRW: 0.00075, INR: 0.012, BRL: 0.19, MXN: 0.055, SEK: 0.1, NOK: 0.1, DKK: 0.15,
                PLN: 0.25, ZAR: 0.055, AED: 0.27, ILS: 0.28}
