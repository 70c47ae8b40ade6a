package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PasswordsTest {
    @Test
    void whatEditorsAddIsNoPartOfThePassword(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("password"), "\uFEFF open sesame\r\nmore\n");
        assertThat(Passwords.inFile(file.toString())).isEqualTo(" open sesame");
    }
}
