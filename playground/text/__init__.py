"""From a file's bytes to text or pairs, and from text to tokens."""
