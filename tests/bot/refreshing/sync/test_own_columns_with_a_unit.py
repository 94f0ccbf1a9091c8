"""A CRM's own column that counts in ten thousands."""

from bot.command_line import asker_named
from bot.features.updates.typed_change import propose_typed
from tests.writing_back import ANN, Desk


def test_it_is_read_and_written_in_its_unit(tmp_path):
    with Desk("feishu-base", tmp_path) as site:
        site.seed()
        for label in "回款（万元）", "Length (m)":
            site.crm.add_field("opportunities", label, "number")
        site.crm.edit("opportunities", site.acme_deal, **{"回款（万元）": 12.34, "Length (m)": 3})
        site.open()
        assert site.rows("SELECT 回款, length_m FROM opportunities", ANN) == [(123_400, 3)]

        asker = asker_named(site.home, ANN, None, "")
        [proposal] = propose_typed(site.home, asker, "Acme", ["回款=25万"]).proposals
        site.approve(proposal)
        assert site.deal()["回款（万元）"] == 25
        site.sync()
        assert site.rows("SELECT 回款 FROM opportunities", ANN) == [(250_000,)]
