package dev.colonnade.core.spi;

import dev.colonnade.core.World;
import java.util.function.Predicate;

/** A condition whose answer no worker system can change, so that its system may share a group with earlier ones. */
public interface StableCondition extends Predicate<World> {
    @Override
    default StableCondition negate() {
        return world -> !test(world);
    }

    @Override
    default Predicate<World> and(Predicate<? super World> other) {
        return stableIf(other, Predicate.super.and(other));
    }

    @Override
    default Predicate<World> or(Predicate<? super World> other) {
        return stableIf(other, Predicate.super.or(other));
    }

    private static Predicate<World> stableIf(Predicate<? super World> operand, Predicate<World> combined) {
        return operand instanceof StableCondition ? (StableCondition) combined::test : combined;
    }
}
