package dev.colonnade.scheduler.run;

import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.system.RunConditions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** The conditions under which a schedule takes no fixed step. */
public final class Pauses {
    final List<RunConditions> all = new CopyOnWriteArrayList<>();

    public Subscription add(Predicate<World> condition) {
        RunConditions pause = new RunConditions("pauseWhile");
        pause.add(condition);
        all.add(pause);
        return () -> all.remove(pause);
    }

    public boolean anyHolds(World world) {
        for (int i = 0; i < all.size(); i++) {
            try {
                if (all.get(i).hold(world)) {
                    return true;
                }
            } catch (Throwable e) {
                throw CallbackFailure.of("A pauseWhile condition", e);
            }
        }
        return false;
    }
}
