"""The language's enumerations."""

from enum import Enum


class TensorLocation(Enum):
    """Where a tile lives. Its name, in any letter case, works wherever a member does."""

    Auto = "auto"
    """Wherever the tile's users need it."""
    UB = "ub"
    """The Unified Buffer, where the vector unit works."""
    L1 = "l1"
    """The buffer between GM and the cube's operands."""
    L0A = "l0a"
    """A matmul's left operand."""
    L0B = "l0b"
    """A matmul's right operand."""
    L0C = "l0c"
    """A matmul's result."""
    BT = "bt"
    """The bias table."""
    FIX = "fix"
    """The fixpipe's buffer, which holds no tiles."""

    @classmethod
    def _missing_(cls, value: object) -> "TensorLocation | None":
        return next((member for member in cls if isinstance(value, str) and member.value == value.lower()), None)


class RoundMode(Enum):
    """How `cast` rounds."""

    Default = "default"
    """Between floats to nearest even; to or from an integer toward zero."""
    NoRound = "none"
    """For exact conversions; float32 to float16 rounds to nearest even."""
    Rint = "rint"
    """To nearest, ties to even."""
    Floor = "floor"
    """Toward minus infinity."""
    Ceil = "ceil"
    """Toward plus infinity."""
    Round = "round"
    """To nearest, ties away from zero."""
    Trunc = "trunc"
    """Toward zero."""
    Odd = "odd"
    """Toward zero, with the last bit set if anything was lost."""
    Hybrid = "hybrid"
    """To hifloat8: as `Round` near 1, and by the source's lowest bits elsewhere. Our addition."""


class DistribMode(Enum):
    """How the two vector cores of a block, under `cv_ratio=2`, share a copy from L0C or to L1."""

    FullVec0 = "full_vec0"
    """Only core 0 gets or sends the tile."""
    FullVec1 = "full_vec1"
    """Only core 1 gets or sends the tile."""
    SplitByM = "split_by_m"
    """From L0C: each core gets half of the rows."""
    SplitByN = "split_by_n"
    """From L0C: each core gets half of the columns."""
    JoinByM = "join_by_m"
    """To L1: each core sends half of the rows."""
    JoinByN = "join_by_n"
    """To L1: each core sends half of the columns."""


class KernelType(Enum):
    """The cores that a kernel starts."""

    AIV_ONLY = 0
    AIC_ONLY = 1
    MIX_AIV_HARD_SYNC = 2
    MIX_AIC_HARD_SYNC = 3
    MIX_AIV_1_0 = 4
    MIX_AIC_1_0 = 5
    MIX_AIC_1_1 = 6
    MIX_AIC_1_2 = 7
