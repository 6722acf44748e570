"""Kinotake as players see it."""
