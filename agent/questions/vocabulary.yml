# The words that saved questions understand. A question and a phrasing are both read into these
# concepts, and match when they come to the same set. A word that is not here gives no answer.
# Where phrases overlap the longer one is taken, so "win rate" is never "win".

fillers: # beside the courtesies of agent/intents
  en: >-
    the, a, an, of, in, on, at, for, from, with, during, about, across, is, are, am, was, were, be, been, do,
    does, have, has, had, got, have got, 's, 're, 've, 'm, s, what, whats, which, wich, there, that are, that is,
    that have, that has, that were, all, total, totals, in total, altogether, overall, so far, to date, now,
    right now, current, currently, at the moment, so,
    quick, quickly, quick question, show, show me, show us, give me, get, get me, list,
    list out, display, see, view, check, find, find me, pull, pull up, bring up, look up, look at, tell me,
    let me see, let me know, let's see, can i see, can i get,
    can i have, could i see, could i get, may i see, i want, i want to see, i want to know, i need,
    i need to know, i need to see, i'd like, i'd like to see, i'd like to know, i would like,
    i would like to see, i would like to know, do you know, for me, report, breakdown, broken down, split,
    grouped, figure, figures, look like, looks like, calculate, in days, any, anything, break down, break out, back in,
    🙂, 😊, 👍
  zh: >-
    的, 了, 过, 吗, 啊, 呀, 哈, 是, 有, 在, 于, 和, 跟, 与, 从, 对, 给, 上, 中, 里, 里面, 都, 共, 总, 一共, 总共,
    总计, 合计, 累计, 总体, 整体, 全部, 所有, 已, 已经, 目前, 当前, 现在, 截至目前, 到目前为止, 至今, 什么, 啥, 哪些, 哪个,
    哪家, 哪款, 哪几个, 哪一个, 是多少, 是多少呢, 为多少, 告诉我, 我想, 我想看, 我想知道, 我想了解,
    我要, 我要看, 看, 看看, 看下, 查, 查查, 查下, 查看, 查询, 显示, 展示, 列出,
    列一下, 统计, 算, 算下, 计算, 汇总, 列表, 清单, 名单, 明细, 数据, 记录, 报表, 分布, 分别, 划分, 拆分, 分组, 分,
    来看, 方面, 离, 距离, 期间, 名下, 负责, 带来

# Never part of a name that is being guessed at.
warnings:
  en: >-
    not, no, non, never, nor, except, excluding, exclude, excl, ex, without, but, besides, minus, other,
    only, or, and, vs, versus, than, over, under, above, below, before, after, until, since, to, if, why,
    will, may, can, should, would, each, every, anyone, everyone, nobody
  zh: 不, 没, 非, 未, 无, 除, 以外, 之外, 或, 比, 超过, 以上, 以下, 之前, 之后, 为什么, 其他, 别的

# At the start of a sentence these ask for something to be done, not for a figure.
commands:
  en: call, contact, order, sell, sell to, book, close, clean up, win, lose, follow up, talk to, speak to, make, email, schedule, plan
  zh: 清理, 联系, 跟进, 新建, 创建, 关闭, 结单, 下单, 签, 签约, 卖, 卖给, 打, 拿下, 安排, 约, 发, 发送

# A team with one of these names must be called a team.
segments:
  en: >-
    enterprise, mid market, midmarket, smb, sme, commercial, corporate, strategic, key accounts, major accounts,
    new business, renewal, renewals, upsell, expansion, inbound, outbound, partner, partners, channel, direct,
    global, retail, healthcare, finance, government, public sector
  zh: 大客户, 中小客户, 中小企业, 企业, 政企, 战略客户, 渠道, 直销, 续约, 续费, 新签, 零售, 金融, 医疗

# Other names for a stage, a region, a team or a field's value that has one of these.
also_called:
  discovery: 需求发现, 需求挖掘
  qualification: 资格确认
  demo: 演示
  proposal: 方案, 提案
  negotiation: 谈判, 商务谈判
  na: north america, 北美
  north america: 北美
  americas: 美洲
  latam: latin america, 拉美
  europe: 欧洲
  apac: asia pacific, 亚太
  international: 国际
  commit: committed, 承诺
  best case: 最佳情况
  renewal: 续约, 续费
  new business: 新签
  upsell: 增购

# The commonest in China, by which a word is seen to be a person's name.
surnames: 王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦

# Signs of a question about records, which no document answers.
of_records:
  en: deals, opportunities, opps, renewals, in commit, at commit, commit number, committed, best case
  zh: 商机, 单子

# Signs of a question for the playbook, even where it speaks of deals or customers.
advice:
  en: >-
    how do, how does, how to, how can, how should, can i, can we, can a, may i, may a, should, must, allowed,
    policy, rule, rules, criteria, require, required, requires, requirements, need to, needs to, needed, approve,
    approves, approval, limit, mean, means, define, definition, say, says, handle, process, terms, playbook,
    what if, tips, advice, qualifies, counts as
  zh: >-
    怎么办, 怎么回, 怎么说, 怎么处理, 怎么应对, 怎么算, 怎么才, 如何处理, 如何应对, 如何回, 如何才, 应该, 该怎么, 能不能给, 可以给, 能给,
    才能, 才可以, 必须, 允许, 政策, 规定, 规则, 标准, 条件, 要求, 审批, 批准, 谁批, 权限, 流程, 定义, 意思, 什么是, 话术, 手册, 建议

concepts:
  # No phrasing has this one. It keeps these phrases from being read word by word.
  something_else:
    en: open a, open an, make a, book a, just me, only me, just mine, only mine, just my, only my,
      what is a, what is an, what's a, what's an
    zh: 只看我, 输给, 丢给, 什么是, 打开商机, 我要跟进, 我想跟进, 可以跟进, 我要联系, 我想联系, 可以联系

  # Whose figures
  me:
    en: i, me, my, mine, that i, by me
    zh: 我
  own:
    en: own, personal, personally, myself
    zh: 自己, 本人, 个人
  team:
    en: team, whole team, entire team, sales team, we, us, our, ours, that we, by us, by my team, by the team
    zh: 团队, 我们, 咱们, 我们组, 小组, 组里, 组内, 部门, 全组, 整个团队, 团队内
  company:
    en: company wide, the company, our company, whole company, entire company, organisation, organization, org
    zh: 全公司, 我们公司, 整个公司, 公司整体
  company pipeline: {en: company pipeline, zh: "公司管道, 公司的管道, 公司漏斗"}
  company revenue: {en: "company revenue, company sales, company bookings", zh: "公司业绩, 公司的业绩, 公司总业绩"}
  it:
    en: >-
      it, its, they, their, them, this customer, that customer, this account, that account, this deal,
      that deal, this opportunity, that opportunity
    zh: 它, 他们, 它们, 该客户, 这个客户, 这家客户, 这家, 该商机, 这个商机, 这个单子, 这单

  # Grammar; reading.py has a rule for each
  and:
    en: and, what about, how about, and what about, and how about, same for, and now, now for, just, only,
      just the ones, only the ones, just those, only those
    zh: 只看, 那, 那么, 换成, 再看看
  by:
    en: by, per, each, by each, every, sorted by, ordered by, in terms of
    zh: 按, 按照, 各, 各个, 每, 每个, 每位, 每家, 不同
  where: {en: "where, whose", zh: 其中}
  did: {en: did}
  how: {en: how, zh: "怎么样, 怎样, 如何, 咋样"}
  then: {zh: 呢}
  first: {zh: 前}
  quantity: {zh: 多少}

  # Records
  deal:
    en: deal, deals, opportunity, opportunities, opp, opps, oppty, sales opportunities
    zh: 商机, 机会, 销售机会, 单, 单子, 生意, 交易, 那单, 那个单, 那个单子, 那笔单子, 那个商机
  customer:
    en: customer, customers, account, accounts, client, clients, companies, which company
    zh: 客户, 顾客
  product: {en: "product, products", zh: "产品, 商品"}
  rep:
    en: >-
      rep, reps, sales rep, sales reps, salesperson, salespeople, sales person, sales people, seller, sellers,
      agent, agents, sales agent, sales agents, owner, owners, person, people, member, members, performer,
      performers, everyone, everybody
    zh: 销售, 销售员, 销售人员, 销售代表, 业务员, 成员, 人员, 负责人, 每个人, 每人, 各人, 大家, 下属, 哪位销售
  teams: {en: "teams, by team, per team, each team, which team", zh: "各团队, 按团队, 每个团队, 哪个团队, 各个团队"}
  industry: {en: "industry, industries, sector, sectors, vertical, verticals", zh: 行业}
  region: {en: "region, regions, geo, geography", zh: "区域, 地区, 大区"}
  stage: {en: "stage, stages, phase, sales stage, deal stage", zh: "阶段, 销售阶段"}
  month: {en: "month, months, monthly, month by month", zh: "月, 月份, 月度, 逐月"}
  quarter: {en: "quarter, quarters, quarterly", zh: "季度, 逐季"}
  year: {en: "year, years, yearly, annually, year by year", zh: "年, 年份, 历年, 逐年"}
  call:
    en: call, calls, conversation, conversations, meeting, meetings, sales calls, call history, visits
    zh: 最近有会, 最近有会议, 最近有什么会, 最近有什么会议, 最近有啥会, 最近有哪些会, 最近有哪些会议, 近期有会, 近期有什么会议,
      近期有哪些会议, 会议, 会, 开会, 拜访, 会面, 通话, 电话, 沟通, 会话, 对话, 跟进记录
  called:
    en: >-
      called, talk to, talked to, talk with, talked with, speak to, speak with, spoke to, spoke with,
      spoken to, spoken with, follow up, followed up, contacted
    zh: 跟进, 联系
  planned:
    en: planned, upcoming, scheduled, next, lined up, calendar, schedule, agenda
    zh: 计划, 安排, 已安排, 即将, 接下来, 下次, 下一次, 下一个, 下一场, 日程, 行程
  email: {en: "email, emails, e mails, emailed", zh: "邮件, 电子邮件"}
  sent: {en: "send, sent, log, logged", zh: "发, 发送, 发出"}
  task: {en: "task, tasks, to do, to dos, todo, todos, action items, follow ups", zh: "任务, 待办, 待办事项"}
  order: {en: "order, orders, ordered", zh: "订单, 下单"}
  contact: {en: "contact, contacts, contact details, stakeholders", zh: "联系人, 联系方式, 对接人"}
  job: {en: "ceo, cfo, cto, cio, coo", zh: "财务总监, 总经理"}
  job it: {en: "ceo there, cfo there, cto there, cio there, coo there"}
  contact it: {en: "contact there, contacts there"}
  decider it: {en: "decision maker there, decision makers there"}
  decider: {en: "decision maker, decision makers", zh: "决策人, 决策者, 关键决策人"}
  competitor: {en: "competitor, competitors, competition, rivals", zh: "竞品, 竞争对手, 对手, 友商"}
  mention:
    en: mention, mentions, mentioned, come up, comes up, came up, coming up
    zh: 提及, 提到, 被提及, 被提到, 出现
  skill: {en: "skill, skills, sales skills, selling skills", zh: "技能, 销售技能, 销售能力, 能力, 技巧, 销售技巧"}
  score: {en: "score, scores, rating, ratings, evaluation, evaluations", zh: "评分, 得分, 评估, 打分"}
  dimension: {en: "dimension, dimensions, qualification, qualified", zh: 维度}
  price: {en: "price, prices, list price, list prices, price list", zh: "价格, 标价, 价目表, 定价"}

  # States of a deal
  pipeline: {en: "pipeline, pipe, funnel, sales pipeline, sales funnel", zh: "管道, 漏斗, 销售漏斗, 销售管道, 管线"}
  open:
    en: open, still open, active, ongoing, in progress, in play, outstanding, pending, unfinished, working on
    zh: >-
      在途, 进行中, 正在进行, 在跟, 在谈, 跟进中, 正在跟进, 在跟进, 未结, 未结单, 未关闭, 未完成, 没完成, 还没完成, 打开,
      手上, 手里, 手头, 手上还有, 手里还有, 手头还有, 还没关, 还没关单, 还没结单, 还在跟, 还在谈
  won:
    en: win, wins, won, closed won, close won, sell, sells, sold, selling, sell to, sold to, book, booked, signed
    zh: 赢, 赢单, 赢得, 赢下, 成交, 成单, 签, 签单, 签约, 签下, 拿下, 卖, 卖出, 卖得, 卖给
  lost:
    en: lose, lost, loss, losses, losing, closed lost
    zh: 输, 输单, 输掉, 丢, 丢单, 丢掉, 丢失, 失单, 战败
  won lost: {en: "won and lost, wins and losses, win and lose, won vs lost, wins vs losses, win / loss", zh: 输赢}
  open_or_won:
    en: open and won, open or won, not lost, aren't lost, haven't lost, not been lost, excluding lost, except lost
    zh: 在途和已赢, 没丢的, 没有丢的, 没丢单的, 未丢单的, 没输的, 没有输的, 未输单的, 不含丢单, 不算丢单, 排除丢单
  close: {en: close}
  closed: {en: closed, zh: "结单, 关闭, 已结"}
  closing:
    en: >-
      closes, closing, will close, will i close, will we close, to close, due to close, expected to close,
      set to close, going to close, should close, scheduled to close, supposed to close, expect to close
    zh: >-
      预计成交, 预计签约, 预计结单, 预计关单, 预计关闭, 要成交, 会成交, 能成交, 将成交, 将要成交, 即将成交, 待成交, 要签, 要签约,
      要关, 要关单, 要关闭, 会关闭, 会结单, 会签, 要结单, 能签
  expected: {en: expected, zh: 预计}
  opened:
    en: new, opened, created, added, did i open, did we open, did i create, did we create, did i add, did we add
    zh: 新, 新增, 新建, 创建, 新开
  create: {en: create} # asks only after "did"
  due: {en: due, zh: "到期, 要做"}
  overdue:
    en: overdue, past due, late, past their close date, past the close date, past close date
    zh: 逾期, 过期, 超期, 过了预计成交日期
  step: {en: "next step, next steps", zh: "下一步, 下一步计划"}
  stepless:
    en: no next step, no next steps, without a next step, without next step, without next steps, missing a next step
    zh: 没有下一步, 没有下一步计划, 无下一步, 缺少下一步, 没下一步, 没填下一步, 没有填下一步, 未填下一步,
      未填写下一步, 没写下一步, 没有写下一步, 没填下一步计划, 没写下一步计划

  # Measures
  revenue:
    en: >-
      revenue, revenues, sales, sales to, bookings, turnover, sales revenue, bring in, brought in, business
    zh: 业绩, 销售额, 销售业绩, 收入, 营收, 销售收入, 成交额, 签约额, 签单额, 销售金额, 销售总额, 业绩完成
  buy:
    en: buy, bought, spend, spent, buy from us, bought from us, spend with us, spent with us
    zh: 买, 购买, 采购
  make: {en: "make, made", zh: "做, 打"}
  generate: {en: "generate, generated, generates", zh: 贡献} # as "make", but a deal that is generated need not be won
  amount:
    en: how much, amount, amounts, value, worth, sum, money, how big, how large
    zh: 金额, 总额, 总金额, 多少钱, 价值, 值, 多大, 规模
  number:
    en: how many, number, number of, count
    zh: 数, 数量, 个数, 次数, 总数, 几, 几个, 几笔, 几次, 几家, 多少个, 多少笔, 多少次, 多少家, 多少通, 多少封, 多少场, 几通, 几封, 几场, 有多少, 有多少个
  number deal: {en: "by deals, by deal count, by number of deals"}
  size: {en: "size, sizes", zh: 大小}
  average: {en: "average, avg, mean, on average", zh: 平均}
  average deal size: {en: "average selling price, average sale", zh: "客单价, 单均, 平均单价, 平均每单, 平均每笔"}
  win_rate:
    en: >-
      win rate, win rates, winrate, win ratio, win percentage, win %, winning rate, winning percentage,
      close rate, closing rate, hit rate, success rate
    zh: 赢率, 赢单率, 胜率, 成交率, 成单率, 签单率, 成功率
  share: {en: "percentage, percent, share, proportion", zh: "比例"}
  cycle:
    en: >-
      sales cycle, sales cycles, deal cycle, cycle, cycle time, cycle length, sales cycle length, time to close,
      days to close, take to close, take me to close, take us to close, take to win, take me to win,
      does it take to close, does it take me to close, does it take us to close, does it take to win,
      does it take me to win
    zh: 销售周期, 成交周期, 成单周期, 签单周期, 赢单周期, 周期, 从创建到赢单, 从创建到成交
  duration: {en: "how long, how many days", zh: "多久, 多长, 多长时间, 多少天, 几天, 要多久, 需要多久, 要多少天"}
  completion:
    en: completion, progress, tracking, completion rate, completion rates
    zh: 完成进度, 完成得, 达成情况, 完成度, 完成情况
  completion attainment: {zh: "完成率, 达成率"} # of a quota, unless it says of what
  reason: {en: "why, reason, reasons, main reason, main reasons", zh: "原因, 主要原因, 为什么, 为何"}

  # Risk
  risk:
    en: risk, risks, at risk, risky, in danger, in trouble, flagged
    zh: 风险, 有风险, 存在风险, 有没有风险, 是否有风险, 中高风险, 风险预警
  high_risk: {en: "high risk, at high risk", zh: "高风险, 风险高, 风险很高, 高危"}
  medium_risk: {en: "medium risk, at medium risk", zh: "中风险, 中等风险"}
  what_next:
    en: what should i do next, what do i do next, what to do next, what should i do about, what should we do next
    zh: 下一步该做什么, 下一步做什么, 下一步怎么做
  level: {en: "level, levels", zh: "等级, 级别"}
  top risk: {en: riskiest}
  briefing:
    en: brief me, briefing, morning briefing, daily briefing, risk briefing
    zh: 简报, 晨报, 早报, 每日简报, 风险简报
  # A negation is understood only as part of a phrase such as these.
  uncalled:
    en: >-
      not followed up, not follow up, not been followed up, not yet followed up, not contacted, not called,
      not talked to, not spoken to, haven't followed up, haven't i followed up, haven't been followed up,
      haven't contacted, haven't i contacted, haven't called, haven't i called, didn't follow up,
      didn't i follow up, hasn't followed up, weren't followed up
    zh: 未跟进, 没跟进, 没有跟进, 还没跟进, 还没有跟进, 尚未跟进, 还未跟进, 未联系, 没联系, 没有联系, 还没联系, 还没有联系
  team uncalled: {en: "haven't we followed up, didn't we follow up, haven't we contacted"}
  dead:
    en: dead, zombie, clean up, cleanup, to clean up, should i clean up, need cleaning up
    zh: 僵尸, 清理, 需要清理, 待清理, 该清理, 要清理
  dead deal: {zh: 死单}

  # The quarter
  changed: {en: "changed, changes, moved, movement", zh: "变化, 变动, 跟上周比, 和上周比, 与上周相比, 跟上周相比, 和上周相比"}
  pipeline changed: {en: "pipeline change, pipeline move"}
  slipped:
    en: slip, slips, slipped, pushed, pushed out, pushed back, got pushed, been pushed, delayed, postponed
    zh: 推迟, 延期, 延后, 推后, 被推迟
  weighted: {en: "weighted, probability weighted", zh: 加权}
  forecast: {en: "forecast, forecasts, outlook", zh: "预测, 销售预测, 预测能做, 预测能做到, 预测能完成"}
  quota: {en: "quota, quotas, target, targets, goal, to quota", zh: "目标, 销售目标, 配额, 指标"}
  will: {en: "will, going to"}
  hit: {en: "hit, to hit, meet, to meet, reach, to reach", zh: "能完成, 能达成, 能否完成, 能否达成, 能不能完成, 可以完成, 会完成"}
  hit quota: {zh: "能完成吗, 能达成吗, 能完成任务, 能不能完成任务, 能否完成任务"}
  on_track: {en: "on track, on track to hit, on track to meet", zh: "能达标, 能否达标"}
  attainment: {en: "attainment, attained", zh: "完成了多少, 完成多少, 完成了吗, 达标了吗"}
  gap:
    en: >-
      gap, gap to, how far, how far off, how far away, how close, how close to, how close am i to,
      how close are we to, left, left to, remaining, more do i need, more do we need, do i need to close to
    zh: 缺口, 还差, 差距
  gap quota: {zh: "还差多少, 差多少"}
  against quota:
    en: against quota, against target, against my quota, against our quota, vs quota, vs target, versus quota
  coverage: {en: coverage, zh: "覆盖率, 覆盖倍数"}

  # Order
  top: {en: "top, best, leading, highest first", zh: "最好, 最佳, 头部, 从高到低, 从大到小"}
  smallest: {en: "smallest, lowest, lowest first", zh: "最小, 最低, 从低到高, 从小到大"}
  biggest: {en: "biggest, largest, most valuable", zh: 最大}
  biggest open deal: # one that was won is a deal, and no longer an opportunity
    en: >-
      biggest opportunity, biggest opportunities, biggest opp, biggest opps, largest opportunity,
      largest opportunities, largest opp, largest opps, most valuable opportunity, most valuable opportunities,
      top opportunity, top opportunities, top opp, top opps
  biggest won: {zh: "至今最大, 目前为止最大, 到目前为止最大, 做过最大, 做过的最大"}
  biggest won deal: {en: "biggest deal so far, biggest deal to date, largest deal so far, largest deal to date"}
  most: {en: "most, most often", zh: "最多, 最常"}
  won deal most: {zh: "签单最多, 赢单最多, 成单最多"}
  highest: {en: highest, zh: 最高}
  top won: {en: "best selling, top selling, bestselling", zh: "最畅销, 最好卖"}
  top rep: {en: "number one, did best, did the best", zh: "销冠, 销售冠军, 第一名, 第一, 排第一"}
  recent: {en: "recent, recently, most recent, latest, last, newest", zh: "最近, 最新, 近期, 最后, 上次, 上一次, 近"}
  recent deal: {zh: "上一单, 最近一单, 最后一单"}
  oldest: {en: "oldest, longest open, open the longest, open longest", zh: "最久, 跟进最久, 最老, 最早, 时间最长"}
  ranking:
    en: rank, ranks, ranked, ranking, rankings, leaderboard, leader board, standings, league table, where do i rank,
      where do i stand, how do i rank, how does my team rank
    zh: 排名, 排行, 排行榜, 榜单, 名次, 排第几, 排序
  trend:
    en: trend, over time, trend month over month, trending month over month, month over month trend
    zh: 趋势, 走势

  # Kinds of question
  who: {en: who, zh: 谁}
  whom: {en: "whom, who did, who have i, who do i, who have we, who do we", zh: "和谁, 跟谁, 与谁, 给谁, 了谁"}
  when: {en: when, zh: "什么时候, 啥时候, 何时, 哪天"}
  glance:
    en: >-
      at a glance, overview, summary, summarise, summarize, snapshot, status, details, profile, info,
      information, update on, latest on, everything about, everything on,
      brief me on, catch me up on, fill me in on, bring me up to speed on, tell me about, what do we know about, going on with, happening with,
      how is, how's, hows, how are, how am, how was, how were, doing, going, looking, how are things,
      how are things going, performance, performing, perform, scorecard
    zh: 概览, 概况, 情况, 详情, 近况, 进展, 状态, 信息, 资料, 介绍, 表现, 做得, 一览, 最近怎么样, 最近如何, 最近情况,
      那边情况, 那边啥情况, 那边什么情况, 那边现在啥情况, 那边现在什么情况, 那边怎么样, 那边现在怎么样, 那边进展

# Parts that many phrasings share. `<revenue>` in a phrasing stands for its entry here.
groups:
  revenue: "(revenue [made | won | closed] | won [deals] [revenue]) [amount]"
  open deals: "pipeline [open] [deals] | open deals"
  best: "top | biggest | highest | most | ranking [top]"
  largest: "top | biggest [top] | highest amount"
