"""Reads birthdays from pasted text and files. Nothing here touches the database.

Each format is turned into a `Grid` of cells. `columns` reduces a grid to the columns that could be
names and dates, with the years removed, and `outcome` gives the birthdays in the chosen columns.
"""
