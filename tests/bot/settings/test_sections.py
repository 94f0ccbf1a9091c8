import pytest

from agent.core.errors import InputRefused
from bot.app.assistant import check_settings
from bot.settings import Settings
from bot.settings.sections import OwnSecret, PlatformSection, Section


class NewPlatform(PlatformSection):
    teams_tenant: str | None = None


class NewFeature(Section):
    colour: str = "grey"
    ledger_key: OwnSecret = None


@pytest.fixture
def organisations(tmp_path, monkeypatch):
    (tmp_path / "organisations/rival").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SALESCOACH_HOME", str(tmp_path))
    for name in ("TEAMS_TENANT", "SALESCOACH_COLOUR", "SALESCOACH_LEDGER_KEY"):
        monkeypatch.setenv(name, "ours")
    return Settings.load_all


def test_a_further_organisation_inherits_nothing_of_a_platform_that_is_added_later(organisations):
    assert [each.section(NewPlatform).teams_tenant for each in organisations()] == ["ours", None]


def test_it_inherits_a_features_settings_but_not_those_that_lead_to_records(organisations):
    rival = organisations()[1].section(NewFeature)
    assert (rival.colour, rival.ledger_key) == ("ours", None)


def test_its_own_file_wins_and_an_empty_value_there_restores_the_default(organisations, tmp_path):
    (tmp_path / "organisations/rival/.env").write_text("SALESCOACH_COLOUR=\nTEAMS_TENANT=theirs\n")
    rival = organisations()[1]
    assert (rival.section(NewFeature).colour, rival.section(NewPlatform).teams_tenant) == ("grey", "theirs")


def test_a_features_faulty_setting_is_refused_by_name_before_anything_needs_it():
    with pytest.raises(InputRefused, match=r"SALESCOACH_MEDIA_SECONDS: .* Correct it"):
        check_settings(Settings.of({"SALESCOACH_MEDIA_SECONDS": "soon"}))


def test_no_variable_is_printed_with_the_settings():
    assert "quince" not in repr(Settings.of({"SLACK_BOT_TOKEN": "quince", "OPENAI_API_KEY": "quince"}))
