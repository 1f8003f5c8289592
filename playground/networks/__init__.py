"""The maths, written once: Keras trains these functions and NumPy runs them for the pages.

Start with cells.py and language_model.py. Arrays put time first: tokens are (time, batch), and what a layer
gives for them is (time, batch, hidden).
"""
