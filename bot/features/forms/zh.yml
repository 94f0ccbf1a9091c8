edit: 编辑
title: "编辑：{name}"
submit: 预览修改
sent: 表单已经私信发给你。
which: 要编辑哪一项？其余各项保持原样。
instead: 要修改字段，可以这样输入：把{name}的{field}改成…
more: 还有 {count} 个字段放不下。{instead}
day_hint: 例如 3月15日，也可以带上年份
examples: 例如：{values}
comma: 、
correct: "**还没有生成修改。** 请看字段下方的提示，你填写的内容都还在。"
moved: 你打开表单之后，这一项被改成了“{value}”。再提交一次即可替换它。
lost: 有一个字段已经不能修改，所以没有保留你填写的内容：{value}
replaced: 请在下面的新表单里继续。
