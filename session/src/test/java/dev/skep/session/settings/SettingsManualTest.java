package dev.skep.session.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/// Keeps the manual's table of settings equal to their declarations. `-Dskep.test.fill` rewrites it.
class SettingsManualTest {
    private static final Path PAGE = Path.of("..", "docs", "settings.md");
    private static final String HEADER = "| Key | Default | Meaning |\n|---|---|---|\n";

    @Test
    void theManualListsEverySetting() throws IOException {
        String page = Files.readString(PAGE);
        StringBuilder expected = new StringBuilder(page.substring(0, page.indexOf(HEADER))).append(HEADER);
        for (Setting<?> setting : KnownSettings.all()) {
            String value = setting.defaultValue().isEmpty() ? "" : "`" + setting.defaultValue() + "`";
            expected.append("| `%s` | %s | %s |\n"
                    .formatted(setting.key(), value, setting.doc().replace("|", "\\|")));
        }
        if (System.getProperty("skep.test.fill") != null) {
            Files.writeString(PAGE, expected);
        }
        assertThat(PAGE).as("run with -Dskep.test.fill to bring it up to date").hasContent(expected.toString());
    }
}
