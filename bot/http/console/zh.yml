commands:
  console: 登录 | 登陆 | [打开 | 登录] (控制台 | 网页版)

link:
  here: "[登录控制台](<{link}>)。链接 {minutes} 分钟内有效，只能用一次。任何人打开它都会以你的身份登录，请勿转发。"
  not_here: 登录链接只通过 Slack 或飞书发送。请在那里对我说 **登录**。
  no_address: 控制台还没有配置地址。请联系 Salescoach 的管理员设置 `SALESCOACH_PUBLIC_URL`。

sign_in:
  title: 登录 Salescoach
  ready: 此链接用于在这台设备上登录。
  button: 登录
  how: 在飞书或 Slack 里对 Salescoach 说“登录”，它会私信你一个登录链接。
  how_with_no_chat: 请向 Salescoach 的管理员索取登录链接，用“salescoach token link 姓名”即可生成。
  back: 继续使用当前账号：
  spent: 此链接已被使用或已过期。
  unreachable: 连接不上 Salescoach，请重试。

demo:
  hint: 想在浏览器里体验，请运行 `salescoach demo --console --lang zh`。
  links: 打开链接即可登录或切换身份。按 Ctrl-C 结束演示。
  kept: 其中有你做过的修改，因此保持原样。要放弃这些修改，或换一种语言、换一个种子，请加上 `--fresh`。
  rep: 销售 {name}：
  manager: 经理 {name}：

columns: "{count:,} 列"
rows: "{count:,} 行"
first_rows: 共 {count:,} 行，这里是前 {shown} 行。完整内容见文件。

board:
  questions:
    pipeline: 各阶段在途商机
    closing: 这个月有哪些商机预计成交？
    won: 本季度赢单金额

page:
  skip: 跳到正文
  menu: 菜单
  menu_unread: 菜单，有新通知
  new: 新对话
  board: 商机与风险
  notices: 通知
  unread: 未读
  no_notices: 在控制台订阅的简报会发到这里。没有使用聊天应用时，提醒也会发到这里。
  older: 更早的对话
  earlier: 更早的消息
  recent: 对话
  other_language: English
  theme: 切换浅色或深色
  sign_out: 退出登录
  made_up: 虚构的演示数据
  hello: "{name}，想了解什么？"
  scope: 我根据{scope}回答，每个数字都能查到出处。
  placeholder: 问问你的商机、客户和通话
  send: 发送
  stop: 停止
  thinking: 正在思考…
  you: 你
  edit: 编辑
  edit_hint: 这条消息之后的内容会被新的回答取代。
  ask_again: 重新提问
  cancel: 取消
  copy: 复制
  copied: 已复制
  thumbs_up: 回答得好
  thumbs_down: 回答得不好
  open: 打开
  download: 下载
  close: 关闭
  reconnecting: 连接已断开，正在重连…
  unreachable: 连接不上 Salescoach，请重试。
  gone: 内容已不存在，或你的可见范围已变化。
  too_long: 超过了 {limit} 个字符，请缩短一些。
  crm_down: 暂时连接不上 CRM，请几分钟后再试。
  waiting_for_crm: 暂时连接不上 CRM，正在重试…
  more_columns: 还有 {count} 列
  first_columns: 回到第一列
  first_deals: 最早成交的 {count} 个。
  loading: 正在加载…
  trace: 溯源
  trace_of: 结果是怎么得出的
  answered_by: 回答方式
  ways: {saved question: 预置问题, model: 模型, none: 未能回答}
  skill: 技能
  time: 用时
  seconds: "{count} 秒"
  tokens: Token 输入 / 输出
  steps: 步骤
  model: 模型
  failed: 失败
  input: 输入
  output: 输出
  queries: SQL
  rows: "{count} 行"
  passages: 引用段落
  score: 得分 {score}
  unused: 已读，未采用
  tiles: {pipeline: 在途商机, closing: 本月预计成交, won: 本季度赢单, risk: 风险金额}
  by_stage: 各阶段在途商机
  customers_at_risk: 有风险的客户
  next_step: 下一步：
  why: 为什么？
  show_more: 显示更多
  whole_list: 完整列表
  caveats: 说明
  deals: "{count} 个"
