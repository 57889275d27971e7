"""`pytest --ascsim-check` fails each test whose launches the checker finds an error in."""

from collections.abc import Generator

import pytest

import ascsim
from ascsim._errors import warn


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("ascsim")
    group.addoption("--ascsim-check", action="store_true", help="fail tests whose kernels would go wrong on the chip")
    group.addoption("--ascsim-half-overflow", action="store_true", help="as --ascsim-check, and float16 overflow too")
    group.addoption("--ascsim-allow", action="append", default=[], metavar="CODE", help="pass over such findings")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "ascsim_allow(*codes): under --ascsim-check, pass over findings with these codes, or with none, all"
    )


# Launches in a fixture count against the test that sets it up or tears it down.
def _checked(item: pytest.Item) -> Generator[None, None, None]:
    options = item.config.option
    marks = [mark.args for mark in item.iter_markers("ascsim_allow")]
    if not (options.ascsim_check or options.ascsim_half_overflow) or () in marks:
        return (yield)
    allowed = set(options.ascsim_allow).union(*marks)
    with ascsim.check(half_overflow=options.ascsim_half_overflow) as report:
        try:
            yield
        except Exception:
            # A test that fails by itself keeps its own failure, which the findings may explain.
            if report.findings:
                item.add_report_section("call", "ascsim", str(report))
            raise
    findings = [finding for finding in report.findings if finding.code not in allowed]
    for finding in findings:
        if finding.severity == "warning":
            warn(str(finding), finding.file, finding.line)
    if errors := [str(finding) for finding in findings if finding.severity == "error"]:
        pytest.fail("\n\n".join(errors), pytrace=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, None, None]:
    yield from _checked(item)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    yield from _checked(item)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Item) -> Generator[None, None, None]:
    yield from _checked(item)
