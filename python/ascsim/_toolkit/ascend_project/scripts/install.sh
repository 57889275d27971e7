#!/bin/sh
# Projects copy this folder into their package. ascsim's installer has no use for it.
echo "install the package with its .run file" >&2
exit 1
