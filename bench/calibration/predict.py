"""Runs a measured kernel once, and keeps what it takes to predict it again with other parameters."""

import asc2
from ascsim import LaunchProfile, _engine
from ascsim._json import parse


class Recorded:
    def __init__(self, row):
        asc2.set_platform("Model", row.chip)
        self.row = row
        self._clock = _engine.Clock(_engine.Keep.recording)
        self._clock.attach()
        try:
            row.launch()
        finally:
            self._clock.detach()
        self.launch = LaunchProfile(parse(self._clock.summary(0)), dict)
        self.time_us = self.launch.pipe_times_us["aiv_vec_time"] if row.vector_pipe_only else self.launch.time_us

    def replay(self, changes):
        return self._clock.replay(0, changes)
