"""The files that a profile saves, with the page run in headless Chromium."""

import csv
import html
import itertools
import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from timed import PATTERNS, line_of, predict_stream, stream

import ascsim
from ascsim._accuracy import error_text
from ascsim._report import MAX_LAUNCHES
from support import define

EXAMPLES = Path(__file__).parents[2] / "examples"
CHROMIUM = [
    *("env", "-u", "LD_PRELOAD"),  # It hangs with a sanitizer's run time in it.
    *("chromium", "--headless", "--no-sandbox", "--disable-gpu", "--window-size=1280,2000"),
    *("--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"),
]
DRIVER = """<script>
const $ = (query) => document.querySelector(query), seen = { errors };
// The share of a canvas that has a pipe's colour.
function covered(id, color) {
  const canvas = $(id), pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  const wanted = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  let count = 0;
  for (let at = 0; at < pixels.length; at += 4)
    count += wanted.every((value, i) => Math.abs(pixels[at + i] - value) < 6);
  return count / (pixels.length / 4);
}
function point(x, y) {
  const box = $("#timeline").getBoundingClientRect();
  $("#timeline").dispatchEvent(new PointerEvent("pointermove", { clientX: box.left + x, clientY: box.top + y }));
  return $("#tip").hidden ? "" : $("#tip").textContent;
}
try { %s } catch (error) { errors.push(String(error)); }
document.body.replaceChildren(Object.assign(document.createElement("output"), { textContent: JSON.stringify(seen) }));
</script>"""


def drive(folder, script):
    """Opens the report, runs the script in it, and returns what that put into `seen`."""
    page = (folder / "report.html").read_text("utf-8")
    page = page.replace("<body>", "<body><script>const errors = []; onerror = (text) => errors.push(text)</script>")
    (folder / "driven.html").write_text(page.replace("</body>", DRIVER % script + "</body>"), "utf-8")
    command = [*CHROMIUM, f"--user-data-dir={folder / 'chromium'}", "--dump-dom", (folder / "driven.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search(r"<output>(.*)</output>", dom)[1]))
    assert seen.pop("errors") == []
    return seen


def test_the_page_shows_the_bottleneck_of_a_matmul_and_of_attention(tmp_path):
    matmul = runpy.run_path(str(EXAMPLES / "matmul.py"))["matmul"]
    with ascsim.profile() as profile:
        matmul[4](*np.zeros((2, 512, 1024), np.float16), np.zeros((512, 512), np.float32), 512, 1024, 512)
        runpy.run_path(str(EXAMPLES / "flash_attention.py"), run_name="__main__")
    seen = drive(
        profile.save(tmp_path),
        """
        const open = (name) => [...document.querySelectorAll("#launches td")].find((td) => td.title === name).click();
        open("matmul");
        Object.assign(seen, { time: $("#time").textContent, error: $("#error").textContent,
          limit: $("#pipes .limit").textContent, products: covered("#timeline", COLORS.M),
          map: covered("#memory-map", COLORS.MTE2), source: $("#source").textContent });
        const whole = [$("#timeline").toDataURL(), $("#memory-map").toDataURL()];
        const isWhole = () => [$("#timeline").toDataURL() === whole[0], $("#memory-map").toDataURL() === whole[1]];
        $("#timeline").dispatchEvent(new WheelEvent("wheel", { deltaY: -600, clientX: 700 }));
        seen.zoomed = isWhole();
        seen.tips = [...Array(80).keys()].map((step) => point(300 + 10 * step, 118)).join();
        $("#zoom-all").click();
        seen.restored = isWhole();
        open("attention");
        Object.assign(seen, { verdict: $("#verdict").textContent,
          vectors: covered("#timeline", COLORS.V), points: document.querySelectorAll("#roofline circle").length });
        """,
    )
    assert seen["time"] == f"{profile.launches[0].time_us:.3g} µs"
    assert seen["error"] == error_text(profile.launches[0].time_us)
    assert profile.launches[0].bound in seen["limit"]
    assert min(seen["products"], seen["map"], seen["vectors"]) > 0.02
    assert "asc2.matmul_acc(acc, a_l0, b_l0)" in seen["source"]
    assert re.search(r"Mmad: .*\nmatmul.py:\d+  asc2.matmul_acc", seen["tips"])
    assert (seen["zoomed"], seen["restored"]) == ([False, False], [True, True])
    assert seen["verdict"].startswith("Bound by vector arithmetic")
    assert seen["points"] == 2
    assert not re.search(r"(src|href)=|url\(|@import", (tmp_path / "report.html").read_text("utf-8"))


def test_the_table_of_launches_opens_on_the_slowest_and_sorts(tmp_path):
    x = np.zeros(2**16, np.float32)
    with ascsim.profile() as profile:
        stream[3](x, x, 1024, 1024, 2, 1)
        for _ in range(MAX_LAUNCHES):
            stream[2](x, x, 8192, 1024, 2, 1)
        stream[1](x, x, x.size, 1024, 1, 1)
    seen = drive(
        profile.save(tmp_path),
        """
        const first = () => $("#launches tbody tr"), buttons = [...document.querySelectorAll("#launches button")];
        function sortBy(title) {
          buttons.find((each) => each.textContent === title).click();
          return first().cells[0].textContent;
        }
        Object.assign(seen, { top: first().className, opened: $("#kernel").textContent,
          advice: $(".advice").textContent, rows: $("#launches tbody").rows.length,
          brief: document.querySelectorAll(".brief").length });
        seen.firsts = ["Time", "Time", "#", "#", "Blocks"].map(sortBy);
        first().click();
        Object.assign(seen, { clicked: $("#kernel").textContent, marked: $(".shown").cells[0].textContent });
        """,
    )
    last = str(MAX_LAUNCHES + 2)
    fastest = str(1 + np.argmin([launch.time_us for launch in profile.launches]))
    assert (seen["top"], seen["rows"], seen["brief"]) == ("shown", MAX_LAUNCHES + 2, 2)
    assert seen["opened"].startswith("stream[1]")
    assert profile.launches[-1].advice[0].hint in seen["advice"]
    assert seen["firsts"] == [fastest, last, "1", last, "1"]
    assert seen["clicked"].startswith("stream[3]")
    assert seen["marked"] == "1"


def read_table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_vendor_s_tables_have_each_launch_and_each_core(tmp_path, on_950):
    with ascsim.profile() as profile:
        predict_stream(blocks=3, size=2**17)
        runpy.run_path(str(EXAMPLES / "flash_attention.py"), run_name="__main__")
    (summary,) = profile.save(tmp_path).glob("op_summary_*.csv")
    rows, cores = read_table(summary), read_table(tmp_path / "PipeUtilization.csv")
    assert [(row["Op Name"], row["Task Type"]) for row in rows] == [
        ("stream", "AI_VECTOR_CORE"),
        ("attention", "MIX_AIC"),
    ]
    for row, launch in zip(rows, profile.launches, strict=True):
        expected = launch.pipes | {f"{name}(us)": us for name, us in launch.pipe_times_us.items()}
        expected |= {"Task Duration(us)": launch.time_us, "Block Dim": launch.blocks}
        assert {name: float(row[name]) for name in expected} == pytest.approx(expected, abs=1e-6)
    assert rows[0]["aic_mac_ratio"] == "0"
    assert rows[1]["Task Start Time(us)"] == rows[0]["Task Duration(us)"]
    places = [(core["Task ID"], core["block_id"], core["sub_block_id"]) for core in cores]
    assert places[:5] == [*(("0", block, "vector0") for block in "012"), ("1", "0", "cube0"), ("1", "0", "vector0")]
    assert cores[0]["aic_cube_ratio"] == "NA"
    products = [float(core["aic_cube_time(us)"]) for core in cores if core["sub_block_id"] == "cube0"]
    assert np.mean(products) == pytest.approx(float(rows[1]["aic_mac_time(us)"]), abs=1e-5)


def test_a_profile_with_no_launch_can_be_replaced(tmp_path):
    for _ in range(2):
        assert read_table(ascsim.profile().save(tmp_path) / "PipeUtilization.csv") == []


def test_the_users_names_and_source_stay_text(tmp_path):
    nasty = '=1+1,"</script><!--<img src=x onerror="errors.push(1)"> $data [bold]\\ \x1b[2J é'
    kernel = define(
        "def kernel(x_ptr):\n"
        "    x = asc2.global_tensor(x_ptr, [8192])\n"
        "    for at in range(0, 8192, 8):\n"
        f"        asc2.copy_out(asc2.copy_in(x, [at], [8]), x, [at])  # {nasty}\n"
        "kernel.__name__ = nasty\n"
        "kernel = asc2.jit(kernel)\n",
        nasty=nasty,
    )
    with ascsim.profile() as profile:
        for _ in range(2):
            kernel[1](np.zeros(8192, np.float32))
    seen = drive(
        profile.save(tmp_path), 'for (const id of ["#kernel", "#source", "#launches"]) seen[id] = $(id).textContent'
    )
    assert [nasty in text for text in seen.values()] == [True] * 3
    for table in tmp_path.glob("*.csv"):
        assert {row["Op Name"] for row in read_table(table)} == {"'" + nasty.replace("\x1b", "\\x1b")}
    assert json.loads((tmp_path / "summary.json").read_text())["launches"][0]["kernel"] == nasty
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert any(event["args"].get("source", "").endswith(nasty) for event in events)
    assert "[bold]" in str(profile)
    assert "\x1b" not in str(profile)


def test_ten_million_instructions_give_a_report_that_opens_with_exact_totals(tmp_path):
    size = 2**23 + 2**20
    with ascsim.profile() as profile:
        stream[48](*np.zeros((2, size), np.float32), size, 8, 2, 1)
    (launch,) = profile.launches
    assert launch.instructions > 10**7
    assert launch.to_dict()["bytes_read"] == 4 * size
    drawn = sum(span[2] for track in launch.timeline()["tracks"] if track["pipe"] == "MTE2" for span in track["spans"])
    assert drawn == pytest.approx(48 * launch.pipe_times_us["aiv_mte2_time"], rel=1e-9)
    seen = drive(
        profile.save(tmp_path), 'seen.note = $(".capped").textContent; seen.loads = covered("#timeline", COLORS.MTE2)'
    )
    assert seen["note"].startswith(f"Detail is capped: of {launch.instructions:,} instructions")
    assert seen["loads"] > 0.1
    assert (tmp_path / "report.html").stat().st_size < 8e6
    assert (tmp_path / "trace.json").stat().st_size < 25e6


def test_the_trace_has_a_track_for_each_core_and_pipe(tmp_path):
    with ascsim.profile() as profile:
        for _ in range(2):
            predict_stream(blocks=3, size=2**17)
    trace = json.loads((profile.save(tmp_path) / "trace.json").read_text())
    assert trace["version"] == 1
    names = {
        (event["pid"], event["tid"]): event["args"]["name"] for event in trace["traceEvents"] if event["ph"] == "M"
    }
    tracks = {}
    for event in trace["traceEvents"]:
        if "cat" in event:
            tracks.setdefault((names[event["pid"], 0], names[event["pid"], event["tid"]]), []).append(event)
    assert set(tracks) == {(f"vector core {core}", pipe) for core in range(3) for pipe in ("S", "MTE2", "V", "MTE3")}
    for events in tracks.values():
        assert all(a["ts"] + a["dur"] <= b["ts"] + 1e-9 for a, b in itertools.pairwise(events))
    assert {event["args"]["line"] for event in tracks["vector core 0", "V"]} == {line_of("work")}
    assert max(events[-1]["ts"] + events[-1]["dur"] for events in tracks.values()) == pytest.approx(
        profile.time_us, abs=0.02
    )


def run_command(*words):
    return subprocess.run([sys.executable, "-m", "ascsim", "profile", *map(str, words)], capture_output=True, text=True)


def test_the_command_profiles_a_script_and_keeps_its_status(tmp_path):
    script = tmp_path / "fails_late.py"
    script.write_text(
        f"import runpy\nrunpy.run_path({str(EXAMPLES / 'add.py')!r}, run_name='__main__')\nraise SystemExit(3)"
    )
    done = run_command(script, "-o", tmp_path / "out", "--platform", "Ascend910B4")
    assert done.returncode == 3
    for words in ("on Ascend910B4", "outside the fit", "bound by", "aiv_mte2_ratio", "UB peak"):
        assert words in done.stdout
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        "report.html",
        "summary.json",
        "trace.json",
        "op_summary_0.csv",
        "PipeUtilization.csv",
    }


def test_the_command_profiles_an_ascend_c_program(tmp_path):
    program = tmp_path / "main.asc"
    program.write_text(f'#include "{PATTERNS}"\nint main() {{ adds<<<2, nullptr, nullptr>>>(500, 8192, 65536); }}\n')
    done = run_command(program, "-o", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "advice[bank-conflict]" in done.stdout
    (launch,) = json.loads((tmp_path / "summary.json").read_text())["launches"]
    assert (launch["language"], launch["blocks"], launch["bound"]) == ("Ascend C", 2, "aiv_vec")


def test_the_command_says_when_it_has_no_profile(tmp_path):
    (tmp_path / "nothing.py").write_text("")
    done = run_command(tmp_path / "nothing.py", "-o", tmp_path)
    assert done.returncode == 1
    assert "never loaded ascsim" in done.stderr
