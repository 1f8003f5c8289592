"""The few operations that NumPy and TensorFlow each do in their own way. This is NumPy's."""

from typing import TYPE_CHECKING

import numpy as np

from playground.networks.arrays import PADDING, Array, Namespace, OneHot, Weights, softmax

if TYPE_CHECKING:
    from playground.networks.cells import Cell, CellState, Unrolled


class Backend:
    xp: Namespace = np

    def linear(self, x: Array, kernel: Array, bias: Array | None = None) -> Array:
        """x W + b: (..., inputs) -> (..., outputs)."""
        if isinstance(x, OneHot):  # a one-hot vector times a matrix is one row of that matrix
            product = self.rows(kernel, x.ids)
        elif len(x.shape) == 2:
            product = self.product(x, kernel)
        else:  # one large product is quicker than one for each step
            product = self.product(self.xp.reshape(x, (-1, x.shape[-1])), kernel)
            product = self.xp.reshape(product, (*self.xp.shape(x)[:-1], kernel.shape[-1]))
        return product if bias is None else product + bias

    def product(self, x: Array, kernel: Array) -> Array:
        return x @ kernel

    def rows(self, matrix: Array, ids: Array) -> Array:
        return matrix[ids]

    def softmax(self, scores: Array) -> Array:
        return softmax(self.xp, scores)

    def once(self, x: Array) -> Array:
        """x itself. A compiler is told to work it out once, and not anew for every number that it meets."""
        return x

    def dropout(self, x: Array, site: str) -> Array:
        """Only training drops anything."""
        return x

    def held(self, part: str, values: Array) -> Array:
        """A new part of the state, as it is. An experiment may hold some of its units at other values."""
        return values

    def mask(self, tokens: Array) -> Array:
        """1 for a token and 0 for padding: (time, batch) -> (time, batch, 1)."""
        return (tokens != PADDING).astype(np.float32)[:, :, None]

    def unroll(
        self, cell: "Cell", weights: Weights, x: Array, state: "CellState", mask: Array | None, name: str
    ) -> "Unrolled":
        """Run the layer that has this name. Training has a loop of its own, which compiles."""
        has_padding = mask is not None and not mask.all()
        return cell.unroll(self, weights, x, state, mask if has_padding else None)


NUMPY = Backend()
