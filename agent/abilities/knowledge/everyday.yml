# Everyday questions that share few words with the passage that answers them.
# `asked` are regular expressions for a whole message. `sought` are the words that a playbook would use, tried in turn.
discounts:
  asked:
    - >-
      (?:can|may) (?:i|we) (?:give|offer|do|go to) (?:them |a |an )?\d+ ?(?:%|percent)(?: off| discount)?(?: without (?:\w+ )?(?:approval|sign-?off)| on my own| myself)?
    - >-
      (?:who (?:approves|(?:has|needs) to approve|signs off on)|do i need (?:\w+ )?approval for) (?:a |an )?(?:\d+ ?(?:%|percent) (?:off|discount)|discounts?)
    - >-
      (?:how much|how big a|what) discount can (?:i|we) (?:give|offer)(?: without approval)?
    - >-
      what(?:'?s| is) (?:the|our|my) (?:max(?:imum)? discount|discount (?:policy|limit))
  sought: [discount approval, 折扣审批]
discounts_zh:
  asked:
    - >-
      (?:客户)?(?:想?要|想)?[打给]?(?:[\d.一二三四五六七八九]+折|\d+%的?(?:折扣|优惠)|折扣?)[,， ]?(?:需要|要|得|该)?找?(?:谁来?审?批准?|审批吗)
    - >-
      我?(?:最多|最低)?(?:能|可以)(?:直接|自己)?(?:给客户)?[打给]到?(?:几折|多少折扣?|[\d.一二三四五六七八九]+折吗)
  sought: [折扣审批, discount approval]
too_expensive:
  asked:
    - >-
      (?:the |my |a )?(?:customer|client|prospect|they) (?:says?|said|thinks?) (?:that )?(?:we'?re|we are|it'?s|it is) too (?:expensive|pricey)[,.;]? (?:what (?:do|should) i (?:say|do)|how (?:do|should) i (?:respond|reply|answer))
    - >-
      how (?:(?:do|should) (?:i|we)|to) (?:handle|answer|respond to) (?:a |the )?pric(?:e|ing) objections?
  sought: [objection expensive, price objection, 价格异议]
too_expensive_zh:
  asked:
    - >-
      客户(?:嫌|说|觉得)(?:我们的?)?(?:价格|报价)?(?:太|有点)?贵了?[,， ]?我?(?:该|应该)?(?:怎么|如何|咋)(?:回[复答应]?|办|说|应对|处理)
  sought: [价格异议, 太贵, objection expensive, price objection]
