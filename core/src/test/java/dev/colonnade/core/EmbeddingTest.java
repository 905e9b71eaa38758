package dev.colonnade.core;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EmbeddingTest {
    record Sprite(float x, byte tint, double depth, short frame) {}

    record Hidden() {}

    private static final Component<Sprite> SPRITE = Component.of(Sprite.class);
    private static final FloatField X = SPRITE.floatField("x");
    private static final ByteField TINT = SPRITE.byteField("tint");
    private static final DoubleField DEPTH = SPRITE.doubleField("depth");
    private static final int COUNT = 5000;

    private final World world = World.create();

    @BeforeEach
    void populate() {
        world.spawn(new Hidden());
        world.spawnMany(COUNT, Sprite.class, i -> new Sprite(i, (byte) i, -i, (short) (2 * i)));
    }

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    @SuppressWarnings("restricted")
    void aCFunctionWritesAColumnInPlace() {
        var linker = Linker.nativeLinker();
        var memset = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("memset"), FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT, JAVA_LONG));
        world.select(Query.all().write(Sprite.class)).columns(rows -> {
            var tints = rows.write(TINT).segment();
            try {
                memset.invokeExact(tints, 77, tints.byteSize());
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        });
        var sprites = new ArrayList<Sprite>();
        world.select(Query.all()).forEach(Sprite.class, (_, sprite) -> sprites.add(sprite));
        assertThat(sprites)
                .isEqualTo(IntStream.range(0, COUNT)
                        .mapToObj(i -> new Sprite(i, (byte) 77, -i, (short) (2 * i)))
                        .toList());
    }

    @Test
    void aColumnsBufferIsDirectInNativeOrderAndThrowsOnceTheWorldIsClosed() {
        var buffers = new ArrayList<ByteBuffer>();
        world.select(Query.all().read(Sprite.class)).columns(rows -> {
            var buffer = rows.read(X).buffer();
            assertThat(buffer.isDirect()).isTrue();
            assertThat(buffer.getFloat(4 * 3)).isEqualTo(rows.read(X).get(3));
            buffers.add(buffer);
        });
        world.close();
        assertThatThrownBy(() -> buffers.getFirst().getFloat(0)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void packedFieldsAreLaidOutAsACStructInTheSelectionsOrder() {
        try (var arena = Arena.ofConfined()) {
            var target = arena.allocate(24L * COUNT, 8);
            int packed =
                    world.select(Query.all()).sortedBy(DEPTH).pack(target, TINT, X, DEPTH, SPRITE.shortField("frame"));
            assertThat(packed).isEqualTo(COUNT);
            for (int n = 0; n < COUNT; n++) {
                var struct = target.asSlice(24L * n);
                int i = COUNT - 1 - n;
                assertThat(new Sprite(
                                struct.get(JAVA_FLOAT, 4),
                                struct.get(JAVA_BYTE, 0),
                                struct.get(JAVA_DOUBLE, 8),
                                struct.get(JAVA_SHORT, 16)))
                        .isEqualTo(new Sprite(i, (byte) i, -i, (short) (2 * i)));
            }
        }
    }

    @Test
    void packingFillsAHeapArrayOrIfItIsTooSmallWritesNothing() {
        var all = world.select(Query.all());
        var small = new float[COUNT - 1];
        assertThatThrownBy(() -> all.pack(MemorySegment.ofArray(small), X))
                .hasMessageContainingAll("needs 20000", "has 19996");
        assertThat(small).containsOnly(0);

        var floats = new float[COUNT];
        all.pack(MemorySegment.ofArray(floats), X);
        assertThat(floats).startsWith(0, 1, 2).endsWith(COUNT - 1).isSorted();
    }
}
