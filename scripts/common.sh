# Sourced by the scripts here and in peers/. Sets SKEP_ROOT and JAVA_HOME.
SKEP_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

DEPENDENCY_PLUGIN=org.apache.maven.plugins:maven-dependency-plugin:3.8.1

# Maven, quiet and off stdout.
quiet_maven() {
  mvn -B -q -Dstyle.color=never "$@" >&2
}

