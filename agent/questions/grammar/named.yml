# Combinations that go by an id: for reports, for the questions offered first, and for a company's own
# questions, which may replace or refer to one. `means` is a status and a measure.
pipeline_by_stage:
  {means: open total, by: stage, starter: {rep: 1, manager: 1, admin: 1},
   example: {en: "What's my pipeline by stage?", zh: 我的商机按阶段分布如何？}}
pipeline_by_product: {means: open total, by: product}
pipeline_by_rep: {means: open total, by: rep}
pipeline_by_customer: {means: open total, by: customer}
pipeline_by_team: {means: open total, by: team}
pipeline_by_region: {means: open total, by: region}
pipeline_by_industry: {means: open total, by: industry}
pipeline_by_month: {means: open total, by: month, title: {en: Pipeline by closing month, zh: 每月预计成交的在途商机}}
weighted_pipeline: {means: open weighted, title: {en: Weighted pipeline, zh: 加权在途金额}}
open_deals: {means: open list, example: {en: "Which deals do I have open?", zh: 我有哪些在途商机？}}
biggest_open_deals:
  {means: open list, order: top, starter: {rep: 5, manager: 6},
   example: {en: "What are my 5 biggest open deals?", zh: 我最大的5个在途商机是哪些？}}
oldest_open_deals: {means: open list, order: oldest}
closing:
  {means: open list, dated: expected_close_on, starter: {rep: 2, manager: 3, admin: 4},
   title: {en: Deals closing, zh: 预计成交的商机}, example: {en: "What closes this month?", zh: 这个月有哪些商机预计成交？}}
past_close_date: {means: open list, overdue: true, title: {en: Overdue deals, zh: 逾期的商机}}
no_next_step: {means: open list, empty: next_step, title: {en: Deals with no next step, zh: 没有下一步的商机}}
new_deals:
  {means: all list, dated: opened_on,
   example: {en: "How many new deals did I open this month?", zh: 我这个月新增了多少商机？}}
all_deals: {means: all list}

won_total:
  {means: won total, starter: {rep: 3, manager: 4, admin: 2},
   example: {en: "How much did I win this year?", zh: 我今年赢了多少？}}
won_deals: {means: won list, example: {en: "Which deals did I win last month?", zh: 我上个月赢了哪些商机？}}
latest_wins: {means: won list, order: latest}
lost_deals: {means: lost list}
latest_losses: {means: lost list, order: latest}
biggest_losses: {means: lost list, order: top}
closed_deals: {means: closed list}
loss_reasons: {means: lost count, by: loss_reason, title: {en: Loss reasons, zh: 丢单原因}}
biggest_won_deals: {means: won list, order: top}
biggest_deals: {means: open_or_won list, order: top}
average_deal_size:
  {means: won average, starter: {rep: 7}, example: {en: "What's my average deal size?", zh: 我的平均客单价是多少？}}
sales_cycle: {means: won cycle, example: {en: "How long is my average sales cycle?", zh: 我的平均销售周期是多久？}}

revenue_by_product:
  {means: won total, by: product, starter: {admin: 5},
   example: {en: "What's my revenue by product this year?", zh: 我今年各产品的业绩是多少？}}
top_products: {means: won total, by: product, order: top, title: {en: Top products, zh: 最畅销的产品}}
revenue_by_customer: {means: won total, by: customer}
top_customers:
  {means: won total, by: customer, order: top, starter: {rep: 6, admin: 6}, title: {en: Top customers, zh: 最大的客户},
   example: {en: "Who are my top 5 customers this year?", zh: 我今年的前5大客户是谁？}}
revenue_by_industry: {means: won total, by: industry}
revenue_by_region: {means: won total, by: region}
revenue_by_month:
  {means: won total, by: month, title: {en: Revenue by month, zh: 每月业绩},
   example: {en: "What's my revenue by month this year?", zh: 我今年每个月的业绩是多少？}}
best_month: {means: won total, by: month, order: top, title: {en: Best month, zh: 业绩最好的月份}}
revenue_by_quarter: {means: won total, by: quarter}
revenue_by_year: {means: won total, by: year, title: {en: Revenue by year, zh: 历年业绩}}
ranking:
  {means: won total, by: rep, starter: {manager: 2, admin: 3}, title: {en: Team ranking, zh: 团队排名},
   example: {en: "What's my team's ranking this quarter?", zh: 我的团队本季度排名如何？}}
ranking_by_deals: {means: won count, by: rep, title: {en: Ranking by deals won, zh: 赢单数量排名}}
revenue_by_team: {means: won total, by: team}

win_rate:
  {means: closed win_rate, starter: {rep: 4, manager: 5, admin: 4},
   example: {en: "What's my win rate this year?", zh: 我今年的赢率是多少？}}
win_rate_by_product: {means: closed win_rate, by: product}
win_rate_by_rep: {means: closed win_rate, by: rep}
win_rate_by_customer: {means: closed win_rate, by: customer}
win_rate_by_industry: {means: closed win_rate, by: industry}
win_rate_by_region: {means: closed win_rate, by: region}
win_rate_by_team: {means: closed win_rate, by: team}
win_rate_by_month: {means: closed win_rate, by: month, title: {en: Win rate by month, zh: 每月赢率}}

customers: {means: all list, table: customers, title: {en: Customers, zh: 客户列表}}
