# Regular expressions for a whole message, less its courtesies. No space stands beside a Chinese character.
only_if: order|return|refund|back|退|单

parts:
  # An id has a digit in it, unless it is in the quotes that a choice puts around it.
  id: '(?:number |no\.? |id )?[#:]? ?“?(?P<id>(?<=“).+(?=”)|(?=[a-z0-9_:./-]*\d)[a-z0-9][a-z0-9_:./-]*)”?'
  latest: (?:(?P<latest>last|latest|most recent) )?
  this: it|(?:this|that)(?:\sone| order| item)?|the order|these|those|them
  place: (?P<place>the (?:first|second|third|fourth|fifth|sixth|seventh|eighth|last|\d+(?:st|nd|rd|th))|number \d+)(?:\sone| order)?
  theirs: (?P<customer>their|.+?)(?:'s|(?<=s)'|(?<=their))
  they: i|we|they|he|she|the (?:customer|client)
  can_be: (?:still )?be (?:returned|refunded|sent back)
  returnable: (?:still )?(?:returnable|refundable|eligible for (?:a )?(?:return|refund)|(?:with)?in (?:the|its) return (?:window|period))
  show: look up|show(?:\sme)?|find|check|open|pull up|where(?:\sis|'s)|what(?:\sis|'s) the status of|status of
  id_zh: (?:订单|单号)(?:号|编号)?
  this_zh: (?:[这那该此][个一]?[个笔单件张]?(?:订单|单子|商品)?|它|订单)?
  place_zh: (?P<place>第[一二三四五六七八九十\d]+|最后一)[个笔单条]?(?:订单)?
  latest_zh: (?P<latest>(?:最近|最新|上)的?一?[个笔次]?的?)?
  can_return_zh: (?:现在)?还?(?:能不能|可不可以|能否|是否可以|可以|能|可|支持)(?:申请)?退[货款掉]?|还?在退货期[内里]?|过退货期了
  show_zh: (?:帮我)?(?:查询?|查看|看|找)(?:一下|下|查|看)?

intents:
  return:
    - can (?:<this>|<place>) <can_be>
    - can <they> (?:still )?(?:return|refund) (?:<this>|<place>)
    - can <they> (?:still )?send <this> back
    - (?:is|are) (?:<this>|<place>) <returnable>
    - can (?:order )?<id> <can_be>
    - can <they> (?:still )?(?:return|refund) (?:order )?<id>
    - is (?:order )?<id> <returnable>
    - can <theirs> <latest>order <can_be>
    - can (?P<customer>.+?) (?:still )?return (?:their|his|her|its) <latest>order
    - (?:<this_zh>|<place_zh>)<can_return_zh>
    - (?:<id_zh>)?<id><this_zh><can_return_zh>
    - (?P<customer>.+?)的?<latest_zh>订单<can_return_zh>
  look_up:
    - (?:<show> )?order <id>
    - (?:look up|pull up|where(?:\sis|'s)|what(?:\sis|'s) the status of) <theirs> <latest>order
    - <show> the <latest>order (?:for|from|of) (?P<customer>.+?)
    - (?:<show_zh>)?<id_zh><id>(?:的?(?:状态|详情|情况)|到哪了)?
    - (?P<customer>.+?)的?<latest_zh>订单到哪了
