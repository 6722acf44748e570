"""Swiss seating and scoring for tables of several players. It is pure, and knows no game.

A player is any number that the caller chooses.
"""
