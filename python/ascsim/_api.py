"""The public names of the package."""

from ascsim._ascendc.load import load
from ascsim._autotune import Autotuned, autotune
from ascsim._check import Finding, Report, check
from ascsim._errors import BuildError, DeviceError, DeviceWarning, TilingError
from ascsim._export.kernel import emit
from ascsim._operator.load import load_operator
from ascsim._prediction import Advice, LaunchProfile
from ascsim._profile import Profile, profile
from ascsim._tune import Trial, Tuning, tune

__all__ = [
    "Advice",
    "Autotuned",
    "BuildError",
    "DeviceError",
    "DeviceWarning",
    "Finding",
    "LaunchProfile",
    "Profile",
    "Report",
    "TilingError",
    "Trial",
    "Tuning",
    "autotune",
    "check",
    "emit",
    "load",
    "load_operator",
    "profile",
    "tune",
]
