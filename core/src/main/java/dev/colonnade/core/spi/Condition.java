package dev.colonnade.core.spi;

import dev.colonnade.core.World;
import java.util.List;
import java.util.function.Predicate;

/** A condition that says what it reads. Its combinations with others do too. */
public interface Condition extends Predicate<World> {
    /** Returns whether no worker system can change the answer, so that its system may share a group with earlier ones. */
    boolean isStable();

    /** Returns whether the answer is known to depend on something, such as a state machine. */
    boolean reads(Object subject);

    static boolean isStable(Predicate<?> predicate) {
        return predicate instanceof Condition condition && condition.isStable();
    }

    static boolean reads(Predicate<?> predicate, Object subject) {
        return predicate instanceof Condition condition && condition.reads(subject);
    }

    @Override
    default Predicate<World> negate() {
        return new Combined(Predicate.super.negate(), List.of(this));
    }

    @Override
    default Predicate<World> and(Predicate<? super World> other) {
        return new Combined(Predicate.super.and(other), List.of(this, other));
    }

    @Override
    default Predicate<World> or(Predicate<? super World> other) {
        return new Combined(Predicate.super.or(other), List.of(this, other));
    }

    /** A condition that is made of others. */
    record Combined(Predicate<World> whole, List<Predicate<?>> operands) implements Condition {
        @Override
        public boolean test(World world) {
            return whole.test(world);
        }

        @Override
        public boolean isStable() {
            return operands.stream().allMatch(operand -> Condition.isStable(operand));
        }

        @Override
        public boolean reads(Object subject) {
            return operands.stream().anyMatch(operand -> Condition.reads(operand, subject));
        }
    }
}
