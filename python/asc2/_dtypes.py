"""The element types."""

from ascsim import _engine


def is_torch_dtype(value: object) -> bool:
    return type(value).__name__ == "dtype" and type(value).__module__ == "torch"


class DataType:
    """An element type, such as `asc2.float16`. Two are equal if their names are."""

    def __init__(self, name: str) -> None:
        if name != "void" and name not in _engine.Dtype.__members__:
            raise ValueError(f"there is no dtype named {name!r}")
        self.name = name

    @property
    def _code(self) -> _engine.Dtype:
        return _engine.Dtype[self.name]

    @property
    def bitwidth(self) -> int:
        """The bits in one element."""
        return 0 if self.is_void() else _engine.bit_width(self._code)

    def sizeof(self) -> int:
        """The bytes in one element."""
        return (self.bitwidth + 7) // 8

    def is_void(self) -> bool:
        """Whether it is the type of no value."""
        return self.name == "void"

    def is_numeric(self) -> bool:
        """Whether it is an integer or a float."""
        return not self.is_void()

    def is_float(self) -> bool:
        """Whether it is a floating-point type."""
        return self.is_numeric() and _engine.is_float(self._code)

    def is_int(self) -> bool:
        """Whether it is an integer type."""
        return self.is_numeric() and not self.is_float()

    def is_unsigned(self) -> bool:
        """Whether it is an unsigned integer type."""
        return self.name.startswith("uint")

    def is_signed(self) -> bool:
        """Whether it is a signed integer type; false for floats."""
        return self.is_int() and not self.is_unsigned()

    def __eq__(self, other: object) -> bool:
        if is_torch_dtype(other):
            return str(other) == f"torch.{self.name}"
        return isinstance(other, DataType) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"asc2.{self.name}"


int1 = DataType("int1")
int8 = DataType("int8")
int16 = DataType("int16")
int32 = DataType("int32")
int64 = DataType("int64")
float16 = DataType("float16")
bfloat16 = DataType("bfloat16")
float32 = DataType("float32")
float64 = DataType("float64")
float8_e4m3fn = DataType("float8_e4m3fn")
float8_e5m2 = DataType("float8_e5m2")
hifloat8 = DataType("hifloat8")
float8_e8m0fnu = DataType("float8_e8m0fnu")
float4_e2m1 = DataType("float4_e2m1")
float4_e1m2 = DataType("float4_e1m2")
bool_ = int8
int_ = int32
float_ = float32

_NAMED = {dtype.name: dtype for dtype in (int1, int8, int16, int32, int64, float16, bfloat16, float32, float64)}


def from_code(code: _engine.Dtype) -> DataType:
    return _NAMED.get(code.name) or DataType(code.name)
