from datetime import UTC, datetime

import pytest

from agent.crm.importing import import_files


@pytest.mark.parametrize("label", ["销售区域", "所属大区", "Sales Region"])
def test_a_region_is_the_deals_own_under_its_usual_labels(new_crm, chat_with, tmp_path, label):
    rows = "一期,李雷,赢单,1,10,华东\n二期,李雷,赢单,1,20.5,华东\n三期,李雷,赢单,1,6,华北\n"
    export = tmp_path / "商机.csv"
    export.write_text(f"商机名称,负责人,销售阶段,金额,ARR（万元）,{label}\n{rows}", encoding="utf-8")
    crm, engine = new_crm(org="org")
    import_files(engine, "org", [export], now=datetime(2025, 5, 15, tzinfo=UTC), currency="CNY")

    assert "华东最高，为 ¥305,000" in chat_with(crm, "李雷").ask("各区域的ARR").text.replace("*", "")
