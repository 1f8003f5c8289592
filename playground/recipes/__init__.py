"""Training settings, each declared once, and the plans of the shipped models."""

from playground.recipes.recipe import Recipe

__all__ = ["Recipe"]
