"""A Base laid out like Feishu's CRM template, going by the column names that its users have published."""

from datetime import timedelta

STAGES = ("待接触", "初步提议", "方案报价", "协商议价", "丢失客户", "赢单")
_TABLES = {
    "customers": "客户管理",
    "opportunities": "商机管理",
    "conversations": "客户跟进记录",
    "contracts": "合同管理",
    "team": "销售人员管理",
}


def lay_out_template(base):
    """In a blank stand-in, with three people and four deals. Values go by the columns' labels."""
    for kind, name in _TABLES.items():
        base.add_table(kind, name)
    _add_columns(base)
    names = {"王芳": "wangfang", "李雷": "lilei", "韩梅梅": "hanmeimei"}
    wang, li, han = (base.add("people", name=name, email=f"{box}@example.com") for name, box in names.items())
    for person, region in ((li, "华东"), (han, "华北")):
        base.add("team", 销售人员=person, 销售leader=wang, 销售区域=region)
    huachen = base.add("customers", 客户名称="华辰科技", 行业信息="科技", 所在城市="上海", 客户所有人=li)
    yuanhang = base.add("customers", 客户名称="远航物流", 行业信息="制造", 客户规模="10-100", 客户所有人=han)
    today = base.clock().astimezone(base.zone).date()
    for customer, owner, stage, amount, days in (
        (huachen, li, "协商议价", 1_750_000, 0),
        (huachen, li, "赢单", 500_000, -10),
        (yuanhang, han, "方案报价", 320_000, 40),
        (yuanhang, han, "丢失客户", 80_000, -20),
    ):
        values = {"客户名称": customer, "跟进销售人员": owner, "跟进阶段": stage, "业务价值": amount}
        deal = base.add("opportunities", **values, 预计交易日期=today + timedelta(days))
        if stage == "赢单":
            signed = {"合同金额": amount, "签约日期": today + timedelta(days), "合同录入": owner}
            base.add("contracts", 合同编号="HT-001", 客户名称=customer, 商机名称=deal, **signed)
    base.edit("opportunities", deal, 丢单原因="超客户预算")
    base.add("conversations", 客户名称=huachen, 跟进内容="讨论了二期方案", 跟进形式="现场拜访", 跟进人员=li)


def _add_columns(base):
    def add(kind, **types):
        for label, type in types.items():
            is_choice = isinstance(type, tuple)
            base.add_field(kind, label, "choice" if is_choice else type, type if is_choice else ())

    def of_owner(label):
        def look_up(deal):
            rows = base.records("team").values()
            return [row[label] for row in rows if row["销售人员"] == deal["跟进销售人员"]]

        return look_up

    def deal_name(deal):
        customer = base.records("customers").get(deal["客户名称"], {})
        return f"{customer.get('客户名称', '')}-{deal['跟进阶段'] or ''}"

    add("team", 销售人员="person", 销售leader="person", 销售区域=("华东", "华北"))
    add("customers", 客户名称="text", 行业信息=("科技", "制造"), 客户规模=("<10", "10-100"), 所在城市="text")
    add("customers", 客户地址="location", 对接人姓名="text", 对接人职位=("CEO", "CTO"), 对接人邮箱="text")
    add("customers", 联系电话="number", 客户所有人="person", 创建时间="created")
    base.add_field(
        "customers", "是否为公海客户", "formula", compute=lambda row: "否" if row["客户所有人"] else "是"
    )

    deals = "opportunities"
    base.add_field(deals, "机会名称", "formula", to="customers", compute=deal_name)
    base.add_field(deals, "客户名称", "two_way_link", to="customers")
    add(deals, 跟进阶段=STAGES, 业务价值="money", 商机描述="text", 预计交易日期="date", 跟进销售人员="person")
    add(deals, 丢单原因="choices", 丢单原因备注="text", 商机创建时间="created")
    base.add_field(deals, "销售leader", "lookup", to="team", holds="person", compute=of_owner("销售leader"))
    base.add_field(deals, "销售区域", "lookup", to="team", holds="choice", compute=of_owner("销售区域"))

    add(
        "conversations",
        跟进内容="text",
        跟进形式=("现场拜访", "电话沟通"),
        跟进人员="person",
        陪同人员="person",
    )
    add("conversations", 跟进时间="created", 跟进妙记链接="text", 跟进内容照片="attachment")
    base.add_field("conversations", "客户名称", "two_way_link", to="customers")

    add("contracts", 合同编号="text", 签约日期="date", 合同金额="money", 合同附件="text", 合同录入="person")
    base.add_field("contracts", "客户名称", "two_way_link", to="customers")
    base.add_field("contracts", "商机名称", "two_way_link", to=deals)
