"""Runs a measured kernel once, and keeps what it takes to predict it again with other parameters."""

import json

import asc2
from ascsim import LaunchProfile, _engine


class Recorded:
    def __init__(self, row):
        asc2.set_platform("Model", row.chip)
        self.row = row
        self._profiler = _engine.Profiler(_engine.Keep.recording)
        self._profiler.attach()
        try:
            row.launch()
        finally:
            self._profiler.detach()
        self.launch = LaunchProfile(json.loads(self._profiler.summary(0)), dict)
        self.time_us = self.launch.pipe_times_us["aiv_vec_time"] if row.vector_pipe_only else self.launch.time_us

    def replay(self, changes):
        return self._profiler.replay(0, changes)
