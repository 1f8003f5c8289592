"""Presenter mode: one picture that fills the screen, and the tour that is given on it."""
