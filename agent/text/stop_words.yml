# Words that say how a question is put, and nothing of what it is about.
en: >
  a about also am an and any are as at be been being but by can could did do does for from give had has have he
  her his how i if in into is it its let me many much my of on or our please s she should show so some t tell
  than that the their them then there these they this those to us was we were what when where which who whom
  whose why will with would you your
zh: >
  的 地 得 了 着 过 吗 呢 吧 啊 呀 是 在 有 和 与 及 或 被 把 对 为 从 给 就 都 也 还 又 这 那 其 之 该 个 些 要 会 能 请
  我 你 您 他 她 它 我们 你们 咱们 他们 它们 这个 那个 这些 那些 一个 一下 可以 应该 是否 请问 告诉 关于 有没有 能不能
  谁 哪 几 啥 什么 怎么 怎样 怎么样 怎么办 如何 为何 为什么 多少 多久 哪个 哪些 哪里 哪儿 哪位 哪种 哪一 何时 时候
