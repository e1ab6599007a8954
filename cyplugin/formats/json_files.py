"""Parses JSON within the limits on size and nesting."""

from pathlib import Path
from typing import Any

import numpy as np
import orjson

from cyplugin.core import limits
from cyplugin.core.errors import LimitError
from cyplugin.formats.files import check_nesting, decode, error_at, open_source

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_CHUNK = 2**20


def load_json(path: str | Path) -> Any:
    source = open_source(path)
    return parse_json(source.data, source.name)


def parse_json(data: bytes, source_name: str) -> Any:
    if len(data) > limits.MAX_UPLOAD_BYTES:
        raise LimitError(f"{source_name} is more than {limits.MAX_UPLOAD_BYTES:,} bytes of JSON.")
    _check_depth(data, source_name)
    try:
        return orjson.loads(decode(data, source_name))
    except orjson.JSONDecodeError as error:
        raise error_at(source_name, error.lineno, f"this is not valid JSON ({error.msg})") from None


def _check_depth(data: bytes, name: str) -> None:
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    depth = quotes = 0
    for start in range(0, len(marks), _CHUNK):
        chunk = np.frombuffer(marks[start : start + _CHUNK], np.uint8)
        seen = quotes + np.cumsum(chunk == ord('"'))
        steps = np.isin(chunk, list(b"[{")).astype(np.int8) - np.isin(chunk, list(b"]}"))
        depths = depth + np.cumsum(steps * (seen % 2 == 0))
        check_nesting(int(depths.max()), name)
        depth, quotes = int(depths[-1]), int(seen[-1])
