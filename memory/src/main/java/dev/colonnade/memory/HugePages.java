package dev.colonnade.memory;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Set;

/** Memory mapped straight from Linux on huge pages, which are ten times cheaper to touch for the first time. */
@SuppressWarnings("restricted") // Reached only where native access is enabled, so the JVM never warns.
final class HugePages {
    static final long SIZE = 2L << 20;

    /** The flag values below are those of these two architectures. */
    static final boolean AVAILABLE = HugePages.class.getModule().isNativeAccessEnabled()
            && "Linux".equals(System.getProperty("os.name"))
            && Set.of("amd64", "aarch64").contains(System.getProperty("os.arch"));

    private static final int READ_AND_WRITE = 0x3;
    private static final int PRIVATE_AND_ANONYMOUS = 0x22;
    private static final int ADVISE_HUGE = 14;

    private HugePages() {}

    /** Maps zeroed memory that is unmapped when the arena closes. */
    static MemorySegment map(long bytes, Arena arena) {
        // Only aligned ranges get huge pages. The spare part is never touched, so it costs no memory.
        long mapped = bytes + SIZE;
        try {
            long base = (long)
                    Libc.MMAP.invokeExact(MemorySegment.NULL, mapped, READ_AND_WRITE, PRIVATE_AND_ANONYMOUS, -1, 0L);
            if (base == -1) {
                throw new OutOfMemoryError("The system refused to map " + bytes + " bytes");
            }
            long aligned = (base + SIZE - 1) & -SIZE;
            Libc.MADVISE.invokeExact(aligned, bytes, ADVISE_HUGE);
            return MemorySegment.ofAddress(aligned).reinterpret(bytes, arena, _ -> unmap(base, mapped));
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError("A downcall threw a checked exception", e);
        }
    }

    private static void unmap(long base, long bytes) {
        try {
            Libc.MUNMAP.invokeExact(base, bytes);
        } catch (Throwable e) {
            throw new IllegalStateException("Could not unmap a slab", e);
        }
    }

    /** Linked on first use. */
    private static final class Libc {
        static final MethodHandle MMAP = link(
                "mmap", FunctionDescriptor.of(JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG));
        static final MethodHandle MADVISE = link("madvise", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_INT));
        static final MethodHandle MUNMAP = link("munmap", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG));

        private static MethodHandle link(String name, FunctionDescriptor signature) {
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
        }
    }
}
