// Iteration, structural changes and reads by handle: the twin of Swarm.java and Script.java.
#pragma once

#include "rules.hpp"
#include "trial.hpp"

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

// EnTT's default identifier has 20 bits of index, so larger worlds take a wider one.
enum class WideEntity : std::uint64_t {};
constexpr int NARROW_LIMIT = (1 << 20) - 1;

// Feeds a range insertion with each entity's first value, without an array of them.
template <typename Component> struct FirstValues {
    using iterator_category = std::input_iterator_tag;
    using value_type = Component;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Component;
    int index = 0;
    Component operator*() const { return Component::first(index); }
    FirstValues &operator++() { return ++index, *this; }
};

template <typename Entity> struct Swarm final : Trial {
    using Registry = entt::basic_registry<Entity>;
    template <typename Component> using Storage = typename Registry::template storage_for_type<Component>;

    Registry registry;
    Storage<Position> &positions = registry.template storage<Position>();
    Storage<Velocity> &velocities = registry.template storage<Velocity>();
    std::vector<Entity> handles;
    const int size;
    std::uint32_t dice = 1;
    std::int64_t observed = 0;

    Swarm(Form form, int entities) : handles(entities), size(entities) {
        run = form == Form::VIEW ? mover<Form::VIEW>() : form == Form::GROUP ? mover<Form::GROUP>() : mover<Form::RAW>();
    }

    template <Form form> std::function<void()> mover() {
        return [table = Table<form, Registry, Position, Velocity>(registry)] { table.template each<Position, Velocity>(advance); };
    }

    void spawn(int count) {
        for (int i = 0; i < count; i++) {
            auto entity = handles[i] = registry.create();
            positions.emplace(entity, Position::first(i));
            velocities.emplace(entity, Velocity::first(i));
        }
    }

    void spawnWithFive() {
        auto &dice = registry.template storage<Dice>();
        auto &healths = registry.template storage<Health>();
        auto &armours = registry.template storage<Armour>();
        for (int i = 0; i < size; i++) {
            auto entity = handles[i] = registry.create();
            positions.emplace(entity, Position::first(i));
            velocities.emplace(entity, Velocity::first(i));
            dice.emplace(entity, (i + 1) * 0x9E3779B9u);
            healths.emplace(entity, FULL_HEALTH, Status::SPAWNING);
            armours.emplace(entity, i & 7);
        }
    }

    void spawnInBulk() {
        registry.template storage<Entity>().reserve(size);
        positions.reserve(size);
        velocities.reserve(size);
        registry.create(handles.begin(), handles.end());
        positions.insert(handles.begin(), handles.end(), FirstValues<Position>{});
        velocities.insert(handles.begin(), handles.end(), FirstValues<Velocity>{});
    }

    void despawn(int count) {
        for (int i = 0; i < count; i++) registry.destroy(handles[i]);
    }

    void despawnTagged() {
        auto tagged = registry.template view<Tag<0>>();
        registry.destroy(tagged.begin(), tagged.end());
    }

    void shuffle() {
        for (int last = size - 1; last > 0; last--) std::swap(handles[last], handles[(dice = roll(dice)) % (last + 1)]);
    }

    void churn() {
        for (int round = 0; round < CHURN_ROUNDS; round++) {
            shuffle();
            despawn(size / 2);
            spawn(size / 2);
        }
    }

    template <int... Bit> void tagByIndex() {
        for (int i = 0; i < size; i++) ((i >> Bit & 1 ? registry.template emplace<Tag<Bit>>(handles[i]) : void()), ...);
    }

    void addAndRemove() {
        auto &shields = registry.template storage<Shield>();
        for (int i = 0; i < size; i++) shields.emplace(handles[i], i);
        for (auto entity : handles) shields.erase(entity);
    }

    template <typename Term> void read(Term term) {
        std::int64_t sum = 0;
        for (auto entity : handles) sum += term(positions.get(entity));
        observed += sum;
    }

    std::int64_t checksum() override {
        auto sum = observed;
        for (auto &position : positions) sum += digest(position);
        return sum;
    }
};

std::unique_ptr<Trial> prepareSwarm(Form form, const std::string &workload, int entities) {
    if (entities > NARROW_LIMIT && workload == "iterate-10m") {
        auto wide = std::make_unique<Swarm<WideEntity>>(form, entities);
        wide->spawn(entities);
        return wide;
    }
    auto trial = std::make_unique<Swarm<entt::entity>>(form, entities);
    auto *s = trial.get();
    if (!workload.starts_with("spawn") && workload != "memory") s->spawn(entities);
    if (workload == "despawn-random" || workload.starts_with("read")) s->shuffle();

    if (workload == "iterate-churned") s->churn();
    else if (workload == "iterate-archetypes") s->tagByIndex<0, 1, 2, 3, 4, 5, 6, 7>();
    else if (workload == "spawn-singly" || workload == "memory") s->run = [s] { s->spawn(s->size); };
    else if (workload == "spawn-five") s->run = [s] { s->spawnWithFive(); };
    else if (workload == "spawn-bulk") s->run = [s] { s->spawnInBulk(); };
    else if (workload == "despawn-ordered" || workload == "despawn-random") s->run = [s] { s->despawn(s->size); };
    else if (workload == "despawn-tagged") s->tagByIndex<0>(), s->run = [s] { s->despawnTagged(); };
    else if (workload == "add-remove-columns") s->run = [s] { s->addAndRemove(); };
    else if (workload == "read-field") s->run = [s] { s->read([](const Position &p) { return bits(p.x); }); };
    else if (workload == "read-record") s->run = [s] { s->read([](const Position &p) { return digest(p); }); };
    else if (!workload.starts_with("iterate")) throw std::invalid_argument("unknown workload " + workload);
    return trial;
}
