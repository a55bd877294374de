#!/bin/sh
# Starts the portable program that has this script's name.
self=$(readlink -f "$0")
root=${self%/bin/*}
program=$root/libexec/${self##*/}

# Our libraries need a C library as new as the one they were built on. An older host gets that one too.
if printf '%s\n' '@GLIBC@' "$(getconf GNU_LIBC_VERSION 2>/dev/null)" | sort --check=quiet --version-sort; then
  exec "$program" "$@"
fi
# The loader lies in bin/, so that a program which looks beside itself for framepeak-cli finds this script.
exec "$root/bin/.loader" --library-path "$root/lib/runtime" --argv0 "$self" "$program" "$@"
