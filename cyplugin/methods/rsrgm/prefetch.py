"""A hint to the CPU, which numba does not offer: start fetching an item that is needed soon."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

READ, KEEP_CLOSE, DATA = 0, 3, 1


@intrinsic
def prefetch(_: Any, address: Any) -> tuple[Any, Any]:
    """It changes no result, and any address will do, even one past the end of an array."""

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        signature = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], signature)
        options = [number(READ), number(KEEP_CLOSE), number(DATA)]
        builder.call(hint, [builder.inttoptr(arguments[0], pointer), *options])

    return types.void(address), emit
