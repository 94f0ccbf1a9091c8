# en.yml says what each kind is for.
courtesies:
  openings: 请 | 请问 | 请你 | 麻烦 | 麻烦你 | 帮我 | 帮忙 | 给我 | 那 | 那么 | 你好 | 您好
  asking: 能否 | 能不能 | 可以 | 可不可以 | 你能 | 你能不能 | 你可以
  loose_openings: 好 | 好的 | 再
  loose_asking: 能
  endings: 谢谢 | 吧
  loose_endings: 给我 | 看看 | 看一下 | 一下
  loose_tags: 好吗 | 可以吗 | 行吗
  particles: 吗 | 呢 | 么 | 啊 | 呀 # they make a question or an exclamation
  asides: 一下 # after any of a phrase's own words
  negations: 不 | 别 | 勿 | 没
  inseparable: (酒 | 网 | 贴 | 书 | 氧) 吧 | (什 | 怎) 么 | 毛呢 | 说谢 | 下 (午 | 子)
