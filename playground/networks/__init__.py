"""The maths, written once: Keras trains these functions and NumPy runs them for the pages.

Arrays put time first: tokens are (time, batch) and states are (time, batch, hidden).
"""
