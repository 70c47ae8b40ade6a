package dev.skep.tables.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.settings.Settings;
import dev.skep.tables.Site;
import dev.skep.tables.fs.LocalFileSystem;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FsShellTest {
    @TempDir
    Path home;

    @TempDir
    Path local;

    private record Result(int code, String out, String err) {}

    private Result run(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        InputStream in = new ByteArrayInputStream("piped\n".getBytes(StandardCharsets.UTF_8));
        int code = new FsShell(
                        LocalFileSystem.open(home), Settings.DEFAULTS, System.getProperty("user.name"), in, out, err)
                .run(List.of(line.split(" ", -1)));
        return new Result(code, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    private String ok(String line) {
        Result result = run(line);
        assertThat(result).as(line).isEqualTo(new Result(0, result.out, ""));
        return result.out;
    }

    private String fails(String line) {
        Result result = run(line);
        assertThat(result.code).as(line).isEqualTo(1);
        return result.err.strip();
    }

    @BeforeEach
    void putFiles() {
        Site.put(local.resolve("in/a.txt"), "a".repeat(2494));
        Site.put(local.resolve("in/sub/b.txt"), "b\n");
        ok("-put " + local.resolve("in") + " /d");
    }

    @Test
    void lists() {
        ok("-chmod -R 750 /d");
        ok("-chmod u-x,o+r,g= /d/a.txt");
        assertThat(ok("-ls /d/")).matches("""
                Found 2 items
                -rw----r--   1 \\S+ \\S+       2494 \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d /d/a.txt
                drwxr-x---   - \\S+ \\S+          0 \\S+ \\S+ /d/sub
                """);
        assertThat(ok("-ls -R -C -r skep:/d")).isEqualTo("skep:/d/sub\nskep:/d/sub/b.txt\nskep:/d/a.txt\n");
        assertThat(ok("-ls -C /d/{a,sub/b}.t?t")).isEqualTo("/d/a.txt\n/d/sub/b.txt\n");
        assertThat(ok("-ls")).isEmpty();
        ok("-touchz x");
        assertThat(ok("-ls -C") + ok("-ls -C x*")).isEqualTo("x\nx\n");
    }

    @Test
    void measures() {
        assertThat(ok("-du /d")).isEqualTo("2494  2494  /d/a.txt\n2     2     /d/sub\n");
        assertThat(ok("-du -s -h /d")).isEqualTo("2.4 K  2.4 K  /d\n");
        assertThat(ok("-count /d")).isEqualTo("           2            2               2496 /d\n");
        assertThat(List.of("-e /d", "-d /d", "-f /d", "-s /d/a.txt", "-z /d/a.txt", "-e /no"))
                .map(test -> run("-test " + test).code)
                .containsExactly(0, 0, 1, 0, 1, 1);
    }

    @Test
    void prints() throws IOException {
        ok("-put - /d/piped");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(local.resolve("z.gz")))) {
            out.write('z');
        }
        assertThat(ok("-cat /d/sub/* /d/piped")).isEqualTo("b\npiped\n");
        assertThat(ok("-text file://" + local + "/z.gz /d/piped")).isEqualTo("zpiped\n");
        assertThat(ok("-head /d/a.txt") + ok("-tail /d/a.txt")).hasSize(2048);
        assertThat(fails("-cat /d /nope"))
                .isEqualTo("cat: `/d': Is a directory\ncat: `/nope': No such file or directory");
        assertThat(fails("-cat " + local + "/z.gz")).contains("file://" + local + "/z.gz");
    }

    @Test
    void copiesAndMovesWithoutReplacing() {
        ok("-cp /d /e");
        ok("-mv /e/a.txt /e/sub");
        assertThat(fails("-cp /d/sub/b.txt /e/sub/a.txt")).isEqualTo("cp: `/e/sub/a.txt': File exists");
        assertThat(fails("-cp -f /d/a.txt /d")).endsWith("are identical");
        assertThat(fails("-mv /d /d/sub")).isEqualTo("mv: `/d' to `/d/sub/d': is a subdirectory of itself");
        assertThat(fails("-cp /d/a.txt /no/x")).startsWith("cp: `/no/x': No such file or directory");
        ok("-cp -f /d/sub/b.txt /e/sub/a.txt");
        ok("-get /e " + local.resolve("out"));
        ok("-getmerge -nl /e/sub " + local.resolve("out/all"));
        assertThat(Site.contents(local.resolve("out")))
                .isEqualTo(Map.of("sub/a.txt", "b\n", "sub/b.txt", "b\n", "all", "b\n\nb\n\n"));
    }

    @Test
    void aMoveDeletesJustTheSourcesThatArrived() {
        Site.put(local.resolve("out/a.txt"), "refused");
        Site.put(local.resolve("out/c/1"), "one");
        Site.put(local.resolve("out/c/2"), "two");
        Site.put(local.resolve("out/sub/b.txt"), "refused");
        Site.put(local.resolve("out/sub/z"), "z");
        assertThat(fails("-moveFromLocal " + local.resolve("out") + "/* /d").lines())
                .containsExactly(
                        "moveFromLocal: `/d/a.txt': File exists", "moveFromLocal: `/d/sub/b.txt': File exists");
        assertThat(Site.contents(local.resolve("out"))).containsOnlyKeys("a.txt", "sub/b.txt", "sub/z");
        assertThat(ok("-cat /d/c/* /d/sub/*")).isEqualTo("onetwob\nz");
    }

    @Test
    void sourcesOfOneNameArriveInTheirOrder() {
        for (int i = 0; i < 10; i++) {
            Site.put(local.resolve("many/" + i + "/same"), "from " + i);
        }
        assertThat(fails("-put " + local.resolve("many") + "/*/same /d").lines())
                .hasSize(9);
        assertThat(ok("-cat /d/same")).isEqualTo("from 0");
        ok("-put -f " + local.resolve("many") + "/*/same /d");
        assertThat(ok("-cat /d/same")).isEqualTo("from 9");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        FsShell shell = new FsShell(
                LocalFileSystem.open(home),
                Settings.DEFAULTS,
                "ann",
                InputStream.nullInputStream(),
                new BufferedOutputStream(closed),
                OutputStream.nullOutputStream());
        assertThat(shell.run(List.of("-cat", "/d/sub/b.txt"))).isEqualTo(1);
    }

    @Test
    void makesAndRemoves() {
        assertThat(fails("-mkdir /x/y")).isEqualTo("mkdir: `skep:/x': No such file or directory");
        ok("-mkdir -p /x/y /x/y");
        assertThat(fails("-rm /d")).isEqualTo("rm: `/d': Is a directory");
        assertThat(fails("-rmdir /x")).endsWith("Directory is not empty");
        assertThat(fails("-rm -r /../..")).contains("Refusing");
        assertThat(ok("-rm -r -f -skipTrash /d/* /nope")).isEqualTo("Deleted /d/a.txt\nDeleted /d/sub\n");
    }

    @Test
    void explainsBadCommandLines() {
        assertThat(List.of("-ls -z", "-mv a", "-chmod 99 /d", "-setrep 3 /d", "-lss"))
                .map(this::run)
                .allMatch(result -> result.code == FsShell.USAGE_ERROR);
        assertThat(run("-setrep 3 /d").err).contains("needs a real Hadoop");
        assertThat(ok("-help")).contains("-getmerge [-nl]");
    }
}
