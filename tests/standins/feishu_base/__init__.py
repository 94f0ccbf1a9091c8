from tests.standins.feishu_base.standin import FeishuBaseStandIn

__all__ = ["FeishuBaseStandIn"]
