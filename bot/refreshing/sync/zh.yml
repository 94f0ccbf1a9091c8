made_up: 演示公司不能连接 CRM。请去掉 `--org demo`。
missing_settings: 尚未设置：{names}。请按 docs/operate/sync.md 写入 {file}。
bad_domain: FEISHU_DOMAIN 只能是 feishu、lark 或以 https:// 开头的地址。请在 .env 中更正。
moved: 当前设置指向的 {crm} 不是之前连接的那个。请改回原设置；如果确实要更换，请运行 `salescoach connect {name}`。
no_such_crm: 没有名为 {name!r} 的 CRM。可选：{names}。
synced_already: "{name} 会覆盖从 {crm} 同步来的{kind}，因此没有导入。请直接在 {crm} 中修改。如果这个文件来自定时导入，请用 `salescoach sources remove` 停掉它。"
not_connected: 尚未连接 CRM。运行 `salescoach connect {names}` 即可连接。

no_table: --table 指定的 {name!r} 不存在。可选：{names}。
no_column: '--map "{pair}" 与 {names} 中的任何一列都不符。请核对列名，字段见 docs/operate/importing.md。'
no_deals: 无法从 {crm} 读到商机，未做任何更改。{reasons}
name_the_table: 请用 --table "表名=opportunities" 指明商机所在的表。
table_left_out: '未读取 {name}：从列名看不出它存的是什么。如需读取，请加上 --table "{name}=类别" 重新连接。'
second_table: '未读取 {name}：{kind} 已来自另一张表。如需两张都读，请加上 --table "{name}={kind}" 重新连接。'
unsynced_kind: 未读取 {name}：{kind} 只能通过 `salescoach import` 导入。
lacks_column: '未读取 {name}：缺少 {needed} 列。请运行 `salescoach connect {crm} --map "列名={first}"`。'
changed:
  added: "{name} 新增了字段“{label}”。"
  removed: "{name} 的字段“{label}”已删除，或已无权读取。"
  renamed: "{name}：字段“{old}”已改名为“{label}”。"
  retyped: "{name}：字段“{label}”的类型由 {old} 变为 {new}。"
  read: "{name} 是新增的，从现在起会读取。"
  unread: "{name} 是新增的。运行 `salescoach connect {crm}` 即可读取。"
  object_gone: 不再读取 {name}，其记录保持原样。

tally: "{object}：新增 {added:,}，更新 {updated:,}，移除 {removed:,}"
writes: 已写回的修改：{written:,}。仍在等待：{waiting:,}。
synced: 副本已与 {crm} 一致。请求次数：{requests:,}。
unchanged: "{crm} 的记录没有变化。请求次数：{requests:,}。"
deactivated: 已在这里一并停用：{names}。其上级仍能看到他们的记录。
leavers: 已离职、因此没有权限的用户：{number:,} 人。其上级仍能看到他们的记录。
active_again: 在 CRM 中已重新启用，但这里仍是停用：{names}。运行 `salescoach people reactivate` 可恢复权限。
held: "{name} 的 {before:,} 条记录中有 {count:,} 条 {crm} 不再返回，已暂时保留。请检查集成的可见范围；如果确已删除，请运行 `salescoach sync --force`。"
unknown_deals: 这里的 {before:,} 个商机中有 {count:,} 个不在 CRM 里，因此未做任何更改。请确认账号无误，且集成能看到全部商机。加上 --force 可将它们停用。
dropped_deals: 原先在这里、但 CRM 中没有的商机已停用：{count:,} 个。
options_go_with: 上述选项请加在 `salescoach connect {crm}` 之后。
admins_address: "{name} 是管理员，因此没有采用其在 CRM 中的新邮箱。确认无误后请用 `salescoach people set` 设置。"
overtaken: 另一台机器刚刚完成同步，本次已放弃，没有丢失任何数据。
stopped: 同步已中止，下一次会接着进行。
broken: 同步因 {kind} 失败。运行 `salescoach sync` 可查看出错位置。

connected: 已连接 {crm}。`salescoach serve` 会保持副本最新（如已在运行，请重启），`salescoach sync` 可立即同步。
object: "{object} → {kind}：{count:,} 条记录"
own_fields: 自定义字段：{names}
hidden_fields: 允许之前保持隐藏（见 `salescoach fields`）：{names}
no_managers: "{crm} 没有给出上级关系，每个人只能看到自己的记录。请导入带“上级”列的人员名单，或使用 `salescoach people set`。"
no_admin: 还没有管理员，同步失败时将无人收到通知。请运行 `salescoach people set 姓名 --role admin`。
first_question: 试试：salescoach ask "各阶段的商机" --as {person}
empty: "{crm} 没有返回任何商机。如果其中有商机，请让集成能看到它们，再运行 `salescoach sync`。"

status:
  summary: 上次读取 {crm} 是在 {lag}前。等待写回：{waiting:,}。
  minutes: "{count} 分钟"
  hours: "{count:,} 小时"
  failing: 自 {since} 起同步失败：{reason}
  idle: 目前没有在同步。请启动 `salescoach serve`，或运行 `salescoach sync`。
  no_whole: 增量同步正常，但自 {day} 起没有完成过全量读取。运行 `salescoach sync --full` 可查看原因。
  write_error: 最近一次写回失败：{reason}
  allowance: 今天已请求 {spent:,} 次；同步最多使用每日 {limit:,} 次的 {share}%。
  short: CRM 每日 {limit:,} 次请求已用 {used:,} 次，因此改为每半小时同步一次。
notice:
  lead: "**与 {crm} 的同步持续失败。** 我会用最近一份完好的副本回答，并注明数据时间。"
  next: 我会继续重试，不再重复通知。运行 `{command}` 可立即重试。
