"""Reads formats 1 and 2, as the lines of an export. Nothing here writes.

Both kept JSON values under a folder and a name, and a list of events, in SQL tables or in Redis.
"""
