"""Names for the array types, and a quick look into a sparse matrix."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

IntArray: TypeAlias = NDArray[np.signedinteger[Any]]
FloatArray: TypeAlias = NDArray[np.floating[Any]]
BoolArray: TypeAlias = NDArray[np.bool_]


def sparse_row(matrix: Any, row: int) -> tuple[IntArray, FloatArray]:
    """The columns and values of a CSR matrix's row, without the cost of scipy's slicing."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]
