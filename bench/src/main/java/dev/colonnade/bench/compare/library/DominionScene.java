package dev.colonnade.bench.compare.library;

import java.util.function.ToLongFunction;

/** What all of Dominion's worlds share. */
abstract class DominionScene {
    static {
        System.setProperty("dominion.show-banner", "false");
    }

    final dev.dominion.ecs.api.Dominion world = dev.dominion.ecs.api.Dominion.create();

    final <T> long sum(Class<T> type, ToLongFunction<T> term) {
        long sum = 0;
        for (T component : world.findCompositionsWith(type)) {
            sum += term.applyAsLong(component);
        }
        return sum;
    }

    public void close() {
        world.close();
    }
}
