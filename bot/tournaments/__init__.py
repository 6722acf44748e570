"""Tournaments: sign-up, stages of ordinary tables, and a final."""
