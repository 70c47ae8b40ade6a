# Runs an unpacked archive of Skep for bin/skep. Needs SKEP_ROOT, java.sh and aot.sh.
#
# Only add_plugin writes to the installation. The AOT caches go to the user's cache folder, and are made in the
# background, so no statement waits for them.

LIB=$SKEP_ROOT/lib
NEEDED_TOOL=java
read -r PACKAGE <"$LIB/package-name"

# The sets of caches that are kept, for other versions, JDKs and flags.
KEPT_CACHES=6

find_code() {
  if [ -x "$SKEP_ROOT/runtime/bin/java" ]; then JAVA_HOME=$SKEP_ROOT/runtime; else find_jdk; fi
  code=("-Dskep.plugins=$SKEP_ROOT/plugins" "-Dskep.package=$PACKAGE" "-Dskep.web.page=$SKEP_ROOT/web")
  choose_cache_folder
  wants_aot_cache || return 0
  if ! mkdir -p "$CACHES" 2>/dev/null || [ ! -w "$CACHES" ]; then
    [ -z "${PREPARING:-}" ] || echo "Cannot write to $CACHES. Set SKEP_CACHE to a folder that you can write to." >&2
  elif [ -n "${PREPARING:-}" ]; then
    (take_lock "$CACHES" wait && fill_cache_folder) </dev/null >&2
  else
    # With job control it has a process group of its own, which Ctrl-C does not reach. The outer shell ends at once,
    # so that it is no child of Java's.
    (
      set -m
      (take_lock "$CACHES" && step_back && fill_cache_folder) </dev/null >/dev/null 2>&1 &
    )
  fi
}

# Sets CACHES and AOT_FLAGS. A cache fits only the jars, their times, the JVM, the collector and the kind of heap that
# it was made with, so the folder's name has a checksum of those.
choose_cache_folder() {
  local words word sum
  read -r -d '' -a words <<<"${SKEP_JAVA_OPTS:-}" || true
  AOT_FLAGS=()
  for word in ${words[@]+"${words[@]}"}; do
    case $word in -Xmx* | -XX:[+-]Use* | -XX:MaxRAM*) AOT_FLAGS+=("$word") ;; esac
  done
  sum=$(cksum <<<"$LIB $(date -r "$LIB/class-path" +%s) $JAVA_HOME $(<"$JAVA_HOME/release")
    ${SKEP_JVM_FLAGS[*]} ${AOT_FLAGS[*]:-}")
  CACHES=${SKEP_CACHE:-${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/skep}/$PACKAGE-${sum%% *}
  [[ $CACHES == /* ]] || CACHES=$PWD/$CACHES
}

# Lets the user's statements go first, for time and for memory. Lets go of their folder, and of the files and locks that
# their script holds.
step_back() {
  local descriptor
  renice -n 19 -p "$(readlink "$LOCK")" || true
  echo 1000 >/proc/self/oom_score_adj || true
  cd /
  for descriptor in /dev/fd/*; do
    descriptor=${descriptor##*/}
    ((descriptor < 3 || descriptor == 255)) || eval "exec $descriptor>&-"
  done
}

fill_cache_folder() {
  wants_aot_cache || return 0
  echo "Preparing Skep for quick starts..."
  unpack_native_libraries
  train_aot_cache
  # shellcheck disable=SC2012 # Only ls sorts by time everywhere, and these names are Skep's own.
  ls -td "${CACHES%/*}"/skep-*/native | tail -n +$((KEPT_CACHES + 1)) | while IFS= read -r old; do
    [ ! -e "${old%/*}/skep.aot" ] && [ ! -e "${old%/*}/remote.aot" ] || rm -rf "${old%/*}"
  done
}

# add_plugin ARCHIVE: unpacks an add-on of this version into the installation.
add_plugin() {
  local plugin
  if [ ! -f "$1" ]; then
    refuse "There is no file '$1'. In a package, --add-plugin takes an add-on archive, such as $PACKAGE-hadoop.tar.gz."
  fi
  plugin=$(tar -tzf - <"$1" 2>/dev/null | sed -n "s#^$PACKAGE/plugins/\([a-z-]*\)/\$#\1#p")
  [ -n "$plugin" ] || refuse "$1 is not an add-on of $PACKAGE. An add-on must have the version of the installation."
  [ -w "$SKEP_ROOT/plugins" ] || refuse "Cannot write to $SKEP_ROOT/plugins. Run this as the owner of the installation."
  # A damaged archive or a full disk must not leave half a plugin.
  UNPACKED=$(mktemp -d "$SKEP_ROOT/plugins/.new-XXXXXX")
  trap 'rm -rf "$UNPACKED"' EXIT
  tar -xpzf - -C "$UNPACKED" <"$1" || refuse "$1 could not be unpacked."
  rm -rf "${SKEP_ROOT:?}/plugins/$plugin"
  mv "$UNPACKED/$PACKAGE/plugins/$plugin" "$SKEP_ROOT/plugins"
  echo "The $plugin plugin is installed."
}

refuse() {
  echo "$1" >&2
  exit 1
}
