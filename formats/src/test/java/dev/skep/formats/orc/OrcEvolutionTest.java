package dev.skep.formats.orc;

import static dev.skep.formats.orc.OrcFiles.columns;
import static dev.skep.formats.orc.OrcFiles.read;
import static dev.skep.formats.orc.OrcFiles.write;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/// Files whose columns are not those that their table has now.
class OrcEvolutionTest {
    private static final Map<String, String> BY_NAME = Map.of("orc.force.positional.evolution", "false");
    private static final List<Object> NULL = Collections.singletonList(null);
    private static final List<List<Object>> ROW = List.of(List.of(7L), List.of("seven"));

    @Test
    void columnsAreFoundByPosition() {
        byte[] file = write(columns("n:int,word:string"), ROW, Map.of());
        assertEquals(
                List.of(List.of("7"), List.of("sev"), NULL),
                read(file, columns("word:string,n:varchar(3),added:date")));
    }

    @Test
    void columnsAreFoundByNameOnRequest() {
        byte[] file = write(columns("n:int,word:string"), ROW, Map.of());
        assertEquals(
                List.of(List.of("seven"), NULL, List.of(7L)),
                read(file, columns("word:string,added:int,n:bigint"), BY_NAME));
    }

    @Test
    void filesWithoutNamesAreAlwaysReadByPosition() {
        byte[] file = write(columns("_col0:int,_col1:string"), ROW, Map.of());
        assertEquals(ROW, read(file, columns("n:int,word:string"), BY_NAME));
    }

    @Test
    void structMembersAreFoundByName() {
        byte[] file = write(columns("s:struct<p:int,q:string>"), List.of(List.of(List.of(2L, "two"))), Map.of());
        assertEquals(
                List.of(List.of(asList("two", null, 2.0))), read(file, columns("s:struct<q:string,r:int,p:double>")));
    }

    @Test
    void decimalsAreRoundedOrNull() {
        List<BigDecimal> stored = asList(new BigDecimal("-1.255"), null, new BigDecimal("99.995"), BigDecimal.TEN);
        byte[] file = write(columns("d:decimal(20,3)"), List.of(stored), Map.of());
        assertEquals(
                List.of(asList(new BigDecimal("-1.26"), null, null, new BigDecimal("10.00"))),
                read(file, columns("d:decimal(4,2)")));
    }

    @Test
    void anImpossibleConversionNamesFileAndColumn() {
        byte[] file = write(columns("n:int,word:string"), ROW, Map.of());
        assertThatThrownBy(() -> read(file, columns("tags:array<int>")))
                .hasMessage(
                        "Cannot read /data/sample.orc: for column tags it holds int where the table has array<int>");
    }
}
