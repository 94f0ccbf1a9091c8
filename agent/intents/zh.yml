# en.yml says what each kind is for.
courtesies:
  openings: 请 | 请问 | 请你 | 麻烦 | 麻烦你 | 帮我 | 帮忙 | 给我 | 你好 | 您好
  asking: 能否 | 能不能 | 可以 | 可不可以 | 你能 | 你能不能 | 你可以
  joiners: 那 | 那么
  loose_openings: 好 | 好的 | 再
  loose_asking: 能
  endings: 谢谢 | 吧
  loose_endings: 给我 | 看看 | 看一下 | 一下
  loose_tags: 好吗 | 可以吗 | 行吗
  particles: 吗 | 呢 | 么 | 啊 | 呀 # they make a question or an exclamation
  asides: 一下 # after any of a phrase's own words
  short_aside: 下 <no_time_follows> # only where a phrase names it
  no_time_follows: /(?!个?(周|月|星期|礼拜)|次|午)/
  courtesy: <openings> | <asking> | <endings> | <asides>
  negations: 不 | 别 | 勿 | 没
  inseparable: (酒 | 网 | 贴 | 书 | 氧) 吧 | (什 | 怎) 么 | 毛呢 | 说谢 | 下 (午 | 子)

signs:
  second_request:
    - (, | 。 | ; | 然后 | 并 [且] | 顺便) [再] <request>
    - 提醒我
  change: (记录 | 记一下 | 登记 | 新建 | 创建 | 添加) <no_description_follows> [{rest}]
  reminder: 提醒我
  not_of_a_name:
    - 我 | 你 | 您 | 咱 | 他 | 她 | (这 | 那) (个 | 些)
    - (今 | 明 | 昨 | 后 | 去) (天 | 年) | (上 | 下 | 本 | 这) (周 | 次 | [个] (月 | 季度)) | <day> | 最近 | 之前
    - 通话 | 电话 | 单子 | 商机 | 竞争对手 | 竞品
    - <between_words> (和 | 跟 | 与 | 的)
  question: 哪 | 怎么 | 如何 | 多少 | 几 (个 | 条 | 单 | 次) | 什么 | 谁
phrase_parts:
  request: 帮我 | 给我 | 查 | 列出 | 告诉我 | 写一 | 起草 | 记录 | 新建 | 把 <words> (改 | 推 | 设) (到 | 成 | 为)
  words: /.+/
  no_description_follows: /(?![的了过于]|.*呢\W*$)(?<!请问新建|请问创建)/ # 那新建商机呢 asks for new deals
  day: /\S*\d[月号日]/
  between_words: /(?<=.)(?=..)/
