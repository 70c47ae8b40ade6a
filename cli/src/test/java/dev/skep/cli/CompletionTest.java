package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Asks bash what `share/completion.bash` offers.
class CompletionTest {
    private static final String ASK = """
            set +e; . "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _skep; printf '%s\\n' "${COMPREPLY[@]}"
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"skep", "beeline", "skep server", "skep user", "skep metastore", "skep backup", "skep check"})
    void offersTheOptionsOfTheHelp(String command) throws Exception {
        List<String> words = List.of((command + " --help").split(" ", -1));
        Launcher.Result help = new Launcher(folder)
                .run(words.getFirst(), words.subList(1, words.size()).toArray(String[]::new));
        List<String> options = Pattern.compile("--[A-Za-z][A-Za-z-]+")
                .matcher(help.out() + help.err())
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(offers(command + " --")).containsAll(options).isSubsetOf(Lists.concat(options, List.of("--help")));
    }

    @Test
    void offersCommandsAndValuesAndLeavesFilesToTheShell() throws Exception {
        assertThat(offers("skep s")).containsExactly("server", "status");
        assertThat(offers("skep server --auth ")).containsExactly("password", "none");
        assertThat(offers("/opt/bin/beeline --outputformat = j")).containsExactly("json", "jsonfile");
        assertThat(offers("hive -f s")).isEmpty();
        assertThat(offers("skep backup ")).isEmpty();
    }

    private List<String> offers(String line) throws Exception {
        String file = Launcher.ROOT.resolve("share/completion.bash").toString();
        String[] arguments =
                Lists.concat(List.of(file), List.of(line.split(" ", -1))).toArray(String[]::new);
        return new Launcher(folder).bash(ASK, arguments).strip().lines().toList();
    }
}
