"""Saved recordings, `ascsim calibrate`, and the errors that reports and the manual quote."""

import csv
import gzip
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from calibration import manual
from timed import predict_stream

import ascsim
from ascsim import _engine, cli

HERE = Path(__file__).parent
SCRIPT = f"""
import sys
sys.path.insert(0, {str(HERE)!r})
import numpy as np
import ascsim
from timed import stream

x, out = np.zeros((2, 2**18), np.float32)
with ascsim.profile() as profile:
    for blocks, size, tile in ((1, 2**10, 1024), (2, 2**16, 256), (8, 2**18, 4096), (4, 2**12, 512), (1, 2**18, 8192)):
        stream[blocks](x, out, size, tile, 2, 3)
print(*(launch.time_us for launch in profile.launches))
"""


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A recording, and the times that a profile of the same launches gave."""
    folder = tmp_path_factory.mktemp("recorded")
    (folder / "launches.py").write_text(SCRIPT)
    words = ["ascsim", "record", folder / "launches.py", "-o", folder / "launches.rec"]
    output = subprocess.run(words, check=True, capture_output=True, text=True).stdout
    return folder / "launches.rec", list(map(float, output.splitlines()[0].split()))


def measurement(recording, launches, l2="carry"):
    return _engine.Measurement(gzip.decompress(recording.read_bytes()), launches, _engine.L2Mode[l2])


def write_table(path, recording, times, **columns):
    rows = [
        {"id": f"row{at}", "family": "aabbc"[at], "recording": recording, "launches": at, "measured_us": time} | columns
        for at, time in enumerate(times)
    ]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return str(path)


def calibrate(folder, recording, times):
    table = write_table(folder / "table.csv", recording, times)
    assert cli.main(["calibrate", table, "-o", str(folder / "card.txt"), "--held-out", str(folder / "held.csv")]) == 0
    with (folder / "held.csv").open() as file:
        rows = list(csv.DictReader(file))
    return [[float(row[column]) for row in rows] for column in ("fitted_us", "predicted_us")]


def test_a_saved_recording_replays_as_the_launch_did(recorded):
    recording, times = recorded
    assert [measurement(recording, [at]).predict({}) for at in range(5)] == pytest.approx(times)
    assert measurement(recording, [1, 3]).predict({}) == pytest.approx(times[1] + times[3])
    assert measurement(recording, []).predict({}) == pytest.approx(times[4])
    assert measurement(recording, [], "cold").predict({}) > 1.2 * times[4]


def test_a_fit_finds_a_slower_card_and_profiles_use_it(recorded, tmp_path):
    recording, times = recorded
    built_in = {name: value for name, value, *_ in _engine.timing_parameters(measurement(recording, []).chip)}
    slower = {"launch_ns": 2 * built_in["launch_ns"], "gm_to_ub_rate": 0.7 * built_in["gm_to_ub_rate"]}
    measured = [measurement(recording, [at]).predict(slower) for at in range(5)]
    fitted, left_out = calibrate(tmp_path, recording, measured)

    def mean_error(predicted):
        return np.mean(abs(np.array(predicted) / measured - 1))

    assert mean_error(fitted) < mean_error(times) / 3
    assert mean_error(fitted) < mean_error(left_out) < mean_error(times)
    variables = os.environ | {"ASCSIM_TIMING": str(tmp_path / "card.txt")}
    output = subprocess.check_output([sys.executable, recording.with_suffix(".py")], env=variables, text=True)
    assert list(map(float, output.split())) == pytest.approx(fitted, rel=0.01)


def test_a_family_s_times_do_not_reach_its_left_out_prediction(recorded, tmp_path):
    recording, times = recorded
    fitted, left_out = calibrate(tmp_path, recording, [1.5 * times[0], 1.5 * times[1], *times[2:]])
    assert fitted[0] > 1.1 * times[0]
    assert left_out[:2] == pytest.approx(times[:2], rel=1e-3)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"measured_us": "nan"}, "row 'row0': measured_us is 'nan', but must be a number above 0"),
        ({"launches": 7}, "the recording has launches 0 to 4, but not 7"),
        ({"launches": "-1"}, "must be numbers from 0"),
        ({"l2": "hot"}, "must be carry, cold or warm"),
        ({"id": "same"}, "table.csv:3: an earlier row has the id 'same' too"),
        ({"recording": "table.csv"}, "Not a gzipped file"),
        ({"left_out": "noisy"}, "has no row to fit"),
    ],
)
def test_a_bad_table_is_refused(recorded, tmp_path, capsys, columns, message):
    columns = dict(columns)
    table = write_table(tmp_path / "table.csv", columns.pop("recording", recorded[0]), recorded[1], **columns)
    assert cli.main(["calibrate", table, "-o", str(tmp_path / "card.txt")]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "card.txt").exists()


def test_a_user_s_file_is_not_replaced(recorded, tmp_path, capsys):
    table, notes = write_table(tmp_path / "table.csv", *recorded), tmp_path / "notes.txt"
    notes.write_text("mine")
    for words in (["calibrate", table, "-o", notes], ["record", recorded[0].with_suffix(".py"), "-o", notes]):
        assert cli.main(list(map(str, words))) == 2
        assert "would be lost" in capsys.readouterr().err
    assert notes.read_text() == "mine"


def test_a_damaged_or_later_recording_is_refused(recorded):
    saved = gzip.decompress(recorded[0].read_bytes())
    later = saved.replace(b"ascsim recording\n\x02", b"ascsim recording\n\x04")
    for content, message in ((saved[:-1], "cut short"), (later, "has version 2"), (b"text", "not a recording")):
        with pytest.raises(ValueError, match=message):
            _engine.Measurement(content, [], _engine.L2Mode.cold)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("c220 l2_line_bytes 3", "there is no fitted timing parameter 'l2_line_bytes'"),
        ("c220 write_back_cost 1,5", "expected a generation, a name and a number"),
    ],
)
def test_a_bad_parameter_file_is_refused(tmp_path, line, message):
    (tmp_path / "card.txt").write_text(f"ascsim timing parameters, version 1\n{line}\n")
    variables = os.environ | {"ASCSIM_TIMING": str(tmp_path / "card.txt")}
    code = "import ascsim; ascsim.profile()"
    ended = subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True, text=True, check=False)
    assert f"card.txt:2: {message}" in ended.stderr


def test_the_manual_s_tables_are_up_to_date():
    assert manual.read() == manual.tables(), "run `make calibrate`"


def test_the_quoted_error_is_that_of_the_left_out_predictions():
    with (Path(ascsim.__file__).parent / "held_out.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if not row["left_out"]]
    predicted, measured = (np.array([float(row[key]) for row in rows]) for key in ("predicted_us", "measured_us"))
    errors = abs(predicted / measured - 1)
    for size, alike in ((2**14, predicted < 20), (2**23, (predicted >= 20) & (predicted < 200))):
        with ascsim.profile() as profile:
            launch = predict_stream(size=size)
        assert f"outside the fit: {np.median(errors[alike]):.0%} for" in str(profile)
        assert f"{np.median(errors):.0%} overall" in str(profile)
        assert launch.to_dict()["expected_error"]["measured_launches"] == alike.sum()
