kinds: {people: 人员, products: 产品, customers: 客户, contacts: 联系人, opportunities: 商机,
        orders: 订单, tasks: 任务, conversations: 沟通, quotas: 目标}
statuses: {open: 进行中, won: 赢单, lost: 输单}
orders: {dmy: 日/月/年, mdy: 月/日/年, ymd: 年/月/日}
and_more: "{shown}，另有 {count:,} 个"
at_row: "{sheet} 第 {row} 行"
at_cell: "{sheet} 第 {row} 行“{column}”列"
refusal: "{where}：{problem}"
about_cell: “{cell}”{problem}

# The report
sheet: "{name}：{kind} {rows:,} 条（新增 {added:,}，更新 {updated:,}）"
sheet_with_changes: "{name}：{kind} {rows:,} 条（新增 {added:,}，更新 {updated:,}，记录变更 {changes:,}）"
not_used: 未使用的列：{columns}
not_kept: 只用于判断其他列、不保存的列：{columns}。
no_stage: 无阶段
stage: "{stage}（{status}）：{deals:,} 个"
stage_worth: "{stage}（{status}）：{deals:,} 个，共 {amount}"
retired: 导出文件里已没有的 {count:,} 条{kind}记录已停用。
currency: 金额的币种是 {code}。
dry_run: 试运行，数据没有改动。
imported: 已导入 {count:,} 条记录。

# Files
not_text: "{name} 不是文本文件或工作簿，或者编码无法识别。请另存为 CSV UTF-8 或 XLSX。"
bad_encoding: "{name} 第 {row} 行已损坏，或者编码无法识别。请另存为 CSV UTF-8 或 XLSX。"
unpacks_large: "{name} 解压后太大，无法读取。请另存为 CSV。"
damaged: "{name} 已损坏，或者不是 XLSX 工作簿。请重新导出为 XLSX 或 CSV。"
many_rows: "{name} 超过 {limit:,} 行。请拆成几个文件。"
long_row: 这一行有 {cells} 个单元格，表头只有 {width} 个。请给含有 {separator!r} 的单元格加上引号。
short_row: 这一行在此列之前就结束了，{width} 个单元格只有 {cells} 个。请补全这一行，或者重新导出。
not_a_file: "{name} 不是文件。请直接指定 CSV 或 XLSX 文件。"
large: "{name} 超过 {limit} MB 的上限。请拆成几个 CSV 文件。"
old_workbook: "{name} 是旧版 XLS 工作簿，或者设了密码。请另存为 CSV UTF-8 或 XLSX。"
not_a_table: "{name} 是网页、PDF、XML 或 JSON，不是表格。请另存为 CSV UTF-8 或 XLSX。"
unreadable: 无法读取 {name}：{cause}。请检查文件名。
empty: "{name} 是空的。请重新导出，并带上表头。"
open_quote: '{name} 第 {row} 行：引号没有闭合或位置不对，或者单元格超过 {limit:,} 个字符。请补上引号；引号内的 " 要写成 ""。'
many_columns: "{name} 超过 {limit:,} 列。请少导出一些列。"
not_sqlite: 导出文件只能导入内置 CRM（SQLite）。直连的数据库不需要导入。
not_writable: 无法写入 CRM：{cause}。数据没有改动。请在没有其他导入、磁盘也有空间时重试。

# Columns and options
earlier_options: "{name} 沿用了之前为这些列指定的选项。--forget 可清除。"
left_out: 已跳过：{reason}
no_files: 没有可导入的内容。请指定一个或多个 CSV 或 XLSX 文件。
no_such_column: '--map "{pair}" 里没有文件中的列。请写成“列名=字段”，可用的列：{headers}。'
not_a_rate: "--rate {code}={rate:g} 不是有效的汇率。请给出大于零的数。"
bad_option: "{option} 不能是 {given!r}。可选：{allowed}。"
unknown_kind: '{name}：从列名（{columns}）看不出这是什么数据。请用 --kind 指定（{kinds} 之一），并用 --map "列名=字段" 说明各列。'
unknown_field: "{name}“{header}”列：{kind}没有 {field!r} 这个字段。可选：{fields}。"
missing_column: '{name} 像是{kind}数据，但没有 {needed} 对应的列。请加上 --map "列名={first}"；如果是别的数据，请用 --kind 指定。现有的列：{columns}。'
two_kinds: "{name} 可能是{kind}，也可能是{other}。请加上 {options}。"
same_header: 有两列同名。请给其中一列改名，或者删掉一列。

# Cells
not_a_date: 不是日期。请写成 2026-03-31 这样，或者留空。
not_a_period: 不是期间。请写成 2026-Q3、2026-03 或 2026 这样。
not_a_number: 不是数字。请写成 1200.50 这样，或者留空。
not_a_currency: 不是币种。请写三个字母的代码，例如 CNY。
month_as_day: 预计成交日期只写了月份或季度的，按其最后一天算。
rounded_id: 是被表格软件四舍五入过的 ID。请导入下载下来的原始文件。
huge_amount: 太大，不像金额。请改正，或者留空。
not_whole: 不是整数。请改正，或者用 --map "列名=ignore" 忽略此列。
hours_or_minutes: 可能是小时，也可能是分钟。请在列名后加上“(hh:mm)”或“(mm:ss)”。
not_a_duration: 不是时长。请写分钟数，或者写成 00:45:00 这样。
not_yes_or_no: 既不是“是”也不是“否”。请改正，或者用 --map "列名=ignore" 忽略此列。
many_people: 文件里的人员超过 {limit:,} 人的上限。请检查 --kind 和 --map。
mixed_dates: "{date} 和第 {row} 行的 {other} 日、月顺序不同。请统一日期的写法。"
day: "{day.year}年{day.month}月{day.day}日"
which_day: "{date} 可能是 {days}。请加上 {options}。"
which_decimal: '{digits} 可能是 {whole:g}，也可能是 {fraction:g}。请用 --decimal "." 或 --decimal "," 说明哪个符号是小数点。'
encoding: 文本按 {encoding} 编码读取。如果名称出现乱码，请另存为 CSV UTF-8 后重新导入。
date_order: 日期按“{order}”读取。
no_amounts: 所有金额都是空或 0。如果它们是公式，请打开工作簿重新保存。
scaled: 按表格上下的说明，金额已乘以 {scale:,}。
totals_left_out: 作为合计或页脚跳过的行：{rows}。

# Records
stageless: 没有阶段、按进行中处理的行：{count:,}。
customer_namesakes: 有多个同名客户，因此没有关联到其中任何一个：{names}。请加上客户 ID。
unlinked: 有 {count:,} 行提到的商机不存在，或者有重名。
no_id: 单元格是空的。请给每一行填上 ID，或者用 --map "列名=ignore" 忽略此列。
empty_cell: 单元格是空的。请填写，或者删掉这一行。
nameless_deal: 没有商机名称、客户、产品或负责人。请填写其中一项，或者删掉这一行。
closed_by_expected: 文件里没有实际成交日期，已结束的商机按预计成交日期算。
done_by_due: 文件里没有任务的完成日期，按截止日期算，最晚到今天。
ownerless_quota: 这个目标没有负责人。请填写，或者删掉这一行。
ends_early: 早于开始日期。请改正其中一个日期。
no_period: 目标需要一个期间（如 2026-Q3），或者开始和结束日期。
no_year: 没有说明年份。请写成“2026 {part}”，或者加一列“年度”。
periods: 期间这样读取：{text} 是 {start} 至 {end}。
same_person_and_period: 人员和期间
clash: 第 {row} 行的 {same} 相同，其他值却不同。请只保留其中一行。
repeats: 与前面重复、只算一次的行：{count:,}。
hidden: 已删除或已取消、查询时不显示的记录：{count:,}。
ownerless: 没有负责人、只有管理员能看到的行：{count:,}。
no_amount_column: 没有找到金额列。如果有，请加上 --map "列名=amount"。
nothing_closed: 没有哪个阶段算作赢单或输单。如果有，请加上 --stage "阶段=won" 或 =lost。
unusual_loss: "--full 会停用 {before:,} 条{kind}记录中的 {count:,} 条，多得反常。请确认导出时没有筛选；如果确实应该停用，请加上 --force。"

# People
kept_people: 不在名单里，但名下还有记录或下属，因此保留：{names}。如果已离职，请用 `salescoach people` 停用。
nameless_person: 单元格是空的。请填写姓名，或者删掉这一行。
listed_twice: "{name} 也出现在 {where}，信息却不同。如果是两个人，请分别填上邮箱或 ID；如果不是，请删掉一行。"
circle: 上下级关系成了环（{circle}）。请改正其中一个。
no_admins: 不能通过文件指定管理员：{names}。请用 `salescoach people set 姓名 --role admin`。
inactive: 文件里标为离职或停用：{names}。请用 `salescoach people` 停用他们。
not_one_email: 不是单个邮箱地址。请只写一个，或者留空。
name_now_shared: 之前导入的记录归在“{name}”名下，现在有多人叫这个名字。请给那些文件补上负责人的邮箱或 ID，并和本次的文件一起重新导入。
namesakes: 可能是 {count} 个人：{who}。请给出此人的邮箱或 ID。
shared_email: 可能是 {count} 个人：{who}。请给出此人的 ID。
several_people: 包含多个人。请只保留一个。
merged: 之前因姓名或 ID 不同而记了两次，现已合并：{names}。
look_alike: "{name} 已作为新成员添加。如果其实是 {other}，请改正文件。"
only_ids: 只知道 ID 的人员：{names}。导入 CRM 的用户列表后才有姓名。
restricted_namesakes: "{name} 曾被停用或改为销售，现在有多人叫这个名字。该限制对他们都有效，直到你用 `salescoach people` 为其他人解除。"
admin_without_email: "{name} 是管理员，不会采用文件里的邮箱。请用 `salescoach people set` 设置。"
found_added: 之前手动添加、现已在导出文件中找到：{names}。
stays_apart: 手动添加的 {name} 仍算另一个人，因为没有邮箱能把两者对应起来。

# Groups
blanks: 这一列只在值变化时才填写。如果空单元格表示与上一行相同，请加上 --blanks above；如果确实没有值，请加上 --blanks empty。
summary: "{name} 是汇总表，每一行是合计而不是商机。请导出带明细行的报表。"

# Renamed deals
renamed_or_new: 将新增“{name}”，而与它很相似的商机“{stored}”不在导出文件中。它们是同一个商机，还是两个？要更新已有商机，请加上 --renamed same；要两个都保留，请加上 --renamed new。
other_renames: "{problem}这个回答同样适用于：{pairs}。"
renamed_which: “{name}”可能是已有的商机“{stored}”，但相似的商机有好几个，凭名称和金额无法一一对应。如果导出是完整的，请加上 --full；要全部保留，请加上 --renamed new；也可以先把改名的商机逐个与未变的商机一起导入。
renamed:
  same: 按 --renamed same 视为同一个商机：{pairs}。
  new: 按 --renamed new 保留为两个商机：{pairs}。

# Open, won or lost
which_status: “{word}”可能是赢单、输单或进行中。请加上 --stage "{option}=won"（赢单）、=lost（输单）或 =open（进行中）。
other_stages: '{problem}同样不确定的还有：{words}。如果没有指明的都是进行中，请再加上 --stage "*=open"。'
marked_closed: 从这一列看商机已经结束，阶段却没有体现。请说明这类商机算什么：加上 --stage "{option}=lost"（输单）、=won（赢单）或 =open（进行中）。
closed_by_evidence: 阶段没有体现、根据其他列判定为赢单或输单的商机：{count:,}。

# Currencies
bad_currency: "--currency 不能是 {given!r}。请给出三个字母的代码，例如 CNY。"
currency_is_set: CRM 的金额币种是 {ours}，不能更改。请去掉 --currency；标为 {given} 的金额用 --rate {given}=… 换算。
own_rate: CRM 的金额币种就是 {ours}，不需要它的 --rate。请去掉这个汇率。
which_currency: 这个金额的币种是 {code}，其他金额的币种不明。如果都是 {code}，请加上 --currency {code}；否则请用 --currency 指定公司的本位币，并加上 --rate {code}=N。
several_currencies: 这个金额的币种是 {code}，另有金额是 {other}。如果公司的本位币是 {code}，请加上 --rate {other}=N，N 是 1 {other} 折合多少 {code}；否则请用 --currency 指定本位币，并给其他币种加上 --rate。
no_rate: 这个金额的币种是 {code}，CRM 用的是 {ours}。请加上 --rate {code}=N，N 是 1 {code} 折合多少 {ours}。
no_early_rate: 这个金额的币种是 {code}，但没有 {day} 的汇率。请加上 --rate {code}=N，用于最早的汇率之前的日期。
bad_rate: "--rate 里的 {given!r} 无法识别。请写成 --rate EUR=7.8 或 --rate EUR@2026-07-01=7.8 这样。"
other_sign: 与这一行的币种 {code} 不符。请改正其中一个，或者用 --map 忽略一列。
which_way: 看不出汇率的方向。如果金额乘以汇率得到 {ours}，请加上 --map "{header}=rate"；如果是除以汇率，请用 =inverse_rate。
odd_rate: '{rate:g} 与 1 {code} 的汇率相差太大。请改正这一列，或者加上 --map "{header}=ignore" 和 --rate。如果它没错，请加上 --map "{header}=rate"。'
converted: "{code} 已按 {rate:g} 换算为 {ours}。"
converted_by_file: 其他币种按文件自带的数据换算。
rate_multiplies: 金额乘以“{header}”。
rate_divides: 金额除以“{header}”。
new_rate: 之前已结束的记录金额不变。如果要从某天起重新换算，请加上 --rate {code}@YYYY-MM-DD={rate:g}。

# When it was exported
dated_by:
  option: 导出日期按 --as-of 定为 {day}。
  caption: 导出日期按表格上下的说明定为 {day}。
  name: 导出日期按文件名定为 {day}。
  records: 导出日期按最新一条记录定为 {day}。--as-of 可指定其他日期。
  file: 导出日期按文件的写入时间定为 {day}。--as-of 可指定其他日期。
future_export: "--as-of {day} 还没到。请给出导出文件的那一天。"
older: 已有更新的导出、因此保持原值的记录：{count:,}。如果这份文件其实更新，请用 --as-of 指定它的导出日期。

# Links and quotas
twins: 因 Salesforce 的两种 ID 而重复、现已合并的{kind}：{count:,}。
several_customers: 列出多家公司却没有主公司、因此归到第一家的行：{rows}。请把主公司一列也导出。
whose_quota: '{name} 是经理，其目标可能是整个团队的，也可能只是个人的。请加上 --quota "{who}=team"（团队）或 --quota "{who}=own"（个人）。'
other_quotas: "{problem}同样不确定的还有：{names}。--quota team 或 --quota own 可一次回答全部。"
no_such_manager: "--quota 里的“{given}”对应不到唯一的人。现有的经理：{names}。"

# Changes from chat
conflict: "{name}（{id}）有冲突：{disagreement}。"
conflicts: 在聊天和 CRM 里都被改过的记录：{count:,}。在你运行 `salescoach updates settle ID --keep ours` 或 `--keep theirs` 之前，以聊天里的值为准。
kept_from_chat: 在聊天里改过、导出文件里还没有、因此保留的记录：{count:,}。`salescoach updates list` 可以查看。
gone_from_crm: "{name}（{id}）在聊天里改过，但 CRM 里已经没有了。"

fields:
  types: {text: 文本, integer: 整数, number: 数字, boolean: 是或否, date: 日期, timestamp: 日期和时间,
          money: 金额, money_in: "{code} 金额", percent: 百分比}
  concerns:
    label: 它的名称像是机密或个人信息
    values: 其中有些内容像是机密或个人信息
    admin: 管理员隐藏了它
    marked: CRM 把它标记为敏感字段
    others: 它可能让无权查看相关记录的人看到其中的数字或备注
  added: 新增的自定义字段：{fields}。
  hidden: “{label}”已保存但处于隐藏状态，因为{why}。如需显示，请运行 `salescoach fields allow {name}`。
  renamed: “{old}”已改名为“{label}”（{name}）。
  retyped: “{label}”的类型已由{old}改为{new}。
  removed: “{label}”不再是自定义字段，其内容已删除。
  too_many: 每张表最多有 {limit} 个自定义字段，以下列没有保存：{columns}。
  odd_cell: “{label}”按文本保存，不能求和或按数值排序，因为第 {row} 行与上面各行的写法不同。请改正该单元格后重新导入。
  no_rate: “{label}”按文本保存，因为其中有多种货币，而 {code} 没有汇率。如需求和，请加上 --rate {code}=汇率 重新导入。
  which_day: “{label}”按文本保存，因为其中的日期有两种读法。请加上 --dates dmy 或 --dates mdy 重新导入。
  converted: “{label}”已折算为 {ours}；记录本身有金额的，按该金额的汇率折算。
  not_converted: “{label}”按普通数字保存，没有折算。如果它是金额，请在列名中加上“金额”。
  unconverted: 自定义字段中的 {code} 金额为空，因为该货币没有汇率。请在 CRM 中设置汇率。
  cut: 以下列中超过 {limit:,} 字节的文本已被截短：{columns}。
  first_of_repeats: 重复的记录，其自定义字段取自第一行。
