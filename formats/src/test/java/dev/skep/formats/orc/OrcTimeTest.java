package dev.skep.formats.orc;

import static dev.skep.formats.orc.OrcFiles.columns;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.skep.core.error.SkepException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrcTimeTest {
    private static final List<LocalDateTime> TIMES = Stream.of(
                    "0001-01-01T00:00:00",
                    "1200-02-28T23:59:59.5",
                    "1582-10-04T12:00:00",
                    "1582-10-15T12:00:00",
                    "1880-05-06T07:08:09.000000001",
                    "1964-03-28T03:36:14.75",
                    "2015-01-01T00:00:00",
                    "2021-07-01T01:30:00.123456789",
                    "9999-12-31T23:59:59.999999999")
            .map(LocalDateTime::parse)
            .toList();

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/Los_Angeles", "Asia/Kolkata", "Australia/Lord_Howe"})
    void filesInLocalTimeAndTheOldCalendarKeepTheWritersClock(String zone) throws IOException {
        TimeZone machineZone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        byte[] file;
        try {
            file = writeAsOldHiveDoes();
        } finally {
            TimeZone.setDefault(machineZone);
        }
        List<LocalDate> dates = TIMES.stream().map(LocalDateTime::toLocalDate).toList();
        assertEquals(List.of(TIMES, dates), OrcFiles.read(file, columns("t:timestamp,d:date")));
    }

    @Test
    void aTimestampThatOrcWouldChangeIsRefused() {
        List<LocalDateTime> times = List.of(LocalDateTime.parse("1969-12-31T23:59:59.5"));
        assertThatThrownBy(() -> OrcFiles.write(columns("felt:timestamp"), List.of(times), Map.of()))
                .isInstanceOf(SkepException.class)
                .hasMessageContaining("Column felt");
    }

    private static byte[] writeAsOldHiveDoes() throws IOException {
        TypeDescription schema = TypeDescription.fromString("struct<t:timestamp,d:date>");
        VectorizedRowBatch batch = schema.createRowBatch();
        for (LocalDateTime time : TIMES) {
            ((TimestampColumnVector) batch.cols[0]).set(batch.size, Timestamp.valueOf(time));
            long noon = Timestamp.valueOf(time.toLocalDate().atTime(12, 0)).getTime();
            ((DateColumnVector) batch.cols[1]).vector[batch.size++] =
                    Math.floorDiv(noon + TimeZone.getDefault().getOffset(noon), 86_400_000);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        OrcFile.WriterOptions options =
                OrcFile.writerOptions(new Configuration(false)).setSchema(schema);
        options.physicalWriter(
                new PhysicalFsWriter(new FSDataOutputStream(out, null), options, new WriterEncryptionVariant[0]));
        try (Writer writer = new WriterImpl(null, new org.apache.hadoop.fs.Path("orc"), options)) {
            writer.addRowBatch(batch);
        }
        return out.toByteArray();
    }
}
