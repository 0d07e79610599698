import pytest

from sparring import SparringError
from sparring._tables import read_table, table_text, write_table
from sparring._tables.write import append_table


def test_formulas_are_guarded_and_numbers_are_not():
    rows = [["=1+1", -2], ["\t@SUM(A1)", None], ["a,b", 0.5]]
    assert table_text(["+a", "b"], rows) == "'+a,b\r\n'=1+1,-2\r\n'\t@SUM(A1),\r\n\"a,b\",0.5\r\n"


def test_text_reads_back_as_it_was_written(tmp_path):
    texts = ["=cmd()", "-old", "'tis", 'say "a" b', "a\nb", "壕;é"]
    write_table(tmp_path / "t.csv", ["name"], ([text] for text in texts))
    assert [row["name"] for row in read_table(tmp_path / "t.csv", ["name"])] == texts


def test_a_failure_midway_keeps_the_old_file(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("old")
    with pytest.raises(ZeroDivisionError):
        write_table(path, ["n"], ([1 / n] for n in range(-20_000, 1)))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_appending_starts_a_new_line_and_refuses_another_table(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("a,b\n1,2")
    append_table(path, ["a", "b"], [[3, 4]])
    with pytest.raises(SparringError, match="only below the header b,a"):
        append_table(path, ["b", "a"], [[5, 6]])
    assert path.read_text() == "a,b\n1,2\n3,4\n"
