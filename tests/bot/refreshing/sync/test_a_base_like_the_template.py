from types import SimpleNamespace

import pytest

from adapters.chat.messages import Account
from adapters.chat.platform import Profile
from bot.people.identity import Identities
from tests.standins.feishu_base.template import lay_out_template
from tests.syncing import Site

DEALS = "opportunities"


@pytest.fixture
def site(tmp_path):
    with Site("feishu-base", tmp_path) as site:
        site.crm.tables.clear()
        lay_out_template(site.crm)
        yield site


def test_feishus_template_connects_with_no_options_and_its_team_table_gives_the_managers(site):
    site.connect()
    deals = "SELECT stage, status, amount, 销售区域 FROM opportunities ORDER BY amount"

    assert site.rows(deals, "韩梅梅") == [
        ("丢失客户", "lost", 80_000, "华北"),
        ("方案报价", "open", 320_000, "华北"),
    ]
    assert site.amounts("李雷") == {"华辰科技-协商议价": 1_750_000, "华辰科技-赢单": 500_000}
    assert len(site.rows(deals, "王芳")) == 4
    assert site.rows("SELECT channel, summary FROM conversations", "李雷") == [("visit", "讨论了二期方案")]


def test_two_colleagues_with_one_name_and_no_address_do_not_see_each_others_deals(site):
    site.crm.scopes = {"bitable:app"}
    site.connect()
    namesake = site.crm.add("people", name="李雷")
    site.crm.add(DEALS, 跟进销售人员=namesake, 跟进阶段="待接触", 业务价值=7)
    site.sync()

    assert list(site.amounts(namesake).values()) == [7]


@pytest.mark.parametrize("is_outsider", [False, True])
async def test_an_owner_with_no_address_is_known_in_chat_by_their_account(site, is_outsider):
    site.crm.scopes = {"bitable:app"}
    site.connect()
    [li] = [person for person, about in site.crm.people.items() if about["name"] == "李雷"]

    async def profile(account):
        return Profile("Leo", outsider=is_outsider)

    platform = SimpleNamespace(
        profile=profile, traits=SimpleNamespace(signs_in_by_token=False, language="zh")
    )
    identities = Identities(site.home.records)
    identity = await identities.resolve(Account("feishu", "tenant", li), platform, site.home.directory)

    assert (identity.person and identity.person.name) == (None if is_outsider else "李雷")
    assert list(identities.owners(site.home.directory())) == ([] if is_outsider else [("feishu", li)])
