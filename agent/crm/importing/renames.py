"""Without ids, a renamed deal looks like a new one beside one that is missing. Only the admin can tell."""

from agent.crm.importing.matches import without_source_id
from agent.crm.importing.merge import Incoming
from agent.crm.importing.messages import say
from agent.crm.importing.report import Undecided, some
from agent.crm.importing.store import AUTO, Store
from agent.crm.importing.timeline import Timeline

# What tells apart several deals of one customer and owner, tried in order. The last pairs what is left.
_CLUES = ("fold(name)", "worth", "likeness")
_EXAMPLES = (
    "SELECT row, name, stored FROM (SELECT row, name, likeness FROM alike WHERE row IS NOT NULL) "
    "JOIN (SELECT min(name) AS stored, likeness FROM alike WHERE row IS NULL GROUP BY likeness) "
    "USING (likeness)"
)


def settle_renames(store: Store, sheets: list[Incoming], timeline: Timeline) -> None:
    """`sheets` are the command's deals, oldest first. All are merged, since any may list the stored deal."""
    for position, sheet in enumerate(sheets):
        if not (sheet.report.added and sheet.added_after):
            continue
        newest = sheet.added_after + sheet.report.added
        for closed in (True, False) if "closed_on" in sheet.columns else (False,):
            _find_alike(store, sheet, sheets, newest, closed=closed)
            if store.value("SELECT 1 FROM alike"):
                _pair(store)
                if _are_the_same(store, sheet):
                    _join(store, sheets[position:], timeline)
                store.run("DROP TABLE temp.renamed")
            store.run("DROP TABLE temp.alike")


def _find_alike(store: Store, sheet: Incoming, sheets: list[Incoming], newest: int, *, closed: bool) -> None:
    """The rows that were added and the open, or closed, deals that no file lists, where they are alike."""
    export, given = sheet.export, sheet.columns
    absent = "".join(
        f" AND id NOT IN (SELECT id FROM {each.table})"
        for each in sheets
        if each.export.series != export.series or each.export.day >= export.day
    )
    worth = "coalesce(original_amount, amount)"
    day = "closed_on" if closed else "opened_on" if "opened_on" in given else "expected_close_on"
    # A list of only new deals says nothing by leaving one out, and an owner alone says too little.
    lists_stored = sheet.report.rows > sheet.report.added
    # Nor does any export by leaving out a closed deal.
    is_likely = (
        "customer_id IS NOT NULL" if lists_stored and "customer_id" in given and not closed else "false"
    )
    same = [column for column in ("customer_id", "owner_id", "opened_on") if column in given]
    likeness = ", ".join([*same, f"iif({is_likely}, NULL, json_array({worth}, {day}))"])
    columns = f"id, name, {worth} AS worth, json_array({likeness}) AS likeness"
    comparable = f"retired_on IS NULL AND ({is_likely} OR ({worth} IS NOT NULL AND {day} IS NOT NULL))"
    store.run(
        f"CREATE TEMP TABLE alike AS SELECT NULL AS row, {columns} FROM opportunities WHERE org = :org "
        f"AND rowid <= :last AND (status <> 'open') = :closed AND {without_source_id('opportunities')}"
        f"{absent} AND {comparable}",
        closed=closed,
        last=sheet.added_after,
    )
    if store.value("SELECT 1 FROM alike"):
        store.run(
            f"INSERT INTO alike SELECT row, {columns} FROM {sheet.table} WHERE {comparable} AND id IN "
            "(SELECT id FROM opportunities WHERE rowid > :last AND rowid <= :newest "
            "AND retired_on IS NULL)",
            last=sheet.added_after,
            newest=newest,
        )
        _drop_one_sided(store)


def _drop_one_sided(store: Store) -> None:
    store.run(
        "DELETE FROM alike WHERE likeness IN "
        "(SELECT likeness FROM alike GROUP BY likeness HAVING count(row) IN (0, count(*)))"
    )


def _pair(store: Store) -> None:
    """Moves to `renamed` what fits one to one. `alike` keeps what could be paired in several ways."""
    store.run("CREATE TEMP TABLE renamed (row, name, stored, added_id TEXT PRIMARY KEY, stored_id TEXT)")
    for clue in _CLUES:
        store.run(
            "INSERT INTO renamed SELECT max(row), max(name) FILTER (WHERE row), "
            "max(name) FILTER (WHERE row IS NULL), max(id) FILTER (WHERE row), "
            f"max(id) FILTER (WHERE row IS NULL) FROM alike WHERE {clue} IS NOT NULL "
            f"GROUP BY likeness, {clue} HAVING count(*) = 2 AND count(row) = 1"
        )
        store.run(
            "DELETE FROM alike WHERE id IN (SELECT added_id FROM renamed UNION SELECT stored_id FROM renamed)"
        )
    _drop_one_sided(store)


def _are_the_same(store: Store, sheet: Incoming) -> bool:
    layout = sheet.export.survey.layout
    answer = layout.choices.renamed
    if answer == "same" and (unclear := store.run(f"{_EXAMPLES} ORDER BY row LIMIT 1").fetchone()):
        row, name, stored = unclear
        raise layout.refusal(row, None, say("renamed_which", name=name, stored=stored))
    found = store.run(f"SELECT row, name, stored FROM renamed UNION ALL {_EXAMPLES} ORDER BY row").fetchall()
    pairs = [f"{stored} → {name}" for _, name, stored in found]
    if not answer:
        row, name, stored = found[0]
        problem = say("renamed_or_new", name=name, stored=stored)
        if pairs[1:]:
            problem = say("other_renames", problem=problem, pairs=some(pairs[1:]))
        raise Undecided(layout.refusal(row, None, problem), "renamed", ("same", "new"))
    sheet.report.note(f"renamed.{answer}", pairs=some(pairs))
    return answer == "same"


def _join(store: Store, sheets: list[Incoming], timeline: Timeline) -> None:
    """Takes back the deals that the first sheet added, and writes their rows to the stored ones."""
    added = "IN (SELECT added_id FROM renamed)"
    store.run(f"DELETE FROM opportunity_changes WHERE org = :org AND opportunity_id {added}")
    count = store.run(f"DELETE FROM opportunities WHERE org = :org AND id {added}").rowcount
    store.run(
        "UPDATE import_aliases SET record_id = stored_id FROM renamed "
        "WHERE org = :org AND kind = 'opportunities' AND record_id = added_id"
    )
    store.run(
        "INSERT INTO import_aliases SELECT :org, 'opportunities', added_id, stored_id FROM renamed "
        f"WHERE added_id NOT GLOB '{AUTO}*'"
    )
    changes = []
    for sheet in sheets:
        store.run(f"UPDATE {sheet.table} SET id = stored_id FROM renamed WHERE id = added_id")
        changes.append(sheet.write_again("SELECT stored_id FROM renamed", timeline))
    report = sheets[0].report  # the later ones counted these rows as updates already
    report.added -= count
    report.updated += count
    report.changes += changes[0]
