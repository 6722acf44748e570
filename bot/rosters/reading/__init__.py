"""Reading pasted text and files. Nothing here touches the database.

Each format is turned into a `Grid` of cells. `columns` reduces a grid to the columns that could be
names and dates, with no years left, and `outcome` gives the birthdays in those that are chosen.
"""
