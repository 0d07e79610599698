"""Four floats in one SIMD register: one lane per ghost, or one per direction.

Numba leaves loops of four unvectorised, so this adds the type. Arithmetic and comparisons work
lane by lane, a plain number fills all four, and a comparison gives 1 or 0. The compiler may not
fuse or reorder them, so that a game is the same whichever kernel plays it.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Lanes: TypeAlias = Any
_Emit = Callable[..., Any]

_FLOATS = ir.VectorType(ir.FloatType(), 4)
_INTEGERS = ir.VectorType(ir.IntType(32), 4)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _pack(context: Any, builder: Any, values: Any, kinds: Any) -> Any:
    vector = _FLOATS(ir.Undefined)
    for index, (value, kind) in enumerate(zip(values, kinds, strict=True)):
        number = context.cast(builder, value, kind, types.float32)
        vector = builder.insert_element(vector, number, ir.IntType(32)(index))
    return vector


def _lane_wise(emit: _Emit) -> _Emit:
    """Numba's code generator for `emit(builder, *vectors)`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vectors = [
            value if kind == _LANES else _pack(context, builder, [value] * 4, [kind] * 4)
            for value, kind in zip(values, signature.args, strict=True)
        ]
        return emit(builder, *vectors)

    return generate


def _define_operators(symbols: tuple[Any, ...], emit: _Emit) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return _LANES if _LANES in (left, right) else None

    for symbol in symbols:
        type_callable(symbol)(lambda _context: result_type)
        for kinds in ((_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)):
            lower_builtin(symbol, *kinds)(_lane_wise(emit))


def _comparison(sign: str) -> _Emit:
    return lambda builder, a, b: builder.uitofp(builder.fcmp_ordered(sign, a, b), _FLOATS)


def _choice(sign: str) -> _Emit:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(sign, a, b), a, b)


def _llvm(name: str) -> _Emit:
    def emit(builder: Any, *vectors: Any) -> Any:
        shape = ir.FunctionType(_FLOATS, [_FLOATS] * len(vectors))
        function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.v4f32")
        return builder.call(function, vectors)

    return emit


def _is_set(builder: Any, vector: Any) -> Any:
    return builder.fcmp_ordered("!=", vector, _FLOATS(None))


_define_operators((operator.add, operator.iadd), ir.IRBuilder.fadd)
_define_operators((operator.sub, operator.isub), ir.IRBuilder.fsub)
_define_operators((operator.mul, operator.imul), ir.IRBuilder.fmul)
_define_operators((operator.truediv,), ir.IRBuilder.fdiv)
_define_operators((operator.lt,), _comparison("<"))
_define_operators((operator.le,), _comparison("<="))
_define_operators((operator.gt,), _comparison(">"))
_define_operators((operator.eq,), _comparison("=="))


def _function(emit: _Emit, arity: int, result: Any = _LANES) -> Any:
    generate = _lane_wise(emit)
    typers = {
        1: lambda _context, a: (result(a), generate),
        2: lambda _context, a, b: (result(a, b), generate),
        3: lambda _context, a, b, c: (result(a, b, c), generate),
    }
    return intrinsic(typers[arity])


def _emit_power_of_two(builder: Any, exponent: Any) -> Any:
    biased = builder.add(builder.fptosi(exponent, _INTEGERS), _INTEGERS([127] * 4))
    return builder.bitcast(builder.shl(biased, _INTEGERS([23] * 4)), _FLOATS)


def _emit_has_bit(builder: Any, vector: Any, bit: Any) -> Any:
    shifted = builder.lshr(builder.fptosi(vector, _INTEGERS), builder.fptosi(bit, _INTEGERS))
    return builder.uitofp(builder.trunc(shifted, ir.VectorType(ir.IntType(1), 4)), _FLOATS)


def _emit_bits(builder: Any, vector: Any) -> Any:
    return builder.zext(builder.bitcast(_is_set(builder, vector), ir.IntType(4)), ir.IntType(64))


fill = _function(lambda _builder, vector: vector, 1)
absolute = _function(_llvm("fabs"), 1)
square_root = _function(_llvm("sqrt"), 1)
multiply_add = _function(_llvm("fmuladd"), 3)
"""a × b + c, in one instruction where the processor has it."""
minimum = _function(_choice("<"), 2)
maximum = _function(_choice(">"), 2)
where = _function(lambda builder, test, a, b: builder.select(_is_set(builder, test), a, b), 3)
power_of_two = _function(_emit_power_of_two, 1)
"""2 ** n, for whole n from −126 to 127."""
has_bit = _function(_emit_has_bit, 2)
bits = _function(_emit_bits, 1, types.int64)
"""An integer with bit i set where lane i is not 0."""


def _type_lanes(_context: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _pack(context, builder, values, signature.args)

    return _LANES(a, b, c, d), generate


def _type_lane(_context: Any, vector: Any, index: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.extract_element(*values)

    return types.float32(vector, index), generate


def _type_load(_context: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        data = context.make_array(row)(context, builder, values[0]).data
        return builder.load(builder.bitcast(data, _FLOATS.as_pointer()), align=4, typ=_FLOATS)

    return (_LANES(row), generate) if row.dtype == types.float32 and row.layout == "C" else None


lanes = intrinsic(_type_lanes)
"""lanes(a, b, c, d)"""
lane = intrinsic(_type_lane)
"""lane(vector, index)"""
load = intrinsic(_type_load)
"""load(row), from a contiguous row of four float32."""
