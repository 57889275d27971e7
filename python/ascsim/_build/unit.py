"""Turns one source into one object file, which holds its host, cube and vector images."""

import functools
import hashlib
import re
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from ascsim import _engine
from ascsim._build import address_registers, left_out, library, local_arrays, preamble, simt
from ascsim._build.compiler import Compiler, encode, with_a_compiler
from ascsim._build.descriptors import join_images
from ascsim._build.elf import ObjectFile
from ascsim._build.flags import vendor_macros
from ascsim._build.images import DeviceObject, HostObject
from ascsim._build.inline_hooks import inline_hooks
from ascsim._build.instrumentation import hook_empty_loops, instrumentation_flags, mark_kept_remainders
from ascsim._build.preprocess import (
    Image,
    Preprocessed,
    c_flags,
    compiler_flags,
    may_test_core_macros,
    preprocess,
    refuse_wide_text,
)
from ascsim._build.rewrite import DEVICE_ONLY, Rewritten, rewrite
from ascsim._build.source_text import Edit, SourceText, only_code
from ascsim._build.variant import SIMT_KERNELS, CSource, Role, Variant
from ascsim._errors import BuildError

_DEVICES = (Image.VECTOR, Image.CUBE)
_KEYWORDS = r"__global__|__aicore__|\[\s*(?:host\s*,\s*)?aicore\s*\]|<<<|kernel_operator"
_BUILT_IN_TYPES = re.compile(r"\b(?:half|bfloat16_t)\b")
_DECLARED_TYPE = re.compile(r"\b(?:class|struct|using|namespace|typedef\b[^;]*)[\s:]+(?:half|bfloat16_t)\b")
_ONLY_VECTOR = re.compile(r"Cores\{0\s*,\s*1\}$|\bKERNEL_TYPE_(?:AIV_ONLY|MIX_AIV_1_0)$")
_ONLY_CUBE = re.compile(r"Cores\{1\s*,\s*0\}$|\bKERNEL_TYPE_(?:AIC_ONLY|MIX_AIC_1_0)$")

# An image lacks the other side's code, and so the only use of some declarations.
_QUIET = ["-Wno-unused-function", "-Wno-unused-const-variable", "-Wno-unused-parameter", "-Wno-attributes"]
_CLANG_QUIET = [
    "-Wno-invalid-source-encoding",
    "-Wno-unused-private-field",
    "-Wno-unneeded-internal-declaration",
    "-Wno-undefined-inline",
    "-Wno-unused-command-line-argument",
]


def _final_text(image: Image, headers: str, rest: str) -> tuple[str, str]:
    rest = rest if image is Image.HOST else mark_kept_remainders(rest)
    return library.on_demand(headers.replace("__ascsim_core_type", str(image.value)), rest)


class Unit:
    """A source, preprocessed for each image. Plain C or C++ has only the host's."""

    def __init__(self, compiler: Compiler, source: Path, variant: Variant, role: Role) -> None:
        if not source.is_file():
            raise BuildError(f"{_engine.printable(str(source))}: error: there is no such file")
        refuse_wide_text(source)
        self._compiler, self._source, self._variant, self._role = compiler, source, variant, role
        self.images: dict[Image, Preprocessed] = {}
        if isinstance(source, CSource):
            self.images[Image.HOST] = preprocess(compiler, source, variant, Image.HOST, with_dialect=False)
            return
        is_obvious = source.suffix.lower() in (".asc", ".cce") or re.search(_KEYWORDS.encode(), source.read_bytes())
        if not is_obvious:
            self.images[Image.HOST] = preprocess(compiler, source, variant, Image.HOST, with_dialect=False)
        self._is_ascendc = bool(is_obvious) or self._uses_dialect(self.images[Image.HOST])
        if self._is_ascendc:
            with ThreadPoolExecutor() as pool:
                host = pool.submit(self._preprocess, Image.HOST)
                vector = self._preprocess(Image.VECTOR)
                cube = self._preprocess(Image.CUBE) if may_test_core_macros(vector, variant) else vector
                self.images = {Image.VECTOR: vector, Image.CUBE: cube, Image.HOST: host.result()}

    def _preprocess(self, image: Image) -> Preprocessed:
        run = functools.partial(preprocess, self._compiler, self._source, self._variant, image, with_dialect=True)
        result = None if self._variant.defines(SIMT_KERNELS) else run()
        return run(includes=[simt.HEADER]) if result is None or simt.lacks_header(result) else result

    @staticmethod
    def _uses_dialect(plain: Preprocessed) -> bool:
        if any(path.endswith("/ascsim/dialect.h") for path in plain.files):
            return True
        code = only_code(preamble.split(plain.text)[1])
        return bool(re.search(_KEYWORDS, code) or (_BUILT_IN_TYPES.search(code) and not _DECLARED_TYPE.search(code)))

    def digest(self) -> str:
        return hashlib.sha256(encode("\0".join(image.text for image in self.images.values()))).hexdigest()

    def _rewritten(self, image: Image, *, drops_device_code: bool = False) -> tuple[str, Rewritten]:
        headers, rest = preamble.split(self.images[image].text)
        headers, rest = local_arrays.without_marks(headers), local_arrays.place_arrays(rest)
        rest = address_registers.pass_loop_counters(rest)
        if simt.has_header(self.images[image]):
            has_kernels, is_clang = self._variant.defines(SIMT_KERNELS), self.images[image].is_clang
            rest = simt.lower(rest, for_host=image is Image.HOST, has_simt_kernels=has_kernels, is_clang=is_clang)
        instances = tuple(instance for _, instance in self._role.instances)
        return headers.replace("__aicore__", ""), rewrite(
            rest, for_host=image is Image.HOST, instances=instances, drops_device_code=drops_device_code
        )

    def _compile(self, image: Image, headers: str, rest: str, folder: Path) -> bytes:
        is_clang = self.images[image].is_clang
        flags = [*compiler_flags(self._variant, image), *(_CLANG_QUIET if is_clang else [])]
        if self._is_ascendc:
            flags += _QUIET
        if image is not Image.HOST:
            flags += instrumentation_flags(is_clang)
        elif self._is_ascendc:
            # Kernels look alike here until they get their descriptors, and must not be merged.
            flags += ["-ffunction-sections", *([] if is_clang else ["-fno-ipa-icf"])]
        output = folder / f"{image.name}.o"
        edits = [] if is_clang else [hook_empty_loops]
        edits += [inline_hooks] if simt.has_header(self.images[image]) and "-O0" not in flags else []
        if image is Image.HOST or not edits:
            preamble.compile_text(self._compiler, is_clang, flags, headers, rest, output)
        else:
            assembly = output.with_suffix(".s")
            preamble.compile_text(self._compiler, is_clang, flags, headers, rest, assembly)
            for edit in edits:
                assembly.write_bytes(edit(assembly.read_bytes()))
            self._compiler.run("-c", *["-fdebug-default-version=4"] * is_clang, assembly, "-o", output)
        return output.read_bytes()

    def _is_needed(self, image: Image, rewritten: Rewritten) -> bool:
        other_only = _ONLY_VECTOR if image is Image.CUBE else _ONLY_CUBE
        is_for_other = [
            all(map(other_only.search, marks)) and any(mark.startswith("::") or "," not in mark for mark in marks)
            for marks in rewritten.core_marks
        ]
        return not all(is_for_other) or (rewritten.exports_device_functions and not self._role.is_alone)

    def _compile_devices(self, pool: ThreadPoolExecutor, folder: Path) -> dict[Image, Future[bytes]]:
        vector, cube = (self.images[image].text for image in _DEVICES)
        is_shared = vector == cube and vector.count("g_coreType") == 1
        compiled: dict[Image, Future[bytes]] = {}
        headers, rewritten = self._rewritten(Image.VECTOR)
        for image in _DEVICES:
            if image is Image.CUBE and vector != cube:
                headers, rewritten = self._rewritten(image)
            if self._is_needed(image, rewritten):
                reused = compiled.get(Image.VECTOR) if is_shared else None
                # The text is made on this thread, so that the next image finds the library's names cached.
                compiled[image] = reused or pool.submit(
                    self._compile, image, *_final_text(image, headers, rewritten.text), folder
                )
        return compiled

    def _compile_host(self, folder: Path) -> bytes:
        """Device functions need not be valid on the host, as with the vendor's compiler. But the host may call them."""
        without = self._compile_host_text(folder, drops_device_code=self._is_ascendc)
        if not self._is_ascendc or all(symbol.name != DEVICE_ONLY for symbol in ObjectFile(without).symbols):
            return without
        try:
            return self._compile_host_text(folder, drops_device_code=False)
        except BuildError:
            return without

    def _compile_host_text(self, folder: Path, *, drops_device_code: bool) -> bytes:
        headers, rewritten = self._rewritten(Image.HOST, drops_device_code=drops_device_code)
        # The host's `#if` does not see these macros, but the device code that it must parse may use their values.
        values = {"__NPU_ARCH__": self._variant.npu_arch, "__CCE_AICORE__": vendor_macros(self._variant.npu_arch)[0]}
        source = SourceText(rewritten.text)
        uses = re.finditer(r"\b(?:__NPU_ARCH__|__CCE_AICORE__)\b", source.code)
        text = source.edited(Edit(*use.span(), values[use[0]]) for use in uses)
        return self._compile(Image.HOST, *_final_text(Image.HOST, headers, text), folder)

    def compile(self, name: str, output: Path) -> None:
        """`name` must differ from that of the other sources in a program."""
        if isinstance(self._source, CSource):
            flags = [*c_flags(self._variant), "-Wno-unused-command-line-argument"]
            self._compiler.run("-c", *flags, "-x", "cpp-output", "-", "-o", output, given=self.images[Image.HOST].text)
            return
        try:
            self._compile_images(name, output)
        except BuildError as error:
            text = "".join(preamble.split(image.text)[1] for image in self.images.values())
            raise left_out.explained(error, text) from None

    def _compile_images(self, name: str, output: Path) -> None:
        with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor() as pool:
            folder = Path(temporary)
            compiled = self._compile_devices(pool, folder) if self._is_ascendc else {}
            # Python launches kernels without the host image, which then matters only for its variables and functions.
            host = pool.submit(self._compile_host, folder) if self._role.table is None or not compiled else None
            devices = [DeviceObject(data.result(), image.name.lower(), name) for image, data in compiled.items()]
            if host is None and any(
                each.has_initialisers or (each.exported and not self._role.is_alone) for each in devices
            ):
                host = pool.submit(self._compile_host, folder)
            if host and not self._is_ascendc and self._role.table is None:
                output.write_bytes(host.result())
                return
            host_object = HostObject(host.result(), "host", name) if host else None
            assembly = join_images(host_object, devices, self._variant, self._role, name)
            paths = []
            for image_object in [*([host_object] if host_object else []), *devices]:
                paths.append(folder / f"{image_object.kind}.edited.o")
                paths[-1].write_bytes(image_object.file.to_bytes())
            (folder / "join.s").write_bytes(encode(assembly))
            words: list[str | Path] = ["-r", "-nostdlib", "-no-pie", "-w", *paths, folder / "join.s", "-o", output]
            with_a_compiler(lambda compiler: compiler.run(*words), prefers_gcc=True)  # It starts sooner.
