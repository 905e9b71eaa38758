package dev.colonnade.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ByteStackTest {
    @AutoClose
    private final SlabPool pool = new SlabPool(Long.MAX_VALUE, _ -> new IllegalStateException());

    @Test
    void releasedStackGivesItsPagesBackAndStartsAgain() {
        ByteStack stack = new ByteStack(pool);
        for (int round = 0; round < 2; round++) {
            for (int page = 0; page < 10; page++) {
                assertThat(stack.push(ByteStack.PAGE_BYTES - 8)).isZero();
                assertThat(stack.push(8)).isEqualTo(ByteStack.PAGE_BYTES - 8);
                Raw.setLong(stack.segment(), 0, page);
            }
            stack.release();
            pool.shrink();
            assertThat(pool.reservedBytes()).isZero();
        }
    }
}
