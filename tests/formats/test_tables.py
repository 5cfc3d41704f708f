import csv
import io
import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from faultchain.core.errors import InputError
from faultchain.formats.tables.columns import Column
from faultchain.formats.tables.reader import read_table

COLUMNS = (Column("entity", "service"), Column("value"))


def read(text, file="t.csv"):
    return read_table(file, text.encode(), COLUMNS)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("entity,value\na,1.5\nb,2\n", [2, 3]),
        ("\ufeffentity,value\r\na,1.5\r\nb,2", [2, 3]),
        ("entity,value\ra,1.5\rb,2\r", [2, 3]),
        ("sep=;\nentity;value\na;1,5\nb;2\n", [3, 4]),
        ("VALUE\t Service \n1.5\ta\n2\t b\n", [2, 3]),
        ('entity, value\n"a", "1,5"\n"b", "2"\n', [2, 3]),
        ("Value, by day\n\nentity,value\n\na,1.5\n,\nb,2\n\n", [5, 7]),
        ('entity,value,note\na,1.5,"x\n\ny"\nb,2,z\n', [2, 5]),
        ('entity,value,note\na,1.5,5" disk\nb,2,"never closed\n', [2, 3]),
        ("\ufeffentity,value\na\u200b,1.5\n\ufeffentity,value\nb,2\n", [2, 4]),
        ("entity,value\na,\uff11\uff0e\uff15\nb,2\n", [2, 3]),
        (",entity,value,\n0,a,1.5,\n1,b,2,\n", [2, 3]),
    ],
)
def test_files_as_people_save_them(text, lines):
    table = read(text)
    assert table.text("entity").to_list() == ["a", "b"]
    assert table.number("value").to_list() == [1.5, 2]
    assert (table.lines.to_list(), table.gaps) == (lines, [])


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234,567", "1 000", "5%", "1e3"], [1234567, 1000, 5, 1000]),
        (["fast", "1.234"], [None, 1.234]),
    ],
)
def test_numbers_are_read_as_their_column_writes_them(cells, numbers):
    table = read("entity;value\n" + "".join(f"a;{cell}\n" for cell in cells))
    assert table.number("value").to_list() == numbers


def test_absent_numbers_are_nan():
    assert all(map(math.isnan, read("entity,value\na,\na,NaN\na,N/A\na,null\n").number("value")))


def test_a_comma_that_could_be_either_is_not_guessed():
    with pytest.raises(InputError) as raised:
        read("entity;value\na;7\nb;1,234\n").number("value")
    assert str(raised.value) == (
        "t.csv, line 3: The comma in '1,234' could mark decimals or thousands."
        " Write numbers like 1234.5."
    )


def test_a_row_with_too_many_cells_is_counted_and_not_cut():
    table = read("entity,value\na,1\nb,1,5\n")
    assert table.text("entity").to_list() == ["a"]
    assert table.gaps == [
        "t.csv: 1 row was skipped; the first is at line 3: it has more cells than the header."
    ]


def test_json_lines_keep_their_lines_and_types():
    text = '{"Service":"a","value":1,"n":1}\n\n{"cut\n{"Service":"b","value":"2","o":{"k":[1]}}'
    table = read(text, "t.jsonl")
    assert (table.lines.to_list(), table.number("value").to_list()) == ([1, 4], [1, 2])
    assert list(map(json.loads, table.fields())) == [{"n": 1}, {"o": {"k": [1]}}]
    assert table.gaps == [
        "t.jsonl: 1 row was skipped; the first is at line 3: it is not a JSON object."
    ]


@pytest.mark.parametrize(
    ("file", "data", "message"),
    [
        (
            "t.csv",
            b"Report\nentity,amount\na,1\n",
            "t.csv, line 2: There is no column 'value' (found: 'entity', 'amount')."
            " Add it, or rename the column that holds it.",
        ),
        (
            "t.csv",
            b"entity,value\ncaf\xe9,1\n",
            "t.csv, line 2: This is not UTF-8 text. Save the file as UTF-8.",
        ),
        (
            "t.parquet",
            b"PAR1 cut short",
            "t.parquet: This is not a Parquet file, or it is damaged. Export or copy it again.",
        ),
        (
            "t.jsonl",
            b"[1]\n",
            "t.jsonl, line 1: No row can be used: it is not a JSON object. Export the table again.",
        ),
    ],
)
def test_bad_files_name_the_place_and_the_fix(file, data, message):
    with pytest.raises(InputError) as raised:
        read_table(file, data, COLUMNS)
    assert str(raised.value) == message


cells = st.text('ab,;"\t\n é', min_size=1, max_size=6).filter(str.strip)


@given(st.lists(st.none() | st.tuples(cells, cells), max_size=6), st.sampled_from(",;\t|"))
def test_each_row_comes_back_with_its_true_line(rows, separator):
    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator, lineterminator="\n")
    writer.writerow(["entity", "value"])
    expected = []
    for row in rows:
        if row:
            expected.append((output.getvalue().count("\n") + 1, row[0].strip(), row[1].strip()))
        writer.writerow(row or [])
    table = read(output.getvalue())
    assert (
        list(zip(table.lines, table.text("entity"), table.text("value"), strict=True)) == expected
    )


def test_the_unicode_text_that_excel_and_powershell_write():
    table = read_table("t.csv", "entity\tvalue\r\n订单\t2\r\n".encode("utf-16"), COLUMNS)
    assert table.text("entity").to_list() == ["订单"]


def test_a_large_file_is_not_cut_inside_a_quoted_cell():
    note = '"' + "a long remark\n" * 9 + '"'
    table = read("entity,value,note\n" + f"a,1,{note}\n" * 50_000 + "b,2,last \n")
    assert table.text("entity").value_counts(sort=True).rows() == [("a", 50_000), ("b", 1)]
    assert (table.lines[-1], table.text("#2")[-1], table.gaps) == (500_002, "last", [])


def test_a_column_of_names_reads_as_its_text():
    table = read("entity,value\nthe-first-service,1\n,2\nb,3\nthe-first-service,4\n")
    assert table.names("entity").to_list() == ["the-first-service", None, "b", "the-first-service"]
