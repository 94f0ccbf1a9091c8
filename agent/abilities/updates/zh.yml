edited:
  void: 你编辑消息之前的那项修改已作废。
  applied: 你编辑消息之前的那项修改已经确认，仍然有效。
not_in_crm: 在聊天中修改、尚未进入公司 CRM 的记录：{names}。
left_out:
  line: "{what}：{why}"
  unsaved: 未保存：{line}
  why:
    unsupported: 这一项不能在聊天里设置。
    invalid: 缺少内容，或者内容不符合要求。
    not_found: 在你能查看的记录里没有找到。
    computed: 这一项由 CRM 自动计算。
    not_owner: 只有负责人及其上级可以修改。
    no_person: 你的团队里没有找到这个人。
    not_theirs: 对方无权查看这条记录。
    future: 还没发生的跟进不能记录。
    time: 需要一个还没过去的时间。
    stage: 需要一个相符的阶段。
    limit: 一张卡片最多 {limit} 项，请再说一次。
    dropped: 我没有把它放进卡片。
  labels:  # any other is shown as it is named
    log_call: 记录跟进
    add_note: 添加备注
    change_deal: 修改商机
    set_field: 修改字段
    add_deal: 新商机
    add_task: 新任务
    remind: 提醒
    complete: 完成任务
    add_lead: 新线索
    add_contact: 新联系人
    change_contact: 修改联系人
    text: ""
    field: ""
    value: 值
    deal_ids: 商机
    at: 时间
    minutes: 分钟
    channel: 方式
    name: 名称
    stage: 阶段
    status: 状态
    amount: 金额
    close_on: 成交日期
    next_step: 下一步
    loss_reason: 输单原因
    due_on: 截止
    person: 交给
    intent: 购买意向
    kind: 类型
    industry: 行业
    region: 区域
    title: 职位
    email: 邮箱
    phone: 电话
    decision_maker: 决策人
    owner: 负责人
    owner_id: 负责人
