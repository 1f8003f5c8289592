"""The Lab: five networks race on a puzzle."""
