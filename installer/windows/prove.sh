#!/usr/bin/env bash
# Proves the packages of `installer/package.sh windows` under Wine, against the Linux programs in build/bin.
# Usage: installer/windows/prove.sh [MOVIE.tif]
set -euo pipefail
# shellcheck source=../proof.sh
source "$(dirname "$(realpath "$0")")/../proof.sh"

# Wine's own OpenCL.dll passes calls on to the host's drivers. An override takes it away.
with_opencl() { WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" wine "$@"; }
without_opencl() { WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,opencl=" wine "$@"; }

# An NSIS uninstaller hands its work to a copy of itself and returns at once.
to_the_end() { without_opencl "$@" && wineserver --wait; }

# Wine has none of Windows' fonts. Left alone it takes a font for formulas, whose tall lines hide the text of a field.
replace_font() { to_the_end reg add 'HKCU\Software\Wine\Fonts\Replacements' /v "$1" /d "$2"; }

is_registered() { without_opencl reg query 'HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Framepeak'; }

is_gone() { [[ $(ls -A "$installed") == mine.txt && ! -e $shortcut ]] && ! is_registered; }

# Wine has DLLs that Windows lacks, such as zlib1.dll, so starting under Wine is not proof enough.
has_every_dll() {
  local windows='advapi32|api-ms-win-.*|authz|comdlg32|d3d9|d3d11|dwmapi|dwrite|dxgi|gdi32|imm32|kernel32|mpr|msvcrt'
  windows+='|netapi32|ole32|oleaut32|setupapi|shcore|shell32|shlwapi|user32|userenv|uxtheme|version|winmm|ws2_32|wtsapi32'
  local imports
  imports=$(find "$1" \( -name '*.dll' -o -name '*.exe' \) -exec x86_64-w64-mingw32-objdump -p {} + |
    sed -n 's/.*DLL Name: //p' | sort -u | grep -viE "^($windows)\.dll$") || return
  (cd "$1" && xargs ls <<<"$imports")
}

digests() { "$@" check --no-opencl | grep -oE '\b[0-9a-f]{16,}\b'; }

same_digests() { digests "$native" >linux.txt && digests without_opencl "$1" >windows.txt && cmp linux.txt windows.txt; }

start_proof windows "${1:-}"
name=framepeak-$version-windows-x86_64
export WINEPREFIX=$work/wine WINEDEBUG=-all,err+module
user=$WINEPREFIX/drive_c/users/$(id -un)
installed=$user/AppData/Local/Programs/Framepeak
shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Framepeak.lnk"
expect "Wine starts as Windows 10" to_the_end winecfg -v win10
expect "it has a font for the window" replace_font Tahoma "DejaVu Sans"
expect "and one for code" replace_font "Courier New" "DejaVu Sans Mono"

echo "== The installer, with no OpenCL.dll"
expect "it asks for no administrator" grep -aq 'level="asInvoker"' "$packages/$name.exe"
expect "it installs silently" to_the_end "$packages/$name.exe" /S
expect "it adds a Start menu entry" test -f "$shortcut"
expect "it registers its uninstaller" is_registered
prove_command_line without_opencl "$installed/framepeak-cli.exe"
expect "check prints the same digests as on Linux" same_digests "$installed/framepeak-cli.exe"
expect "the window opens (installed.png)" shows_movie installed.png without_opencl "$installed/framepeak.exe"
touch "$installed/mine.txt"
expect "it uninstalls silently" to_the_end "$installed/uninstall.exe" /S
expect "only the user's own file is left" is_gone

echo "== The zip, with Wine's OpenCL.dll"
unzip -q "$packages/$name.zip"
expect "it holds every DLL that is not part of Windows" has_every_dll "$name"
expect "it lists an OpenCL device" prints '"id": *"opencl' with_opencl "$name/framepeak-cli.exe" devices --json
expect "that device gives the same rows" same_rows opencl with_opencl "$name/framepeak-cli.exe"
expect "a lesson passes its check" races_lesson with_opencl "$name/framepeak-cli.exe"
expect "check passes on every device" with_opencl "$name/framepeak-cli.exe" check
expect "the window opens (portable.png)" shows_movie portable.png with_opencl "$name/framepeak.exe"
wineserver --kill || true
rm -rf "$WINEPREFIX"
echo "All proved. Look at the screenshots in $work."
