package dev.skep.formats;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.core.value.Binary;
import dev.skep.core.value.Tagged;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Random types, and values with the repeats, sequences and outliers that make a writer use each of its encodings.
public final class RandomColumns {
    private static final List<PrimitiveType> PRIMITIVES =
            List.of(PrimitiveType.values()).subList(1, PrimitiveType.TIMESTAMP_LOCAL_TZ.ordinal() + 1);
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long DAYS = LocalDate.of(9999, 12, 31).toEpochDay() - FIRST_DAY;

    private final Random random;

    public RandomColumns(Random random) {
        this.random = random;
    }

    public List<Field> fields(int count, int depth) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Field("f" + i, type(depth)))
                .toList();
    }

    public List<Object> values(Type type, int count) {
        return Stream.generate(nullable(type)).limit(count).toList();
    }

    private Type type(int depth) {
        return switch (random.nextInt(depth == 0 ? 16 : 20)) {
            case 0, 1, 2 -> {
                int precision = random.nextInt(1, 39);
                yield new DecimalType(precision, random.nextInt(precision + 1));
            }
            case 3 -> random.nextBoolean() ? new CharType(24) : new VarcharType(30);
            case 4, 5 -> PrimitiveType.BIGINT;
            case 16 -> new ArrayType(type(depth - 1));
            case 17 -> new MapType(PrimitiveType.INT, type(depth - 1));
            case 18 -> new StructType(fields(random.nextInt(1, 4), depth - 1));
            case 19 -> new UnionType(List.of(type(depth - 1), type(depth - 1)));
            default -> PRIMITIVES.get(random.nextInt(PRIMITIVES.size()));
        };
    }

    private Supplier<Object> nullable(Type type) {
        double share = new double[] {0, 0, 0, 0.001, 0.3, 0.95, 1}[random.nextInt(7)];
        Supplier<Object> present = present(type);
        return () -> random.nextDouble() < share ? null : present.get();
    }

    private Supplier<Object> present(Type type) {
        LongSupplier numbers = new Runs();
        return switch (type) {
            case PrimitiveType primitive -> () -> primitive(primitive, numbers.getAsLong());
            case CharType _, VarcharType _ -> () -> primitive(PrimitiveType.STRING, numbers.getAsLong());
            case DecimalType decimal -> {
                BigInteger factor = random.nextBoolean()
                        ? BigInteger.TEN.pow(random.nextInt(decimal.precision()))
                        : new BigInteger(random.nextInt(1, 100), random).add(BigInteger.ONE);
                BigInteger bound = BigInteger.TEN.pow(decimal.precision());
                yield () -> new BigDecimal(
                        BigInteger.valueOf(numbers.getAsLong()).multiply(factor).remainder(bound), decimal.scale());
            }
            case ArrayType array -> {
                Supplier<Object> elements = nullable(array.element());
                yield () -> Stream.generate(elements).limit(random.nextInt(4)).toList();
            }
            case MapType map -> {
                Supplier<Object> values = nullable(map.value());
                yield () -> {
                    Map<Object, Object> entries = new LinkedHashMap<>();
                    for (long key = random.nextInt(4); key > 0; key--) {
                        entries.put(key, values.get());
                    }
                    return entries;
                };
            }
            case StructType _ -> {
                List<Supplier<Object>> members = members(Types.children(type));
                yield () -> members.stream().map(Supplier::get).toList();
            }
            case UnionType union -> {
                List<Supplier<Object>> members = members(union.alternatives());
                yield () -> {
                    int tag = (int) (numbers.getAsLong() & 1);
                    return new Tagged(tag, members.get(tag).get());
                };
            }
        };
    }

    private List<Supplier<Object>> members(List<Type> types) {
        return types.stream().map(this::nullable).toList();
    }

    private static Object primitive(PrimitiveType type, long number) {
        return switch (type) {
            case BOOLEAN -> (number & 1) == 0;
            case TINYINT -> (long) (byte) number;
            case SMALLINT -> (long) (short) number;
            case INT -> (long) (int) number;
            case BIGINT -> number;
            case FLOAT -> (double) (number / 7f);
            case DOUBLE -> Double.longBitsToDouble(number >>> 2);
            case STRING -> number % 11 == 0 ? "" : "é" + number;
            case BINARY -> new Binary(BigInteger.valueOf(number).toByteArray());
            case DATE -> LocalDate.ofEpochDay(FIRST_DAY + Math.floorMod(number, DAYS));
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(number), ZoneOffset.UTC);
            case TIMESTAMP_LOCAL_TZ -> instant(number);
            default -> throw new IllegalArgumentException("No file holds " + type);
        };
    }

    private static Instant instant(long number) {
        long step = Math.powExact(10L, Math.floorMod(number, 10));
        long nanos = Math.floorMod(number * 2_654_435_761L, 1_000_000_000) / step * step;
        return Instant.ofEpochSecond(FIRST_DAY * 86_400 + Math.floorMod(number, DAYS * 86_400), nanos);
    }

    private final class Runs implements LongSupplier {
        private final int widest = random.nextInt(1, 65);
        private final List<Long> run = new ArrayList<>();

        @Override
        public long getAsLong() {
            if (run.isEmpty()) {
                int kind = random.nextInt(6);
                int width = random.nextInt(1, widest + 1);
                long value = signed(widest);
                long step = signed(width);
                for (int i = random.nextInt(1, random.nextBoolean() ? 12 : 1200); i > 0; i--) {
                    value += kind == 0 ? step : kind == 1 ? Long.signum(step) * Math.abs(signed(width)) : 0;
                    run.add(
                            switch (kind) {
                                case 2 -> signed(width);
                                case 3 -> value + Math.abs(signed(random.nextInt(100) == 0 ? widest : width));
                                case 4 -> Math.abs(signed(random.nextInt(300) == 0 ? widest : Math.min(width, 4)));
                                default -> value;
                            });
                }
            }
            return run.removeLast();
        }

        private long signed(int bits) {
            return random.nextLong() >> (Long.SIZE - bits);
        }
    }
}
