# Makes the JVM's AOT caches, which are what makes a start quick. Needs SKEP_ROOT and java.sh, and then JAVA_HOME,
# LIB (the folder of the jars) and CACHES (the folder for what is made here).

# The cache that is wanted: skep, or remote for a beeline that reaches a server and needs none of the engine.
CACHE=skep

# Flags of the user's that the cache must be made with.
AOT_FLAGS=()

# read_class_path [server]: sets CLASS_PATH. The server's only adds to the usual one, and so can share its cache.
read_class_path() {
  local usual more
  { read -r usual && read -r more; } <"$LIB/class-path"
  [ "${1:-}" = server ] || more=
  CLASS_PATH=$usual$more
  CLASS_PATH=${CLASS_PATH//:/:"$LIB"/}
  CLASS_PATH=${CLASS_PATH#:}
}

wants_aot_cache() {
  [ "${SKEP_AOT:-1}" != 0 ] && [ ! -e "$CACHES/$CACHE.aot" ]
}

# `skep --prepare`: makes both caches now, also those that failed before.
prepare_aot_caches() {
  PREPARING=1
  for CACHE in skep remote; do
    SKEP_AOT=0 find_code
    [ -s "$CACHES/$CACHE.aot" ] || rm -f "$CACHES/$CACHE.aot"
    SKEP_AOT=1 find_code
    [ -s "$CACHES/$CACHE.aot" ] || exit 1
  done
  echo "Skep is prepared. Its caches are in $CACHES."
}

# take_lock FOLDER [wait]: holds the folder's lock until this shell exits. Without `wait`, fails if another has it.
# The lock is a link that holds its owner's process id: making one is atomic, and needs no tool that macOS lacks.
take_lock() {
  local holder said= self
  # In a subshell, $$ is the parent's id, and macOS's bash has no BASHPID.
  self=$(exec sh -c 'echo $PPID')
  LOCK=$1/lock
  until ln -s "$self" "$LOCK" 2>/dev/null; do
    if ! holder=$(readlink "$LOCK"); then
      # Either its owner has just let go, or the disk is full.
      [ "${said:-}" != gone ] || { echo "Cannot write to $1." && exit 1; }
      said=gone
    elif ! kill -0 "$holder" 2>/dev/null && [ ! -e "/proc/$holder" ] && mkdir "$LOCK.$holder" 2>/dev/null; then
      # Its owner died. Only one waiter gets here at a time, so none removes another's new lock.
      [ "$(readlink "$LOCK")" != "$holder" ] || rm -f "$LOCK"
      rmdir "$LOCK.$holder"
    else
      [ "${2:-}" = wait ] || return 1
      [ "$said" = waiting ] || echo "Waiting for process $holder, which is getting Skep ready..."
      said=waiting
      sleep 0.3
    fi
  done
  trap 'rm -f "$LOCK"' EXIT
  trap 'exit 130' INT TERM HUP
}

# Left to itself, SQLite's driver unpacks its library at every start. The folder appears whole or not at all.
unpack_native_libraries() {
  [ ! -d "$CACHES/native" ] || return 0
  read_class_path
  rm -rf "$CACHES/native.new"
  mkdir "$CACHES/native.new"
  "$JAVA_HOME/bin/java" "${SKEP_JVM_FLAGS[@]}" -cp "$CLASS_PATH" dev.skep.cli.NativeLibraries "$CACHES/native.new"
  mv "$CACHES/native.new" "$CACHES/native"
}

# Keeps the classes and profiles that a typical run uses. A failure leaves an empty cache, so it is not tried again.
train_aot_cache() {
  local home=$CACHES/training cache=$CACHES/$CACHE.aot
  rm -rf "$home"
  # The first hive-site.xml wins, so this one keeps the run from the user's metastore.
  mkdir -p "$home/conf"
  echo '<configuration/>' >"$home/conf/hive-site.xml"
  read_class_path
  local java=("$JAVA_HOME/bin/java" "${SKEP_JVM_FLAGS[@]}" ${AOT_FLAGS[@]+"${AOT_FLAGS[@]}"} -cp "$CLASS_PATH"
    "-Dorg.sqlite.lib.path=$CACHES/native" "-Dskep.install=$SKEP_ROOT")
  if HOME=$home SKEP_HOME=$home HIVE_HOME='' HIVE_CONF_DIR='' "train_$CACHE" "-XX:AOTCacheOutput=$cache.new" \
    >/dev/null 2>"$CACHES/training.log" && [ -s "$cache.new" ]; then
    mv "$cache.new" "$cache"
  else
    echo "That failed, so Skep will start more slowly. See $CACHES/training.log."
    : >"$cache"
  fi
  rm -rf "$home"
}

# Runs a script with every common kind of statement.
train_skep() {
  "${java[@]}" "$1" dev.skep.cli.Main skep --hiveconf fs.defaultFS=skep:/// --hiveconf hive.cli.errors.ignore=true \
    -e 'source ${system:skep.install}/bin/lib/training.hql'
}

# Runs beeline against a server of its own, which listens on loopback and asks for a random password.
train_remote() (
  read_class_path server
  java+=(-cp "$CLASS_PATH")
  : >"$home/addresses"
  "${java[@]}" dev.skep.cli.Main skep server --port 0 --web-port 0 --hiveconf fs.defaultFS=skep:/// >"$home/addresses" &
  server=$!
  trap 'kill $server; wait' EXIT
  until url=$(grep -m1 -o 'jdbc:hive2:[^ ;]*' "$home/addresses"); do
    kill -0 $server || exit
    sleep 0.1
  done
  script=$SKEP_ROOT/bin/lib/training-beeline.hql
  "${java[@]}" "$1" dev.skep.cli.Main beeline -u "$url" -n admin -w "$home/admin-password" --hivevar a=b -i "$script" \
    -e "!connect $url;transportMode=http" -e "!run '$script'"
)
