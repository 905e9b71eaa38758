// The game of eight systems.
#pragma once

#include "rules.hpp"
#include "trial.hpp"

#include <vector>

template <Form form> struct Game final : Trial {
    entt::registry registry;
    // A type can be owned by one group only, so one group owns all six.
    Table<form, entt::registry, Position, Velocity, Dice, Health, Armour, Plan> table{registry};
    std::vector<std::uint32_t> screen = std::vector<std::uint32_t>(SIDE * SIDE);

    Game(int entities, int framesPerRun) {
        run = [this, framesPerRun] {
            for (int i = 0; i < framesPerRun; i++) frame();
        };
        for (int i = 0; i < entities; i++) {
            auto entity = registry.create();
            registry.emplace<Position>(entity, Position::first(i));
            registry.emplace<Velocity>(entity, Velocity::first(i));
            registry.emplace<Dice>(entity, (i + 1) * 0x9E3779B9u);
            registry.emplace<Health>(entity, FULL_HEALTH, Status::SPAWNING);
            registry.emplace<Armour>(entity, i & 7);
            registry.emplace<Plan>(entity, Plan::first(i));
        }
    }

    template <typename... Component> void each(auto body) { table.template each<Component...>(body); }

    void frame() {
        each<Dice>([](Dice &d) { d.state = roll(d.state); });
        each<Velocity, Dice>([](Velocity &v, const Dice &d) {
            if ((d.state & 7) == 0) v = {heading(d.state, 0), heading(d.state, 1), heading(d.state, 2)};
        });
        each<Plan, Position, Velocity>([](Plan &plan, const Position &p, Velocity &v) { plan.advance(p, v); });
        each<Position, Velocity>(advance);
        each<Position>([](Position &p) { p = {wrap(p.x), wrap(p.y), wrap(p.z)}; });
        each<Health, Armour, Dice>([](Health &h, const Armour &a, const Dice &d) {
            int damage = int(d.state >> 3 & 31) - a.rating;
            h.points -= h.status == Status::ALIVE ? std::max(damage, 0) : 0;
        });
        each<Health>([](Health &h) {
            if (h.status == Status::DEAD) h = {FULL_HEALTH, Status::SPAWNING};
            else h.status = h.points > 0 ? Status::ALIVE : Status::DEAD;
        });
        each<Position, Health>([pixels = screen.data()](const Position &p, const Health &h) {
            pixels[(int(p.y) & (SIDE - 1)) * SIDE + (int(p.x) & (SIDE - 1))] += int(h.status) + 1;
        });
    }

    std::int64_t checksum() override {
        std::uint32_t picture = 1; // As java.util.Arrays.hashCode.
        for (auto pixel : screen) picture = 31 * picture + pixel;
        std::uint64_t sum = std::int32_t(picture);
        each<Position, Health>([&](const Position &p, const Health &h) { sum += digest(p) + h.points; });
        each<Plan>([&](const Plan &plan) { sum += plan.digest(); });
        return sum;
    }
};
