"""Every process under a command is checked, profiled and traced, however it starts and ends."""

import json
from pathlib import Path

import pytest

POOL = """
import multiprocessing
if __name__ == "__main__":
    with multiprocessing.get_context("{}").Pool(1) as pool:
        pool.map(racy, [0])
    clean()
"""
CHILD = "[sys.executable, '-c', 'import os, kernels; {}']"
CHILDREN = {
    "forked pool": POOL.format("fork"),
    "spawned pool": POOL.format("spawn"),
    "a clean child after a racy one": f"""
        import subprocess
        subprocess.run({CHILD.format("kernels.racy()")})
        subprocess.run({CHILD.format("kernels.clean()")})
    """,
    "_exit": "clean()\nif os.fork() == 0: racy(); os._exit(0)\nos.wait()",
    "killed": "clean()\nif os.fork() == 0: racy(); os.kill(os.getpid(), 9)\nos.wait()",
    "closes its descriptors": "clean(); os.closerange(3, 999); os.chdir('/'); racy()",
    "outlives its parent": "import time\nclean()\nif os.fork() == 0: time.sleep(0.5); racy()",
    "under a command of its own": """
        import subprocess
        clean()
        open("inner.py", "w").write("import kernels; kernels.racy()")
        subprocess.run([sys.executable, "-m", "ascsim", "run", "inner.py"], capture_output=True)
    """,
}


@pytest.mark.parametrize("body", CHILDREN.values(), ids=CHILDREN)
def test_a_race_in_any_process_fails_the_run(command, script, body):
    done = command("run", script(body), "--trace", "trace.txt")
    assert done.returncode == 1
    assert done.stderr.count("kernels.py:6: error[cross-core-race]") == 1
    assert done.stderr.endswith("ascsim: 1 error and 0 warnings in 2 launches\n")
    assert Path("trace.txt").read_text().count("launch number[") == 2


def test_counts_add_up_and_a_fork_does_not_repeat_its_parent_s(command, script):
    body = "racy(); racy()\nfor _ in range(3):\n    if os.fork() == 0: racy(); os._exit(0)\n    os.wait()\nclean()"
    command("run", script(body), "--json", "found.json")
    report = json.loads(Path("found.json").read_text())
    assert (report["version"], report["launches"], [each["count"] for each in report["findings"]]) == (1, 6, [5])


def test_the_workers_of_xdist_report(command, script):
    script("def test_clean(): clean()\ndef test_racy(): racy()", "test_both.py")
    done = command("run", script("import pytest; sys.exit(pytest.main(['-n', '2']))"))
    assert "2 passed" in done.stdout
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "ascsim: 1 error and 0 warnings in 2 launches")


def test_a_launch_that_was_cut_short_is_not_called_clean(command, script):
    body = """
        import signal
        @asc2.jit
        def spin(goes_on):
            while goes_on:
                pass
        spin[1](0)
        if os.fork() == 0: signal.alarm(1); spin[1](1)
        os.wait()
    """
    assert command("run", script(body)).stderr == "ascsim: 0 errors and 0 warnings in 2 launches; 1 did not finish\n"


@pytest.mark.parametrize(
    "body",
    [
        "faulting()",
        "try: faulting()\nexcept Exception: sys.exit(1)",
        "try: faulting()\nexcept Exception: pass",
        f"import subprocess; subprocess.run({CHILD.format('kernels.faulting()')}, capture_output=True); sys.exit(1)",
    ],
    ids=["uncaught", "caught by a failing script", "caught", "hidden in a child"],
)
def test_a_fault_is_shown_once(command, script, body):
    done = command("run", script(body))
    assert (done.returncode, done.stderr.count("error[gm-out-of-bounds]")) == (1, 1)


def test_a_profile_has_the_launches_of_all_processes_in_order_and_is_checked(command, script):
    done = command("profile", script(POOL.format("fork")))
    assert (done.returncode, "error[cross-core-race]" in done.stderr) == (1, True)
    assert [launch["blocks"] for launch in json.loads(Path("profile/summary.json").read_text())["launches"]] == [2, 1]
    done = command("profile", "script.py", "--no-check")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("escape", [["--no-check"], ["--allow", "pipe-race", "--allow", "cross-core-race"]])
def test_emit_exports_a_faulty_kernel_only_on_request(command, script, escape):
    done = command("emit", script("racy()"), "-o", "out")
    assert (done.returncode, "error[cross-core-race]" in done.stderr, Path("out").exists()) == (1, True, False)
    assert command("emit", "script.py", "-o", "out", *escape).stdout == "wrote out/number.asc\n"


def test_allow_reaches_children_and_knows_the_codes(command, script):
    done = command("run", script(POOL.format("spawn")), "--allow", "cross-core-race")
    assert (done.returncode, done.stderr) == (0, "ascsim: 0 errors and 0 warnings in 2 launches\n")
    done = command("run", "script.py", "--allow", "cross-core-rase")
    assert (done.returncode, "cross-core-rase" in done.stderr) == (2, True)


def test_the_tuner_s_trials_are_no_part_of_the_program(command, script):
    body = """
        import ascsim
        out = np.zeros(8, np.float32)
        number[ascsim.tune(number, out, blocks=[2, 1], progress=False).best.blocks](out)
    """
    done = command("run", script(body))
    assert (done.returncode, done.stderr) == (0, "ascsim: 0 errors and 0 warnings in 1 launch\n")
    assert command("emit", "script.py", "-o", "out").returncode == 0
    assert "<<<1," in Path("out/main.asc").read_text()


def test_the_variables_name_files_for_one_process(python, command, script):
    files = {"ASCSIM_CHECK": "check.json", "ASCSIM_PROFILE": "profile.json", "ASCSIM_TRACE": "trace.txt"}
    for run, launches in ((python, 1), (lambda name, **variables: command("run", name, **variables), 2)):
        run(script("racy();" * launches), **files)
        assert [each["count"] for each in json.loads(Path("check.json").read_text())["findings"]] == [launches]
        assert json.loads(Path("profile.json").read_text())["launches"][launches - 1]["summary"]["blocks"] == 2
        assert Path("trace.txt").read_text().count("launch number[2]\n") == launches
    done = python("script.py", ASCSIM_TRACE="script.py")
    assert (done.returncode, "would be lost" in done.stderr) == (2, True)
    assert "racy()" in Path("script.py").read_text()


FORKING_PROGRAM = """
#include <sys/wait.h>
#include <unistd.h>
#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void left_set() { SetFlag<HardEvent::MTE2_V>(0); }
__global__ __vector__ void stuck() { WaitFlag<HardEvent::MTE2_V>(0); }
int main() {
  if (fork() == 0) {
    left_set<<<1, nullptr, nullptr>>>();
    _exit(0);
  }
  wait(nullptr);
  stuck<<<1, nullptr, nullptr>>>();
}
"""


def test_a_cpp_program_s_child_reports_and_its_own_fault_is_shown_once(command):
    Path("main.asc").write_text(FORKING_PROGRAM)
    done = command("run", "main.asc", "-O0")
    assert [done.stderr.count(f"error[{code}]") for code in ("flag-left-set", "flag-deadlock")] == [1, 1]
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "ascsim: 2 errors and 0 warnings in 2 launches")
