"""Quick ways to tell states apart and to put them in order, for the searches that forget."""

import hashlib
import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.space import Integers


def fingerprints(keys: NDArray[Any]) -> NDArray[np.uint64]:
    """A hash of each key, best in its high bits. Different integers never share one."""
    if keys.dtype.kind in "iu":
        return keys.astype(np.uint64) * _weights(1)
    word = np.dtype(f"u{math.gcd(keys.itemsize, 4)}")
    weights = _weights(keys.itemsize // word.itemsize)
    words = np.ascontiguousarray(keys).view(word).reshape(-1, len(weights))
    prints: NDArray[np.uint64] = words @ weights
    return prints


def lowest_first(values: Integers) -> Integers:
    """The places of the values, lowest first. Ties keep their order, so results repeat anywhere."""
    if len(values) and values.itemsize > 2:
        spread = int(values.max()) - (least := int(values.min()))
        values = (values - least).astype(np.min_scalar_type(spread))
    return values.argsort(kind="stable")  # NumPy sorts one or two bytes in linear time.


@cache
def _weights(count: int) -> NDArray[np.uint64]:
    """Odd numbers that look random."""
    digest = hashlib.shake_128().digest(8 * count)
    weights: NDArray[np.uint64] = np.frombuffer(digest, "<u8") | np.uint64(1)
    return weights
