"""When a kernel is compiled again."""

import dataclasses
import types

import numpy as np
import pytest
import torch

import asc2
from asc2 import ConstExpr
from small_kernels import put
from support import assert_equal, define


def test_only_the_integers_that_shapes_need_cause_a_compilation(capsys):
    @asc2.jit
    def kernel(out, total, value):
        asc2.static_print("compiled")
        share = total // asc2.block_num()
        asc2.copy_out(asc2.full([share], value), asc2.global_tensor(out, [total]), [asc2.block_idx() * share])

    for blocks, total, value, compilations in [
        (2, 32, 1, 1),
        (2, 32, 5, 0),
        (4, 32, 5, 1),
        (2, 64, 5, 1),
        (2, 32, 9, 0),
    ]:
        kernel[blocks](out := np.zeros(64, np.int32), total, value)
        assert_equal(out, [value] * total + [0] * (64 - total))
        assert capsys.readouterr().out.count("compiled") == compilations
    kernel[2](out, 32, 9, always_compile=True)
    kernel[2](out, 32, 9, always_compile=True)
    assert capsys.readouterr().out.count("compiled") == 2


def test_a_specialised_argument_still_divides_like_a_scalar():
    @asc2.jit
    def kernel(out, size):
        asc2.copy_out(asc2.full([size], -size / 3), asc2.global_tensor(out, [size]), [0])

    kernel[1](out := np.zeros(8, np.int32), 8)
    assert_equal(out, [-2] * 8)


def test_constants_that_compare_equal_are_told_apart():
    @asc2.jit
    def kernel(out, constant: ConstExpr):
        put(out, len(repr(constant)))

    for constant in (1, 1.0, True, 0.0, -0.0, [1], (1,), [1.0], {"a": [1]}, None):
        kernel[1](out := np.zeros(1), constant)
        assert out[0] == len(repr(constant))


def test_the_cache_follows_globals_closures_and_attributes():
    settings, items, local = types.SimpleNamespace(scale=1), [10], 100
    outer = define("@asc2.jit\ndef kernel(out): put(out, GLOBAL)", put=put, GLOBAL=1000)

    @asc2.jit
    def kernel(out):
        put(out + 1, settings.scale + items[0] + local)
        outer(out)

    kernel[1](out := np.zeros(2))
    assert_equal(out, [1000, 111])
    for change, expected in [
        (lambda: setattr(settings, "scale", 2), [1000, 112]),
        (lambda: items.insert(0, 20), [1000, 122]),
        (lambda: outer.fn.__globals__.update(GLOBAL=2000), [2000, 122]),
    ]:
        change()
        kernel[1](out)
        assert_equal(out, expected)
    local = 200
    kernel[1](out)
    assert out[1] == 222


def test_constants_that_hide_their_changes():
    @dataclasses.dataclass
    class Table:
        entries: np.ndarray
        pick = min

    wrapped = ConstExpr(1)

    @asc2.jit
    def kernel(out, table: ConstExpr, kind: ConstExpr):
        put(out, kind(table.entries[1000]) + Table.pick(10, 20) + wrapped)

    for entry, Table.pick, wrapped.value, expected in [
        (0, min, 1, 11),
        (5, min, 1, 16),
        (5, max, 1, 26),
        (5, max, 2, 27),
    ]:
        kernel[1](out := np.zeros(1), Table(np.where(np.arange(2000) == 1000, entry, 0)), np.float32)
        assert out[0] == expected


def sweep(setup, expression, change, capsys):
    """What three launches store, with `change` before the last, and whether the second one compiled."""
    source = (
        "import argparse, collections, contextlib, dataclasses, enum, functools, math, os, types\n"
        f"{setup}\n@asc2.jit\ndef kernel(out):\n    asc2.static_print('compiled')\n    put(out, {expression})\n"
    )
    kernel, out = define(source, put=put, np=np, torch=torch), np.zeros(3)
    kernel[1](out[0:])
    capsys.readouterr()
    kernel[1](out[1:])
    compiled_again = "compiled" in capsys.readouterr().out
    exec(change, kernel.fn.__globals__)
    kernel[1](out[2:])
    return list(out), compiled_again


BOX = "class Box:\n    n = 1\n    def get(self): return self.n\n    size = property(get)\nbox = Box()"
WATCHED = {
    "plain function": ("N = 1\ndef f(): return N", "f()", "N = 2"),
    "two calls deep": ("N = 1\nf = lambda: g()\ng = lambda: [N for _ in 'a'][0]", "f()", "N = 2"),
    "replaced function": ("f = lambda: g()\ng = lambda: 1", "f()", "g = lambda: 2"),
    "replaced code": ("def f(): return 1", "f()", "f.__code__ = (lambda: 2).__code__"),
    "closure": ("f = (lambda n: lambda: n)(1)", "f()", "f.__closure__[0].cell_contents = 2"),
    "default": ("def f(n=1): return n", "f()", "f.__defaults__ = (2,)"),
    "keyword default": ("def f(*, n=1): return n", "f()", "f.__kwdefaults__['n'] = 2"),
    "mutable default": ("ns = [1]\n@asc2.jit\ndef f(n=ns): return n[0]", "f()", "ns[0] = 2"),
    "default of a jit function": ("@asc2.jit\ndef f(n=1): return n", "f()", "f.fn.__defaults__ = (2,)"),
    "plain form of a jit function": ("N = 1\nfs = [asc2.jit(lambda: N)]", "fs[0].fn()", "N = 2"),
    "function attribute": ("def f(): return f.n\nf.n = 1", "f()", "f.n = 2"),
    "method": (BOX, "box.get()", "box.n = 2"),
    "class attribute": (BOX, "box.get()", "Box.n = 2"),
    "replaced method": (BOX, "box.get()", "Box.get = lambda self: 2"),
    "base class": (BOX + "\nclass Sub(Box): pass", "Sub().get()", "Box.n = 2"),
    "property": (BOX, "box.size", "box.n = 2"),
    "getattr": (BOX, "getattr(box, 'n')", "box.n = 2"),
    "bound method": (BOX + "\nf = box.get", "f()", "box.n = 2"),
    "__getattr__": ("N = 1\nclass A:\n    def __getattr__(self, _): return N\na = A()", "a.n", "N = 2"),
    "slots": ("class A:\n    __slots__ = ['n']\nxs = [A()]\nxs[0].n = 1", "xs[0].n", "xs[0].n = 2"),
    "dataclass": ("@dataclasses.dataclass\nclass A:\n    n: int = 1\nxs = [A()]", "xs[0].n", "xs[0].n = 2"),
    "made dataclass": ("A = dataclasses.make_dataclass('A', [])\nA.n = 1", "A().n", "A.n = 2"),
    "named tuple": ("t = collections.namedtuple('T', 'a')([1])", "t[0][0]", "t.a[0] = 2"),
    "enum": ("N = 1\nclass E(enum.Enum):\n    A = 0\n    def get(self): return N", "E.A.get()", "N = 2"),
    "argparse": ("xs = [argparse.Namespace(n=1)]", "xs[0].n", "xs[0].n = 2"),
    "dict": ("d = {'a': {'n': 1}}", "d['a']['n']", "d['a']['n'] = 2"),
    "new key": ("d = {}", "d.get('n', 1)", "d['n'] = 2"),
    "object in a dict": (BOX + "\nd = {'a': box}", "d['a'].n", "box.n = 2"),
    "method of a dict": ("d = {'n': 1}\nf = d.get", "f('n')", "d['n'] = 2"),
    "set": ("s = {0}\ndef f(): return len(s)", "f()", "s.add(1)"),
    "deque": ("q = collections.deque([1])", "q[0]", "q.appendleft(2)"),
    "array": ("a = np.ones(9)\ndef f(): return np.max(a)", "f()", "a[3] = 2"),
    "shape of a large array": ("a = np.empty((1, 10**7))", "a.shape[0]", "a = a.reshape(2, -1)"),
    "attribute of a torch module": ("m = torch.nn.ReLU()\nm.n = 1", "m.n", "m.n = 2"),
    "partial": ("ns = [1]\nf = functools.partial(max, ns)", "f()", "ns.append(2)"),
    "module": ("m = types.ModuleType('m')\nm.N = 1\ndef f(): return m.N", "f()", "m.N = 2"),
    "getattr of a module": ("m = types.ModuleType('m')\nm.N = 1", "getattr(m, 'N')", "m.N = 2"),
    "shadowed built-in": ("", "len('a')", "len = lambda _: 2"),
    "shadowed in a function": ("def f(): return len('a')", "f()", "len = lambda _: 2"),
    "sign of zero": ("Z = -0.0", "1.5 + math.copysign(0.5, Z)", "Z = 0.0"),
    "decorated": ("N = 1\n@contextlib.contextmanager\ndef c(): yield N", "c().__enter__()", "N = 2"),
}
UNWATCHED = {
    "environment": ("", "int(os.environ.get('TILE', 1))", "os.environ['TILE'] = '2'"),
    "getenv": ("def f(): return int(os.getenv('TILE', 1))", "f()", "os.environ['TILE'] = '2'"),
    "file": (
        "with open('n', 'w') as f: f.write('1')",
        "np.loadtxt('n').item()",
        "with open('n', 'w') as f: f.write('2')",
    ),
    "globals()": ("N = 1\ndef f(): return globals()['N']", "f()", "N = 2"),
    "import": ("def f():\n    import os\n    return len(os.getenv('TILE', 'a'))", "f()", "os.environ['TILE'] = 'ab'"),
    "cache": ("N = 1\nf = functools.cache(lambda: N)", "f()", "N = 2; f.cache_clear()"),
    "torch tensor": ("t = torch.ones(3)", "t[0].item()", "t[0] = 2"),
    "large array": ("a = np.ones(10**6)", "a[7]", "a[7] = 2"),
    "long list": ("xs = [1] * 10**5\ndef f(): return xs[7]", "f()", "xs[7] = 2"),
    "list in itself": ("xs = [1]\nxs.append(xs)\ndef f(): return xs[0]", "f()", "xs[0] = 2"),
}


@pytest.mark.parametrize("case", WATCHED)
def test_a_launch_follows_what_compiling_read_and_is_cached_until_it_changes(case, capsys):
    assert sweep(*WATCHED[case], capsys) == ([1, 1, 2], False)


@pytest.mark.parametrize("case", UNWATCHED)
def test_a_kernel_that_reads_what_cannot_be_watched_is_compiled_at_each_launch(case, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TILE", "1")
    assert sweep(*UNWATCHED[case], capsys) == ([1, 1, 2], True)


def test_no_name_of_the_language_keeps_a_kernel_from_being_cached(capsys):
    names = ", ".join(f"asc2.{name}" for name in asc2.__all__ if name not in ("profiling", "runtime"))
    assert (
        sweep("", f"len([{names}, min, max, sum, range, print, abs, asc2.runtime.current_platform])", "", capsys)[1]
        is False
    )


def test_state_that_compiling_itself_changes_is_read_again(capsys):
    assert sweep("calls = []\ndef f():\n    calls.append(0)\n    return len(calls)", "f()", "", capsys)[0] == [1, 2, 3]


def test_an_equal_value_or_an_attribute_that_is_not_read_causes_no_compilation(capsys):
    sweep(BOX + "\nSHAPE = [1000, 0.5]", "box.n + SHAPE[0]", "SHAPE = [int('1000'), 1 / 2]; box.other = 1", capsys)
    assert capsys.readouterr().out == ""


def test_a_constant_argument_is_followed_like_a_global(capsys):
    @dataclasses.dataclass(frozen=True)
    class Frozen:
        n: object

    class Plain:
        n = 1

    @asc2.jit
    def kernel(out, constant: ConstExpr):
        asc2.static_print("compiled")
        put(out, len(repr(constant.n)))

    def launch(constant):
        kernel[1](out := np.zeros(1), constant)
        return out[0], capsys.readouterr().out != ""

    assert [launch(Frozen(n)) for n in (1, 1, 1.0, True)] == [(1, True), (1, False), (3, True), (4, True)]
    plain = Plain()
    assert [launch(plain), launch(plain)] == [(1, True), (1, False)]
    plain.n = 100
    assert launch(plain) == (3, True)
