"""What an organisation may change about risk, in `risk.yml`."""

from pathlib import Path
from typing import Annotated, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from agent.core.errors import InputRefused

SignalName = Literal[
    "gone_quiet", "close_date_passed", "close_date_pushed", "amount_cut", "stuck_in_stage", "open_too_long",
    "no_next_step", "overdue_tasks", "one_contact", "no_decision_maker", "competitor_mentioned",
    "falling_evaluations", "weak_dimensions", "orders_dropping",
]  # fmt: skip

Share = Annotated[float, Field(gt=0, le=1)]
Days = Annotated[int, Field(ge=1, le=3650)]
Count = Annotated[int, Field(ge=1)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Thresholds(_Section):
    # History replaces these four where there is enough of it, unless they are set.
    quiet_days: Days = 21
    stage_days: Days = 30
    cycle_days: Days = 90
    dead_days: Days = 180

    recent_days: Days = 60
    pushes: Count = 2
    amount_cut: Share = 0.2
    task_days: Days = 3
    calls: Count = 3
    competitor_days: Days = 30
    evaluation_drop: Share = 0.25
    weak_score: Annotated[int, Field(ge=1, le=4)] = 2
    order_days: Days = 90
    orders: Count = 6
    order_drop: Share = 0.5


class Levels(_Section):
    high: Share = 0.5
    medium: Share = 0.25

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.medium >= self.high:
            raise ValueError("medium must be below high")
        return self


class RiskSettings(_Section):
    weights: dict[SignalName, Share] = {}
    # Not `off`, which YAML reads as false.
    disabled: Annotated[frozenset[SignalName], Field(strict=False)] = frozenset()
    thresholds: Thresholds = Thresholds()
    levels: Levels = Levels()
    stale_after_days: Days = 7
    history_days: Days = 730
    enough_history: Count = 20
    win_rate: Share = 0.25  # for a forecast with too little history
    amounts_never_change: bool = False  # so today's amount may stand for an earlier day's


def load_settings(path: Path) -> RiskSettings:
    """The defaults, if there is no such file."""
    try:
        written = yaml.safe_load(path.read_bytes())
        return RiskSettings.model_validate({} if written is None else written)
    except FileNotFoundError:
        return RiskSettings()
    except (OSError, yaml.YAMLError) as error:
        raise InputRefused(f"{path} cannot be read: {error}. Correct the file or remove it.") from error
    except ValidationError as error:
        faults = "; ".join(
            f"{'.'.join(str(step) for step in fault['loc'] if step != '[key]') or 'the file'}: "
            + ("there is no such setting" if fault["type"] == "extra_forbidden" else fault["msg"])
            for fault in error.errors()
        )
        raise InputRefused(
            f"{path} is not valid: {faults}. docs/use/briefings.md lists the settings."
        ) from error
