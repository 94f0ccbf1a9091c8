"""`knowledge`."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent.core.errors import InputRefused
from bot.command_line import As, Json, asker_named, audit, open_home, print_json, print_rows, print_text

if TYPE_CHECKING:
    from agent.abilities.knowledge.intake import DocumentIntake
    from agent.abilities.knowledge.library import Document
    from bot.home import Home

app = typer.Typer(name="knowledge", help="The documents that answers are drawn from.", no_args_is_help=True)

_MAX_SPACE = 60


def _space(name: str) -> str:
    if not (0 < len(name.strip()) <= _MAX_SPACE and name.isprintable()):
        raise typer.BadParameter(f"Name a space in 1 to {_MAX_SPACE} characters.")
    return name.strip().casefold()


Space = Annotated[str | None, typer.Option("--space", metavar="SPACE", parser=_space)]
NamedSpace = Annotated[str, typer.Argument(metavar="SPACE", parser=_space)]


@app.command()
def add(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)],
    space: Space = None,
    teams: Annotated[
        list[str] | None, typer.Option("--team", help="Limit the space to this team first.")
    ] = None,
) -> None:
    """Add files or folders: Markdown, text, PDF, DOCX, PPTX, XLSX and HTML. A changed file is replaced."""
    from agent.abilities.knowledge import sentences
    from bot.features.knowledge.reports import audit_addition, outcome_in_words, readers_in_words
    from bot.state.audit import COMMAND_LINE

    if teams and not space:
        raise InputRefused("--team limits a space. Name it with --space.")
    home, say, files = open_home(), sentences("en"), _files(paths)
    if teams and space:
        _limit(home, space, teams)
    intake, spaces = _intake(home), set()
    for path, name in files.items():
        outcome = intake.add(path, name, space, path.as_uri())
        audit_addition(home.audit, None, COMMAND_LINE, outcome)
        print_text(outcome_in_words(outcome, say), aside=outcome.document is None)
        spaces |= {outcome.document.space} if outcome.document else set()
    if not spaces:
        raise InputRefused("Nothing was added.")
    print_text("\n".join(readers_in_words(intake.library, spaces, say)))
    _reindex(intake, intake.stale())
    if intake.model_failure:
        print_text(say("no_vectors", cause=intake.model_failure), aside=True)


@app.command("list")
def list_documents(space: Space = None, as_json: Json = False) -> None:
    """List the documents, and who may read each."""
    from bot.features.knowledge.library import open_library

    library = open_library(open_home())
    limits = library.limits()
    documents = [
        {
            "name": each.name,
            "space": each.space,
            "teams": limits.get((each.org, each.space), []),
            "passages": each.size,
            "model": each.model,
            "added": f"{each.added_at:%Y-%m-%d}",
        }
        for each in library.documents()
        if space in (None, each.space)
    ]
    if as_json:
        print_json({"documents": documents})
    else:
        print_rows(documents, "There are no documents. `salescoach knowledge add PATH` adds some.", _cell)


@app.command()
def remove(names: Annotated[list[str], typer.Argument(metavar="NAME...")], space: Space = None) -> None:
    """Remove documents, each by its name in the list, or by the file or folder that was added."""
    from bot.features.knowledge.library import open_library

    home = open_home()
    library = open_library(home)
    documents = [each for each in library.documents() if space in (None, each.space)]
    found = list(dict.fromkeys(each for name in names for each in _called(name, documents)))
    library.remove(found)
    for each in found:
        audit(home, "knowledge remove", name=each.name, space=each.space)
        print_text(f"Removed {each.name}.")


@app.command()
def limit(space: NamedSpace, teams: Annotated[list[str], typer.Argument(metavar="TEAM...")]) -> None:
    """Let only these teams, their managers and admins read a space."""
    print_text(_limit(open_home(), space, teams))


@app.command("open")
def open_space(space: NamedSpace) -> None:
    """Let everyone in the organisation read a space."""
    print_text(_limit(open_home(), space, ()))


@app.command()
def reindex(
    everything: Annotated[bool, typer.Option("--all", help="Also those that seem current.")] = False,
) -> None:
    """Give each document the vectors of the embedding model that is set now."""
    intake = _intake(open_home())
    if not intake.embedder:
        raise InputRefused("There is no embedding model. Install salescoach[models], or set an endpoint.")
    done = _reindex(intake, intake.library.documents() if everything else intake.stale())
    if intake.model_failure:
        print_text(
            f"The embedding model failed ({intake.model_failure}). Run this again to go on.", aside=True
        )
        raise typer.Exit(1)
    if not done:
        print("Every document is up to date.")


@app.command()
def search(
    query: str,
    person: As,
    count: Annotated[int, typer.Option("--limit", min=1, max=100, help="At most so many passages.")] = 3,
    as_json: Json = False,
) -> None:
    """Search the documents that a person may read."""
    from agent.abilities.knowledge import sentences
    from agent.abilities.knowledge.sources import MAX_QUERY
    from bot.features.knowledge.library import open_source
    from bot.features.memory.feature import outside_knowledge

    if not query.strip() or len(query) > MAX_QUERY:
        raise InputRefused(f"Give a query of 1 to {MAX_QUERY:,} characters.")
    home = open_home()
    asker = asker_named(home, person, None, query)
    found = open_source(home, outside_knowledge(home)).search(query, asker, count)
    if as_json:
        hits = [
            {"source": hit.source, "where": hit.where, "text": hit.quote, "score": hit.score}
            for hit in found.hits
        ]
        print_json({"hits": hits, "notes": found.notes})
        return
    for number, hit in enumerate(found.hits, 1):
        print_text(f"[{number}] {' · '.join(filter(None, (hit.source, hit.where)))}\n{hit.quote}\n")
    for line in (*(() if found.hits else [sentences(asker.language)("nothing")]), *found.notes):
        print_text(line)


def _files(paths: Sequence[Path]) -> dict[Path, str]:
    """With the name that each is to have. Files of one name are told apart by their folders."""
    found: list[Path] = []
    for path in (Path(os.path.abspath(each.expanduser())) for each in paths):  # noqa: PTH100 (keeps a link's name)
        inside = (each for each in sorted(path.rglob("*")) if each.is_file())
        visible = (
            each
            for each in inside
            if not any(part.startswith((".", "~$")) for part in each.relative_to(path).parts)
        )
        found += visible if path.is_dir() else [path]
    depth = dict.fromkeys(found, 1)
    while True:
        names = {path: "/".join(path.parts[-parts:]) for path, parts in depth.items()}
        uses = Counter(names.values())
        if len(uses) == len(names):
            return names
        depth = {path: parts + (uses[names[path]] > 1) for path, parts in depth.items()}


def _called(name: str, documents: Sequence["Document"]) -> list["Document"]:
    path = Path(os.path.abspath(name)).as_uri()  # noqa: PTH100
    named = [each for each in documents if each.name == name]
    if len(named) > 1:
        raise InputRefused(
            f"{name} is in several spaces ({', '.join(each.space for each in named)}). Pass --space."
        )
    if found := named or [each for each in documents if name and f"{each.origin}/".startswith(f"{path}/")]:
        return found
    raise InputRefused(f"There is no document {name!r}. `salescoach knowledge list` names them.")


def _limit(home: "Home", space: str, teams: Sequence[str]) -> str:
    from agent.abilities.knowledge import sentences
    from bot.features.knowledge.library import open_library
    from bot.features.knowledge.reports import readers_in_words

    library, directory = open_library(home), home.directory()
    if teams and not directory.teams():
        raise InputRefused("The CRM has no teams yet. Run `salescoach import` first.")
    named = sorted(set(map(directory.find_team, teams)))
    library.limit(space, named)
    audit(home, "knowledge limit", space=space, teams=named)
    return readers_in_words(library, [space], sentences("en"))[0]


def _intake(home: "Home") -> "DocumentIntake":
    from agent.abilities.knowledge.intake import DocumentIntake
    from bot.features.knowledge.library import embedder, open_library

    def progress(done: int, total: int) -> None:
        if sys.stderr.isatty():
            line = f"Embedding: {done:,} of {total:,} passages" if done < total else ""
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)

    return DocumentIntake(open_library(home), embedder(home), home.clock, progress)


def _reindex(intake: "DocumentIntake", documents: Sequence["Document"]) -> int:
    if done := sum(1 for _ in intake.reindex(documents)):
        print(f"Documents given new vectors: {done:,}.")
    return done


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "everyone"
    return "none" if value is None else str(value)
