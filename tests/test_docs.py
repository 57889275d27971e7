"""Follows each page of the manual as a reader would, in an empty folder that has `examples/`.

| Block | What is done with it |
|---|---|
| python or cpp, whose first line is a comment with a file's name | It is saved there |
| Any other python | It runs, after the page's earlier ones. `print(...)  # text` must print that text |
| Any other cpp | It must be part of a file that the page has made |
| diff | It is applied to the saved file that has its old lines |
| console | Each `$` line runs, and must show the lines below it. It must succeed unless they show an error. |
| sh, text | It needs a network, a card or the reader's own files, and is not run |

In what is shown, `...` stands for any lines. A `cd` or an `eval` holds for the later commands of its page.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import define

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# What the linker and ASan itself say of any program under a sanitizer.
SANITIZER_NOTICES = re.compile(
    r".*lib[at]san.*: warning: .*\n|==\d+==WARNING: ASan doesn't fully support makecontext.*\n"
)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)


def pattern(shown, indent=""):
    lines = shown.splitlines()
    return "".join(r"(?:.*\n)*?" if line.strip() == "..." else f"{indent}{re.escape(line)} *\n" for line in lines)


def run_commands(block, folder, setting):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        if command.startswith(("cd ", "eval ")):
            setting.append(command)
            continue
        done = subprocess.run(
            " && ".join([*setting, command]), shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        output = done.stdout.replace(f"{folder}/", "")
        output = SANITIZER_NOTICES.sub("", output)
        assert re.fullmatch(pattern(shown), output), f"$ {command}\n{output}"
        assert (done.returncode != 0) == bool(re.search(r"^\S* ?\S+: error\[", shown, re.MULTILINE)), (
            f"$ {command}\n{output}"
        )


def apply_diff(block, files):
    old, new = ("".join(line[1:] for line in block.splitlines(True) if line[0] != other) for other in "+-")
    (file,) = [file for file in files if old in file.read_text()]
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.delenv("ASCSIM_PLATFORM", raising=False)
    return tmp_path


@pytest.mark.parametrize(
    "page", [page for page in PAGES if {"python", "console"} & dict(blocks(page)).keys()], ids=lambda page: page.stem
)
def test_the_examples_do_what_they_show(page, folder, capsys):
    saved, names, setting = [], {}, []
    for language, block in blocks(page):
        if named := re.match(r"(?:#|//) (\w+\.\w+)\n", block):
            saved.append(folder / named[1])
            saved[-1].write_text(block)
        elif language == "python":
            names = define(f"{block}kernel = globals()", **names)
            printed = capsys.readouterr().out.splitlines()
            assert set(re.findall(r"print\(.*\)  # (.*)", block)) <= set(printed)
        elif language == "cpp":
            assert any(re.search(pattern(block, " *"), file.read_text()) for file in folder.glob("*/*.asc")), block
        elif language == "diff":
            apply_diff(block, saved)
        elif language == "console":
            run_commands(block, folder, setting)
        else:
            assert language in ("sh", "text", ""), block


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"(`+).*?\1", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@each_page
def test_the_paths_and_make_targets_exist(page):
    text = page.read_text()
    for path in re.findall(r"`((?:bench|examples|include|python|src|tests)/[\w./]*)`", text):
        assert (ROOT / path).exists(), path
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(re.findall(r"(?:^|`)make ([\w-]+)", text, re.MULTILINE)) <= set(targets)


def test_the_readme_lists_every_page():
    assert set(re.findall(r"^\| \[.*\]\(docs/(.*)\)", PAGES[0].read_text(), re.MULTILINE)) == {
        page.name for page in PAGES[1:]
    }


def test_a_test_or_an_example_uses_every_name_that_is_listed_as_supported():
    section = (ROOT / "docs/ascendc.md").read_text().partition("## What is supported")[2].partition("Not supported")[0]
    listed = {name for span in re.findall(r"`(.*?)`", section) for name in re.findall(r"\w+\b(?!\*)", span)}
    files = [file for folder in ("tests", "examples") for file in (ROOT / folder).rglob("*")]
    sources = [file.read_text(errors="replace") for file in files if file.suffix in (".py", ".asc", ".cpp", ".h")]
    assert len(listed) > 100
    assert listed - {name for source in sources for name in re.findall(r"\w+", source)} == set()
