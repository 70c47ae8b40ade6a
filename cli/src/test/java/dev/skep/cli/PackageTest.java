package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.cli.Launcher.Result;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Makes the archives, and uses them as someone would who has no checkout, Maven or Node.js.
@Tag("peers")
class PackageTest {
    /// All that a package's user has on the `PATH`.
    private static final String TOOLS = "bash sh cksum date grep ln ls mkdir mv readlink renice rm rmdir sleep tail";

    private static final String UPPER =
            "CREATE TEMPORARY FUNCTION up AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'; SELECT up('a')";

    private static Path checkout;

    @TempDir
    Path folder;

    @BeforeAll
    static void makeArchives(@TempDir Path folder) throws Exception {
        checkout = FreshCheckout.root();
        FreshCheckout.launcher(folder)
                .run(checkout.resolve("scripts/package").toString(), "runtime", "hive-udf")
                .rows();
    }

    @AfterEach
    void removeLinks() throws Exception {
        new Launcher(folder).bash("rm -rf tools");
    }

    @Test
    void theArchiveWithJavaServesAnOrdinaryUserFromAReadOnlyFolder() throws Exception {
        Path install = unpack(archive("*-linux-*.tar.gz"));
        Launcher user = ordinaryUser(install);
        String skep = folder.resolve("commands/skep").toString();
        assertThat(user.run(skep, "-S", "-e", "CREATE TABLE boats STORED AS ORC AS SELECT 'Gull' AS name"))
                .isEqualTo(new Result(0, "", ""));

        // That start has left the making of the cache to the background.
        assertThat(user.run(skep, "--prepare").err()).contains("Waiting for process");
        user.environment().put("SKEP_JAVA_OPTS", "-XX:AOTMode=on -XX:+PrintCommandLineFlags");
        Result cached = user.run(skep, "-S", "-e", "SELECT name FROM boats");
        assertThat(cached.rows()).isEqualTo("Gull\n");
        assertThat(cached.err()).contains("-XX:AOTCache=" + folder.resolve("home/.cache/skep"));

        user.environment().put("SKEP_JAVA_OPTS", "-XX:AOTMode=on");
        try (ServerProcess server = ServerProcess.start(user, skep, "--auth", "none");
                InputStream page = URI.create(server.webUrl()).toURL().openStream()) {
            String beeline = folder.resolve("commands/beeline").toString();
            assertThat(user.run(beeline, "-u", server.jdbcUrl(), "--outputformat=csv2", "-e", "SELECT name FROM boats")
                            .rows())
                    .isEqualTo("name\nGull\n");
            assertThat(page).hasBinaryContent(Files.readAllBytes(install.resolve("web/index.html")));
        }
        assertThat(install.resolve("THIRD-PARTY.txt"))
                .content(StandardCharsets.UTF_8)
                .contains("org.xerial:sqlite-jdbc", "codemirror");
    }

    @Test
    void thePlainArchiveRunsWithNoCacheFolderAndTakesAnAddOn() throws Exception {
        Path install = unpack(Path.of(archive("*-hive-udf.tar.gz").toString().replace("-hive-udf", "")));
        String skep = install.resolve("bin/skep").toString();
        Launcher owner = new Launcher(folder);
        owner.environment().remove("SKEP_CLASSPATH");
        owner.environment().put("SKEP_CACHE", "/dev/null/cache");
        assertThat(owner.run(skep, "--version").rows()).matches("Skep \\d\\S+\n");

        Path addOn = archive("*-hive-udf.tar.gz");
        assertThat(owner.run(skep, "-e", UPPER).err()).contains("'" + skep + "' --add-plugin " + addOn.getFileName());
        assertThat(owner.run(skep, "--add-plugin", "hive-udf").err()).contains("takes an add-on archive");
        assertThat(owner.run(skep, "--add-plugin", skep).err()).contains("is not an add-on");
        owner.run(skep, "--add-plugin", addOn.toString()).rows();
        assertThat(owner.run(skep, "-e", UPPER).rows()).isEqualTo("A\n");
    }

    @Test
    void aSeparateMavenProjectEmbedsTheDriver() throws Exception {
        Launcher launcher = FreshCheckout.launcher(folder);
        launcher.environment().put("JAVA_HOME", System.getProperty("java.home"));
        String printed = launcher.bash(
                """
                # A repository that shares all but Skep's own artifacts with the user's, which gets none of those.
                repository=$PWD/repository
                trap 'rm -rf "$repository"' EXIT
                mkdir -p "$repository/dev"
                for group in "$2"/* "$2"/dev/*; do
                  case $group in "$2"/dev | "$2"/dev/skep | *'*') ;; *) ln -s "$group" "$repository/${group#"$2"/}" ;; esac
                done
                cd "$1"
                mvn -B -q "-Dmaven.repo.local=$repository" -Dmaven.test.skip -pl session -am install
                mvn -B -q "-Dmaven.repo.local=$repository" -f examples/embedded compile exec:exec
                """,
                checkout.toString(),
                System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository"));
        assertThat(printed).contains("Gull 42\nWren 7\n");
    }

    private static Path archive(String glob) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(checkout.resolve("dist"), glob)) {
            return files.iterator().next();
        }
    }

    private Path unpack(Path archive) throws Exception {
        Path install = Files.createDirectory(folder.resolve("R&D tools"));
        new Launcher(folder)
                .bash("tar -xzf \"$1\" -C \"$2\" --strip-components=1", archive.toString(), install.toString());
        return install;
    }

    /// Makes `commands`, which reach Skep through links, and as `nobody` if the tests run as root.
    private Launcher ordinaryUser(Path install) throws Exception {
        new Launcher(folder).bash("""
                chmod 755 .
                chmod -R a-w "$1"
                mkdir -m 777 home tools commands
                for tool in $2; do ln -s "$(type -P "$tool")" tools; done
                become=
                [ "$(id -u)" != 0 ] || become="$(type -P setpriv) --reuid=65534 --regid=65534 --clear-groups"
                for name in skep beeline; do
                  ln -s "$1/bin/$name" tools
                  printf '#!/bin/sh\\nexec %s %s "$@"\\n' "$become" "$name" >commands/$name
                  chmod 755 commands/$name
                done
                """, install.toString(), TOOLS);
        Launcher user = new Launcher(folder);
        user.environment().clear();
        user.environment().put("HOME", folder.resolve("home").toString());
        user.environment().put("PATH", folder.resolve("tools").toString());
        return user;
    }
}
