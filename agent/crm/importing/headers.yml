# The column names that exports use. Case, spaces and punctuation do not count. Where two columns of a
# file fit one field, the name that is earlier in the list wins.
#
#   called   what the records are called: in a file's name, or before a header, as in "Deal - Title"
#   needs    a file must have one field of each list
#   telling  headers that speak for this kind and against the others
#
# Kinds are imported in this order, so that each finds the records that it refers to.

shared:
  - &currency [currency, currency iso code, currency code, currency of value, amount currency, 币种, 货币, 币别,
               währung, devise, moneda, moeda, valuta]
  - &deleted [is deleted, deleted, 已删除, 是否删除, 生命状态]
  - &region [region, regional office, sales region, territory, office location, billing country, country,
             country/region, office, location, 区域, 大区, 地区, 销售区域, 所属区域, 所在地区, 省份, 城市, 所在城市]
  - &email [email, email address, work email, email work, 邮箱, 电子邮箱, 电子邮件, 企业邮箱, 工作邮箱]
  - &owner
    owner: [owner, owner name, owner full name, sales agent, sales rep, salesperson, sales representative, rep,
            rep name, account executive, assigned to, assigned to user, assigned, assignee, agent, seller, ae,
            负责人, 所有人, 所有者, 销售负责人, 销售人员, 销售员, 销售代表, 销售, 业务员, 跟进人, 归属人, 执行人, 客户经理,
            跟进销售, 跟进人员, 跟进销售人员, 签约人员,
            负责销售, 所属销售, inhaber, besitzer, verantwortlicher, propriétaire, propietario]
    owner_id: [owner id, sales agent id, rep id, assigned user id, 负责人id, 负责人工号, 负责人编号]
    owner_email: [owner email, rep email, sales rep email, sales agent email, 负责人邮箱, 销售邮箱]
  - &customer
    customer: [account name, account, associated company (primary), primary associated company,
               associated company, company name, company, customer name, customer, organization name,
               organization, organisation, client name, client, company / account, potential customer,
               客户名称, 客户, 客户名, 关联客户, 所属客户, 对应客户, 公司名称, 公司, 企业名称,
               kunde, firma, unternehmen, nom du compte, société, entreprise, cliente, empresa]
    customer_id: [account id, associated company ids (primary), primary associated company id,
                  associated company ids, associated company id, company id, customer id, organization id,
                  org id, account name id, 客户名称唯一性id, 客户id, 客户编号, 客户编码]
  - &opportunity
    opportunity: [opportunity name, opportunity, deal name, deal title, deal, associated deal,
                  商机名称, 商机, 关联商机, 销售机会]
    opportunity_id: [opportunity id, deal id, associated deal ids, 商机id, 商机编号]
  # "Amount (converted)" and "Amount (USD)" are found by their remark.
  - &converted
    converted_amount: [converted amount, base amount, 本位币金额, 本币金额, 折算金额]
    converted_currency: [amount (converted) currency, converted currency, company currency, 本位币]
    rate: [exchange rate, currency conversion rate, fx rate, currency rate, 汇率]
    inverse_rate: []
  - &product [product, product name, 产品, 产品名称, 意向产品, 商品, 商品名称]

kinds:
  people:
    called: [user, people, team, rep, agent, employee, staff, roster, 员工, 人员, 用户, 成员, 团队, 花名册]
    needs: [[name, last_name, email]]
    telling: [manager, manager id, manager name, manager email, sales manager, username, user role id,
              profile id, user type,
              sales agent, sales rep, team, role, 直属上级, 上级, 主管, 直属主管, 汇报对象, 工号, 团队, 角色, 销售leader]
    fields:
      id: [id, user id, employee id, rep id, record id, employee number, 工号, 员工编号, 用户id]
      name: [name, full name, sales agent, sales rep, salesperson, rep, agent, employee, 姓名, 销售人员, 销售, 员工]
      first_name: [first name, given name, 名]
      last_name: [last name, surname, family name, 姓]
      email: *email
      role: [role, 角色]
      team: [team, team name, primary team, sales team, department, 团队, 所属团队, 小组, 部门, 所属部门, 主属部门]
      manager: [manager, manager name, sales manager, reports to, supervisor, 直属上级, 上级, 直属主管, 主管, 汇报对象, 经理,
                销售leader]
      manager_id: [manager id, 上级工号, 上级id]
      manager_email: [manager email, 上级邮箱, 主管邮箱]
      region: [region, regional office, sales region, territory, office, 区域, 大区, 地区, 销售区域, 所属区域]
      is_active: [is active, active, 是否在职, 在职]

  products:
    called: [product, price list, 产品, 商品, 价目表]
    needs: [[name]]
    telling: [list price, sales price, unit price, price, series, product family, product code, sku,
              单价, 标准价格, 价格, 系列, 产品系列]
    fields:
      name: [product name, product, name, 产品名称, 产品, 商品名称, 名称]
      series: [series, family, category, product line, 系列, 分类, 类别, 产品线]
      list_price: [list price, sales price, unit price, price, standard price, 标准价格, 标价, 单价, 价格, 售价]
      currency: *currency
      is_deleted: *deleted

  customers:
    called: [account, company, companies, customer, organization, organisation, client, 客户, 公司, 企业]
    needs: [[name]]
    telling: [industry, sector, employees, number of employees, annual revenue, account owner, company owner,
              company domain name, organization - name, 行业, 所属行业, 客户行业, 客户级别, 客户类型, 客户简称]
    fields:
      <<: *owner
      id: [id, record id, account id, company id, customer id, 客户id, 客户编号, 客户编码, 记录id,
           (do not modify) account, 唯一性id]
      name: [name, account, company, customer, organization, organisation, client, 名称, 客户, 客户名, 客户全称, 公司]
      short_name: [short name, nickname, 简称]
      kind: [customer type, kind, 客户类型]
      industry: [industry, sector, 行业, 所属行业, 行业信息]
      region: *region
      employees: [employees, number of employees, employee count, headcount, 员工人数, 员工数, 人数, 人员规模]
      is_deleted: *deleted

  contacts:
    called: [contact, person, people, 联系人]
    needs: [[name, last_name, first_name], [customer, customer_id]]
    telling: [job title, contact name, contact owner, first name, mobile phone, person - name, decision maker,
              is decision maker, 联系人姓名, 职务, 职位, 是否决策人]
    fields:
      <<: *customer
      id: [id, record id, (do not modify) contact, 唯一性id, 编号, 记录id]
      name: [name, full name, contact, 姓名, 联系人]
      first_name: [first name, given name, 名]
      last_name: [last name, surname, family name, 姓]
      title: [job title, title, position, 职务, 职位]
      email: *email
      phone: [phone, phone number, phone work, mobile, mobile phone, mobile phone number, 手机, 手机号, 电话, 联系电话]
      is_decision_maker: [decision maker, is decision maker, 是否决策人, 决策人, 关键决策人, 是否关键决策人]
      buying_role: [buying role, contact role, role, 决策角色, 决策关系, 角色]
      is_deleted: *deleted

  opportunities:
    called: [opportunity, opportunities, deal, pipeline, 商机, 销售机会, 机会, 项目]
    needs: [[stage, status, is_won], [name, customer, customer_id, product, id, owner],
            [stage, amount, close_date, expected_close_on, closed_on]]
    telling: [stage, stage name, deal stage, sales stage, deal - stage, deal - status, close date, is won,
              expected close date, 阶段, 销售阶段, 商机阶段, 商机状态, 商机金额, 预计成交日期, 跟进阶段]
    fields:
      <<: [*owner, *customer, *converted]
      id: [id, record id, id 18, 18 digit id, case safe id, (do not modify) opportunity, 唯一性id, 编号, 记录id]
      name: [name, title, opportunity, deal, topic, potential name, project name, project, 名称, 标题, 商机, 主题]
      product: *product
      stage: [stage, stage name, sales stage, pipeline stage, pipeline phase, 阶段, 销售阶段, 当前阶段, 跟进阶段,
              phase, verkaufsphase, stufe, étape, etapa, fase, estágio, フェーズ, ステージ, 階段]
      status: [status, outcome, won/lost, won status, statut, estado, 状态, 结果, 阶段状态]
      is_won: [is won, won, is closed won, 是否赢单, 是否成交]
      is_lost: [is lost, is closed lost, lost, 是否输单, 是否丢单]
      is_closed: [is closed, closed, is deal closed, 是否关闭, 是否结束]
      is_active: [active, is active, 有效, 启用, aktiv, actif, activo, ativo]
      is_archived: [archived, is archived, 已归档, 是否归档]
      forecast_category: [forecast category, forecast category name, 预测类别, 预测类型, 预测分类, prognosekategorie,
                          catégorie de prévision, categoría de previsión]
      modified: [last modified date, last modified, modified on, modified time, update time, updated at,
                 last updated on, system modstamp, 最后修改时间, 最后更新时间, 修改时间, 更新时间]
      amount: [amount, value, close value, total amount, deal size, contract value, amount in company currency,
               amount in home currency, est revenue, estimated revenue, est value, estimated value,
               金额, 预计金额, 预计成交金额, 预计销售金额, 销售金额, 成交金额, 合同金额, 业务价值,
               betrag, wert, montant, importe, valor]
      closed_amount: [won amount, actual amount, actual revenue, 成交金额, 实际成交金额, 赢单金额, 合同金额]
      converted_closed_amount: []
      # Odoo's amount. Salesforce and Zoho weight theirs by the probability.
      expected_revenue: [expected revenue, 预期收益, 预期收入, erwarteter umsatz, revenu attendu, ingreso esperado]
      currency: *currency
      opened_on: [engage date, opened on, open date, opened, created date, create date, created, created at,
                  created on, created time, date created, add time, deal created,
                  创建日期, 创建时间, 立项日期, 录入时间]
      close_date: [close date, closing date, 结单日期, 结束日期, 关闭日期,
                   schlusstermin, abschlussdatum, date de clôture, fecha de cierre]
      expected_close_on: [expected close date, expected close on, expected close, expected closing date, expected closing,
                          estimated close date, est close date, est close,
                          预计成交日期, 预计成交时间, 预计结单日期, 预计签单日期, 预计签约日期, 预计关闭日期,
                          预计签约时间, 预计签单时间, 预计结单时间, 预计交易日期]
      closed_on: [closed on, actual close date, closed date, date closed, closed at, close time, deal closed on,
                  成交日期, 成交时间, 实际成交日期, 实际成交时间, 签约日期, 签单日期]
      won_on: [won time, won date, won on, 赢单日期, 赢单时间]
      lost_on: [lost time, lost date, lost on, 输单日期, 输单时间, 丢单日期]
      probability: [probability, deal probability, win probability, close probability, probability of closing,
                    赢率, 赢单率, 赢单概率, 成交概率, 概率, 可能性, 成功率, 阶段赢率,
                    wahrscheinlichkeit, probabilité, probabilidad, probabilidade, probabilità, 確度]
      last_activity_on: [last activity, last activity date, last activity time, last activity on, last activity at,
                         date of last activity, last contacted, last contacted date, last contact, last contact date,
                         last interaction, last touch, last follow up, last follow up date,
                         最近跟进时间, 最近跟进日期, 最后跟进时间, 最后跟进日期, 最新跟进时间, 上次跟进时间, 上次跟进日期,
                         最后一次跟进时间, 最近一次跟进时间, 实际跟进时间, 最近活动时间, 最近活动日期, 最新活动时间,
                         最新活动记录时间, 上次活动, 上次活动日期, 最近联系时间, 最后联系时间, 上次联系时间,
                         letzte aktivität, dernière activité, última actividad]
      next_step: [next step, next steps, 下一步, 下一步计划, 下一步行动]
      loss_reason: [loss reason, lost reason, closed lost reason, reason for loss, 输单原因, 丢单原因, 失败原因,
                    lost reasons, reason lost, 丢失原因, 流失原因, verlustgrund, motif de la perte, motivo de pérdida]
      is_deleted: *deleted

  orders:
    called: [order, sales order, 订单, 销售订单]
    needs: [[amount, quantity], [ordered_on, id]]
    telling: [order id, order number, order no, order date, ordered on, order status, order amount,
              订单编号, 订单号, 订单金额, 订单状态, 下单日期, 下单时间, 订单日期]
    fields:
      <<: [*owner, *customer, *opportunity, *converted]
      id: [id, record id, order number, order no, 订单号, 编号]
      product: *product
      quantity: [quantity, qty, units, 数量]
      amount: [amount, total amount, total, value, 金额, 总金额, 总额, 销售额, 实付金额]
      currency: *currency
      status: [status, 状态]
      ordered_on: [order date, ordered on, effective date, order start date, date, created date,
                   下单日期, 下单时间, 日期, 创建时间]
      delivered_on: [delivered on, delivered date, delivery date, 交付日期, 签收日期, 到货日期]
      is_deleted: *deleted

  tasks:
    called: [task, todo, activity, activities, 任务, 待办]
    needs: [[title], [due_on, is_done, done_on]]
    telling: [due date, due on, activity - due date, task title, task id, priority, 截止日期, 截止时间, 任务名称, 任务标题]
    fields:
      <<: [*owner, *customer, *opportunity]
      id: [id, record id, 编号]
      title: [subject, title, task, name, 标题, 名称, 主题, 内容, 任务]
      related_id: [what id, related to id]
      created_on: [created on, created date, create date, created at, created, add time, 创建日期, 创建时间]
      due_on: [due date, due on, due, activity date, 截止日期, 截止时间, 到期日]
      done_on: [done on, completed date, completed date time, completed at, completed on, marked as done time,
                完成日期, 完成时间]
      is_done: [done, is closed, completed, status, 是否完成, 状态]
      is_deleted: *deleted

  conversations:
    called: [call, activity, activities, meeting, event, conversation, visit, 通话, 跟进, 跟进记录, 拜访, 活动, 销售记录]
    needs: [[started_at], [summary, subject, channel, duration]]
    telling: [duration, call duration, call date, call notes, call title, started at, start date time,
              跟进时间, 跟进日期, 跟进内容, 跟进方式, 通话时间, 通话时长, 拜访时间, 拜访日期]
    fields:
      <<: [*owner, *customer, *opportunity]
      id: [id, record id, 编号]
      related_id: [what id, related to id]
      started_at: [started at, start date time, start time, activity date time, activity date, date, start, time,
                   开始时间, 日期, 时间]
      channel: [channel, activity type, task subtype, type, 方式, 类型, 形式]
      duration: [duration, duration in minutes, duration minutes, duration in seconds, 时长]
      summary: [summary, notes, note, description, comments, 内容, 摘要, 纪要, 跟进记录, 备注]
      subject: [subject, title, 主题, 标题]
      is_done: [done]
      meeting_state: [meeting outcome, activity status, call status, status, 状态]
      is_deleted: *deleted

  quotas:
    called: [quota, target, goal, 目标, 指标, 配额]
    needs: [[owner, owner_id, owner_email], [amount], [period, year, starts_on]]
    telling: [quota, quota amount, target, sales target, goal, period, 目标, 目标金额, 销售目标, 业绩目标, 指标, 周期]
    fields:
      <<: *owner
      owner: [owner, owner name, sales agent, sales rep, salesperson, rep, person, user, name, full name,
              负责人, 销售人员, 销售, 姓名, 员工]
      owner_email: [owner email, rep email, email, 邮箱, 负责人邮箱]
      amount: [quota, quota amount, target, sales target, goal, amount, 目标金额, 销售目标, 业绩目标, 目标, 指标, 配额, 金额]
      currency: *currency
      period: [period, month, quarter, fiscal quarter, fiscal period, 周期, 期间, 考核周期, 月份, 季度]
      year: [year, fiscal year, 年度, 年份, 财年]
      covers: [quota type, target type, level, 目标类型, 类型]
      starts_on: [starts on, start date, period start, start, from, 开始日期]
      ends_on: [ends on, end date, period end, end, to, 结束日期]
