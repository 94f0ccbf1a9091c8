# Regular expressions for a whole message, less its courtesies. No space stands beside a Chinese character.
only_if: prep|brief|ready|meet|call|visit|sa(y|id)|mention|talk|coach|objection|promis|commit|答应|承诺|准备|见|拜访|开会|通话|电话|说|提|聊|谈|看|异议

parts:
  customer: (?!anyone|customers|clients|people|.*(?:哪些|哪次|哪几|谁|通话里|通话中)|有没有)(?P<customer>.+?)
  topic: '["“「'']?(?P<topic>.+?)["”」'']?'
  meeting: (?:(?:next|upcoming|first) )?(?:meeting|call|visit|demo|(?:\w+ )?review)
  the: my|our|the|a|(?:today|tomorrow|\w+day)'s
  soon: (?:,? (?:today|tomorrow|later|next week|(?:this |tomorrow )?(?:morning|afternoon)|(?:on |next )?(?:mon|tues|wednes|thurs|fri)day|at \d\d?(?::\d\d)? ?(?:[ap]m)?))*
  prepare: (?:help me (?:to )?)?(?:prep(?:are)?(?:\sme)?|get (?:me )?ready|brief me)
  whose: (?P<me>my)|the|our|(?P<person>.+?)'s
  last_call: (?:last|latest|most recent|previous) (?:sales )?(?:call|meeting)
  calls: calls?|conversations?|meetings?|transcripts?
  soon_zh: (?:今天|明天|后天|上午|下午|一会儿?|待会儿?|等下|马上|下周|下?周[一二三四五]|下次)*
  prepare_zh: (?:帮我|给我|替我)?(?:做个?|做一下)?(?:会前)?准备(?:一下|下)?
  meeting_zh: 会议|会面|见面|拜访|通话|电话|沟通|会
  last_call_zh: (?:上一?[次通个]|最近的?一?[次通个]?|最后一[次通个]|刚才那?[次通个]?)的?
  went_zh: (?:打得|聊得|表现得?|效果)?(?:怎么样|怎样|咋样|如何|好不好)
  whose_zh: (?:(?P<me>我)|(?P<person>[^和跟与]+?))??的?
  when_zh: (?P<when>今天|昨天|[本这上]周|[本这上]个?月|[今去]年|\d+月(?:\d+[日号])?|最近\d+天|在?(?:上一?[次通]|最近一[次通]|最后一[次通])的?(?:通话|电话|会议)?[里中上]?)?
  said_zh: 提到|提及|提起|说到|聊到|谈到|提|聊|谈

intents:
  brief:
    - <prepare> (?:for|before|ahead of) (?:<the> )?<meeting><soon>(?:\s(?:with|to|at) <customer><soon>)?
    - <prepare> (?:for|before) <the> <customer> <meeting><soon>
    - <prepare> (?:for|on|about|to (?:meet|call|visit|see)(?:\swith)?) <customer><soon>
    - (?:meeting|call|pre-call) (?:prep|brief)(?::| for| on)? <customer>
    - what (?:should i|do i need to) know before (?:(?:i )?(?:meet|call|visit|see)(?:ing)?(?:\swith)?|<the> <meeting> with) <customer><soon>
    - i(?:'m| am| have a) (?:meeting|call|seeing|visiting)(?:\swith)? <customer><soon>[,.;] (?:<prepare>|what (?:should i|do i need to) know)
    - <prepare_zh><soon_zh>(?:[和跟与]<customer>)?的?<meeting_zh>
    - <soon_zh>(?:[和跟与]<customer>)?的?<meeting_zh>,?<prepare_zh>
    - <prepare_zh><soon_zh>去?(?:拜访|见)<customer>
    - <prepare_zh><soon_zh><customer>的<meeting_zh>
    - 我?<soon_zh>我?要?去?(?:见|拜访|[和跟与])<customer>(?:开会|见面|通话)?(?:之?前)?,?(?:<prepare_zh>|(?:需要|要|该)(?:准备|了解|注意)些?什么?)
    - <customer>的?(?:会前准备|拜访准备|会前简报)
  coaching:
    - how (?:did|was) <whose> <last_call>(?:\swith <customer>)?(?:\sgo)?
    - how did (?P<me>i) do (?:on|in) (?:my|the) <last_call>(?:\swith <customer>)?
    - how did (?P<me>i) do (?:on|in) (?:my|the) call with <customer>
    - how did (?P<me>i) do (?:on|in) (?:my|the) <customer> (?:call|meeting)
    - how (?:did|was) (?:(?P<me>my)|the|our) (?:call|meeting) with <customer>(?:\sgo)?
    - (?:review|coach me on|(?:give me |any )?(?:feedback|coaching) on|debrief) <whose> <last_call>(?:\swith <customer>)?
    - what (?:could|should|can) (?P<me>i) (?:have done better|do better|improve) (?:on|in|from) my <last_call>(?:\swith <customer>)?
    - <whose_zh><last_call_zh>(?:[和跟与]<customer>的?)?(?:通话|电话|拜访)<went_zh>
    - <whose_zh>[和跟与]<customer>的?<last_call_zh>(?:通话|电话|拜访)<went_zh>
    - (?:帮我)?(?:复盘|点评|评价|分析)(?:一下|下)?<whose_zh><last_call_zh>(?:[和跟与]<customer>的?)?(?:通话|电话|拜访)
  recap:
    - (?:summari[sz]e|recap) <whose> <last_call>(?:\swith <customer>)?
    - what (?:did <customer> say|happened) (?:on|in) (?:(?P<me>my)|the|our) <last_call>
    - what happened (?:on|in) (?:(?P<me>my)|the|our) <last_call> with <customer>
    - what happened (?:on|in) (?:the|our) <customer> (?:call|meeting)
    - (?:summari[sz]e|recap) (?:(?P<me>my)|the|our) <customer> (?:call|meeting)
    - what objections did <customer> (?:raise|have)
    - (?:帮我)?(?:总结|回顾)(?:一下|下)?<whose_zh><last_call_zh>(?:[和跟与]<customer>的?)?(?:通话|电话|拜访)
    - <customer><last_call_zh>(?:(?:通话|电话)[里中]?)?都?[说聊谈]了些?(?:什么?|啥)
    - <whose_zh>(?:<last_call_zh>)?[和跟与]<customer>的?(?:<last_call_zh>)?(?:通话|电话)[里中]?都?[说聊谈]了些?(?:什么?|啥)
  promised:
    - what (?:did|have|has) (?:(?P<me>i)|we|(?P<person>.+?)) (?:promised?|commit(?:ted)? to)(?:\s(?:to|with))? <customer>(?:\s(?:on|in) (?:the|my|our) <last_call>)?
    - what was promised on <whose> <last_call> with <customer>
    - (?:我们|<whose_zh>)(?:<last_call_zh>)?(?:答应|承诺)[了过]?<customer>了?些?(?:什么?|啥)了?
    - <whose_zh><last_call_zh>[和跟与]<customer>的通话承诺了什么
  said:
    - (?:我们?的)?客户们?都?<when_zh>是?怎么[说看]<topic>的?
    - what (?:did|do|have|are) (?:(?:my|our) )?(?:customers|clients|people) (?:say|said|saying) about <topic>
    - what (?:did|has|have) <customer> (?:say|said|tell (?:me|us)) (?:about|on(?! \w+ <last_call>)|regarding) <topic>
    - (?:did|has|have) <customer> (?:ever )?(?:mention(?:ed)?|(?:say|said) anything about|talk(?:ed)? about) <topic>
    - <customer><when_zh>(?:对于?|关于)<topic>(?:是?怎么[说看]的?|说[了过]些?(?:什么?|啥)|有什么(?:看法|说法))
    - <customer><when_zh>是?怎么[说看]<topic>的?
    - <customer><when_zh>(?:有没有|是否)?(?:提到过?|提过|说过|聊过)<topic>
  mentioned:
    - (?:which|what|any) (?:of (?:my|our) )?<calls>(?:\swith <customer>)? (?:mention(?:ed|s)?|(?:talk(?:ed)?|were|are) about|discuss(?:ed)?) <topic>
    - (?:search|find|show|list)(?:\sme)? (?:(?:my|our|the|all) )?<calls>(?:\swith <customer>)? (?:for|about|mentioning|that mention(?:ed)?) <topic>
    - (?:who|(?:did|has) anyone) (?:mention(?:ed)?|talk(?:ed)? about) <topic>
    - <when_zh>(?:[和跟与]<customer>的)?有?哪[些次几]+个?(?:通话|电话|录音)[里中]?<said_zh>[了过]?<topic>
    - (?:帮我)?(?:搜索?|查找?|找)(?:一下)?<when_zh><said_zh>[了过]?<topic>的(?:通话|电话|录音)
    - (?:有?哪些客户|有没有客户|谁)<when_zh><said_zh>[了过]?<topic>
    - 在?(?:通话|录音)(?:记录)?[里中](?:搜索?|查找|找|有没有<said_zh>过?|谁<said_zh>[了过]?)(?:一下)?<topic>
