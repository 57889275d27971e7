#!/bin/sh
# TOOLKIT FOLDER: records which toolkit built a package.
sed 's/^Version=/custom_opp_compiler_version=/' "$1/version.info" >"$2/version.info"
