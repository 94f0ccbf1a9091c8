kinds: {document: 草稿, table: 表格, chart: 图表, dashboard: 看板}
version: 第 {version} 版
for_customer: 写给{name}，只用了对方可见的内容
for_outside: 对外使用，未用到内部资料
here:
  chart: 图表如下。
  again: 已重新发送。
  file: 文件已生成。
nothing_to_draw: 这条回答没有可以作图的名称和数值，所以没有图表。
unverified: 使用前请核对，以下数字没有记录或资料依据：{figures}
comma: ；
preview: 全文见 {name}。
first_rows: 共 {count} 行，这里显示前 {shown} 行，全部见 {name}。
cut: 仅前 {count} 行
count: 数量
open_dashboard: 请下载 {name} 并用浏览器打开。其中是此刻的数据，无需联网。
source: 查询
no_rows: 没有数据。
sheets: {rows: 数据, query: 查询}
magnitudes: {亿: 100000000, 万: 10000}
unsent:
  document: "{name} 未能发送。草稿已保留，可以说“再发一次”或“直接贴出来”。原因："
  artifact: "{name} 未能发送。内容已保留，可以说“再发一次”。原因："
  file: "{name} 未能发送。原因："

nothing_for:
  chart_that: 上一条回答没有可以作图的名称和数值。请先问一个带表格的问题，比如“各阶段在途商机”。
  export: 上一条回答没有能导出为这种文件的内容。表格可以导出为 Excel 或 CSV，草稿和报告可以导出为 Word、Markdown 或 HTML。

phrases:
  chart_that:
    - "[<it>] (画 | 做 | 生成 | 来 | 出 | 转) [<one> | 成] <chart>"
    - "[<it>] (可视化 | 画 | 画出来 | 用 <chart> (展示 | 显示))"
  chart_of:
    - (画 | 做 | 生成) <one> <chart> (, | :) {question}
    - "[好 [的]] [能] [再] [把] {question} [,] (画 | 做 | 生成) [<one> | 成] <chart>"
    - (画 [出 | <one>] | 用 <chart> (展示 | 显示)) {question} [[的] <chart>]
  again: "[再] 发一 (次 | 遍) | 重 [新] 发 [送] [一 (次 | 遍)]"
  export:
    - "[<it>] [<give>] <file> [导出 | 发 [给] 我]"
    - "[<it>] (导出 | 下载) [来 | 文件]"
  export_of:
    - "[好 [的]] [能] [再] [把 | 将] {question} [,] <give> <file>"
    - (导出 | 下载) {question} (为 | 到 | 成) <file>
    - (导出 | 下载) {question}
  paste: "[直接] 贴 (出来 | 在这里 | 到这里)"
phrase_parts:
  it: >-
    [把 | 将] (它 | (这 [个 | 些 | 张 | 份] | 上面 [的] | 刚才 [的] | 以上) [表 [格] | 结果 | 数据 | 列表 | 清单 | 报告]
    | 结果 | 表格 | 数据)
  one: "[一] (个 | 张)"
  chart: "[柱状 | 条形] 图 [表]"
  file: >-
    {form: word | docx | markdown | md | html | 网页 | excel | xls | xlsx | csv | 电子表格 | 表格}
    [文件 | 文档 | 格式 | 版 [本] | 表 [格]]
  give: >-
    [给我 | 帮我] (导 [出] | 下载 | 输出 | 生成 | 转 [换] | 换 | 保存 | 存 | 整理 | 做 | 发 | 来 | [我] 要 | 用)
    [成 | 为 | 到] [[一] (份 | 个 | 张)]
