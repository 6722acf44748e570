"""Swiss seating and scoring for tables of several players. Pure, and blind to the game played.

Players are whatever numbers the caller gives them.
"""
