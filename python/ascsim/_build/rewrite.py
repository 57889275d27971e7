"""Turns preprocessed Ascend C into C++ for one image, with every line where it was.

Working after the preprocessor means that launches and kernels are found in headers and macros too, and never in
comments or in code that `#if` leaves out.
"""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from ascsim._build.source_text import LETTER, NO_ANGLE_BRACKETS, Edit, SourceText, insertion

_RUNTIME = "::ascsim::ascendc"
# `descriptors.py` finds kernels, and instances of template kernels, by these names.
SIGNATURE = "ascsim_signature"
PLACEHOLDER = "ascsim_this_kernel"
INSTANCE = "ascsim_instance_"
# A host image refers to this if it uses a device function whose body was removed.
DEVICE_ONLY = "ascsim_device_function_on_host"

# The build needs each kernel as one function with a symbol of its own.
_KEPT_WHOLE = "__attribute__((used, noinline))"

_MARK = re.compile(r"__(?<!\w__)(?:(?:global|vector|cube)__\b|mix__\s*\()")
# A subscript is never followed by a name.
_SIDE = re.compile(
    r"__(?<!\w__)(?:aicore|simd_vf|simd_callee)__\b"
    r"|\[\s*(?:host|aicore)(?:\s*,\s*(?:host|aicore))?\s*\](?=\s*(?:[A-Za-z_~]|::|\[\[))"
)
_VECTOR_FUNCTION = r"__(?<!\w__)simd_vf__\b"
_WORKSPACE_MARK = re.compile(r"__(?<!\w__)kfc_workspace__\b")
_FUNCTION_HEADING = re.compile(r"(?<![\w:])(\w+)\s*\(([^()]*)\)$")
_PARAMETER_NAME = re.compile(r"(?<=[\w>*&])\s*\b\w+\s*(?:=.*)?$", re.DOTALL)
_TYPE_WORDS = {"void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "auto"}
_NO_TYPE_WORDS = {"const", "volatile", "struct", "class", "enum", "union", "typename", "__restrict", "__restrict__"}
_NO_TYPE_WORDS |= {"__kfc_workspace__"}
_NO_VARIABLE = re.compile(
    r"\b(?:constexpr|using|typedef|template|struct|class|enum|union|namespace|extern|friend|operator|concept)\b"
)


class _Kernel(NamedTuple):
    start: int
    name: str
    parameters: tuple[int, int]
    body: tuple[int, int] | None
    """Where its braces are."""


class KernelHeading(NamedTuple):
    name: str
    parameter_types: list[str]
    is_template: bool


class Rewritten(NamedTuple):
    text: str
    core_marks: list[list[str]]
    """For each kernel that is defined, the arguments of its `CoreMark`s."""
    exports_device_functions: bool


def _on_one_line(source: SourceText, start: int, end: int) -> str:
    return re.sub(r"\n#.*|\n", " ", source.text[start:end]).strip()


def _launches(source: SourceText) -> Iterator[Edit]:
    """`kernel<<<a, b>>>(x)` becomes `(LaunchConfiguration({}, a, b), kernel(x))`."""
    for match in re.finditer("<<<", source.code):
        if source.word_before(match.start()) == "operator":
            continue
        start = source.callee_start(match.start())
        end = source.find(">>>(?!>)|;", match.end())
        if end[0] == ";":
            raise source.error(match.start(), "this launch has no >>>")
        arguments = re.compile(r"\s*\(").match(source.code, end.end())
        if arguments is None:
            raise source.error(match.start(), "this launch has no arguments after >>>")
        after = source.closing(arguments.end() - 1) + 1
        yield insertion(start, f" ({_RUNTIME}::LaunchConfiguration({{}}, ")
        yield from source.blank(start, match.end())
        yield Edit(end.start(), end.end(), f"), {_on_one_line(source, start, match.start())}")
        yield insertion(after, ")")


def _kernel(source: SourceText, qualifier: re.Match[str]) -> _Kernel:
    code, function = source.code, source.function_with(qualifier)
    start = source.statement_start(qualifier.start())
    stop = function.opening if function else source.find(";", qualifier.end()).start()
    heading = re.compile(rf"(?<!{LETTER})(?!__mix__|__attribute__)({LETTER}+)\s*(?:<[^()]*>\s*)?\(").search(
        code, max(code.find("void", start, stop), qualifier.start()) + 1, stop
    )
    if heading is None:
        raise source.error(qualifier.start(), "a __global__ function must be declared as `void name(parameters)`")
    body = (function.opening, function.closing) if function else None
    return _Kernel(start, heading[1], (heading.end(), source.closing(heading.end() - 1)), body)


def _parameters(source: SourceText, kernel: _Kernel) -> Iterator[tuple[str, str, Edit | None]]:
    """Each one's name, the expression that passes it on, and the edit that names it if it has no name."""
    start, end = kernel.parameters
    flat = NO_ANGLE_BRACKETS.sub("  ", source.code[start:end])
    # A name in brackets, as in `float (*rows)[8]`, is the only thing in brackets that counts.
    flat = re.sub(r"\(\s*[*&][^()]*\)(?=\s*[([])", lambda match: f" {match[0][1:-1]} ", flat)
    nested = r"<[^<>]*>|__attribute__\s*\([^()]*\)|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}"
    while (simpler := re.sub(nested, lambda match: " " * len(match[0]), flat)) != flat:
        flat = simpler
    if flat.strip() in ("", "void"):
        return
    for index, match in enumerate(re.finditer(r"(?:^|,)([^,=]*)[^,]*", flat), 1):
        words = [word for word in re.findall(rf"{LETTER}+|::|[*&]", match[1]) if word not in _NO_TYPE_WORDS]
        dots = "..." if "..." in match[1] else ""
        if len(words) > 1 and words[-2] != "::" and words[-1] not in {*_TYPE_WORDS, "*", "&"}:
            yield words[-1], words[-1] + dots, None
        else:
            end_of_type = start + match.start(1) + len(match[1].rstrip())
            bounds = source.code.find("[", end_of_type, start + match.end(1))
            at = bounds if bounds >= 0 else start + match.end(1)
            yield f"argument {index}", f"ascsim_argument_{index}{dots}", insertion(at, f" ascsim_argument_{index}")


def _core_marks(source: SourceText, kernel: _Kernel, body: tuple[int, int]) -> Iterator[tuple[str, list[Edit]]]:
    """The arguments of each `CoreMark`, and the edits that remove a statement that gives them."""
    for mark in _MARK.finditer(source.code, kernel.start, body[0]):
        if mark[0].startswith("__mix__"):
            yield f"{_RUNTIME}::Cores{{{_on_one_line(source, mark.end(), source.closing(mark.end() - 1))}}}", []
        elif mark[0] != "__global__":
            yield f"{_RUNTIME}::Cores{{{'0, 1' if mark[0] == '__vector__' else '1, 0'}}}", []
    for statement in re.compile(r"\b__ascsim_task_type\s*\(").finditer(source.code, *body):
        closing = source.closing(statement.end() - 1)
        yield _on_one_line(source, statement.end(), closing), list(source.blank(statement.start(), closing + 1))


def _is_template(source: SourceText, kernel: _Kernel) -> bool:
    return re.search(r"\btemplate\s*<", source.code[kernel.start : kernel.parameters[0]]) is not None


def _signature(name: str, is_template: bool, parameters: list[tuple[str, str]], marks: list[str]) -> str:
    """The statements that start a kernel in a device image."""
    types = ", ".join(f"decltype({use.rstrip('.')}){'...' * use.endswith('.')}" for _, use in parameters)
    names = "".join(f"{name}," for name, _ in parameters)
    listed = "".join(f"{_RUNTIME}::CoreMark({mark}), " for mark in marks)
    return (
        f" using AscsimParameters = {_RUNTIME}::Parameters<{types}>;"
        f" static constexpr {_RUNTIME}::CoreMark ascsim_marks[] = {{{listed}{{}}}};"
        f' static constexpr {_RUNTIME}::KernelSignature {SIGNATURE}{{"{name}", {{__builtin_FILE(), __builtin_LINE()}},'
        f' {str(is_template).lower()}, "{names}", AscsimParameters::kList, AscsimParameters::kCount,'
        f" ascsim_marks, {len(marks)}, &AscsimParameters::call, AscsimParameters::kIsSimt}};"
        f' __asm__ volatile("" : : "r"(&{SIGNATURE}));'
    )


def _split_workspace(source: SourceText, kernel: _Kernel, names: list[str]) -> str:
    """The statement that gives the system its part of a parameter that is marked `__kfc_workspace__`."""
    mark = _WORKSPACE_MARK.search(source.code, *kernel.parameters)
    marked = re.findall(rf"{LETTER}+", source.code[mark.end() : kernel.parameters[1]].partition(",")[0]) if mark else []
    return "".join(f" {_RUNTIME}::split_workspace({name});" for name in marked[-1:] if name in names)


@functools.cache
def _is_in_c_library(name: str) -> bool:
    import ctypes  # It is slow to import, and few sources need it.

    return name.isascii() and hasattr(ctypes.CDLL("libm.so.6"), name)


def _c_linkage(source: SourceText, kernel: _Kernel) -> Iterator[Edit]:
    """The chip has no C library, so a kernel may be called `exp`. Here it must not replace that function."""
    linkage = re.compile(r'\bextern\s*(?:\n#.*\s*)*"C"').search(source.text, kernel.start, kernel.parameters[0])
    if linkage and _is_in_c_library(kernel.name):
        yield Edit(linkage.end() - 1, linkage.end(), '++"')


def _shared_variables(source: SourceText) -> Iterator[Edit]:
    """All images share a file's variables, so no compiler may assume that it sees every use of a `static` one."""
    for declaration in source.declarations:
        head = declaration.head.partition("=")[0].rstrip()
        is_internal = declaration.is_in_anonymous_namespace or re.search(r"\bstatic\b", head)
        is_variable = "(" not in head and re.search(r"[\w>][\s*&]+\w+\s*(?:[\[,].*)?$", head)
        if is_internal and is_variable and not _NO_VARIABLE.search(head) and not head.startswith("["):
            yield insertion(declaration.start, "__attribute__((used)) ")


def _main(source: SourceText) -> tuple[int, int, int] | None:
    """Where its name and its braces are."""
    for each in source.declarations:
        name = re.match(r"(?:int|auto)\s+(main)\s*\([^()]*\)(?:\s*->\s*int)?$", each.head)
        if name and each.has_body:
            return each.start + name.start(1), source.code.index("{", each.start), each.end - 1
    return None


def _inline_main(source: SourceText, name: int, opening: int, closing: int) -> Iterator[Edit]:
    """Then its launches instantiate their kernels, but it is not compiled. Types that it defines need its name."""
    if not re.search(r"\b(?:struct|class|enum)\b|\]\s*[({]", source.code[opening:closing]):
        yield Edit(name, name + len("main"), "inline ascsim_main")
        yield insertion(closing, " return 0; ")


def _exports_device_functions(source: SourceText) -> bool:
    local = r"\b(?:inline|__inline|__inline__|static|constexpr|__global__)\b|\btemplate\s*<\s*[^>\s]"
    return any(
        each.has_body
        and not each.is_in_anonymous_namespace
        and _SIDE.search(each.head)
        and not re.search(local, each.head)
        for each in source.declarations
    )


def _twins(source: SourceText, for_host: bool) -> Iterator[Edit]:
    """A host function and a device function may have the same signature, and each side calls its own.

    The other side's becomes a template, which loses overload resolution but is there for code that precedes its twin.
    """
    sides: dict[tuple[str, ...], dict[bool, int]] = {}
    for each in source.declarations:
        heading = _FUNCTION_HEADING.search(each.head) if each.has_body else None
        if heading and not re.search(r"\b(?:template|__global__|extern)\b", each.head):
            types = (_PARAMETER_NAME.sub("", parameter) for parameter in heading[2].split(","))
            mark = _SIDE.search(each.head)
            is_on_host = mark is None or "host" in mark[0]
            sides.setdefault((heading[1], *("".join(name.split()) for name in types)), {})[is_on_host] = each.start
    for starts in sides.values():
        if len(starts) == 2:
            yield insertion(starts[not for_host], "template <class = void> ")


def _device_bodies(source: SourceText) -> Iterator[tuple[int, int]]:
    """The insides of the functions that are only for the device, unless a constant or a return type needs them."""
    for function in source.functions(rf"{_SIDE.pattern}|__(?<!\w__)global__\b"):
        is_needed = re.search(r"\b(?:constexpr|consteval|auto|__global__)\b|=\s*$", source.heading(function))
        has_name = re.compile(r"\s*[^\s(][^(]*\(").match(source.code, function.mark.end(), function.opening)
        if has_name and not is_needed and "host" not in function.mark[0]:
            yield function.opening + 1, function.closing


def _vector_functions(source: SourceText) -> Iterator[Edit]:
    """The body of each runs as a region, whether or not `asc_vf_call` calls it."""
    scope = f" const {_RUNTIME}::vector::Scope ascsim_scope; if (!ascsim_scope) return;"
    return (insertion(function.opening + 1, scope) for function in source.functions(_VECTOR_FUNCTION))


def _idle_cores(source: SourceText) -> Iterator[Edit]:
    """CATLASS declares a method for any core and specialises it, maybe only for the cube. Other cores do nothing."""
    declaration = r"=\s*g_coreType\s*>[^;{}]*\bvoid\s+operator\s*\(\)[^;{}]*;(?=\s*template\s*<\s*>)"
    for match in re.finditer(declaration, source.code):
        yield Edit(match.end() - 1, match.end(), " {}")


def _core_tests(source: SourceText) -> Iterator[Edit]:
    """`if ASCEND_IS_AIC` is an `if constexpr`."""
    for match in re.finditer(r"__ascsim_constexpr\b", source.code):
        yield Edit(match.start(), match.end(), " " * len(match[0]))
        opening = source.skip_back(match.start()) - 1
        before = source.skip_back(max(opening, 0))
        if source.word_before(before) == "if":
            yield insertion(before, " constexpr")


def _bfloat16_keywords(source: SourceText) -> Iterator[Edit]:
    """The vendor's `__bf16` is `bfloat16_t`. It is no macro, since the host's system headers have that keyword too."""
    is_ascendc = _SIDE.search(source.code) or _MARK.search(source.code)
    for match in re.finditer(r"__(?<!\w__)bf16\b", source.code) if is_ascendc else ():
        if not source.is_in_system_header(match.start()):
            yield Edit(*match.span(), "bfloat16_t")


def _aggregates(source: SourceText) -> Iterator[Edit]:
    """In C++17, which the vendor compiles, a class whose only constructor is `= default` can be an aggregate.

    Our headers need C++20, where it cannot. So that declaration becomes an unused method, and the class gets
    the same constructor implicitly.
    """
    code = source.code
    for default in re.finditer(r"\(\s*\)\s*=\s*default\s*;", code):
        if source.is_in_system_header(default.start()):
            continue
        end = source.skip_back(default.start())
        name = source.word_before(end)
        start = source.skip_back(end, "[^;{}:]")
        head = max(code.rfind(f"struct {name}", 0, start), code.rfind(f"class {name}", 0, start))
        opening = re.compile(rf"\w+ {re.escape(name)}\b[^;{{]*{{").match(code, max(head, 0), start)
        if not opening or re.search(r"~|\b(?:explicit|template)\b", code[start:end]) or code[start - 2 : start] == "::":
            continue
        labels = re.findall(r"\b(public|protected|private)\s*:(?!:)", code[opening.end() : start])
        is_public = labels[-1] == "public" if labels else opening[0].startswith("struct")
        body = code[opening.end() : source.closing(opening.end() - 1)]
        if is_public and len(re.findall(rf"(?<![\w~]){re.escape(name)}\s*\(", body)) == 1:
            yield Edit(end - len(name), end, "void ascsim_was_constructor")
            yield from source.blank(code.index("=", end), default.end() - 1)


def defined_kernels(text: str) -> list[KernelHeading]:
    source = SourceText(text)
    headings = []
    for kernel in (_kernel(source, mark) for mark in _MARK.finditer(source.code) if mark[0] == "__global__"):
        if kernel.body is not None:
            types = []
            rest = _on_one_line(source, *kernel.parameters)
            for name, _, edit in _parameters(source, kernel):
                declaration = re.match(
                    r"((?:<[^<>]*>|[^,])*),?" if edit else rf"(.*?)\b{name}\s*(?:=[^,]*)?(?:,|$)", rest
                )
                types.append(_WORKSPACE_MARK.sub("", declaration[1]).strip() if declaration else "void*")
                rest = rest[declaration.end() :] if declaration else rest.partition(",")[2]
            headings.append(KernelHeading(kernel.name, types, _is_template(source, kernel)))
    return headings


def rewrite(
    text: str, *, for_host: bool, instances: tuple[str, ...] = (), drops_device_code: bool = False
) -> Rewritten:
    """`instances` are template kernels with their arguments. A device image gets those too."""
    source = SourceText(text)
    # This comes first, since launches and marks are copied to other places.
    if keywords := list(_bfloat16_keywords(source)):
        source = SourceText(source.edited(keywords))
    edits = [*_launches(source), *_core_tests(source), *_shared_variables(source)]
    edits += [*_aggregates(source), *_twins(source, for_host)]
    edits += [edit for side in _SIDE.finditer(source.code) for edit in source.blank(*side.span())]
    edits += [edit for mark in _WORKSPACE_MARK.finditer(source.code) for edit in source.blank(*mark.span())]
    removed: list[tuple[int, int]] = []
    core_marks = []
    has_templates = False
    edits += _idle_cores(source)
    edits += [] if for_host else _vector_functions(source)
    for mark in _MARK.finditer(source.code):
        if mark[0] != "__global__":
            end = source.closing(mark.end() - 1) + 1 if mark[0].endswith("(") else mark.end()
            edits += source.blank(mark.start(), end)
            continue
        kernel = _kernel(source, mark)
        edits += _c_linkage(source, kernel)
        edits.append(Edit(*mark.span(), " " if kernel.body is None else _KEPT_WHOLE))
        if kernel.body is None:
            continue
        parameters = list(_parameters(source, kernel))
        marks = list(_core_marks(source, kernel, kernel.body))
        edits += [edit for _, _, edit in parameters if edit] + [edit for _, removals in marks for edit in removals]
        core_marks.append([mark for mark, _ in marks])
        has_templates |= _is_template(source, kernel)
        if for_host:
            passed = "".join(f", {use}" for _, use, _ in parameters)
            start = f' {_RUNTIME}::launch_with(&{PLACEHOLDER}, "{kernel.name}", {{}}{passed});'
            removed.append((kernel.body[0] + 1, kernel.body[1]))
        else:
            named = [(name, use) for name, use, _ in parameters]
            start = _signature(kernel.name, _is_template(source, kernel), named, core_marks[-1])
            start += _split_workspace(source, kernel, [name for name, _ in named])
        edits.append(insertion(kernel.body[0] + 1, start))
    if drops_device_code:
        bodies = list(_device_bodies(source))
        edits += [insertion(start, f" ::{DEVICE_ONLY}();") for start, _ in bodies]
        removed += bodies
    # A device image has no use for `main`, which can take longer to compile than the kernels.
    if not for_host and (main := _main(source)):
        if has_templates:
            edits += _inline_main(source, *main)
        else:
            removed.append((main[1] + 1, main[2]))
    ending = "".join(
        f'\n# 1 "<instances of ascsim.load>"\nextern "C" {{ auto* {INSTANCE}{index} = &{instance}; }}\n'
        for index, instance in enumerate(() if for_host else instances)
    )
    return Rewritten(source.edited(edits, removed) + ending, core_marks, _exports_device_functions(source))
