kinds: {preference: 偏好, conclusion: 备注, summary: 对话}
source: 记忆
remembered: 记住了：{text}
remembered_here: 记住了，仅用于本群和你的私聊：{text}
undo: 说“忘掉这条”即可撤销。
told: 已记住：“{text}”。说“忘掉这条”即可撤销。
too_long: 内容太长，没有记下。请缩短到 {limit} 字以内。
full: 已经为你记了 {limit} 条，这条没有记下。请问“你记得什么”，让我先忘掉一些。
listed: 我记得这些：
item: "{number}. {text}（{kind}，{day}）"
outside_item: "- {text}（记忆系统）"
how_to_forget: 可以说“忘掉第1条”、“忘掉”加上其中几个词，或“忘掉一切”。
more: 还有 {count} 条未显示。可以问“关于某某你记得什么”。
only_here: 这里只包含你在本群告诉我的内容，其余的请私聊查看。
nothing: 我还没有记下任何内容。说“记住”加上要记的内容即可。
nothing_about: 我没有这方面的记忆。
which: 要忘掉哪一条？
no_such_number: 没有这个编号。请问“你记得什么”查看列表。
forgotten: 已忘掉：{text}
forgotten_conversation: 已忘掉相关的对话。
forgotten_everything: 已忘掉我保存的关于你的全部记忆。
still_in_thread: 提到过它的对话里仍有这些内容，开始新话题后就不再使用。
kept_outside: 记忆系统里的内容只能在那边删除，请联系管理员。
lacked:
  memories: 记忆系统暂时无法读取，这个回答缺少保存在那里的偏好和记忆。
  documents: 记忆系统暂时无法读取，这个回答缺少保存在那里的文档。

phrases:
  list:
    - 你 [都] [还] (记得 | 记住 [了] | 记了) [关于我的 | 我的 | 我] [些] (什么 | 哪些 | 啥) [内容 | 事 [情]] [吗 | 呢]
    - "[查看 | 显示 | 列出] (我的 | 你的) (记忆 | 偏好)"
  list_about:
    - 你 [还] 记得 [关于] {about} 的 (什么 | 哪些) [事 [情]]
    - 关于 {about} [,] 你 [还] 记得 [些] 什么
  forget_everything:
    - (<forget> | 清空 | 清除 | 删除) [关于我的 | 我的] (一切 | (所有 | 全部) [的] [记忆 | 内容] | 记忆)
    - (全部 | 全都 | 都) <forget>
  forget_last:
    - <forget> [它 | <that> | 刚才 [的] [<that> | 说的] | 上一条 | 最后一条]
    - 把 (它 | <that> | 刚才 [的] [<that>]) <forget>
  forget_number: <forget> [第] <number> [条 | 个]
  forget_words: (忘记 | 忘掉) [:] [关于] <not_past> {about} [的事 [情] | 的记忆]
  remember: "记住 [: | ,] <not_past> {text}"
notes_that_are:
  reminder: (今天 | 明天 | 后天 | [下] (周 | 星期) <day> | 下周) [{when}] (打电话 | 联系 | 拜访 | 跟进 | 发) [{whom}]
  statement: "[{subject}] (喜欢 | 习惯 | 偏好 | 负责 | 是 | 不要 | 以后) {rest}"
  records: "{which} 的 (客户 | 商机 | 任务 | 订单)" # "the customers that I forgot to call"
phrase_parts:
  forget: 忘记 | 忘掉 | 忘了
  that: (这 | 那) (个 | 条)
  number: /(?P<about>\d{1,3}|[一二三四五六七八九十])/
  day: /[一二三四五六日天]/
  not_past: /(?![了吗])/
