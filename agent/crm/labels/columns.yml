# The heading and the format of each column that the saved questions give.
opportunity_id: {en: Deal id, zh: 商机编号, format: hidden}
customer_id: {en: Customer id, zh: 客户编号, format: hidden}
owner_id: {en: Rep id, zh: 销售编号, format: hidden}

deal: {en: Deal, zh: 商机}
customer: {en: Customer, zh: 客户}
rep: {en: Rep, zh: 销售}
team: {en: Team, zh: 团队}
product: {en: Product, zh: 产品}
industry: {en: Industry, zh: 行业}
region: {en: Region, zh: 区域}
stage: {en: Stage, zh: 阶段}
status: {en: Status, zh: 状态}
month: {en: Month, zh: 月份}
quarter: {en: Quarter, zh: 季度}
year: {en: Year, zh: 年份}
place: {en: Rank, zh: 名次}

deals: {en: Deals, zh: 商机数}
open_deals: {en: Open deals, zh: 在途商机}
won: {en: Deals won, zh: 赢单数}
lost: {en: Deals lost, zh: 丢单数}
closed: {en: Deals closed, zh: 结单数}
total_won: {en: Deals won, zh: 赢单数}
customers: {en: Customers, zh: 客户数}
no_amount: {en: Deals with no amount, zh: 无金额的商机}
no_industry: {en: Deals with no industry, zh: 无行业的商机}
no_reason: {en: Deals with no reason, zh: 无原因的丢单}
with_reason: {en: Deals with a reason, zh: 有原因的丢单}
no_customer: {en: Deals with no customer, zh: 无客户的商机}
unweighted: {en: Deals with no amount or probability, zh: 缺少金额或概率的商机}
unpriced: {en: Deals with no amount or list price, zh: 无金额也无标价的商机}

amount: {en: Amount, zh: 金额, format: money}
open_amount: {en: Open amount, zh: 在途金额, format: money}
revenue: {en: Won, zh: 赢单金额, format: money}
total: {en: Total, zh: 合计, format: money}
weighted: {en: Weighted, zh: 加权金额, format: money}
total_weighted: {en: Total weighted, zh: 加权合计, format: money}
average: {en: Average, zh: 平均金额, format: money}
list_price: {en: List price, zh: 标价, format: money}
estimate: {en: Estimate at list price, zh: 按标价估算, format: money}
total_estimate: {en: Total estimate at list price, zh: 按标价估算合计, format: money}
win_rate: {en: Win rate, zh: 赢率, format: percent}
overall_rate: {en: Overall rate, zh: 总体比率, format: percent}
completion_rate: {en: Completion rate, zh: 完成率, format: percent}
days: {en: Days, zh: 天数}

opened_on: {en: Opened, zh: 创建日期}
expected_close_on: {en: Expected close, zh: 预计成交}
was_due_on: {en: Was due, zh: 原预计成交}
closed_on: {en: Closed, zh: 结单日期}
last_won: {en: Last won, zh: 最近赢单}
next_step: {en: Next step, zh: 下一步}
loss_reason: {en: Loss reason, zh: 丢单原因}
dimension: {en: Dimension, zh: 维度}
assessed_on: {en: Assessed, zh: 评估日期}
evidence: {en: Evidence, zh: 依据}

calls: {en: Calls, zh: 通话数}
total_calls: {en: All calls, zh: 通话总数}
meetings: {en: Meetings, zh: 会面数}
total_meetings: {en: All meetings, zh: 会面总数}
held: {en: Calls and meetings, zh: 通话和会面}
channel: {en: Kind, zh: 方式}
met_at: {en: Met, zh: 会面时间, format: hidden}
last_meeting: {en: Last meeting, zh: 最近会面}
started_at: {en: When, zh: 时间}
last_call: {en: Last call, zh: 最近通话}
next_meeting: {en: Next meeting, zh: 下次会议}
last_email: {en: Last email, zh: 最近邮件}
summary: {en: Summary, zh: 摘要}
task: {en: Task, zh: 任务}
tasks: {en: Tasks, zh: 任务数}
total_tasks: {en: All tasks, zh: 任务总数}
completed: {en: Completed, zh: 已完成}
total_completed: {en: All completed, zh: 完成总数}
not_evaluated: {en: Calls not evaluated, zh: 未评估的通话}
due_on: {en: Due, zh: 截止日期}
skill: {en: Skill, zh: 技能}
score: {en: Score, zh: 得分}
evaluations: {en: Evaluations, zh: 评估次数}
competitor: {en: Competitor, zh: 竞争对手}
mentions: {en: Mentions, zh: 提及次数}
last_mentioned: {en: Last mentioned, zh: 最近提及}

orders: {en: Orders, zh: 订单数}
void_orders: {en: Returned or cancelled, zh: 已退货或取消}
order_id: {en: Order, zh: 订单号}
ordered_on: {en: Ordered, zh: 下单日期}
quantity: {en: Quantity, zh: 数量}
contact: {en: Contact, zh: 联系人}
contacts: {en: Contacts, zh: 联系人数}
title: {en: Title, zh: 职位}
email: {en: Email, zh: 邮箱}
phone: {en: Phone, zh: 电话}
products: {en: Products, zh: 产品数}

level: {en: Risk, zh: 风险}
reasons: {en: Reasons, zh: 原因}
owners: {en: Owners, zh: 负责人}
last_activity_on: {en: Last activity, zh: 最近跟进}
last_contact: {en: Last contact, zh: 最近联系}
high_risk: {en: At high risk, zh: 高风险客户数}
estimated: {en: Of which at list price, zh: 其中按标价估算, format: money}

opening: {en: Before, zh: 期初, format: money}
added: {en: New, zh: 新增, format: money}
lost_amount: {en: Lost, zh: 丢单金额, format: money}
resized: {en: Resized, zh: 金额调整, format: money}
closing: {en: After, zh: 期末, format: money}
slipped: {en: Slipped, zh: 推迟, format: money}

quota: {en: Quota, zh: 目标, format: money}
attainment: {en: Attainment, zh: 完成率, format: percent}
gap: {en: Gap, zh: 缺口, format: money}
coverage: {en: Coverage (×), zh: 覆盖倍数}
forecast: {en: Forecast, zh: 预测, format: money}
forecast_attainment: {en: Forecast of quota, zh: 预计完成率, format: percent}
from_open: {en: Expected from open deals, zh: 在途预计, format: money}
from_new: {en: Expected from new deals, zh: 新商机预计, format: money}
in_play: {en: Open this quarter, zh: 本季度在途, format: money}
later: {en: Due later, zh: 本季度之后, format: money}
dead: {en: Dead, zh: 僵尸商机, format: money}
