import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cyplugin.core.coding import LONG_CELL, Coded

CELLS = st.text("abκ", max_size=12) | st.sampled_from(["a" * 8, "a" * 9, "b" * (LONG_CELL + 1)])


@given(st.lists(CELLS, min_size=1, max_size=60))
def test_spans_give_each_row_its_text_and_each_text_one_code(cells):
    sizes = np.array([len(cell.encode()) for cell in cells])
    data = "".join(cells).encode() + bytes(LONG_CELL)
    coded = Coded.of_spans(data, sizes.cumsum() - sizes, sizes.cumsum())
    assert list(coded) == cells
    assert sorted(coded.values) == sorted(set(cells))
