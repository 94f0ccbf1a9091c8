import csv
import io
import random
import subprocess
import sys
from datetime import date

import pytest
from openpyxl import Workbook

from agent.core.errors import InputRefused
from agent.crm.importing import sheets
from agent.crm.importing.sheets import read_sheets


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "list.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        [sheet] = read_sheets(path)
        return [sheet.header, *(cells for _, cells in sheet.rows())]

    return read


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("张伟 王喆", each)
        for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk")
    ]
    + [("José Müller", "cp1252"), ("Müller", "cp1252"), ("Conceição", "cp1252"), ("Macy’s", "cp1252")]
    + [("田亮", "gbk"), ("𠮷田", "gb18030")],
)
def test_the_encoding_is_found(read, name, encoding):
    assert read(f"name,team\r\n{name},East\r\n".encode(encoding)) == [["name", "team"], [name, "East"]]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Müller", "Windows-1252"), ("张伟", "GBK"), ("张伟", "UTF-8")]
)
def test_an_encoding_that_had_to_be_guessed_is_named_in_the_report(company, name, encoding):
    said = "\n".join(company.load(f"Deal ID,Owner,Stage\n1,{name},Won\n".encode(encoding)).lines())
    assert (f"read as {encoding}" in said) == (encoding != "UTF-8")


@pytest.mark.parametrize("encoding", ["ascii", "gbk"])
def test_the_end_mark_of_a_dos_file_does_not_make_it_binary(read, encoding):
    assert read("a,b\r\nx,y张伟\r\n\x1a".encode(encoding, "ignore"))[0] == ["a", "b"]


def test_the_encoding_is_found_when_only_the_last_row_shows_it(read):
    assert read(("name,team\n" + "Ann,East\n" * 130_000 + "张伟,华东\n").encode("gbk"))[-1] == [
        "张伟",
        "华东",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "a;b;c\n1,5;x;y\n",
        "sep=|\na|b|c\n1,5|x|y\n",
        "a\tb\tc\r1,5\tx\ty\r",
        'Pipeline report\nExported by Ann, Monday\n\na,b,c\n"1,5",x,y\n',
        'a, b, c\n "1,5", x\xa0, \u200by\0\n,,\n \n',
        'a,b,c\n"1,5",x,y,\na,b,c\nTotal,,"1,200.50"\n',
        'a,b,c\n"1,5",x,y\n合计：,,12万\n\nConfidential\nMade by the CRM\n',
        'a,b,c\n---,---,---\n"1,5",x,y\n,,-\nTotal,2026-Q1,5\n',
        'a,b,c\n"1,5",x,y\nGrand Totals (1 record)\n',
    ],
)
def test_what_surrounds_the_table_is_left_out(read, content):
    assert read(content) == [["a", "b", "c"], ["1,5", "x", "y"]]


def test_a_customer_called_total_is_no_total_row(read):
    assert read("name,sector,staff\nTotal,energy,100\n")[1:] == [["Total", "energy", "100"]]


def test_a_groups_subtotal_is_left_out(read):
    assert read("a,b,c,d\nAnn,x,y,1\nAnn Total,,,1\n张伟 小计,,,2\n")[1:] == [["Ann", "x", "y", "1"]]


def test_a_lone_cell_before_more_records_is_a_record(read):
    assert [row[0] for row in read("a,b,c\nx,1,1\n\nlone,,\ny,1,1\n")] == ["a", "x", "lone", "y"]


def test_a_writer_may_leave_out_empty_cells_at_the_end(read):
    assert read("a,b,c\nx,1,1\ny,1\nz,1\n")[2:] == [["y", "1", ""], ["z", "1", ""]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b,c\nx,1,1\ny,1,200,1\n", "list.csv row 3: it has 4 cells"),
        ("a,b,c\nx,1,1\ny,1", 'list.csv row 3, "c": the row ends'),
        ('a,b,c\nx,"1,1\ny,1,1\n', "list.csv row 2: a quote is left open"),
        ("姓名,团队\n张伟,华东\n".encode() + b"\xff,x\n", "list.csv row 3 is damaged"),
        pytest.param(
            ("a,b\n" + "张伟,华东\n" * 200_000).encode() + b"\xff,x\n", "row 200002 is dam", id="late"
        ),
        ("姓名,客戶\n陳怡君,台積電\n".encode("big5"), "unknown encoding"),
        ("\n \n", "is empty"),
        (b"\xd0\xcf\x11\xe0rest", "old XLS"),
        (b"PK\x03\x04rest", "is damaged"),
        (b"<html><table>", "web page"),
        (b"\0\0\0\0\x01\x02", "not a text file"),
    ],
)
def test_a_broken_file_is_refused_with_the_place(read, content, message):
    with pytest.raises(InputRefused, match=message):
        read(content)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate((sheets.MAX_MB << 20) + 1)
    with pytest.raises(InputRefused, match="over the limit of 500 MB"):
        read_sheets(tmp_path / "big.csv")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path, message in ((tmp_path / "none.csv", "cannot be read"), (tmp_path, "is not a file")):
        with pytest.raises(InputRefused, match=message):
            read_sheets(path)


def test_a_workbook_gives_its_visible_sheets_as_text(tmp_path):
    workbook = Workbook()
    for row in (["Report"], [], ["id", "day", "amount"], [7, date(2026, 3, 4), 1.234], [8, None, 50]):
        workbook.active.append(row)
    workbook.active["C5"].number_format = "[$€-407]#,##0"
    workbook.create_sheet("Hidden").append(["a", "b"])
    workbook["Hidden"].sheet_state = "hidden"
    workbook.save(tmp_path / "book.xlsx")
    [sheet] = read_sheets(tmp_path / "book.xlsx")
    assert sheet.header == ["id", "day", "amount"]
    assert list(sheet.rows()) == [(4, ["7", "2026-03-04", "1.2340"]), (5, ["8", "", "€50"])]


def test_openpyxl_is_not_loaded_for_csv():
    check = "import sys, agent.crm.importing; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize("seed", range(60))
def test_any_table_comes_back_as_it_was_written(read, seed):
    chance = random.Random(seed)
    words = ["Acme, Inc", 'say "hi"', "a;b", "two\nlines", "星河科技", "1,200.50", "x|y", "plain"]
    width = chance.randint(3, 7)
    table = [[f"h{n}" for n in range(width)]] + [chance.choices(words, k=width) for _ in range(8)]
    text = io.StringIO()
    quoting = chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    csv.writer(text, delimiter=chance.choice(",;\t|"), quoting=quoting).writerows(table)
    assert read(text.getvalue().encode(chance.choice(["utf-8", "utf-16", "gbk"]))) == table
