"""The rewriters of Ascend C, on seeded programs and on damaged copies of them."""

import os
import random
import re
import subprocess
import sys

import numpy as np
import pytest

import ascsim
from ascsim import BuildError
from ascsim._build import address_registers, local_arrays, simt
from ascsim._build.rewrite import rewrite
from support import SCALE

PRELUDE = """\
#include <cstdio>
#include <vector>
int total = 0, my__global__ = 0, x__cube__ = 0;
__global__ __vector__ void plain(int n) { total += n; }
extern "C" __mix__(0,
  1) __global__ void 核(int n) { total += n; }
__attribute__((noinline)) __global__ void only_declared(int n);
namespace a::b {
template <class T = int, int = (2 > 1)> __global__ __vector__ void deep(int n) { total += n; }
}
void (*table[2][2])(int) = {{plain, plain}, {plain, plain}};
struct { void (*kernel)(int) = plain; } holder, *pointer = &holder;
template <class> struct Of {
  static constexpr auto kernel = plain;
  template <class T> static constexpr auto of = a::b::deep<T>;
};
Of<int> object;
template <class T, class = std::void_t<decltype(T())>> __global__ __vector__ void guarded(int n) { total += n; }
auto pick(int i) { return table[i][i]; }
template <class... T> void use(T...) {}
#define LAUNCH(kernel, n) kernel<<<1>>>(n)
"""
CALLEES = [
    "plain",
    ":: plain",
    "核",
    "a :: b :: deep < >",
    ":: a :: b :: deep < std :: vector < int > , ( 8 >> 1 ) >",
    "table [ 1 > 0 ] [ my__global__ ]",
    "( * table [ 0 ] [ 1 ] )",
    "holder . kernel",
    "pointer -> kernel",
    "Of < Of < int >> :: kernel",
    "Of < int > :: template of < Of < int >>",
    "( & object ) -> template of < int >",
    "decltype ( object ) :: kernel",
    "a :: b :: deep < int , 1 << 2 >",
    "a :: b :: deep < int , 1 <= 2 >",
    "a :: b :: deep < int , 1 >= 2 >",
    "a :: b :: deep < __bf16 >",
    "pick ( 1 )",
    "guarded < int >",
]
BLOCKS = ["1", "8 >> 3", "1 , nullptr , nullptr", "std::vector<std::vector<int>>(1).size()", "1'0 / 0x0'a", "'>' / 62"]
BEFORE = ["", "if ( 2 > 1 )", "if ( x__cube__ ) { } else", "for ( int i : { 0 } )", "use ( ) ,"]
DECOYS = [
    '"k<<<1>>>("',
    'R"x(__global__ ")\n<<<)x"',
    "'\"'",
    "'\\''",
    "u8'a'",
    "'{'",
    "'ab'",
    "1'000",
    "0xa'b'c",
    '"\\\\"',
]
GAPS = [" ", " ", "\n", "\t", " /* <<< */ ", " // >>>\n", "\n" * 12]


def statement(rng, amount):
    callee = rng.choice(CALLEES)
    launch = f"{rng.choice(BEFORE)} {callee} <<< {rng.choice(BLOCKS)} >>> ( {amount} ) ;"
    if "," not in callee and rng.random() < 0.2:
        launch = f"LAUNCH( {callee} , {amount} ) ;"
    decoys = ",".join(rng.choices(DECOYS, k=3))
    return f"use({decoys});" + re.sub(" ", lambda _: rng.choice(GAPS), launch)


@pytest.mark.parametrize("seed", range(SCALE))
def test_every_launch_of_a_generated_program_runs_once_and_lines_stay(seed, tmp_path):
    rng = random.Random(seed)
    amounts = [rng.randrange(10**6) for _ in range(80)]
    text = PRELUDE + "int main() {\n" + "".join(statement(rng, amount) for amount in amounts)
    (tmp_path / "main.asc").write_text(text + 'std::printf("%d %d", total, __builtin_LINE()); }')
    done = subprocess.run(
        [sys.executable, "-m", "ascsim", "run", "--no-check", "-O0", tmp_path / "main.asc"],
        env=os.environ | {"ASCSIM_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == [str(sum(amounts)), str(text.count("\n") + 1)], done.stderr[-3000:]


THREADS = """\
__ubuf__ unsigned trail[32];
struct Counter {
  __aicore__ explicit Counter(unsigned first) : lane{threadIdx.x}, count(first), spare{} { trail[lane] = first; }
  unsigned lane, count, spare;
};
__simt_callee__ inline void note() { const unsigned lanes = asc_activemask(); (trail[threadIdx.x] *= 31) += lanes; }
"""


class Lockstep:
    """Writes statements of threads. Each comes with a function that runs it for a set of lanes, as a warp does.

    That function gives the lanes that go on, those that continue their loop, and those that leave it.
    """

    def __init__(self, rng):
        self.rng, self.trail = rng, [1] * 32

    def note(self, lanes):
        for lane in lanes:
            self.trail[lane] = (self.trail[lane] * 31 + sum(1 << each for each in lanes)) % 2**32
        return lanes, set(), set()

    def statement(self, depth, in_loop=False):
        kind = self.rng.choice(["note"] if depth == 0 else ["note", "block", "block", "if", "if", "loop", "loop"])
        if in_loop and self.rng.random() < 0.15:
            jump = self.rng.choice(["continue", "break"])
            return f"{jump} ;", lambda lanes: (set(), lanes, set()) if jump == "continue" else (set(), set(), lanes)
        if kind == "note":
            return self.rng.choice(["note ( ) ;", "[ & ] { note ( ) ; } ( ) ;", "again ( ) ;"]), self.note
        return getattr(self, f"_{kind}")(depth - 1, in_loop)

    def _block(self, depth, in_loop):
        texts, runs = zip(*(self.statement(depth, in_loop) for _ in range(self.rng.randint(2, 3))), strict=True)

        def run(lanes):
            continuing, leaving = set(), set()
            for each in runs:
                lanes, more_continuing, more_leaving = each(lanes)
                continuing, leaving = continuing | more_continuing, leaving | more_leaving
            return lanes, continuing, leaving

        return f"{{ {' '.join(texts)} }}", run

    def _if(self, depth, in_loop):
        divisor = self.rng.choice([1, 3, 8])
        (first, run_first), (second, run_second) = (self.statement(depth, in_loop) for _ in range(2))

        def run(lanes):
            chosen = {lane for lane in lanes if (lane // divisor + self.trail[lane]) % 3}
            return tuple(a | b for a, b in zip(run_first(chosen), run_second(lanes - chosen), strict=True))

        return f"if ( ( threadIdx . x / {divisor} + 0UL + trail [ threadIdx.x ] ) % 3 ) {first} else {second}", run

    def _loop(self, depth, _):
        modulus, (body, run_body) = self.rng.choice([2, 3]), self.statement(depth, True)
        name, last = f"turn_{self.rng.randrange(10**9)}", f"threadIdx.x % {modulus}"

        def run(lanes):
            going = lanes
            for turn in range(modulus):
                done, continuing, _ = run_body({lane for lane in going if turn <= lane % modulus})
                going = done | continuing
            return lanes, set(), set()

        forms = [
            f"for ( unsigned {name} = 0 ; {name} <= {last} ; ++ {name} ) {body}",
            f"{{ unsigned {name} = 0 ; while ( {name} ++ <= {last} ) {body} }}",
            f"{{ __ubuf__ unsigned {name} [ 32 ] ; {name} [ threadIdx.x ] = 0 ; "
            f"do {body} while ( ++ {name} [ threadIdx.x ] <= {last} ) ; }}",
        ]
        return self.rng.choice(forms), run


def kernel_of_threads(rng, name):
    """Its text, and what it leaves in `out`."""
    warp = Lockstep(rng)
    (first, run_first), (second, run_second) = warp.statement(4), warp.statement(2)
    run_second(run_first(set(range(32)))[0])
    body = re.sub(" ", lambda _: rng.choice(GAPS), f"{first} {second}")
    start = "Counter counter(1); const auto again = [] { note(); };"
    end = "out[threadIdx.x] = trail[threadIdx.x]; out[32] = __builtin_LINE();"
    return f"__global__ __launch_bounds__(64 / 2) void {name}(unsigned* out) {{ {start} {body} {end} }}\n", warp.trail


@pytest.mark.parametrize("seed", range(SCALE))
def test_the_lanes_of_generated_kernels_meet_as_in_lockstep(seed, on_950, monkeypatch, tmp_path):
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path))
    rng, text, expected = random.Random(seed), THREADS, {}
    for name in (f"kernel_{index}" for index in range(24)):
        kernel, trail = kernel_of_threads(rng, name)
        text += kernel
        expected[name] = [*trail, text.count("\n")]
    (tmp_path / "threads.asc").write_text(text)
    module = ascsim.load(tmp_path / "threads.asc", flags=["--enable-simt", "-w", "-O0", "-g0"])
    for name, values in expected.items():
        getattr(module, name)[1, 32](out := np.zeros(33, np.uint32))
        assert out.tolist() == values, name


FRAGMENTS = [
    *"()[]{}<>;,:'\"\\\n#*&=.",
    *["<<<", ">>>", "::", "->", "__global__", "__mix__(", "__cube__", "__ascsim_task_type(", "void", "template<"],
    *[
        "operator",
        'R"(',
        "if (__ascsim_constexpr ",
        "[aicore]",
        "int main()",
        "static int ",
        '\n# 9 "b.h" 1 3\n',
        "\udcff",
        "\0",
    ],
]


FRAGMENTS += ["__ascsim_in_UB ", "extern ", "__simt_vf__ ", "__simd_callee__ ", "__launch_bounds__(", "threadIdx.", "/"]
FRAGMENTS += ["do ", "else ", "for (", "case 1:", "asc_all(", "[&]", "asc_update_addr_reg_b8(", "alignas(", "struct "]


def damaged(rng):
    text = rng.choice([PRELUDE, ""]) + statement(rng, 1) + statement(rng, 2)
    if rng.random() < 0.3:
        text = re.sub(r"/\*.*?\*/|//.*", "", THREADS + kernel_of_threads(rng, "k")[0])
    pieces = re.findall(r"\w+|<<<|>>>|\s+|.", text.replace("__ubuf__", "__ascsim_in_UB"))
    for _ in range(rng.choice([1, 2, 8, 30])):
        at = rng.randrange(len(pieces) + 1)
        pieces[at : at + rng.choice([0, 0, 1, 5, 500])] = rng.choices(FRAGMENTS, k=rng.randrange(4))
    return rng.choice(['# 1 "a.asc"\n', '# 1 "a.asc"\n', ""]) + "".join(pieces)


def rewritten(text, *, for_host, has_simt_kernels=True):
    text = address_registers.pass_loop_counters(local_arrays.place_arrays(text))
    text = simt.lower(text, for_host=for_host, has_simt_kernels=has_simt_kernels, is_clang=True)
    return rewrite(text, for_host=for_host, drops_device_code=for_host).text


def test_damaged_code_keeps_its_lines_or_gets_a_located_error():
    refused = 0
    for seed in range(count := 2000 * SCALE):
        text = damaged(random.Random(seed))
        try:
            result = rewritten(text, for_host=seed % 2 == 0, has_simt_kernels=seed % 8 > 1)
            assert result.count("\n") == text.count("\n"), seed
        except BuildError as error:
            assert re.match(r".+:\d+: error: ", str(error), re.S), seed
            refused += 1
    assert 0.05 * count < refused < 0.95 * count


def test_a_very_long_name_and_very_many_kernels():
    assert rewrite("a::" * 5000 + "k<<<1>>>();", for_host=True).text.count("LaunchConfiguration(") == 1
    many = rewrite('# 1 "a.asc"\n' + "__global__ void k(int x) {}\n" * 5000, for_host=False)
    assert many.core_marks == [[]] * 5000


def test_a_very_long_chain_of_branches_in_threads():
    chain = "if (x == 0) asc_all(1); else " * 1500
    with pytest.raises(BuildError, match=r"a\.asc:1: error: these statements nest too deeply"):
        rewritten(f'# 1 "a.asc"\n__global__ void k(int x) {{ {chain} asc_all(0); }}', for_host=False)


def test_an_unclosed_launch_is_an_error_but_an_operator_is_no_launch():
    with pytest.raises(BuildError, match=r"a\.asc:8: error: this launch has no >>>"):
        rewrite('# 7 "a.asc"\n\nk<<<1(x);', for_host=True)
    other = '# 1 "a.asc"\nfriend auto operator<<<>(A, B); int n = sizes[host] + sizes[aicore];'
    assert rewrite(other, for_host=True).text == other


@pytest.mark.parametrize(
    ("declared", "passed"),
    [
        ("void", ""),
        ("const Tiling& t, unsigned n = f(1, 2)", ", t, n"),
        ("Map<int, 2> m, float (*rows)[8], int sizes[4]", ", m, rows, sizes"),
        ("const Tiling, typename Op::Params, unsigned int, float* __restrict, int[4]", ", a1, a2, a3, a4, a5"),
        ("Array<int, 1 << 2> a, int b", ", a, b"),
        ("int first, Rest... rest", ", first, rest..."),
    ],
)
def test_the_host_passes_on_every_parameter(declared, passed):
    text = rewrite(f'# 1 "a.asc"\n__global__ void k({declared}) {{ body(); }}', for_host=True).text
    assert f'"k", {{}}{passed});' in text.replace("ascsim_argument_", "a")
    assert "body" not in text


def test_a_removed_body_leaves_no_pragma_without_its_loop():
    text = '__global__ void k() {\n#pragma unroll\n# 9 "k.asc"\nfor (;;) {}\n}\n#pragma pack(1)\n'
    lines = rewrite(text, for_host=True).text.splitlines()
    assert [line.strip() for line in lines[1:]] == ["", '# 9 "k.asc"', "", "}", "#pragma pack(1)"]


def test_a_method_that_is_specialised_for_one_core_does_nothing_on_the_other():
    method = '# 1 "a.asc"\ntemplate <int kCore = g_coreType> void operator()(const Params& p);\n'
    assert "p) {}\n" in rewrite(method + "template <> void operator()<AIC>(const Params& p) {}", for_host=False).text
    assert rewrite(method, for_host=False).text == method
