# Keeps the build of a checkout up to date for bin/skep. Needs SKEP_ROOT, java.sh and aot.sh.
#
# Each build is a folder of its own under build/app, with copies of the jars, so that Maven does not disturb a
# running shell. build/app/current names the latest one, and has the time at which its sources were read.

APP=$SKEP_ROOT/build/app

find_code() {
  use_current_build
  code=("-Dskep.plugins=$BUILD/plugins")
  if [ "$command" = server ]; then
    . "$SKEP_ROOT/bin/lib/page.sh"
    use_current_page
    code+=("-Dskep.web.page=$PAGE")
  fi
}

# Sets BUILD, LIB, CACHES and JAVA_HOME.
use_current_build() {
  if ! is_current || wants_aot_cache; then
    if ! mkdir -p "$APP" 2>/dev/null || [ ! -w "$APP" ]; then
      read_current && return
      echo "Skep must be built first, and $APP is not writable. Run bin/skep once as its owner." >&2
      exit 1
    fi
    (update_build) </dev/null >&2
    read_current
  fi
}

# add_plugin NAME: makes plugins/NAME a part of this build and of later ones.
add_plugin() {
  if [[ $1 == */* || ! -f $SKEP_ROOT/plugins/$1/pom.xml ]]; then
    echo "There is no plugin '$1'. These can be added:" $(ls "$SKEP_ROOT/plugins") >&2
    exit 1
  fi
  if [ "$1" = hive-metastore ]; then
    echo "The $1 plugin is part of every build."
    return
  fi
  local was_current=
  ! is_current || was_current=1
  mkdir -p "$APP/plugins"
  [ -e "$APP/plugins/$1" ] || : >"$APP/plugins/$1"
  # A plugin that cannot be fetched must not stop every later build.
  trap "rm -f \"\$APP/plugins/$1\"" EXIT
  [ -z "$was_current" ] || (extend_build "$1") </dev/null >&2
  use_current_build
  trap - EXIT
  echo "The $1 plugin is installed."
}

# extend_build NAME: puts the plugin into the current build, where the processes that run on it find it at once.
extend_build() {
  take_lock "$APP" wait
  read_current
  [ ! -d "$BUILD/plugins/$1" ] || return 0
  echo "Fetching and building the $1 plugin..."
  PLUGINS=("plugins/$1")
  if ! run_maven package >"$APP/build.log" 2>&1; then
    cat "$APP/build.log"
    echo "The $1 plugin could not be built."
    exit 1
  fi
  rm -rf "$BUILD/plugins/.new"
  cp -R "$SKEP_ROOT/plugins/$1/target/plugins/$1" "$BUILD/plugins/.new"
  mv "$BUILD/plugins/.new" "$BUILD/plugins/$1"
}

# Sets PLUGINS to the source folders of the plugins that were added.
find_plugins() {
  local mark
  PLUGINS=()
  for mark in "$APP"/plugins/*; do
    [ ! -e "$mark" ] || PLUGINS+=("plugins/${mark##*/}")
  done
}

# Sets those from the latest build, if that can still run.
read_current() {
  local jdk
  [ -r "$APP/current" ] && { IFS= read -r BUILD && IFS= read -r jdk; } <"$APP/current" &&
    [[ $BUILD == "$APP"/* ]] && [ -r "$BUILD/lib/class-path" ] && [ -x "$jdk/bin/java" ] &&
    export JAVA_HOME=$jdk && LIB=$BUILD/lib CACHES=$BUILD
}

# Folders count as sources too, which is how a deleted file is noticed.
is_current() {
  local wanted=${JAVA_HOME:-}
  read_current || return 1
  if [ ! "$wanted" -ef "$JAVA_HOME" ] && is_new_jdk "$wanted" || [ "$JAVA_HOME/release" -nt "$APP/current" ]; then
    is_new_jdk "$wanted" && JAVA_HOME=$wanted
    return 1
  fi
  local plugin sources=("$SKEP_ROOT"/{pom.xml,bin/lib,*/pom.xml,*/src/main,plugins/hive-metastore/{pom.xml,src/main}})
  find_plugins
  for plugin in ${PLUGINS[@]+"${PLUGINS[@]}"}; do
    [ -d "$BUILD/$plugin" ] || return 1
    sources+=("$SKEP_ROOT/$plugin"/{pom.xml,src/main})
  done
  [ -z "$(find "${sources[@]}" -path '*/bench/src/main' -prune -o -newer "$APP/current" -print -quit)" ]
}

update_build() {
  take_lock "$APP" wait
  is_current || build
  read_current
  if wants_aot_cache; then
    echo "Preparing Skep for quick starts..."
    train_aot_cache
  fi
}

build() {
  find_jdk
  echo "Building Skep. This happens once, and again when its sources change..."
  local previous=${BUILD:-}
  find_plugins
  BUILD=$(mktemp -d "$APP/build-XXXXXX")
  chmod 755 "$BUILD"
  printf '%s\n' "$BUILD" "$JAVA_HOME" >"$BUILD/current"
  if ! run_maven package >"$APP/build.log" 2>&1; then
    cat "$APP/build.log"
    rm -rf "$BUILD"
    echo "Skep could not be built."
    exit 1
  fi
  install_jars "$BUILD"
  LIB=$BUILD/lib CACHES=$BUILD
  unpack_native_libraries
  mv "$BUILD/current" "$APP/current"
  # The build before stays, for the shells that are running on it.
  find "$APP" -maxdepth 1 -name 'build-*' ! -name "${BUILD##*/}" ! -name "${previous##*/}" -exec rm -rf {} +
}

# run_maven ARGUMENT...: on the shell, the PLUGINS and what they need.
run_maven() (
  if ! command -v mvn >/dev/null; then
    echo "Building Skep needs Maven. Install it (apt install maven, brew install maven), and run this again."
    exit 1
  fi
  modules=cli
  for plugin in ${PLUGINS[@]+"${PLUGINS[@]}"}; do
    modules+=,$plugin
  done
  cd "$SKEP_ROOT" && mvn -B -q -Dmaven.test.skip -Plarge-plugins -pl "$modules" -am "$@"
)

# install_jars FOLDER: copies what Maven has made to FOLDER/lib and FOLDER/plugins.
install_jars() {
  local jars jar plugin first='' last='' server=''
  IFS=: read -r -a jars <<<"$(cat "$SKEP_ROOT/cli/target/libraries.txt")"
  jars=("$SKEP_ROOT"/cli/target/skep-cli-*.jar "${jars[@]}")
  mkdir -p "$1/lib" "$1/plugins"
  cp "${jars[@]}" "$1/lib"
  # The jars of Hadoop, Hive and Parquet are slow to open. At the end of the path, only a search that needs them reaches them.
  for jar in "${jars[@]##*/}"; do
    case $jar in
      skep-web-* | fastexcel-* | opczip-* | javalin-* | jetty-* | jakarta.* | kotlin-* | curator-* | zookeeper-* | netty-* | guava-* | failureaccess-*)
        server+=:$jar
        ;;
      hadoop-* | hive-* | libthrift-* | mariadb-* | parquet-* | postgresql-*) last+=:$jar ;;
      *) first+=:$jar ;;
    esac
  done
  printf '%s\n' "$first$last" "$server" >"$1/lib/class-path"
  for plugin in ${PLUGINS[@]+"${PLUGINS[@]}"}; do
    cp -R "$SKEP_ROOT/$plugin/target/plugins/." "$1/plugins"
  done
}
