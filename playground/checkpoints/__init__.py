"""The checkpoint format, and the folders where models are kept."""
