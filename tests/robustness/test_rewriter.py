"""The rewriter of `<<<...>>>` and `__global__`, on seeded programs and on wreckage of them."""

import os
import random
import re
import subprocess
import sys

import pytest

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
template <class> struct Of { static constexpr auto kernel = plain; };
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


def statement(dice, amount):
    callee = dice.choice(CALLEES)
    launch = f"{dice.choice(BEFORE)} {callee} <<< {dice.choice(BLOCKS)} >>> ( {amount} ) ;"
    if "," not in callee and dice.random() < 0.2:
        launch = f"LAUNCH( {callee} , {amount} ) ;"
    decoys = ",".join(dice.choices(DECOYS, k=3))
    return f"use({decoys});" + re.sub(" ", lambda _: dice.choice(GAPS), launch)


@pytest.mark.parametrize("seed", range(SCALE))
def test_every_launch_of_a_generated_program_runs_once_and_lines_stay(seed, tmp_path):
    dice = random.Random(seed)
    amounts = [dice.randrange(10**6) for _ in range(60)]
    text = PRELUDE + "int main() {\n" + "".join(statement(dice, amount) for amount in amounts)
    (tmp_path / "main.asc").write_text(text + 'std::printf("%d %d", total, __builtin_LINE()); }')
    done = subprocess.run(
        [sys.executable, "-m", "ascsim", "run", "--no-check", "-O0", tmp_path / "main.asc"],
        env=os.environ | {"ASCSIM_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == [str(sum(amounts)), str(text.count("\n") + 1)], done.stderr[-3000:]


SPLINTERS = [
    *"()[]{}<>;,:'\"\\\n#*&=.",
    *["<<<", ">>>", "::", "->", "__global__", "__mix__(", "__cube__", "__ascsim_task_type(", "void", "template<"],
    *["operator", 'R"(', "if constexpr (", ".is_cube", '\n# 9 "b.h" 1 3\n', "\udcff", "\0"],
]


def wreck(dice):
    pieces = re.findall(r"\w+|<<<|>>>|.", dice.choice([PRELUDE, ""]) + statement(dice, 1) + statement(dice, 2), re.S)
    for _ in range(dice.choice([1, 2, 8, 30])):
        at = dice.randrange(len(pieces) + 1)
        pieces[at : at + dice.choice([0, 0, 1, 5, 500])] = dice.choices(SPLINTERS, k=dice.randrange(4))
    return dice.choice(['# 1 "a.asc"\n', '# 1 "a.asc"\n', ""]) + "".join(pieces)


def test_wreckage_keeps_its_lines_or_gets_a_located_error():
    refused = 0
    for seed in range(count := 2000 * SCALE):
        text = wreck(random.Random(seed))
        try:
            assert rewrite(text, exports=seed % 2 == 0).count("\n") == text.count("\n"), seed
        except RewriteError as error:
            assert re.match(r".+:\d+: error: ", str(error), re.S), seed
            refused += 1
    assert 0.05 * count < refused < 0.95 * count


def test_a_very_long_name_and_very_many_entries():
    assert rewrite("a::" * 5000 + "k<<<1>>>();").count("::launch(") == 1
    assert rewrite('# 1 "a.asc"\n' + "__global__ void k(int x) {}\n" * 5000).count("guess({0, 1})") == 5000
