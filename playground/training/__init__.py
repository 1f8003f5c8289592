"""Training: what is asked of it, what it costs, and the queue. Only `engine` imports Keras and TensorFlow."""
