"""-p FOLDER: writes the index of compiled kernels. It is empty, since ascsim compiles each when a call needs it."""

import argparse
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("-p", "--path", type=Path, required=True)
(parser.parse_known_args()[0].path / "binary_info_config.json").write_text("{}\n")
