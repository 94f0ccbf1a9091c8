# Each pattern must match a whole message, less its "please" and its closing punctuation.
list:
  - '(what (do|can) you remember|what have you remembered)( (about|of) me)?( so far)?'
  - 'what do you know about me'
  - '((show|list)( me)? )?(my|your) (memory|memories|preferences)'
  - '你都?还?(记得|记住了?|记了)(关于我的|我的|我)?些?(什么|哪些|啥)(内容|事情?)?[吗呢]?'
  - '(查看|显示|列出)?(我的|你的)(记忆|偏好)'
list_about:
  - 'what do you remember (about|of) (?P<about>.+)'
  - '你还?记得(关于)?(?P<about>.+?)的(什么|哪些)(事情?)?'
  - '关于(?P<about>.+?)[,，]? ?你还?记得些?什么'
forget_everything:
  - "forget (everything|it all|all)( (that )?you (know|remember))?( about me)?"
  - '(clear|erase|delete) (all )?(my|your) (memory|memories)'
  - '(忘记|忘掉|忘了|清空|清除|删除)(关于我的|我的)?(一切|(所有|全部)的?(记忆|内容)?|记忆)'
  - '(全部|全都|都)(忘记|忘掉|忘了)吧?'
forget_last:
  - 'forget (that|this|that one|the last one|what I (just )?(said|told you))'
  - '(忘记|忘掉|忘了)(它|[这那][个条]|刚才的?([这那][个条]|说的)?|上一条|最后一条)?吧?'
  - '把(它|[这那][个条]|刚才的?([这那][个条])?)(忘记|忘掉|忘了)吧?'
forget_number:
  - 'forget (number |no\.? ?|memory |#)?(?P<about>\d{1,3})'
  - '(忘记|忘掉|忘了) ?第? ?(?P<about>\d{1,3}|[一二三四五六七八九十]) ?[条个]?'
forget_words:
  - 'forget(:| that| about| what I (said|told you) about)? (?P<about>(?!it$).+)'
  - '(忘记|忘掉)[:：]?(关于)?(?P<about>[^了].*?)(的事情?|的记忆)?'
remember:
  - 'remember( that|( this)?:) (?P<about>.+)'
  - "remember,? (?P<about>(I|my|we|our)\\b.+)"
  - 'remember (to )?(?P<about>(always|never) .+)'
  - '(帮我)?记住[:：,，]? ?(?P<about>[^了吗].+)'
# Taken as a thing to remember only when there is no model to ask.
remember_loosely:
  - 'remember,? (?P<about>(?!(to|when|what|who|how|where|why|that|this)\b).+)'
# A question or a reminder.
more_than_a_note:
  - '.*[?？].*'
  - '(I|we) (must|have to|need to|should) .* (today|tomorrow|next week|(on|by) (mon|tues|wednes|thurs|fri|satur|sun)day)'
  - '(今天|明天|后天|下?(周|星期)[一二三四五六日天]|下周).*(打电话|联系|拜访|跟进|发).*'
# "Forget Acme, my open deals", or "the customers that I forgot to call".
not_a_memory:
  - '.*[,，;；].*'
  - '.+的(客户|商机|任务|订单)'

empty_words: >-
  a about all also am an and any are as at be been but by can could did do does for from get give had has have
  he her here him his how i if in is it its just know last let like list me more much my no not now of on one or our
  please remember said say she should show so tell than that the their them then there these they this to told up us
  was we were what when where which who why will with would you your
  的 了 是 我 你 他 她 它 我们 他们 在 有 和 与 吗 呢 吧 啊 这 那 这个 那个 什么 怎么 怎么样 哪些 多少 一下 请 帮 给 把 都 也 还 就 要 说 关于 记住 记得
