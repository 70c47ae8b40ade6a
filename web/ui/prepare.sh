# Sourced by test and time, in this folder. Builds all that they need, so that no clock runs while it is built.
./install --tools
CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome)} ||
  { echo "This needs Chromium. Install it (apt install chromium), or name it in CHROMIUM." >&2 && exit 1; }
export CHROMIUM

root=$(cd ../.. && pwd)
if [ -n "${SKEP_CLASSPATH:-}" ]; then
  ./build "$root/build/web"
  export SKEP_JAVA_OPTS="${SKEP_JAVA_OPTS:-} -Dskep.web.page=$root/build/web"
else
  "$root/bin/skep" server --help >/dev/null
fi
