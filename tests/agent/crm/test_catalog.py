import pytest

from agent.core.errors import InputRefused
from agent.crm import schema
from agent.crm.catalog import Catalog, built_in_catalog, load_catalog
from agent.crm.catalog.relevance import MOST_TABLES, relevant_tables

pytestmark = pytest.mark.quick


DEALS = "deals: {visible: {owner: rep}, columns: {id: , rep: }}"


def load(tmp_path, text):
    (path := tmp_path / "crm.yml").write_text(text, "utf-8")
    return load_catalog(path)


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ("deals: {columns: {id: }, visble: {shared: true}}", "tables.deals.visble Extra inputs"),
        ("deals: {columns: {id: {type: money}}}", "tables.deals.columns.id.type"),
        ("deals: {visible: {owner: rep}, columns: {id: }}", "deals refers to deals.rep, which is not among"),
        ("deals: {key: [number], columns: {id: }}", "deals refers to deals.number"),
        ("deals: {joins: {id: firms.id}, columns: {id: }}", "deals refers to firms.id"),
        ("deals: {visible: {shared: true, owner: id}, columns: {id: }}", "remove either `shared`"),
        (f"{DEALS}, notes: {{visible: {{parent: deal}}, columns: {{deal: }}}}", "add its parent column deal"),
        (
            f"{DEALS}, firms: {{visible: {{children: [deals.id]}}, columns: {{id: }}}}",
            "add id to the joins of",
        ),
        ("a: {visible: {parent: up}, joins: {up: a.id}, columns: {id: , up: }}", r"circle \(a → a\)"),
        ("deals: {columns: {pin: {hidden: true}, pin: }}", "line 1 gives pin again"),
        ("deals: {columns: {pin: {hidden: true}, PIN: }}", "gives PIN again"),
        ("deals: [", "cannot be read"),
    ],
)
def test_a_faulty_catalog_is_refused_with_the_place_and_the_reason(tmp_path, tables, reason):
    with pytest.raises(InputRefused, match=f"(?s)crm.yml.*{reason}"):
        load(tmp_path, f"tables: {{{tables}}}")


def test_a_table_with_no_rule_or_no_column_to_show_is_closed(tmp_path):
    hidden = "keys: {visible: {shared: true}, columns: {secret: {hidden: true}}}"
    catalog = load(tmp_path, f"tables: {{{DEALS}, notes: {{columns: {{id: }}}}, {hidden}}}")
    assert list(catalog.queryable) == ["deals"]
    assert catalog.has("deals", "id") and not catalog.has("notes")


def test_the_built_in_catalog_names_only_columns_that_exist():
    for name, table in built_in_catalog().tables.items():
        stored = {column.source or each for each, column in table.columns.items()}
        assert stored <= set(schema.metadata.tables[table.source or name].c.keys())


def large_catalog():
    def table(description="", **joins):
        columns = dict.fromkeys(["id", "name", *joins])
        return {"description": description, "visible": {"shared": True}, "joins": joins, "columns": columns}

    tables = {f"setting_{number}": table("A name for something") for number in range(300)} | {
        "people": table(),
        "support_tickets": table("工单", queue_id="queues.id"),
        "queues": table(),
        "invoices": table(),
        "refunds": {"columns": {"id": None}},
    }
    return Catalog(tables=tables, terms={"DSO, 账期": "days until invoices are paid"})


@pytest.mark.parametrize(
    ("question", "needed"),
    [
        ("Name my oldest ticket", {"support_tickets", "queues"}),
        ("我有多少未处理的工单？", {"support_tickets"}),
        ("What is our DSO?", {"invoices"}),
        ("平均账期是多少", {"invoices"}),
        ("Show refunds", set()),
    ],
)
def test_of_hundreds_of_tables_only_the_relevant_ones_are_chosen(question, needed):
    chosen = relevant_tables(large_catalog(), question)
    assert needed | {"people"} <= set(chosen)
    assert len(chosen) <= MOST_TABLES and "refunds" not in chosen


def test_a_small_catalog_gives_every_table_whatever_the_question():
    assert relevant_tables(built_in_catalog(), "hello") == list(built_in_catalog().queryable)
