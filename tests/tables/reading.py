from sparring._tables.columns import Columns
from sparring._tables.table import open_table


def read_rows(path, required, optional=(), names=None):
    """Each row's cells, and for the first hundred, the "place" of the last required cell."""
    names = names or {}
    with open_table(path, [*required, *names.values()], 32 << 20) as table:
        columns = Columns(table, required, optional, names)
        rows = columns.require_rows()
        # Finding a place reads the file from its top.
        places = {number: row.place(required[-1]) for number, row in enumerate(rows[:100])}
        return [
            {name: row[name] for name in columns.titles} | {"place": places.get(number)}
            for number, row in enumerate(rows)
        ]
