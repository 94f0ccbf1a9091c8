only_direct: 我不读取群里的文件。管理员可以私聊把导出文件发给我。如果有问题要问，请不带文件再问一次。
only_admins: 只有管理员能导入数据，请把文件交给{admins}。如果有问题要问，请不带文件再问一次。
no_admin: 只有管理员能导入数据，但目前还没有管理员。运维人员可以用 `salescoach people set` 指定。
live: 我直接读取你们 CRM 的数据库，不需要导入。请在 CRM 里修改。
made_up: 这是虚构的演示公司，不能混入真实记录。请先用 `salescoach import` 导入第一份数据，再重启我。
no_file: 请先发一个 CSV 或 XLSX 文件。如果想先给选项再发文件，请写“下一个”加选项，例如 `下一个 --dry-run`。
waiting: 请在一小时内发送文件，我会使用这些选项。
importing: 正在导入
already: 这份数据已经导入过，这次没有任何改动。
not_imported: "**没有导入任何数据**。"
paused: "**已暂停，数据没有改动**。"
reply_with_options: 请发送改好的文件，或者只回复选项。
so_far: 已有选项：{options}。回复 --forget 可清除。

imported: "**已导入 {count:,} 条记录**。"
dry_run: "**试运行 {count:,} 条记录，数据没有改动**。"
sheet: "{name}：{kind} {rows:,} 条（新增 {added:,}，更新 {updated:,}）"
retired: 导出文件里已没有的 {number:,} 条{kind}记录已停用。
column: 列
field: 对应字段
not_used: 未使用的列：{columns}
statuses: {open: 进行中, won: 赢单, lost: 输单}
kinds:
  people: 人员
  products: 产品
  customers: 客户
  contacts: 联系人
  opportunities: 商机
  orders: 订单
  tasks: 任务
  conversations: 沟通
  quotas: 目标

buttons:
  import: 正式导入
  full: 停用文件中没有的记录
  force: 确认停用
  keep: 只导入，不停用
  dates: {dmy: 日/月/年, mdy: 月/日/年, ymd: 年/月/日}
  stage: {won: 赢单, lost: 输单, open: 进行中}
  quota: {team: 整个团队的目标, own: 个人目标}
  blanks: {above: 与上一行相同, empty: 没有值}
  renamed: {same: 同一个商机, new: 两个商机}
  map: {rate: 乘以汇率, inverse_rate: 除以汇率}
  decimal: {".": "如 1,234.50", ",": "如 1.234,50"}

source:
  failed: "**自动导入失败**：{source} 。回答仍使用之前的数据。"
  paused: "**自动导入已暂停**：{source} 。数据没有改动。"
  next:
    unreachable: 我会继续重试，不再重复提醒。要立即重试，请在服务器上运行 `{command}`。
    broken: 我会继续重试，不再重复提醒。要立即重试，请在服务器上运行 `{command}`。
    refused: 文件改好后我会自动导入。如果需要加选项，请在服务器上运行 `{command}` 并带上选项。
    paused: 如果这些记录确实应该停用，请在服务器上运行 `{command} --force`；否则，换成完整的导出文件后会自动恢复。

# Refusals and remarks
open_quote: 引号没有闭合。请写成 --map "Net value=amount" 这样。
unknown_option: "{word!r} 不是选项。含空格的值请加引号。可用的选项：{options}。"
no_value: "{option} 后面需要一个值。"
bad_value: '{option} 不能是 {given!r}。请写成 {option} "{example}" 这样。'
not_a_rate: "{text!r} 不是汇率。请写成 --rate EUR=7.8 这样。"
no_import_when_live: 回答直接来自你们 CRM 的数据库，不需要导入。如果要改用导出文件，请取消设置 SALESCOACH_CRM_URL。
overtaken: 这个文件发来之后，已经导入了更新的{kind}数据。如果仍要导入，请重新发送。
ended: 导入意外中止（状态 {status}）。请检查服务器的日志、内存和磁盘，然后重试。
no_copy: 无法复制文件（{cause}）。请检查磁盘。
unreadable_folder: 无法读取 {path}（{cause}）。请确认它存在，并且运行 Salescoach 的账号有权读取。
older_file: "{name} 比已导入的 {last} 更旧。"
not_current: "{problem}请换成最新的导出文件。"
choose: 请输入序号，或按 Ctrl-C 退出
