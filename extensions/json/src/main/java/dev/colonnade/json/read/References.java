package dev.colonnade.json.read;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Prefab;
import dev.colonnade.json.SceneError;
import dev.colonnade.json.text.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What the names of entities mean in one scene. */
final class References {
    private final Map<String, Node> members = new HashMap<>();
    private final Map<String, Entity> outsiders;

    References(Map<String, Entity> outsiders) {
        this.outsiders = outsiders;
    }

    /** Takes note of the names of an entity and its descendants, so that a reference may come before its entity. */
    void collect(Node entity) {
        entity.find("name").ifPresent(name -> {
            Node earlier = members.put(name.string(), entity);
            if (name.string().isEmpty()) {
                throw name.fault(SceneError.BAD_SCENE, "The name is empty.", "Fill it in, or leave it out.");
            }
            if (earlier != null || outsiders.containsKey(name.string())) {
                String where = earlier == null
                        ? "through withEntity"
                        : "in line " + earlier.get("name").line();
                throw name.fault(
                        SceneError.BAD_SCENE, "The name " + name + " is also given " + where + ".", "Change one.");
            }
        });
        entity.itemsOf("children").forEach(this::collect);
    }

    /** Returns a stand-in for a member, or an outsider's handle. */
    Entity handle(Node name) {
        Entity outsider = outsiders.get(name.string());
        if (outsider != null) {
            return outsider;
        }
        if (!members.containsKey(name.string())) {
            throw name.unknown(
                    "entity named",
                    name.string(),
                    Stream.concat(members.keySet().stream(), outsiders.keySet().stream())
                            .toList(),
                    "Give an entity that \"name\", or pass one to withEntity.");
        }
        return Prefab.ref(name.string());
    }

    /** Returns what tells a named entity from all others: a member's node, or an outsider's handle. */
    Object identity(Node name) {
        Node member = members.get(name.string());
        return member == null ? handle(name) : member;
    }
}
