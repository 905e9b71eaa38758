package dev.colonnade.scheduler.run;

import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.Services;
import dev.colonnade.scheduler.system.Definition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The services that were provided. */
public final class ServiceTable implements Services {
    public final Map<Class<?>, Object> byType = new HashMap<>();
    private final WorldInternals internals;

    ServiceTable(WorldInternals internals) {
        this.internals = internals;
    }

    @Override
    public <T> void provide(Class<T> type, T service) {
        internals.checkReachable();
        internals.serviceName(type);
        byType.put(type, type.cast(Objects.requireNonNull(service, "service")));
    }

    @Override
    public <T> Optional<T> find(Class<T> type) {
        Objects.requireNonNull(type, "type");
        internals.checkReachable();
        return Optional.ofNullable(byType.get(type)).map(type::cast);
    }

    <T> T get(Class<T> type) {
        return type.cast(Objects.requireNonNull(byType.get(type)));
    }

    /** Throws if any system needs a service that is missing, and lists them all. */
    void checkProvided(Collection<Definition> systems) {
        List<String> missing = new ArrayList<>();
        for (Definition system : systems) {
            for (Class<?> type : system.services) {
                if (!byType.containsKey(type)) {
                    missing.add(internals.serviceName(type) + " for '" + system.name + "'");
                }
            }
        }

        if (!missing.isEmpty()) {
            throw SchedulerError.MISSING_SERVICE.because(
                    "These services are missing: " + String.join(", ", missing) + ".",
                    "Give each to schedule.services().provide(...).");
        }
    }
}
