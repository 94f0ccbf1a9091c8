import pytest

from agent.crm import schema
from agent.crm.catalog import built_in_catalog, load_catalog
from agent.errors import InputRefused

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
        assert set(table.columns) <= set(schema.metadata.tables[name].c.keys())
