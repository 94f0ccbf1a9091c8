"""What an assessment could not see, so that its silence is never taken for safety."""

from agent.crm.risk import Assessment
from agent.crm.saved.wording import Wording


def staleness(assessment: Assessment, wording: Wording) -> str:
    return wording.say("risk.stale", days=assessment.data_age_days) if assessment.stale else ""


def not_checked(assessment: Assessment, wording: Wording) -> str:
    names = [wording.risk.signal(off.signal) for off in assessment.off]
    return wording.say("risk.not_checked", signals=wording.listed(names)) if names else ""
