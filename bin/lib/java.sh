# Finds a JDK and says how to run Skep on it. Sourced by bin/skep and by the scripts.

NEEDED_JAVA=25

# What a Java installation must have. A package needs no compiler.
NEEDED_TOOL=javac

SKEP_JVM_FLAGS=(
  -XX:MaxRAMPercentage=70
  # Otherwise loading classes sets off full collections.
  -XX:MetaspaceSize=128m
  -XX:-UsePerfData
  # A query's time is in loops over thousands of rows, which the compiler should reach soon. So it inlines less into
  # the code that runs once for each batch, and compiles a loop's method after few calls, not first the loop alone.
  -XX:InlineSmallCode=700 -XX:FreqInlineSize=100
  -XX:Tier3MinInvocationThreshold=2 -XX:Tier3BackEdgeThreshold=100000
  -XX:Tier4MinInvocationThreshold=10 -XX:Tier4BackEdgeThreshold=1000000
  # The optimizing compiler takes a core from the query, which code that merely plans queries is slow to repay.
  -XX:Tier4InvocationThreshold=20000 -XX:Tier4CompileThreshold=200000
  # The quick compiler gets that code early, because the interpreter is slowest just after a scan has emptied the caches.
  -XX:Tier0InvokeNotifyFreqLog=4 -XX:Tier3InvocationThreshold=16
  --enable-native-access=ALL-UNNAMED
  --sun-misc-unsafe-memory-access=allow
  # Stdout is for results. An AOT cache that does not suit the flags is passed over in silence.
  -XX:+DisplayVMOutputToStderr
  -Xlog:disable
  '-Xlog:all=warning,aot*=off,cds*=off:stderr'
  # Naming SLF4J's provider spares a search of every jar.
  -Dslf4j.provider=org.slf4j.nop.NOPServiceProvider
  -Dslf4j.internal.verbosity=ERROR
)

[[ $OSTYPE != linux* ]] || SKEP_JVM_FLAGS+=(-XX:+UseTransparentHugePages)

# Skep's heap is a few large arrays. The serial collector marks those in no time, never copies one that is made old, and
# grows the heap only when live data needs it, so memory that was touched once is used again. On a large machine its one
# thread would hold up the others.
choose_collector() {
  local megabytes=8192 cores=0 amount file
  if [ -r /proc/meminfo ] && read -r _ amount _ </proc/meminfo; then
    megabytes=$((amount / 1024))
  fi
  for file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
    if [ -r $file ] && read -r amount <$file && [[ $amount != max ]] && ((amount / 1048576 < megabytes)); then
      megabytes=$((amount / 1048576))
    fi
  done
  [ ! -d /sys/devices/system/cpu/cpu16 ] || cores=$(nproc)
  if [[ ${SKEP_JAVA_OPTS:-} == *-XX:+Use*GC* ]]; then
    return
  elif ((cores > 16 && megabytes > 32768)); then
    SKEP_JVM_FLAGS+=(-XX:+UseG1GC)
    return
  fi
  SKEP_JVM_FLAGS+=(-XX:+UseSerialGC -XX:PretenureSizeThreshold=1m -XX:MaxTenuringThreshold=1 -XX:MinHeapFreeRatio=40
    -Dskep.heap.own=true)
  if ((megabytes >= 4096)) && [[ ${SKEP_JAVA_OPTS:-} != *-Xm[snx]* ]]; then
    SKEP_JVM_FLAGS+=(-Xms1400m -Xmn224m)
  fi
}
choose_collector

# Java takes the encoding of arguments and file names from the locale, which cron and containers leave at ASCII.
[[ $OSTYPE == darwin* ]] || export LC_ALL=C.UTF-8

# is_new_jdk FOLDER: whether FOLDER holds a JDK that is new enough.
is_new_jdk() {
  [ -x "$1/bin/$NEEDED_TOOL" ] && [ -r "$1/release" ] || return 1
  local line
  while IFS= read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
      [ "${BASH_REMATCH[1]}" -ge $NEEDED_JAVA ]
      return
    fi
  done <"$1/release"
  return 1
}

# Exports JAVA_HOME, or exits with advice.
find_jdk() {
  is_new_jdk "${JAVA_HOME:-}" && return
  local on_path folder
  on_path=$(command -v $NEEDED_TOOL) && on_path=$(readlink -f "$on_path") || on_path=
  for folder in "${on_path%/bin/*}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    {,"${HOME:-}"}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/{.sdkman/candidates/java,.jdks,.asdf/installs/java,.local/share/mise/installs/java}/*; do
    if is_new_jdk "$folder"; then
      export JAVA_HOME=$folder
      return
    fi
  done
  echo "Skep needs a JDK $NEEDED_JAVA or newer, and found none.
Install one (apt install openjdk-$NEEDED_JAVA-jdk, brew install openjdk, or https://adoptium.net),
or set JAVA_HOME to the folder of one that you have." >&2
  exit 1
}
