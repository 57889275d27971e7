"""Writes the assembly that joins the images of one source: the structs of `src/ascendc/descriptor.h`, and jumps."""

from collections.abc import Iterator, Mapping, Sequence

from ascsim import _engine
from ascsim._build import elf
from ascsim._build.images import Calls, DeviceObject, HostObject
from ascsim._build.variant import Role, Variant
from ascsim._errors import BuildError

_USES = (_engine.SymbolUse.CUBE, _engine.SymbolUse.VECTOR, _engine.SymbolUse.MOVES_DATA)


def _label(name: str) -> str:
    """It is weak, since several sources may define the same one."""
    return f'.balign 8\n.weak "{name}"\n.hidden "{name}"\n"{name}":'


def _pointer(name: str | None) -> str:
    return f'.quad "{name}"' if name else ".quad 0"


def _summary(name: str, kind: str, calls: Calls) -> Iterator[str]:
    yield _label(name)
    yield f".byte {', '.join(str(int(use in calls.uses)) for use in _USES)}, 0\n.long {len(calls.other_files)}"
    yield ".quad . + 8"
    for callee in calls.other_files:
        yield f'.weak "{callee}.{kind}.calls"\n.hidden "{callee}.{kind}.calls"\n{_pointer(f"{callee}.{kind}.calls")}'


def _fallbacks(device: DeviceObject) -> Iterator[str]:
    """A function that no device image defines is the host's, or a library's."""
    jump = {elf.X86_64: "jmp", elf.AARCH64: "b"}[device.file.machine]
    for name in device.outside_functions:
        yield f'{_label(f"{name}.{device.kind}")}\n{jump} "{name}"'


def _table(role: Role, devices: Sequence[DeviceObject], descriptors: Mapping[str, str]) -> Iterator[str]:
    yield f".balign 8\n.globl ascsim_kernels_{role.table}\nascsim_kernels_{role.table}:"
    for descriptor in descriptors.values():
        yield f".quad 0\n{_pointer(descriptor)}"
    for index, (name, instance) in enumerate(role.instances):
        kernel = next(filter(None, (device.instance(index) for device in devices)), None)
        if kernel is None:
            raise BuildError(f"error: the instance `{name}` is `{instance}`, which is no kernel of the first source")
        yield f".quad .Lname{index}\n{_pointer(descriptors[kernel])}"
    yield ".quad 0, 0"
    for index, (name, _) in enumerate(role.instances):
        yield f".Lname{index}: .byte {', '.join(map(str, name.encode()))}, 0"


def join_images(
    host: HostObject | None, devices: Sequence[DeviceObject], variant: Variant, role: Role, unit: str
) -> str:
    """Edits the object files, and returns the assembly that must be linked with them."""

    def descriptor_of(kernel: str) -> str:
        return f"{kernel}.descriptor.{unit}"

    lines = ['.section .data.rel.ro,"aw"', ".balign 8", _pointer(_engine.version_symbol())]
    # Summaries need the symbols' own names, so they come before the images are separated.
    for device in devices:
        for kernel, (function, _) in device.kernels.items():
            lines += _summary(f"{descriptor_of(kernel)}.{device.kind}", device.kind, device.calls(function))
        for function in [] if role.is_alone else device.exported:
            if function.type == elf.FUNCTION:
                lines += _summary(f"{function.name}.{device.kind}.calls", device.kind, device.calls(function))
    images = [*([host] if host else []), *devices]
    for device in devices:
        device.separate(images[: images.index(device)])

    workspace = 1 + variant.defines("HAVE_TILING") if variant.defines("HAVE_WORKSPACE") else 0
    compiled = {kernel: descriptor_of(kernel) for device in devices for kernel in device.kernels}
    for kernel in dict.fromkeys([*compiled, *(host.bind_kernels(descriptor_of) if host else [])]):
        having = {device.kind: device for device in devices if kernel in device.kernels}
        signatures = [device.global_name(device.kernels[kernel][1]) for device in having.values()]
        lines += [_label(descriptor_of(kernel)), _pointer(signatures[0] if signatures else None)]
        for kind in ("cube", "vector"):
            image = having.get(kind)
            lines.append(_pointer(image.global_name(image.kernels[kernel][0]) if image else None))
            lines.append(_pointer(f"{descriptor_of(kernel)}.{kind}" if image else None))
        lines += [
            ".long {}, {}".format(*variant.default_cores),
            f".byte {int(variant.auto_sync)}, {workspace}, 0, 0, 0, 0, 0, 0",
        ]
    if role.table is not None:
        lines += _table(role, devices, compiled)
    lines += [".text", *(line for device in devices for line in _fallbacks(device))]
    return "\n".join([*lines, '.section .note.GNU-stack,"",%progbits', ""])
