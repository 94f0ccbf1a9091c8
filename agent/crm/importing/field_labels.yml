# What the label of a company's own column says of its cells. Labels are compared in snake case.

money: >-
  (^|_)(amount|amt|revenue|arr|mrr|acv|tcv|ltv|clv|price|costs?|budget|value|fees?|spend|profit|bookings|income|balance|deposit|commission|subtotal)(_|$)|(^|_)(sales|total|payment|paid|tax)$|金额|额$|额_|价|费|款|预算|收入|营收|成本|利润|毛利|业绩|资本|佣金|提成
# These overrule `money`.
counted: >-
  (^|_)(number_of|num|no_of|count|qty|quantity|score|rating|rank|tier|level|rate|ratio|growth|percent|percentage|pct|seats|users|licen[cs]es|units|employees|calls|visits|contacts|activities|items|sessions|views|deals|orders)(_|$)|(^|_)(days?|weeks?|months?|years?|hours?|quarter|cycle|terms?|stage|period|time|date|cent(er|re)|type|status|band|list|book|group|class|category)$|^(days|time)_|[数率]$|数量|比例|占比|评分|评价|等级|年度|年份|周期|期限|账期|中心|类型|条款|款式|日期|时间
# Digits that name something. They are never added up, and may begin with a zero.
code: >-
  编号|编码|代码|号码|电话|手机|传真|邮编|版本|号$|(^|_)(id|ids|code|key|ref|reference|sku|zip|postal|postcode|phone|mobile|tel|telephone|fax|whatsapp|qq|version|duns|sic|naics|po)(_|$)|(^|_)(no|nr|number)$|(zip|post)code
dated: >-
  日期|时间|日$|(^|_)(date|timestamp|deadline)(_|$)|_(at|on)$
# 0 and 1 under such a label are no and yes.
flag: >-
  ^(is|has|was|can)_|_flag$|是否
percent: >-
  [%％]|percent|pct|百分比

"yes": ["true", "yes", "y", ✓, ✔, √, 是, wahr, ja, vrai, oui, verdadero, sí]
"no": ["false", "no", "n", ✗, ✘, ×, 否, falsch, nein, faux, non, falso]
# These mean an empty cell among numbers, but among words they may be an answer.
answers: [None, NA, 无, 暂无]
