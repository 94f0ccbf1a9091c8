# Words that say nothing of what a memory is about.
empty_words: >-
  a about all also am an and any are as at be been but by can could did do does for from get give had has have
  he her here him his how i if in is it its just know last let like list me more much my no not now of on one or our
  please remember said say she should show so tell than that the their them then there these they this to told up us
  was we were what when where which who why will with would you your
  的 了 是 我 你 他 她 它 我们 他们 在 有 和 与 吗 呢 吧 啊 这 那 这个 那个 什么 怎么 怎么样 哪些 多少 一下 请 帮 给 把 都 也 还 就 要 说 关于 记住 记得
