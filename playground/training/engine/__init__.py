"""The only package that imports Keras and TensorFlow.

It sets up the process that imports it, so that is always one of our own: a command's, or the worker.
"""

import os

from playground import allocator

# Both libraries read these when they are first imported.
os.environ["KERAS_BACKEND"] = "tensorflow"
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")  # compiled code has no use for it, and it prints a banner
os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")
# The first two compile sooner, and the code runs as fast. The last speeds up small networks where there is AVX-512.
os.environ.setdefault(
    "XLA_FLAGS",
    "--xla_cpu_parallel_codegen_split_count=2 --xla_backend_extra_options=xla_cpu_disable_loop_unrolling=true "
    "--xla_cpu_prefer_vector_width=512",
)

allocator.keep_freed_memory()

import keras  # noqa: E402
import tensorflow as tf  # noqa: E402

keras.config.set_floatx("float32")  # whatever the user's keras.json says
keras.config.set_dtype_policy("float32")
tf.get_logger().setLevel("ERROR")  # it warns of tracing again for each batch shape, which is meant
