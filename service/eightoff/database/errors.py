"""How a database fails."""


class DatabaseDown(Exception):
    """It cannot answer now. A transaction that met this was made wholly or not at all."""
