# Sourced by the scripts here and in peers/. Sets SKEP_ROOT and JAVA_HOME.
SKEP_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

DEPENDENCY_PLUGIN=org.apache.maven.plugins:maven-dependency-plugin:3.8.1

# Maven, quiet and off stdout.
quiet_maven() {
  mvn -B -q -Dstyle.color=never "$@" >&2
}

# peer_class_path NAME: prints the class path of peers/NAME/pom.xml, fetching the jars on first use.
peer_class_path() {
  local pom=$SKEP_ROOT/peers/$1/pom.xml list=$SKEP_ROOT/build/peers/$1.classpath
  if [ ! "$list" -nt "$pom" ]; then
    mkdir -p "$(dirname "$list")"
    quiet_maven -f "$pom" "$DEPENDENCY_PLUGIN:build-classpath" -Dmdep.outputFile="$list.$$" || return
    mv "$list.$$" "$list"
  fi
  cat "$list"
}
