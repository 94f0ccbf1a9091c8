# The words that join a field to a value. The rest of a question is read by ../vocabulary.yml.
joints:
  is: {en: "is, are, was, were, =, equals, equal to, of, is in, set to", zh: "是, 为, 等于, 在"}
  not:
    en: is not, are not, was not, isn't, aren't, wasn't, not, ≠, other than, is other than, is not in
    zh: 不是, 不为, 不等于, 非, 不在
  except:
    en: not, not in, not from, not on, non, except, except for, excluding, exclude, excl, without, other than
    zh: 不是, 不在, 不含, 不包含, 不包括, 不算, 除了, 排除, 去掉, 非
  aside: {zh: "以外, 之外, 除外"}
  or: {en: or, zh: "或, 或者"}
  and: {en: and, zh: "和, 与"}
  also: {zh: "且, 并且, 而且"}
  more: {en: "over, above, more than, greater than, bigger than, larger than, higher than, >", zh: "超过, 大于, 高于, 多于"}
  at_least: {en: "at least, >=, ≥", zh: "至少, 不低于, 不少于, 不小于, 大于等于"}
  less: {en: "under, below, less than, fewer than, smaller than, lower than, <", zh: "低于, 小于, 少于, 不到, 不足"}
  at_most: {en: "at most, no more than, <=, ≤", zh: "不超过, 不高于, 不大于, 小于等于"}
  or_more: {en: "or more, or above, or higher, and above, and up, +", zh: "以上, 及以上"}
  or_less: {en: "or less, or below, or lower, and below", zh: "以下, 及以下, 以内"}
  between: {en: between, zh: 介于}
  up_to: {en: and, zh: "到, 至, 和"}
  both: {zh: 之间}
  in: {en: "in, of", zh: 的}
  before: {en: before, zh: 早于}
  after: {en: after, zh: 晚于}
  earlier: {zh: "之前, 以前"}
  later: {zh: "之后, 以后"}
  lacking:
    en: no, without, without a, without an, missing, missing a, missing an, don't have a, do not have a, don't have an
    zh: 没有, 没, 无, 缺少, 没填, 未填, 没有填, 未填写, 还没有
  having:
    en: with, with a, with an, have a, have an, has a, has an, that have a, that have an
    zh: 有, 填了
  empty: {en: "is empty, is blank, is missing, is not set, is unknown", zh: "为空, 是空, 未填, 没填, 未填写"}
  filled: {en: "is set, is not empty, is not blank, is filled in", zh: "不为空, 已填, 已填写"}
  "yes": {en: "yes, true, checked", zh: "是, 真"}
  "no": {en: "no, false, unchecked", zh: "否, 假"}
  total: {en: "total, sum of", zh: 总}
  in_total: {en: "total, in total", zh: "合计, 总计, 总和, 一共, 总共"}
  dated: {en: dated by, zh: 日期依据}
  against: {en: "against, vs, versus, compared to, compared with", zh: "对比, 相比, 比, 较"}
  with: {zh: "和, 跟, 与, 同"}
  by_how_much: {zh: "多多少, 少多少, 高多少, 低多少, 多了多少, 少了多少, 增长多少, 增长了多少"}
  compared: {zh: "比, 相比, 对比, 比较, 比一比"}
  facing: {en: "against, vs, versus, up against, competing with, competing against", zh: "对, 对阵, 对上, 面对"}
  lost_to: {en: "lost to, lose to, losses to, losing to", zh: "输给, 丢给"}
  competing: {zh: 竞争}
  lost_on: {en: "lost on, lose on, lost due to, lose due to, lost because of, lose because of"}
  # Each compares with an earlier period that it does not name.
  period_before: {zh: 环比}
  week_before: {en: "week over week, week on week", zh: "周环比, 环比上周"}
  month_before: {en: "month over month, month on month, mom", zh: "月环比, 环比上月, 环比上个月"}
  quarter_before: {en: "quarter over quarter, quarter on quarter, qoq", zh: "季度环比, 环比上季度, 环比上个季度"}
  year_before:
    en: year over year, year on year, yoy, vs the same period last year, compared to the same period last year
    zh: 同比, 同比去年, 比去年同期, 对比去年同期, 和去年同期比, 跟去年同期比, 和去年同期相比, 与去年同期相比
  growth: {en: "growth, change", zh: "增长, 变化"}

# Before a field's name, these say whose it is.
whose:
  opportunities: {en: "deal, deal's, opportunity", zh: 商机}
  customers: {en: "customer, customer's, account, account's, client", zh: "客户, 客户的, 客户所在"}
  people: {en: "owner, owner's, rep, rep's", zh: "负责人, 负责人的, 负责人所在"}

# A field that has one of a line's names has them all.
names:
  - amount, amounts, value, worth, size, deal size, 金额
  - next step, next steps, 下一步, 下一步计划
  - loss reason, lost reason, 丢单原因, 输单原因
  - probability, 概率, 赢单概率
  - employees, headcount, 员工, 员工数, 员工人数
  - opened on, opening date, created date, create date, creation date, 创建日期, 创建时间
  - expected close on, expected close date, 预计成交日期
  - closed on, closed date, 结单日期
  - close date, closing date, 成交日期
  - last activity on, last activity, last activity date, 最近活动日期
  - forecast category, 预测类别, 预测分类
  - lead source, source, 来源, 线索来源, 商机来源
  - type, deal type, opportunity type, 类型, 商机类型
  - tier, customer tier, account tier, 客户等级, 客户级别, 客户分层
  - renewal date, renew, renews, renewing, up for renewal, 续约日期, 续约时间, 续费日期, 续约, 续费, 要续约, 要续费
  - health score, health, 健康分, 健康度, 健康评分
  - meddic score, meddic, meddic分数, meddic评分, meddic得分
  - arr, annual recurring revenue, 年度经常性收入
  - competitor, main competitor, primary competitor
  - region, sales region, 销售区域, 所属区域, 销售大区, 所属大区, 所在地区

# By its name, a number that means nothing when added up, and a text that is no category.
never_summed: '%|\b(percent\w*|pct|rate|ratio|score|rating|probability|margin|discount|nps|csat|rank|year|age)\b|率|比例|占比|折扣|[评得]分|分数|[度分]$|年份|年龄'
prose: '\b(name|notes?|description|comments?|summary|step|address|url|email|phone|id)\b|备注|描述|说明|地址|名称|编号'
