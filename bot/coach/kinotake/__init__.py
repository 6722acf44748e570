"""Reviewing Kinotake."""
