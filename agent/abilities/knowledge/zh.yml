found: 知识库中的相关内容：
closest: 知识库里最接近的是这些，不一定能回答问题：
unaided: 知识库里是这样写的：
nothing: 知识库里没有找到相关内容。资料里也可能用了别的说法或另一种语言。
page: 第 {page} 页
slide: 第 {page} 张幻灯片

lacks:
  vectors: 未使用向量模型，仅按关键词检索。
  embedder: 向量模型暂不可用，本次仅按关键词检索。
  reranker: 重排模型暂不可用，结果的顺序可能不够准确。
  reindex: 部分文档仅按关键词检索。管理员可运行 `salescoach knowledge reindex --all`。

added: 已添加 {name}，共 {count} 段。
replaced: 已用此版本替换 {name}，共 {count} 段。
moved: 已将 {name} 移到空间 {space}。
unchanged: "{name} 没有变化。"
skipped: 已跳过 {name}：{reason}
removed: 已删除 {name}。
scanned_pages: 以下页面是图片，未收录：{pages}。
open: 组织内所有人都能查阅空间 {space}。
limited: 空间 {space} 仅限 {teams}、其上级和管理员查阅。
no_vectors: 向量模型出错（{cause}），新文档暂时只能按关键词检索。恢复后请运行 `salescoach knowledge reindex`。

unreadable:
  missing: 没有这个文件。
  closed: 无法打开（{cause}）。
  kind: 不是 Markdown、文本、PDF、DOCX、PPTX、XLSX 或 HTML，请另存为其中一种。
  empty: 里面没有文字。
  large: 超过 {limit} MB 的上限，请拆分或压缩图片。
  unpacked: 解压后过大，请拆成几个小文件。
  long: 超过 {limit} 段，请拆成几个小文件。
  pages: 超过 {limit} 页，请拆成几个小文件。
  scanned: 是扫描件，只有图片没有文字，请先做文字识别（OCR）。
  encrypted: 文件已加密，请另存一份不带密码的。
  damaged: 文件已损坏，或与扩展名不符，请重新导出。
  encoding: 不是文本，或编码无法识别，请另存为 UTF-8。
  ambiguous: 多个空间（{spaces}）都有同名文档，请指明空间。
  undelivered: 无法下载（{cause}）。

chat:
  reading: 正在读取文档…
  only_direct: 要加入知识库的文档，请私聊发给我。
  only_admins: 只有管理员可以修改知识库。
  unknown_space: 无法确定是哪个空间，因此没有添加。请指明其中一个：{spaces}。新空间可用 `salescoach knowledge limit` 创建。
  undo: 如需撤下，请说：知识库删除 {name}
  unknown_document: 没有名为 {name} 的文档。
  several: 多个空间都有名为 {name} 的文档。请用 `salescoach knowledge remove` 并加上 `--space`。

phrases:
  search:
    - "[在] <place> (搜索 | 搜 | 查找 | 查询 | 查 | 找) [:] {text}"
    - (搜索 | 搜 | 查询 | 查) <place> [的 | :] {text}
    - <place> (有没有 | 有无 | :) {text}
everyday:
  折扣审批, discount approval:
    - >-
      [客户] [[想] 要 | 想] [打 | 给] (<number> 折 | <number> % [的] (折扣 | 优惠) | 折 [扣]) [,]
      [需要 | 要 | 得 | 该] [找] (谁 [来] [审] 批 [准] | 审批吗)
    - "[我] [最多 | 最低] (能 | 可以) [直接 | 自己] [给客户] (打 | 给) [到] (几折 | 多少折 [扣] | <number> 折吗)"
  价格异议, 太贵, objection expensive, price objection: >-
    客户 (嫌 | 说 | 觉得) [我们 [的]] [价格 | 报价] [太 | 有点] 贵 [了] [,] [我] [该 | 应该] (怎么 | 如何 | 咋)
    (回 [复 | 答 | 应] | 办 | 说 | 应对 | 处理)
phrase_parts:
  place: (知识库 | 销售手册) [里 | 中 | 内] [面]
  number: /[\d.一二三四五六七八九]+/
