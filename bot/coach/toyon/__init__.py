"""Reviewing Toyon."""
