"""Turns a story into an opportunity, with its history, calls, tasks and assessments."""

from datetime import date, timedelta
from typing import Any

from agent.demo.calls import Call, record_call
from agent.demo.company import Company, Row, workday
from agent.demo.stories import Story, Trouble

_DIMENSIONS = ("budget", "authority", "need", "timeline", "champion")


def record_deal(company: Company, story: Story) -> Row:
    deal = _Deal(company, story)
    deal.record_history()
    deal.record_tasks(deal.record_calls())
    deal.record_dimensions()
    return deal.row


class _Deal:
    def __init__(self, company: Company, story: Story) -> None:
        self.company, self.story = company, story
        self.words, self.random, self.troubles = company.words, company.random, story.troubles
        self.last_day = company.today if story.status == "open" else story.ends_on
        self.stage_days = self._stage_days()
        self.quantity = self.random.randint(6, 40)
        product = self.random.choice(company.systems)
        self.row = company.add(
            "opportunities",
            name=self._name(),
            customer_id=story.customer["id"],
            owner_id=story.rep["id"],
            product=product["name"],
            stage=self.words["stages"][0]["name"],
            status=story.status,
            amount=float(self.quantity * product["list_price"]),
            opened_on=story.opened_on,
            expected_close_on=self._first_close_date(),
            closed_on=None if story.status == "open" else story.ends_on,
            next_step=self.words["stages"][0]["next_step"],
            loss_reason=self._loss_reason(),
        )

    def record_history(self) -> None:
        for day, field, value in sorted(self._changes(), key=lambda change: change[0]):
            if day <= self.last_day and value != self.row[field]:
                self.company.add(
                    "opportunity_changes",
                    opportunity_id=self.row["id"],
                    changed_on=day,
                    field=field,
                    old_value=None if self.row[field] is None else str(self.row[field]),
                    new_value=None if value is None else str(value),
                )
                self.row[field] = value

    def record_calls(self) -> list[date]:
        days = self._call_days()
        contacts = self.company.contacts[self.story.customer["id"]]
        if "no_decision_maker" in self.troubles:
            contacts = contacts[:-1]
        if "one_contact" in self.troubles:
            contacts = contacts[:1]
        rival_on = max(
            (day for day in days if day <= self.troubles.get("competitor", date.min)), default=None
        )
        sour_days = [day for day in days if day <= self.troubles.get("poor_calls", date.min)][-2:]
        for position, day in enumerate(days):
            call = Call(
                deal=self.row,
                rep=self.story.rep,
                contact=contacts[position % len(contacts)],
                day=day,
                stage=self._stage_on(day),
                quantity=self.quantity,
                goes_well=day < min(sour_days, default=date.max),
                names_competitor=day == rival_on or self.random.random() < 0.02,
            )
            record_call(self.company, call)
        return days

    def record_tasks(self, call_days: list[date]) -> None:
        for day in call_days:
            if not self._has("no_next_step", day + timedelta(7)):
                due_on = workday(day + timedelta(7))
                done_on = min(workday(day + timedelta(self.random.randint(3, 8))), self.story.ends_on)
                self._add_task(day, due_on, done_on if done_on <= self.last_day else None)
        if late := self.troubles.get("late_task"):
            self._add_task(late - timedelta(10), late - timedelta(4), None)

    def record_dimensions(self) -> None:
        days = {day for day in self.stage_days[1::2] if not self._has("weak", day)}
        for day in sorted(days | {self.troubles.get("weak", date.max)}):
            if day > self.last_day:
                break
            weak = self.random.sample(_DIMENSIONS, 2) if self._has("weak", day) else []
            for dimension in _DIMENSIONS:
                self.company.add(
                    "deal_dimensions",
                    opportunity_id=self.row["id"],
                    dimension=dimension,
                    score=self.random.randint(1, 2) if dimension in weak else self.random.randint(3, 5),
                    assessed_on=day,
                    evidence=self.words["dimensions"][dimension]["weak" if dimension in weak else "sound"],
                )

    def _changes(self) -> list[tuple[date, str, Any]]:
        story, amount = self.story, self.row["amount"]
        changes: list[tuple[date, str, Any]] = []
        for day, stage in zip(self.stage_days, self.words["stages"], strict=False):
            changes.append((day, "stage", stage["name"]))
            if not self._has("no_next_step", day):
                changes.append((day, "next_step", stage["next_step"]))
        if dropped := self.troubles.get("no_next_step"):
            changes.append((dropped, "next_step", None))
        if pushed := self.troubles.get("pushed"):
            changes.append((pushed - timedelta(12), "expected_close_on", story.ends_on - timedelta(7)))
            changes.append((pushed, "expected_close_on", story.ends_on))
        if cut := self.troubles.get("cut"):
            changes.append((cut, "amount", round(amount * self.random.uniform(0.5, 0.7), -1)))
        elif len(self.stage_days) > 2 and self.random.random() < 0.4:
            resized = round(amount * self.random.choice((0.9, 0.95, 1.1, 1.25)), -1)
            changes.append((self.stage_days[2], "amount", resized))
        if story.status != "open":
            changes += [
                (story.ends_on, "stage", self.words[story.status]),
                (story.ends_on, "next_step", None),
            ]
        return changes

    def _stage_days(self) -> list[date]:
        """The day on which the deal enters each stage that it reaches."""
        opened_on, length = self.story.opened_on, self.story.ends_on - self.story.opened_on
        if stuck := self.troubles.get("stuck"):
            return [opened_on, opened_on + timedelta(12), stuck - timedelta(35)]
        shares = (share + self.random.uniform(-0.05, 0.05) for share in (0.25, 0.5, 0.75))
        days = [opened_on, *(workday(opened_on + length * share) for share in shares)]
        return days[: self.random.randint(3, 4)] if self.story.status == "lost" else days

    def _call_days(self) -> list[date]:
        days, day = set(), self.story.opened_on
        while day <= self.last_day:
            days.add(day)
            day = workday(day + timedelta(self.random.randint(8, 13)))
        if quiet := self.troubles.get("quiet"):
            last_call = quiet - timedelta(22)
            days = {day for day in days if day < last_call} | {max(last_call, self.story.opened_on)}
        extra = (self.story.called_on, self.troubles.get("poor_calls"))
        return sorted(days | {day for day in extra if day})

    def _add_task(self, created_on: date, due_on: date, done_on: date | None) -> None:
        self.company.add(
            "tasks",
            opportunity_id=self.row["id"],
            customer_id=self.row["customer_id"],
            owner_id=self.row["owner_id"],
            title=self.random.choice(self._stage_on(created_on)["to_dos"]),
            created_on=created_on,
            due_on=due_on,
            done_on=done_on,
        )

    def _name(self) -> str:
        used = self.company.deal_names
        names = [
            self.words["deal_name"].format(customer=self.story.customer["short_name"], project=project)
            for project in self.random.sample(self.words["projects"], len(self.words["projects"]))
        ]
        name: str = min(names, key=used.__getitem__)
        used[name] += 1
        return name if used[name] == 1 else f"{name} {used[name]}"

    def _first_close_date(self) -> date:
        if overdue := self.troubles.get("overdue"):
            return overdue - timedelta(1)
        if "pushed" in self.troubles:
            return self.story.ends_on - timedelta(21)
        return self.story.ends_on + timedelta(
            0 if self.story.status == "open" else self.random.randint(-3, 9)
        )

    def _loss_reason(self) -> str | None:
        if self.story.status != "lost":
            return None
        reasons: dict[str, str] = self.words["loss_reasons"]
        fitting = [reasons[trouble] for trouble in self.troubles if trouble in reasons]
        return self.random.choice(fitting or list(reasons.values()))

    def _stage_on(self, day: date) -> Row:
        stage: Row = self.words["stages"][sum(entered <= day for entered in self.stage_days[1:])]
        return stage

    def _has(self, trouble: Trouble, day: date) -> bool:
        return self.troubles.get(trouble, date.max) <= day
