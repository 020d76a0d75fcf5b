"""Reasons why a win is not counted as fair."""
