package dev.colonnade.memory;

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
    private static final int NO_FILE = -1;

    private HugePages() {}

    /** Maps zeroed memory that is unmapped when the arena closes. */
    static MemorySegment map(long bytes, Arena arena) {
        // Only aligned ranges get huge pages. The spare part is never touched, so it costs no memory.
        long mapped = bytes + SIZE;
        long base = Libc.call(Libc.MMAP, 0, mapped, READ_AND_WRITE, PRIVATE_AND_ANONYMOUS, NO_FILE);
        if (base == -1) {
            throw new OutOfMemoryError("The system refused to map " + bytes + " bytes");
        }
        long aligned = (base + SIZE - 1) & -SIZE;
        Libc.call(Libc.MADVISE, aligned, bytes, ADVISE_HUGE, 0, 0);
        return MemorySegment.ofAddress(aligned)
                .reinterpret(bytes, arena, _ -> Libc.call(Libc.MUNMAP, base, mapped, 0, 0, 0));
    }

    /**
     * Linked on first use. Each signature takes milliseconds to link, so all three functions are called with that of
     * {@code mmap}. Both architectures pass its arguments in registers, where a function that takes fewer ignores the rest.
     */
    private static final class Libc {
        static final MemorySegment MMAP = find("mmap");
        static final MemorySegment MADVISE = find("madvise");
        static final MemorySegment MUNMAP = find("munmap");

        private static final MethodHandle CALL = Linker.nativeLinker()
                .downcallHandle(FunctionDescriptor.of(
                        JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG));

        static long call(MemorySegment function, long address, long bytes, int mode, int flags, int file) {
            try {
                return (long) CALL.invokeExact(function, address, bytes, mode, flags, file, 0L);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable e) {
                throw new AssertionError("A downcall threw a checked exception", e);
            }
        }

        private static MemorySegment find(String name) {
            return Linker.nativeLinker().defaultLookup().findOrThrow(name);
        }
    }
}
