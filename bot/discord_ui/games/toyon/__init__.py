"""Toyon as players see it."""
