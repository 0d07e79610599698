"""A SIMD scan for a minimum. On short rows, the compiler's own spends most of its time on ends."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

SCAN_WIDTH = 32

_WORD = ir.IntType(16)
_WORDS = ir.VectorType(_WORD, SCAN_WIDTH)


def _type_masked_minimum(_context: Any, table: Any, start: Any, mask: Any, length: Any) -> Any:
    return types.uint16(table, types.intp, mask, types.intp), _emit_masked_minimum


def _emit_masked_minimum(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    def block(argument: int, offset: Any) -> Any:
        array = context.make_array(signature.args[argument])(context, builder, values[argument])
        pointer = builder.bitcast(builder.gep(array.data, [offset]), _WORDS.as_pointer())
        return builder.load(pointer, align=2, typ=_WORDS)

    _, start, _, length = values
    least = cgutils.alloca_once_value(builder, _WORDS([-1] * SCAN_WIDTH))
    with cgutils.for_range_slice(builder, start.type(0), length, start.type(SCAN_WIDTH)) as (at, _):
        new, old = builder.or_(block(0, builder.add(start, at)), block(2, at)), builder.load(least)
        builder.store(builder.select(builder.icmp_unsigned("<", new, old), new, old), least)
    name, shape = f"llvm.vector.reduce.umin.v{SCAN_WIDTH}i16", ir.FunctionType(_WORD, [_WORDS])
    reduce = cgutils.get_or_insert_function(builder.module, shape, name)
    return builder.call(reduce, [builder.load(least)])


masked_minimum = intrinsic(_type_masked_minimum)
"""masked_minimum(table, start, mask, length): the least `table[start + i] | mask[i]` for i below
`length`, which is a multiple of SCAN_WIDTH. Both arrays are contiguous uint16."""
