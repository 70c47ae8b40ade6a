package dev.skep.metastore.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.SkepException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ServerUrlTest {
    @Test
    void readsUrlsAsPeopleWriteThem() {
        assertThat(
                        ServerUrl.parse(
                                "jdbc:mysql:loadbalance://a:3306,b/hive?createDatabaseIfNotExist=true&amp;\n    password=a%26b"))
                .isEqualTo(new ServerUrl(
                        Dialect.MYSQL,
                        List.of("a:3306", "b"),
                        "hive",
                        Map.of("createDatabaseIfNotExist", "true", "password", "a&b")))
                .hasToString("jdbc:mysql://a:3306,b/hive");
        assertThat(ServerUrl.parse("jdbc:postgresql:hive")).hasToString("jdbc:postgresql://localhost/hive");
        assertThat(ServerUrl.parse("jdbc:mariadb://[::1]:3307/hive")).hasToString("jdbc:mysql://[::1]:3307/hive");
    }

    @Test
    void refusesOthersWithoutRepeatingThem() {
        for (String url : List.of(
                "secret",
                "jdbc:oracle:thin:a/secret@h",
                "jdbc:mysql://a:secret@h/hive",
                "jdbc:mysql://h?password=secret",
                "jdbc:mysql://h/hive;password=secret",
                "jdbc:mysql://h/hive?password=secret%")) {
            assertThatThrownBy(() -> ServerUrl.parse(url))
                    .as(url)
                    .isInstanceOf(SkepException.class)
                    .hasMessageNotContaining("secret");
        }
    }

    @Test
    void anyTextGivesAUrlOrAMessage() {
        List<String> pieces =
                List.of("jdbc:mysql:", "jdbc:postgresql:", "//", "/", ",", "?", "&", "=", "%", "a", ":", "@", "\n");
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder url = new StringBuilder(pieces.get(random.nextInt(3)));
            random.ints(random.nextInt(8), 0, pieces.size()).forEach(piece -> url.append(pieces.get(piece)));
            try {
                assertThat(ServerUrl.parse(url.toString()).hosts())
                        .as("%s", url)
                        .isNotEmpty();
            } catch (SkepException e) {
                assertThat(e).hasMessageContaining("ConnectionURL");
            }
        }
    }
}
