# Regular expressions that tell text for a customer from text for ourselves. <name> is whom it is addressed to.
requests:
  - >-
    \b(write|draft|compose|prepare|send|create|make|put together|turn .{1,30} into|give|need|want)( up)?( (me|us|him|her|them|(?-i:[A-Z])\w+))?(
    (an?|the|my|our))?( (?!(of|on|for|about|with|in|by|from|and|to|list|report|table)\b)[\w'’-]+,?){0,3}?
    (e-?mail|follow[ -]?up|letter|message|reply|response|proposal|quote|minutes|post|invitation|thank[ -]you|note to)\b(?!
    (plan|list|report|tasks?|stage|address|checklist|strategy|analysis|review|deals?|mortem)\b)(?!-)
  - (^|[.,] |\b(and|please|you) )(e-?mail|message|text|write( back)? to|reply to|respond to) (?!(me|us|address|volume|count)\b)(?P<name>\w+)
  - (写|起草|拟|准备|生成|整理成?|改成|发)[^，。？,?]{0,16}?(邮件|跟进信|感谢信|邀请函|封信|微信|短信|消息|回复|报价单|纪要|朋友圈|推文|帖子)(?!的?(邮件)?(数量|列表|清单|计划|记录|地址))
  - 回复(一下)?(客户|对方|这[个条封])
addressees:
  - \b(to|for) (?P<name>[^,.;:!?]{1,60})
  - (?<!发)[给向](?P<name>[^，。；：！？,]{1,20}?)(写|起草|拟|发|回|准备|的|$)
  - 发给(?P<name>[^，。；：！？,]{1,20})
salutations:
  - (hi|hello|hey|dear|good (morning|afternoon)) (?P<name>[^\n,，.!:：—–]{1,40}) ?([,，:：—–]|!?$)
  - (尊敬的|亲爱的)(?P<name>[^\n,，:：]{1,20})
  - (?P<name>[^\n,，:：。]{0,12})[,，]? ?(您好|你好)
  - (?P<name>.{1,4}(总|先生|女士))[,，:：]$
  - (?P<name>(?-i:[A-Z])[\w.]+( (?-i:[A-Z])\w+)?),$
formalities:
  - (subject|主题|邮件主题)\W{0,2}[:：]
  - ((best|kind|warm) (regards|wishes)|regards|sincerely|yours \w+|best|cheers),$
  - 此致|顺[祝颂]商祺|祝好|祝工作顺利
ours:
  - >-
    ((my|our|the|all|whole|sales|line) )*(manager|boss|team|vp|director|colleagues?|reps?|finance|legal|leadership|management|deal desk|ceo|cro|everyone|all)\b(?! (at|of|from)\b)
  - (我们?的?|全体|各位)?(老板|领导|经理|主管|总监|团队|同事|财务|法务|管理层|大家|各位)
internal:
  - \binternal(ly)?\b|\b(team|internal|staff|pipeline) (meeting|review)\b|内部|周会|例会
