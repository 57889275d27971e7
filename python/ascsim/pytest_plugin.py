"""`pytest --ascsim-check` fails each test whose launches the checker finds an error in."""

from __future__ import annotations

import os
from collections.abc import Generator
from typing import Any

import pytest

from ascsim import _engine
from ascsim._check import Finding, Report
from ascsim._errors import warn
from ascsim._report_folder import ReportFolder, checker_settings


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("ascsim")
    group.addoption("--ascsim-check", action="store_true", help="fail tests whose kernels would go wrong on the chip")
    group.addoption("--ascsim-half-overflow", action="store_true", help="as --ascsim-check, and float16 overflow too")
    group.addoption("--ascsim-allow", action="append", default=[], metavar="CODE", help="ignore such findings")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "ascsim_allow(*codes): under --ascsim-check, ignore findings with these codes; with no code, all"
    )
    if config.option.ascsim_check or config.option.ascsim_half_overflow:
        try:
            config.pluginmanager.register(_Checking(config.option.ascsim_half_overflow, config.option.ascsim_allow))
        except ValueError as error:
            raise pytest.UsageError(f"--ascsim-allow: {error}") from None


def _codes_of(mark: pytest.Mark) -> tuple[str, ...]:
    """A mark with no code allows every finding, so `code=...` must not pass for one."""
    if mark.kwargs.keys() - {"reason"} or not all(isinstance(code, str) for code in mark.args):
        raise ValueError('give each code as a string, by position, as in ascsim_allow("pipe-race", "uninit-read")')
    return mark.args


class _Checking:
    """Checks each phase of a test. A fixture's launches count against the test that sets it up or tears it down.

    Its hooks are in the style that every release of pluggy knows.
    """

    def __init__(self, half_overflow: bool, allow: list[str]) -> None:
        self._half_overflow = half_overflow
        self._allow = allow
        self._settings = checker_settings(half_overflow, allow)
        self._children: ReportFolder | None = None
        self._findings: list[Finding] = []
        self._mistake: ValueError | None = None

    def pytest_unconfigure(self) -> None:
        if self._children is not None:
            self._children.remove()

    def _checked(self, item: pytest.Item) -> Generator[None, Any, None]:
        if self._children is None:  # Not before the first test: the controller of pytest-xdist runs none.
            self._children = ReportFolder(self._settings)
            self._children.watch_this_process()
        marks: list[tuple[str, ...]] = []
        allowed = set(self._allow)
        try:
            marks = [_codes_of(mark) for mark in item.iter_markers("ascsim_allow")]
            allowed = allowed.union(*marks)
            checker = _engine.Checker(self._half_overflow, sorted(allowed))
        except ValueError as error:
            checker, self._mistake = _engine.Checker(self._half_overflow), error
        checker.attach()
        yield
        checker.detach()
        found = Report(checker.json).findings + self._children.take_findings(except_from=os.getpid()).findings
        self._findings = [] if () in marks else [finding for finding in found if finding.code not in allowed]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None, Any, None]:
        yield from self._checked(item)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, Any, None]:
        yield from self._checked(item)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> Generator[None, Any, None]:
        yield from self._checked(item)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        findings, mistake, self._findings, self._mistake = self._findings, self._mistake, [], None
        if call.excinfo is not None:
            # A test that fails by itself keeps its own failure, which the findings may explain.
            if findings:
                item.add_report_section(call.when, "ascsim", "\n\n".join(map(str, findings)))
            return
        try:
            if mistake is not None and call.when == "setup":
                pytest.fail(f"ascsim_allow: {mistake}", pytrace=False)
            for finding in findings:
                if finding.severity == "warning":
                    warn(str(finding), finding.file, finding.line)
            if errors := [str(finding) for finding in findings if finding.severity == "error"]:
                pytest.fail("\n\n".join(errors), pytrace=False)
        except (Warning, pytest.fail.Exception):
            call.excinfo = pytest.ExceptionInfo.from_current()
