"""The exceptions of a kernel that does not compile."""


class CodegenError(RuntimeError):
    """A mistake in a kernel's body. The original exception, if there is one, is its `__cause__`."""

    __module__ = "asc2"


class UnsupportedSyntaxError(CodegenError):
    """Python that a kernel cannot contain."""

    __module__ = "asc2"
