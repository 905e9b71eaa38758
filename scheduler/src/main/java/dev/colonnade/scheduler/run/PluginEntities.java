package dev.colonnade.scheduler.run;

import dev.colonnade.core.Entity;
import dev.colonnade.core.spi.Section;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** The entities that each plugin's install spawned. They are saved with the world, whose handles they are. */
public final class PluginEntities {
    private static final long[] NONE = {};

    /** Every installed plugin, by name. */
    private final Map<String, long[]> byPlugin = new TreeMap<>();

    public boolean has(String plugin) {
        return byPlugin.containsKey(plugin);
    }

    public void add(String plugin, long[] handles) {
        byPlugin.put(plugin, handles);
    }

    public long[] remove(String plugin) {
        long[] handles = byPlugin.remove(plugin);
        return handles == null ? NONE : handles;
    }

    Map<String, long[]> copy() {
        return Map.copyOf(byPlugin);
    }

    /** Gives each installed plugin its entities in another state of the world. */
    void restore(Map<String, long[]> saved) {
        byPlugin.replaceAll((plugin, _) -> saved.getOrDefault(plugin, NONE));
    }

    /** Returns the entities that are being saved, of the plugins that have any. */
    Map<String, long[]> includedIn(Section.Output out) {
        Map<String, long[]> included = new TreeMap<>(byPlugin);
        included.replaceAll((_, handles) -> LongStream.of(handles)
                .filter(handle -> out.includes(Entity.fromLong(handle)))
                .toArray());
        included.values().removeIf(handles -> handles.length == 0);
        return included;
    }

    static void write(Map<String, long[]> included, Section.Output out) {
        included.forEach((plugin, handles) -> {
            out.writeString(plugin);
            out.writeInt(handles.length);
            LongStream.of(handles).forEach(handle -> out.writeEntity(Entity.fromLong(handle)));
        });
    }

    static Map<String, long[]> read(Section.Input in) {
        Map<String, long[]> saved = new TreeMap<>();
        while (in.hasMore()) {
            String plugin = in.readString();
            LongStream.Builder handles = LongStream.builder();
            for (int left = in.readCount(Integer.MAX_VALUE); left > 0; left--) {
                handles.add(in.readEntity().toLong());
            }
            saved.put(plugin, handles.build().toArray());
        }
        return saved;
    }
}
