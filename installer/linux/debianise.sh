#!/usr/bin/env bash
# Adds what Debian's policy asks of an installed tree.
# Usage: debianise.sh PREFIX VERSION MAINTAINER
set -euo pipefail
cd "$1/share"

gzip -9n man/man1/*.1
gzip -9n >doc/framepeak/changelog.gz <<END
framepeak ($2) unstable; urgency=medium

  * Framepeak $2.

 -- $3  $(date --rfc-email --date="@${SOURCE_DATE_EPOCH:-$EPOCHSECONDS}")
END

# Highway's, KISS FFT's and CLI11's headers are compiled into the programs.
for package in libcli11-dev libhwy-dev libkissfft-dev opencl-clhpp-headers; do
  install -D -m 644 "/usr/share/doc/$package/copyright" "doc/framepeak/licences/$package.txt"
done
chmod -R u=rwX,go=rX "$1"
