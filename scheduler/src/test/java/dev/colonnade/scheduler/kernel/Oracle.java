package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Entity;
import dev.colonnade.memory.Raw;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.Tick;
import dev.colonnade.scheduler.Update;
import dev.colonnade.scheduler.clock.Draws;
import dev.colonnade.scheduler.run.ReadingFrame;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Checks a kernel on plain columns against calling its lambda on records. */
final class Oracle {
    static final boolean HAS_VECTORS =
            ModuleLayer.boot().findModule(VectorApi.MODULE).isPresent();
    static final long KEY = 0x1234_5678_9ABC_DEF1L;

    // The first and last rows lie outside the run and must stay as they are. The rest leave a tail at any lane count.
    private static final int ROWS = 37;
    private static final int STRIDE = ROWS * Long.BYTES;

    private final Object lambda;
    private final List<Class<?>> types;
    private final Map<Class<?>, Object> resources = new HashMap<>();
    private int row;
    private int draws;

    Oracle(Object lambda, Class<?>... types) {
        this.lambda = lambda;
        this.types = List.of(types);
    }

    static <A> Oracle of(Class<A> a, Update.Of1<A> lambda) {
        return new Oracle(lambda, a);
    }

    static <A, B> Oracle of(Class<A> a, Class<B> b, Update.Of2<A, B> lambda) {
        return new Oracle(lambda, a, b);
    }

    Oracle with(Object resource) {
        resources.put(resource.getClass(), resource);
        return this;
    }

    SystemKernel kernel(Simd simd) {
        return SystemKernel.of(lambda, types, null, resources.keySet(), simd);
    }

    Tick tick() {
        return (Tick) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ReadingFrame.class},
                (_, method, arguments) -> switch (method.getName()) {
                    case "dt" -> 0.3f;
                    case "alpha" -> 0.7f;
                    case "step" -> 5_000_000_123L;
                    case "randomFloat" -> Draws.toFloat(Draws.bits(KEY, entityIndex(row), draws++));
                    case "randomInt" -> Draws.toInt(Draws.bits(KEY, entityIndex(row), draws++), (Integer) arguments[0]);
                    default -> resources.get(arguments[0]);
                });
    }

    /** Asserts that the lambda lifts, and that both of its loops agree with it. */
    void assertLifts(String name) {
        SystemKernel vector = kernel(Simd.EAGER);
        assertThat(vector.describe()).as(name).startsWith(HAS_VECTORS ? "SIMD" : "lifted");
        Expectation expected = expect(name.hashCode());
        assertAgrees(name + " as a scalar loop", kernel(Simd.OFF), expected);
        assertAgrees(name + " as a vector loop", vector, expected);
    }

    void assertLifts() {
        assertLifts("the lambda");
    }

    void assertAgrees(String name, SystemKernel kernel, long seed) {
        assertAgrees(name, kernel, expect(seed));
    }

    /** The cells of each row, before and after the lambda. */
    private record Expectation(List<List<Object>> before, List<List<Object>> after) {}

    private Expectation expect(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<List<Object>> before = new ArrayList<>();
        List<List<Object>> after = new ArrayList<>();
        for (row = 0; row < ROWS; row++) {
            List<Object> values = new ArrayList<>();
            types.forEach(type ->
                    values.add(type == Entity.class ? Entity.fromLong(entityIndex(row)) : Samples.of(type, random)));
            before.add(cells(values));
            if (row > 0 && row < ROWS - 1) {
                values.set(0, apply(values));
            }
            after.add(cells(values));
        }
        return new Expectation(before, after);
    }

    private void assertAgrees(String name, SystemKernel kernel, Expectation expected) {
        List<List<Object>> before = expected.before();
        int[] offsets = IntStream.range(0, before.getFirst().size())
                .map(column -> column * STRIDE)
                .toArray();
        try (Arena arena = Arena.ofShared()) {
            MemorySegment data = arena.allocate((long) offsets.length * STRIDE);
            visit(before, (cell, offset, width) -> Raw.setBits(data, offset, width, bits(cell)));
            assertThat(kernel.prepare(tick(), KEY, ROWS)).as(name).isTrue();
            kernel.run(data, offsets, 1, ROWS - 1);
            visit(expected.after(), (cell, offset, width) -> {
                long actual = Raw.getBits(data, offset, width);
                Object found = switch (cell) {
                    case Float _ -> Float.intBitsToFloat((int) actual);
                    case Double _ -> Double.longBitsToDouble(actual);
                    default -> actual;
                };
                // Boxed floats are equal if their bits are, with all NaNs as one.
                if (!found.equals(cell instanceof Float || cell instanceof Double ? cell : (Object) bits(cell))) {
                    throw new AssertionError("%s%nleft %s for %s in column %d of the row %s"
                            .formatted(name, found, cell, offset / STRIDE, before.get(offset % STRIDE / width)));
                }
            });
        }
    }

    private interface CellVisitor {
        void visit(Object cell, int offset, int width);
    }

    private static void visit(List<List<Object>> rows, CellVisitor visitor) {
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < rows.get(row).size(); column++) {
                Object cell = rows.get(row).get(column);
                int width = switch (cell) {
                    case Byte _ -> 1;
                    case Short _ -> 2;
                    case Integer _, Float _ -> 4;
                    default -> 8;
                };
                visitor.visit(cell, column * STRIDE + row * width, width);
            }
        }
    }

    @SuppressWarnings("unchecked")
    private Object apply(List<Object> values) {
        draws = 0;
        return values.size() == 1
                ? ((Update.Of1<Object>) lambda).apply(values.get(0), tick())
                : ((Update.Of2<Object, Object>) lambda).apply(values.get(0), values.get(1), tick());
    }

    private static int entityIndex(int row) {
        return row * 7919;
    }

    private static long bits(Object cell) {
        return switch (cell) {
            case Float number -> Float.floatToRawIntBits(number);
            case Double number -> Double.doubleToRawLongBits(number);
            default -> ((Number) cell).longValue();
        };
    }

    private List<Object> cells(List<Object> values) {
        List<Object> cells = new ArrayList<>();
        values.stream().filter(value -> !(value instanceof Entity)).forEach(value -> flatten(value, cells));
        cells.add(entityIndex(row));
        return cells;
    }

    @SuppressWarnings("EnumOrdinal") // Columns hold enums as ordinals.
    private static void flatten(Object value, List<Object> cells) {
        switch (value) {
            case Record record -> Shape.of(record.getClass()).members(record).forEach(member -> flatten(member, cells));
            case Enum<?> constant -> cells.add((byte) constant.ordinal());
            case Boolean flag -> cells.add((byte) (flag ? 1 : 0));
            case Character character -> cells.add((short) character.charValue());
            case Entity entity -> cells.add(entity.toLong());
            case Number number -> cells.add(number);
            // A reference has an offset, at which nothing may be written.
            default -> cells.add(0L);
        }
    }
}
