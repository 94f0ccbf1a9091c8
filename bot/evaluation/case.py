"""Cases, and the YAML files that hold them."""

import datetime
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from agent.core.errors import InputRefused
from agent.text.language import Language, language_of

PACKAGED = Path(__file__).with_name("cases")

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # `says: [no, 1.50]` must stay as it is written
_MAX_FILE_BYTES = 5 << 20

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Several = Annotated[tuple[Words, ...], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Expected(_Entry):
    """One turn. docs/operate/customising.md describes each key."""

    ask: Words
    new_thread: bool = False
    skill: Words | None = None
    tools: Several = ()
    rows: Several = ()
    ordered: bool = False
    sources: Several = ()
    says: Several = ()
    never: Several = ()
    makes: Literal["document", "table", "chart", "dashboard", "proposal", "nothing"] | None = None
    clarifies: bool = False
    refuses: bool = False


class Script(_Entry):
    id: Words
    kind: Words = "other"
    person: Words
    may_decline: bool = False
    needs_model: bool = False
    draft: bool = False
    turns: Annotated[list[Expected], Field(min_length=1)]


class _File(_Entry):
    company: Language | None = None
    date: (
        Annotated[datetime.date, Field(ge=datetime.date(1900, 1, 1), lt=datetime.date(2201, 1, 1))] | None
    ) = None
    cases: Annotated[list[Script], Field(min_length=1)]


@dataclass(frozen=True)
class Setting:
    """Where and when a case takes place."""

    demo: Language | None  # None is the organisation's own CRM
    day: datetime.date | None


@dataclass(frozen=True)
class Case:
    script: Script
    setting: Setting
    path: Path
    node: yaml.Node

    @property
    def language(self) -> Language:
        return language_of(self.script.turns[0].ask, self.setting.demo or "en")

    @property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.setting}{self.script.model_dump_json()}".encode()).hexdigest()[:16]

    def where(self, *keys: str | int) -> str:
        return f"{self.path}, line {_line(self.node, keys)}"


def load_cases(paths: Sequence[Path]) -> list[Case]:
    """From files, and from every YAML file under folders."""
    cases: dict[str, Case] = {}
    for path in dict.fromkeys(file for given in paths for file in _files(given)):
        for case in _read(path):
            if (first := cases.setdefault(case.script.id, case)) is not case:
                raise InputRefused(
                    f"{case.where('id')}: the id {case.script.id} is taken ({first.where('id')}). Rename one."
                )
    return list(cases.values())


def choose(cases: Sequence[Case], only: Sequence[str]) -> list[Case]:
    """Those with any of these ids or kinds, or all."""
    kinds = {case.script.kind for case in cases}
    if unknown := set(only) - kinds - {case.script.id for case in cases}:
        raise InputRefused(
            f"No case has the id or kind {min(unknown)!r}. The kinds are {', '.join(sorted(kinds))}."
        )
    return [case for case in cases if not only or case.script.id in only or case.script.kind in only]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if found := sorted(each for each in path.rglob("*") if each.suffix in (".yml", ".yaml")):
        return found
    raise InputRefused(f"{path} has no .yml file. Name a file of cases, or a folder of them.")


def _read(path: Path) -> Iterator[Case]:
    try:
        if path.stat().st_size > _MAX_FILE_BYTES:
            raise InputRefused(f"{path} is over {_MAX_FILE_BYTES >> 20} MB. Split it into several files.")
        content = path.read_bytes()
        if (root := yaml.compose(content, _LOADER)) is None:
            raise InputRefused(
                f"{path}, line 1: the file is empty. See docs/operate/customising.md for the format."
            )
        _check_no_repeats(path, root, set())
        file = _File.model_validate(yaml.load(content, _LOADER))
    except OSError as error:
        raise InputRefused(f"{path} cannot be read ({error.strerror}). Check the path.") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputRefused(f"{path}, line {line}: {error.problem}. Correct the YAML.") from error
    except yaml.YAMLError as error:
        raise InputRefused(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except ValidationError as error:
        assert root is not None
        raise _refusal(path, root, error) from error
    for number, script in enumerate(file.cases):
        yield Case(script, Setting(file.company, file.date), path, _reach(root, ("cases", number))[1])


def _refusal(path: Path, root: yaml.Node, error: ValidationError) -> InputRefused:
    # A misspelt key is also a missing one, and the spelling is the cause.
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    key = next((each for each in reversed(fault["loc"]) if isinstance(each, str)), "the file")
    cause = {
        "extra_forbidden": f"there is no key `{key}`",
        "missing": f"`{key}` is missing",
        "model_type": f"{key} must have keys with values",
    }.get(fault["type"], f"`{key}`: {fault['msg']}")
    line = _line(root, fault["loc"])
    return InputRefused(f"{path}, line {line}: {cause}. See docs/operate/customising.md for the format.")


def _check_no_repeats(path: Path, node: yaml.Node, seen: set[int]) -> None:
    """YAML keeps the last of two equal keys, which would drop an expectation unnoticed."""
    if not isinstance(node, yaml.CollectionNode) or id(node) in seen:
        return
    seen.add(id(node))
    keys = set()
    for child in node.value:
        if isinstance(node, yaml.MappingNode):
            key, child = child
            if str(key.value) in keys:
                raise InputRefused(f"{path}, line {_line(key, ())}: `{key.value}` is given twice. Keep one.")
            keys.add(str(key.value))
        _check_no_repeats(path, child, seen)


def _line(node: yaml.Node, keys: Sequence[str | int]) -> int:
    return int(_reach(node, keys)[0].start_mark.line) + 1


def _reach(node: yaml.Node, keys: Sequence[str | int]) -> tuple[yaml.Node, yaml.Node]:
    """The key and the value that these keys lead to, or the last ones on the way."""
    label = node
    for key in keys:
        if isinstance(node, yaml.SequenceNode) and isinstance(key, int):
            label = node = node.value[key]
        elif isinstance(node, yaml.MappingNode):
            label, node = next((pair for pair in node.value if pair[0].value == key), (label, node))
    return label, node
