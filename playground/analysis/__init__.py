"""What can be said about a model: scores, baselines, copied text, influence."""
