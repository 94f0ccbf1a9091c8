from sqlalchemy import Column, MetaData, Table, Text, create_engine

from agent.core.rows import change, find

duties = Table("duties", MetaData(), Column("name", Text), Column("worker", Text))


def test_a_missing_value_matches_no_row_and_a_column_may_be_both_matched_and_changed():
    with create_engine("sqlite://").begin() as connection:
        duties.create(connection)
        connection.execute(duties.insert(), [{"name": "a", "worker": None}, {"name": "b", "worker": "old"}])
        assert find(connection, duties, worker=None).all() == []
        assert change(connection, duties, {"worker": "new"}, worker=None) == 0
        assert change(connection, duties, {"worker": "new"}, worker="old") == 1
        assert find(connection, duties, worker="new").all() == [("b", "new")]
