"""A SIMD register as a numba type.

numba vectorizes a loop, but cannot keep several vectors of sums in registers across one, which
is what makes a matrix product fast. BLAS does, but its rounding depends on the shape of the
batch. With explicit lanes each lane does the same steps in the same order, whatever the batch.

`+`, `-`, `*`, `maximum`, `minimum` and `multiply_add` take lanes first, then lanes or numbers.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen, config
from numba.extending import intrinsic, models, overload, register_model

_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
WIDTH: int = 16 if "+avx512f" in _FEATURES else 8

Lanes = Any  # exists only inside kernels


class _LanesType(types.Type):
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"Lanes({element})")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        element = manager.lookup(lanes.element).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, WIDTH))


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(cgutils.int32_t, WIDTH), order)
    return builder.shuffle_vector(vector, vector, mask)


def _as_lanes(context: Any, builder: Any, value: Any, given: Any, wanted: _LanesType) -> Any:
    if given == wanted:
        return value
    number = context.cast(builder, value, given, wanted.element)
    blank = ir.Constant(context.get_value_type(wanted), None)
    return _shuffle(builder, builder.insert_element(blank, number, cgutils.int32_t(0)), [0] * WIDTH)


def _lanewise(emit: Callable[..., Any], first: Any, *others: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_as_lanes(context, builder, *pair, first) for pair in pairs))

    return first(first, *others), generate


def _binary(emit: Callable[..., Any]) -> Any:
    return intrinsic(lambda typing, left, right: _lanewise(emit, left, right))


def _define_operator(python_operator: Any, emit: Callable[..., Any]) -> None:
    apply = _binary(emit)

    @overload(python_operator, jit_options={"forceinline": True})
    def implementation(left, right):  # type: ignore[no-untyped-def]
        return (lambda left, right: apply(left, right)) if isinstance(left, _LanesType) else None


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _smaller(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", left, right), left, right)


def _fused(builder: Any, *operands: Any) -> Any:
    vector = operands[0].type
    name = f"llvm.fmuladd.v{WIDTH}{vector.element.intrinsic_name}"
    signature = ir.FunctionType(vector, [vector] * 3)
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), operands)


def _exponent_added(builder: Any, value: Any, power: Any) -> Any:
    integers = ir.VectorType(cgutils.int32_t, WIDTH)
    exponent = builder.shl(builder.bitcast(power, integers), ir.Constant(integers, [23] * WIDTH))
    return builder.bitcast(builder.add(builder.bitcast(value, integers), exponent), value.type)


def _reduction(combine: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        folded, half = values[0], WIDTH // 2
        while half:
            upper = _shuffle(builder, folded, [(lane + half) % WIDTH for lane in range(WIDTH)])
            folded, half = combine(builder, folded, upper), half // 2
        return builder.extract_element(folded, cgutils.int32_t(0))

    return intrinsic(lambda typing, lanes: (lanes.element(lanes), generate))


def _conversion(emit: Callable[..., Any], element: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, values[0], context.get_value_type(signature.return_type))

    return intrinsic(lambda typing, lanes: (_LanesType(element)(lanes), generate))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    assert signature.args[0].layout == "C"
    array = context.make_array(signature.args[0])(context, builder, values[0])
    vector = context.get_value_type(_LanesType(signature.args[0].dtype))
    return builder.bitcast(builder.gep(array.data, [values[1]]), vector.as_pointer())


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.sub, ir.IRBuilder.fsub)
_define_operator(operator.mul, ir.IRBuilder.fmul)
maximum = _binary(_larger)
minimum = _binary(_smaller)
multiply_add = intrinsic(lambda typing, left, right, addend: _lanewise(_fused, left, right, addend))
total = _reduction(ir.IRBuilder.fadd)
largest = _reduction(_larger)
widened = _conversion(ir.IRBuilder.fpext, types.float64)
narrowed = _conversion(ir.IRBuilder.fptrunc, types.float32)
as_floats = _conversion(ir.IRBuilder.sitofp, types.float32)
# float32 only: multiplies by 2 to the whole number that the second operand's low bits hold.
add_to_exponent = _binary(_exponent_added)


@intrinsic
def filled(typing: Any, number: Any) -> Any:
    """The number in every lane."""
    lanes = _LanesType(number)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _as_lanes(context, builder, values[0], number, lanes)

    return lanes(number), generate


@intrinsic
def load(typing: Any, array: Any, offset: Any) -> Any:
    """WIDTH numbers of a contiguous array, from a flat offset."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _LanesType(array.dtype)(array, types.intp), generate


@intrinsic
def store(typing: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=4)
        return context.get_dummy_value()

    return types.void(array, types.intp, lanes), generate


@intrinsic
def add_products(typing: Any, sums: Any, left: Any, right: Any) -> Any:
    """Each int32 lane is two int16, and gains both their products. On x86 that is `pmaddwd`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        halves, wide = (ir.VectorType(ir.IntType(bits), 2 * WIDTH) for bits in (16, 32))
        products = builder.mul(
            *(builder.sext(builder.bitcast(v, halves), wide) for v in values[1:])
        )
        masks = (
            ir.VectorType(cgutils.int32_t, WIDTH)(list(range(at, 2 * WIDTH, 2))) for at in (0, 1)
        )
        pairs = builder.add(*(builder.shuffle_vector(products, products, mask) for mask in masks))
        return builder.add(values[0], pairs)

    return sums(sums, left, right), generate


@intrinsic
def mask_at_most(typing: Any, lanes: Any, bounds: Any) -> Any:
    """A bit for each lane that is at most its bound."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<=", *values), ir.IntType(WIDTH))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(lanes, bounds), generate
