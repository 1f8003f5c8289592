"""Training settings, each declared once, and how a user's settings change a recipe."""

from playground.recipes.recipe import Recipe

__all__ = ["Recipe"]
