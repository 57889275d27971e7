import os
import shlex
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def toolkit_cache(tmp_path_factory):
    """Its path needs quoting in every script that names it."""
    return tmp_path_factory.mktemp("toolkit") / "the user's cache"


@pytest.fixture
def shell(toolkit_cache, tmp_path):
    """Runs commands as a user does after `eval "$(ascsim env)"`, and returns all that they print."""

    def run(commands, *, succeeds=True):
        script = f'set -e; eval "$({shlex.quote(sys.executable)} -m ascsim env)"\n{commands}'
        environment = os.environ | {"ASCSIM_CACHE": str(toolkit_cache)}
        environment["PATH"] = f"{os.path.dirname(sys.executable)}{os.pathsep}{environment['PATH']}"
        done = subprocess.run(
            ["bash", "-c", script],
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        return done.stdout

    return run
