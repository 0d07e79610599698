"""A study's SQLite database. Every change is a function of a connection, run by the one writer."""
