"""Turns a declaration such as `__ubuf__ float x[64];` into a reference to real bytes of that memory.

`qualifiers.h` expands each local memory's qualifier to a mark. Everywhere else the marks mean nothing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ascsim._build.source_text import NO_ANGLE_BRACKETS, Edit, Function, SourceText, insertion

_MARK = re.compile(r"__ascsim_in_(\w+)")
_IN_BRACKETS = r"(?:[^()]|\((?:[^()]|\([^()]*\))*\))*"
_ATTRIBUTE = re.compile(rf"\b(?:alignas|__attribute__)\s*\((?:\({_IN_BRACKETS}\)|{_IN_BRACKETS})\)|\[\[.*?\]\]")
_ALIGNMENT = re.compile(rf"\b(?:alignas|_*aligned_*)\s*\(({_IN_BRACKETS})\)")
_STORAGE = re.compile(r"\b(?:static|extern)\b")
_BOUND = re.compile(r"(?<=\[)(?:[^][]|\[[^][]*\])+(?=\])")
_NESTED = (re.compile(r"<[^<>]*>"), re.compile(r"\bdecltype\s*\([^()]*\)"))
_DECLARATOR = r"\s*(?P<name>\w+)\s*(?P<bounds>(?:\[\w*\]\s*)*)(?:=?\s*\{\s*\}\s*)?"
_FIRST = re.compile(rf"(?P<type>\s*(?:\w|::)(?:[\w\s]|::)*?)\b{_DECLARATOR}(?:,|$)")
_NEXT = re.compile(rf"{_DECLARATOR}(?:,|$)")
_SPECIFIERS = re.compile(r"[\w\s:]*__ascsim_in_")
_VARIABLE = re.compile(r"(?![\w\s:]*\b(?:typedef|using|auto)\b)[\w\s:]+(?:\[\w*\]\s*)*(?P<next>[={,]|$)")
_DEFINES_TYPE = re.compile(r"[\w\s]*\b(?:struct|class|union)\s*\w*\s*\{")
_CLASS = re.compile(r"\b(?:struct|class|union)\b[^()>]*(?:<[^()]*)?$")
_INNERMOST = re.compile(r"\{[^{}]*\}|\([^(){}]*\)")
_QUALIFIED = re.compile(r"::\s*~?\w+\s*\(")
_DEVICE_FUNCTION = r"\b__(?:aicore|global|sim[dt]_\w+)__\b"


class _Variable(NamedTuple):
    name: str
    reference: str
    """The expression that gives it."""


def without_marks(text: str) -> str:
    return _MARK.sub("", text)


def _flattened(statement: str) -> str:
    """Of the same length, with the insides of bounds and template arguments as plain letters."""
    statement = _BOUND.sub(lambda match: "_" * len(match[0]), statement)
    statement = NO_ANGLE_BRACKETS.sub("__", statement)
    for nested in _NESTED:
        while (simpler := nested.sub(lambda match: "_" * (len(match[0]) - 1) + " ", statement)) != statement:
            statement = simpler
    return statement


def _variables(source: SourceText, start: int, end: int, memory: str) -> list[_Variable]:
    """Empty unless the statement declares variables in that memory. A pointer to it is an ordinary variable."""
    statement = source.code[start:end]
    alignments = ", ".join(_ALIGNMENT.findall(" ".join(_ATTRIBUTE.findall(statement))))
    is_extern = re.search(r"\bextern\b", statement) is not None
    marked = _STORAGE.sub("", _ATTRIBUTE.sub("", statement))
    statement = without_marks(marked)
    flat = _flattened(statement)
    if not _SPECIFIERS.match(marked) or not (variable := _VARIABLE.match(flat)):
        return []
    declarators = [first] if (first := _FIRST.match(flat)) else []
    while declarators and declarators[-1].end() < len(flat) and (following := _NEXT.match(flat, declarators[-1].end())):
        declarators.append(following)
    if first is None or declarators[-1].end() < len(flat):
        # Without its mark it would be on the stack, where each thread has its own.
        if first is None and variable["next"] in ("=", "{") and not _DEFINES_TYPE.match(flat):
            raise source.error(end, f"a variable in {memory} cannot have an initialiser; set it after its declaration")
        raise source.error(start, f"declare each variable in {memory} in a statement of its own, as `Type name[size];`")
    variables = []
    for declarator in declarators:
        kind = " ".join(f"{statement[: first.start('name')]} {statement[slice(*declarator.span('bounds'))]}".split())
        place = f"::ascsim::Memory::{memory}"
        declaration = f'{{{place}, __PRETTY_FUNCTION__, "{declarator["name"]}", ({alignments or 1})}}'
        call = f"extern_array<{kind}>({place})" if is_extern else f"local_array<{kind}>({declaration})"
        variables.append(_Variable(declarator["name"], f"::ascsim::ascendc::{call}"))
    return variables


def _names_a_member(source: SourceText, name: str) -> bool:
    for declaration in source.declarations:
        if _CLASS.search(declaration.head) and name in (text := source.code[declaration.start : declaration.end]):
            members = text.partition("{")[2][:-1]
            while (outer := _INNERMOST.sub("", members)) != members:
                members = outer
            if re.search(rf"\b{name}\s*[;,=[]", members):
                return True
    return False


def _is_method(source: SourceText, function: Function) -> bool:
    mark = function.mark.start()
    around = next((each.head for each in source.declarations if each.start <= mark < each.end), "")
    return bool(_CLASS.search(around) or _QUALIFIED.search(source.code, mark, function.opening))


def _uses_of_global(source: SourceText, name: str, after: int) -> Iterator[Edit]:
    """Each core has its own memory, so every device function that names the variable must look it up."""
    named = re.compile(rf"(?<![\w.>]){name}\b")
    may_be_hidden = _names_a_member(source, name)
    for function in source.functions(_DEVICE_FUNCTION, after):
        if may_be_hidden and _is_method(source, function):
            continue  # If it does mean the variable, it does not compile.
        is_parameter = named.search(source.code, function.mark.end(), function.opening)
        if not is_parameter and named.search(source.code, function.opening, function.closing):
            yield insertion(function.opening + 1, f" [[maybe_unused]] auto& {name} = ascsim_array_{name}(); {{")
            yield insertion(function.closing, "}")


def place_arrays(text: str) -> str:
    """Every line stays where it was."""
    if not _MARK.search(text):
        return text
    source = SourceText(text)
    code, edits, done = source.code, [], 0
    for mark in _MARK.finditer(code):
        end = code.find(";", mark.end())
        # Most marks are in parameters and casts.
        if mark.start() < done or end < 0 or re.compile(r"[\w\s:]*[*&]").match(code, mark.end()):
            continue
        start = end - len(code[source.statement_start(mark.start()) : end].lstrip())
        if not (variables := _variables(source, start, end, mark[1])):
            continue
        if any(each.start == start for each in source.declarations):
            # Another source may have another array of this name.
            heading = "[[maybe_unused]] static auto& ascsim_array_"
            new = [f"{heading}{name}() {{ return {reference}; }}" for name, reference in variables]
            edits += [edit for name, _ in variables for edit in _uses_of_global(source, name, end)]
        else:
            new = [f"[[maybe_unused]] auto& {name} = {reference};" for name, reference in variables]
        done = end + 1
        edits += [insertion(start, " ".join(new)), *source.blank(start, done)]
    return without_marks(source.edited(edits))
