# What CRMs call things, the likeliest first. Names are compared in snake case, and tables in the
# singular, with or without a prefix such as crm_.

tables:
  people: user employee staff sales_rep salesperson salespeople sales_person rep sales_team sales_agent seller agent owner member person 员工 用户 销售
  customers: customer account client company organization organisation 客户
  opportunities: opportunity deal sales_opportunity sales_pipeline potential business 商机 销售机会
  contacts: contact customer_contact linkman person 联系人
  conversations: conversation call call_log call_record follow_up followup follow_record follow_up_record visit interaction activity 跟进记录 跟进
  tasks: task todo to_do 任务
  orders: order sales_order 订单
  products: product 产品
  quotas: quota sales_quota sales_target
  opportunity_changes: opportunity_change
  deal_dimensions: deal_dimension
  transcripts: transcript call_transcript
  task_evaluations: task_evaluation
  skill_evaluations: skill_evaluation
  competitor_mentions: competitor_mention
  call_findings: call_finding

# A logical column is also found by its own name. In a logical table, user_id names the owner too.
owner: owner_id owner_user_id assigned_user_id assigned_to_id assigned_to assignee_id sales_rep_id salesperson_id sales_person_id sales_id sales_team_id rep_id seller_id account_manager_id responsible_id smownerid owner sales_agent 负责人
columns:
  people:
    name: full_name real_name realname display_name nickname nick_name sales_agent username user_name 姓名
    email: email_address work_email mail 邮箱
    team: team_name department dept dept_name 部门 团队
    manager_id: reports_to_id reports_to manager_user_id supervisor_id leader_id boss_id parent_id manager 上级
  customers:
    name: customer_name account_name company_name client_name account 客户名称 名称
    short_name: abbreviation 简称
    industry: sector 行业
  opportunities:
    name: title opportunity_name deal_name subject 商机名称 名称
    product: product_name 产品
    stage: stage_name sales_stage deal_stage phase status state 阶段
    amount: value deal_value close_value total_price total_amount money expected_revenue 金额
    opened_on: opened_at open_date engage_date created_on created_at created_date create_time date_entered add_time 创建时间
    expected_close_on: expected_close_date expected_close expected_close_at estimated_close_date close_date closing_date date_closed 预计成交日期
    closed_on: closed_at actual_close_date closed_date close_time close_date closing_date date_closed 成交日期
    next_step: 下一步
    loss_reason: lost_reason 丢单原因
  contacts:
    name: full_name contact_name 姓名
    title: job_title position 职位
    email: email_address 邮箱
    phone: mobile phone_number phone_mobile telephone 电话 手机
  conversations:
    started_at: start_time date_start called_at call_time occurred_at activity_date follow_time created_at create_time 跟进时间
    summary: notes note content description subject 内容
  tasks:
    title: subject name 标题
    created_on: created_at create_time
    due_on: due_date due_at date_due deadline
    done_on: completed_at completed_on done_at date_completed
  orders:
    product: product_name
    amount: total total_amount total_price grand_total 金额
    ordered_on: order_date ordered_at created_at create_time
  products:
    name: product_name product title 名称
    list_price: price unit_price sales_price 价格

deleted: deleted is_deleted isdeleted is_del del_flag delete_flag deleted_flag deleted_at deleted_on delete_time deleted_time date_deleted discarded_at retired_on
activity_kind: channel activity_type task_subtype interaction_type type kind follow_type 跟进方式 方式 类型
activity_state: meeting_outcome activity_status call_status status state 状态
done: is_done done is_completed completed
active: is_active active enabled is_enabled
tenant: tenant_id tenant org org_id organization_id organisation_id workspace_id corp_id

deprecated: >-
  deprecated|obsolete|do not use|no longer used|废弃|弃用|停用|(^|_)(legacy|bak|unused)(_|$)|_old$
dated: >-
  日期|时间|(^|_)(date|day|time|timestamp|created|updated|modified)(_|$)|_(at|on)$|(date|time)$
label: >-
  编号|编码|号码|电话|手机|邮编|(^|_)(id|no|nr|num|number|code|key|ref|sku|zip|postal|postcode|phone|mobile|tel|fax|version|name|title)(_|$)|(id|code)$
