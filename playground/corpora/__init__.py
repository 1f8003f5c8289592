"""Corpora: built in, downloaded or brought by the user, and their split into training and held-out data."""
