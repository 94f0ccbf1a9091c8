"""A call is put together from short exchanges, and each evaluation quotes the exchange that earned it."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from agent.demo.company import Company, Row


@dataclass(frozen=True)
class Call:
    deal: Row
    rep: Row
    contact: Row
    day: date
    stage: Row
    quantity: int
    goes_well: bool
    names_competitor: bool


def record_call(company: Company, call: Call) -> None:
    words, random = company.words, company.random
    script = _Script(company, call)
    script.play(words["openings"])
    first_task, second_task = call.stage["tasks"]
    script.attempt(first_task)
    for skill in random.sample(words["skills"], 2):
        script.show(skill)
    if call.names_competitor:
        script.name_competitor()
    script.attempt(second_task)
    script.attempt(words["closing"])
    script.finish()


def record_follow_up(company: Company, deal: Row) -> None:
    """An email after today's call, and a meeting on the next working day. Neither is a call."""
    today, words = company.today, company.words["follow_up"]
    next_workday = today + timedelta(7 - today.weekday() if today.weekday() >= 4 else 1)
    for day, hour, channel in ((today, 9, "email"), (next_workday, 14, "video")):
        company.add(
            "conversations",
            customer_id=deal["customer_id"],
            opportunity_id=deal["id"],
            owner_id=deal["owner_id"],
            contact_id=company.contacts[deal["customer_id"]][-1]["id"],
            started_at=datetime.combine(day, time(hour)),
            channel=channel,
            is_planned=day > today,
            summary=words[channel],
        )


class _Script:
    def __init__(self, company: Company, call: Call) -> None:
        self.company, self.call, self.random = company, call, company.random
        self.position = self.seconds = 0
        self.notes: list[str] = []
        self.slots = {slot: self.random.choice(options) for slot, options in company.words["slots"].items()}
        self.slots |= {
            "rep": call.rep["name"].split()[0],
            "contact": call.contact["name"].split()[0],
            "product": call.deal["product"],
            "quantity": call.quantity,
        }
        hour = 8 if call.day == company.today else self.random.choice((9, 10, 11, 14, 15, 16))
        self.row = company.add(
            "conversations",
            customer_id=call.deal["customer_id"],
            opportunity_id=call.deal["id"],
            owner_id=call.rep["id"],
            contact_id=call.contact["id"],
            started_at=datetime.combine(call.day, time(hour, self.random.choice((0, 15, 30)))),
            channel=self.random.choice(("phone", "phone", "video", "video", "visit")),
            is_planned=False,
        )

    def play(self, exchanges: list[list[str]]) -> list[str]:
        return self.speak(self.random.choice(exchanges))

    def speak(self, exchange: list[str]) -> list[str]:
        """The rep speaks and the customer answers."""
        lines = [line.format_map(self.slots) for line in exchange]
        for turn, text in enumerate(lines):
            self._say("customer" if turn % 2 else "rep", text)
            self.seconds += self.random.randint(10, 45)
        return lines

    def attempt(self, task: Row) -> None:
        completed = self.random.random() < (0.85 if self.call.goes_well else 0.25)
        outcome = "done" if completed else "missed"
        quote, answer, *_ = self.play(task[outcome])
        if completed and "need" in task:
            self._find("need", task["need"], answer)
        self.notes.append(task[f"{outcome}_note"])
        self._add("task_evaluations", task=task["name"], completed=completed, quote=quote)

    def show(self, skill: Row) -> None:
        score = self.random.choice((3, 4, 4, 4, 5) if self.call.goes_well else (1, 2, 2))
        manner = "strong" if score >= 3 else "weak"
        place = self.random.randrange(len(skill[manner]))
        if "objections" in skill:
            objection, raised = skill["objections"][place]
            self._say("customer", raised)
            self.seconds += 5
            self._find("objection", objection, raised, resolved=score >= 4)
        quote = self.speak(skill[manner][place])[0]
        comment = skill["comments"][max(0, score - 2)]
        self._add("skill_evaluations", skill=skill["name"], score=score, comment=comment, quote=quote)

    def name_competitor(self) -> None:
        mention = self.random.choice(self.company.words["mentions"])
        quote = self.play([mention["exchange"]])[1]
        self.notes.append(mention["note"])
        self._add("competitor_mentions", competitor=self.slots["rival"], topic=mention["topic"], quote=quote)

    def finish(self) -> None:
        self.row["duration_minutes"] = self.seconds // 60 + 1
        self.row["summary"] = self.company.words["between_sentences"].join(self.notes).format_map(self.slots)
        self.row["analysed_at"] = self.row["started_at"]

    def _say(self, side: str, text: str) -> None:
        self.position += 1
        self.company.add(
            "transcripts",
            conversation_id=self.row["id"],
            position=self.position,
            offset_seconds=self.seconds,
            speaker=(self.call.rep if side == "rep" else self.call.contact)["name"],
            side=side,
            text=text,
        )

    def _find(self, kind: str, finding: str, quote: str, resolved: bool | None = None) -> None:
        finding = finding.format_map(self.slots)
        self._add("call_findings", kind=kind, finding=finding, resolved=resolved, quote=quote)

    def _add(self, table: str, **values: object) -> None:
        self.company.add(table, conversation_id=self.row["id"], **values)
