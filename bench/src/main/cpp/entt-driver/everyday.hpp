// The twin of Everyday.java and EverydayRules.java.
#pragma once

#include "neighbour_sums.hpp"
#include "rules.hpp"
#include "trial.hpp"

#include <cmath>
#include <vector>

namespace everyday {

constexpr int LIFE_SPAN = 1000, RARITY = 1000, FAN_OUT = 4, PER_CELL = 4, STEPS = 256;

int pick(int entity, int field, int bound) {
    std::uint32_t hash = (8 * entity + field + 1) * 0x9E3779B9u;
    hash = (hash ^ hash >> 16) * 0x85EBCA6Bu;
    hash = (hash ^ hash >> 13) * 0xC2B2AE35u;
    return (hash ^ hash >> 16) % bound;
}

std::int64_t digest(float x, float y) { return std::int64_t(std::abs(x) * 65536) + 3 * std::int64_t(std::abs(y) * 65536); }

struct Place {
    float x, y;
    static Place first(int i, int side) { return {float(pick(i, 0, side * STEPS)) / STEPS, float(pick(i, 1, side * STEPS)) / STEPS}; }
};
struct Motion {
    float x, y;
    static Motion first(int i) { return {(pick(i, 2, 64) - 32) / 4.0f, (pick(i, 3, 64) - 32) / 4.0f}; }
};
struct Heading { float radians; };
struct Drive { float turnRate, speed; };
struct Target { entt::entity entity; };
struct Life { int frames; };
struct Local { float x, y; };
struct Global { float x, y; };
struct Parent { const Global *global; };
struct Burning { int damage; };

template <Form form, typename... Owned> struct Scene : Trial {
    entt::registry registry;
    Table<form, entt::registry, Owned...> table{registry};

    entt::entity spawn(const Owned &...values) {
        auto entity = registry.create();
        (registry.emplace<Owned>(entity, values), ...);
        return entity;
    }

    template <typename Component> std::int64_t sum(auto term) {
        std::int64_t total = 0;
        for (const auto &component : registry.storage<Component>()) total += term(component);
        return total;
    }

    template <typename Vector> std::int64_t sumOfVectors() {
        return sum<Vector>([](const Vector &v) { return digest(v.x, v.y); });
    }
};

template <Form form> struct Trigonometry final : Scene<form, Place, Heading, Drive> {
    explicit Trigonometry(int entities) {
        for (int i = 0; i < entities; i++) {
            this->spawn(Place::first(i, SIDE), {pick(i, 4, 6434) / 1024.0f}, {pick(i, 5, 2048) / 1024.0f - 1, 10.0f + pick(i, 6, 50)});
        }
        this->run = [&table = this->table] {
            table.template each<Heading, Drive>([](Heading &h, const Drive &d) { h.radians += d.turnRate * DT; });
            table.template each<Place, Heading, Drive>([](Place &p, const Heading &h, const Drive &d) {
                const float distance = d.speed * DT, radians = h.radians;
                p = {p.x + std::cos(radians) * distance, p.y + std::sin(radians) * distance};
            });
        };
    }

    std::int64_t checksum() override { return this->template sumOfVectors<Place>(); }
};

template <Form form> struct Lookup final : Scene<form, Place, Motion, Target> {
    explicit Lookup(int entities) {
        std::vector<entt::entity> all;
        for (int i = 0; i < entities; i++) all.push_back(this->spawn(Place::first(i, SIDE), Motion::first(i), {entt::null}));
        for (int i = 0; i < entities; i++) {
            this->registry.template get<Target>(all[i]).entity = all[(i + 1 + pick(i, 7, entities - 1)) % entities];
        }
        this->run = [&table = this->table, &places = this->registry.template storage<Place>()] {
            table.template each<Motion, Place, Target>([&](Motion &m, const Place &p, const Target &target) {
                const Place &goal = places.get(target.entity);
                const float dx = goal.x - p.x, dy = goal.y - p.y, pull = DT / std::sqrt(dx * dx + dy * dy + 1);
                m = {m.x + dx * pull, m.y + dy * pull};
            });
        };
    }

    std::int64_t checksum() override { return this->template sumOfVectors<Motion>(); }
};

template <Form form> struct Respawn final : Scene<form, Place, Life> {
    std::vector<entt::entity> ended;

    explicit Respawn(int entities) {
        for (int i = 0; i < entities; i++) this->spawn(Place::first(i, SIDE), {1 + pick(i, 7, LIFE_SPAN)});
        this->run = [this] {
            this->table.template each<Life>([](Life &life) { life.frames--; });
            findEnded();
            for (auto entity : ended) {
                const auto old = this->registry.template get<Place>(entity);
                this->registry.destroy(entity);
                this->spawn({old.y, old.x}, {LIFE_SPAN});
            }
            ended.clear();
        };
    }

    void findEnded() {
        if constexpr (form == Form::RAW) {
            const auto *entity = this->registry.template storage<Life>().data();
            this->table.template each<Life>([&](const Life &life) {
                if (life.frames == 0) [[unlikely]] ended.push_back(*entity);
                entity++;
            });
        } else {
            this->registry.template view<Life>().each([&](entt::entity entity, const Life &life) {
                if (life.frames == 0) [[unlikely]] ended.push_back(entity);
            });
        }
    }

    std::int64_t checksum() override {
        return this->template sumOfVectors<Place>() + this->template sum<Life>([](const Life &life) { return life.frames; });
    }
};

// Entities are created so that parents are visited first. None is removed, so a pointer to a parent's value stays valid.
template <Form form> struct Hierarchy final : Scene<form, Local, Global, Parent> {
    const Global origin{};

    explicit Hierarchy(int entities) {
        std::vector<entt::entity> nodes(entities);
        for (int created = 0; created < entities; created++) {
            const int i = form == Form::RAW ? created : entities - 1 - created;
            const auto first = Place::first(i, SIDE);
            nodes[i] = this->spawn({first.x, first.y}, {}, {&origin});
        }
        for (int i = 1; i < entities; i++) {
            this->registry.template get<Parent>(nodes[i]).global = &this->registry.template get<Global>(nodes[(i - 1) / FAN_OUT]);
        }
        this->run = [&table = this->table] {
            table.template each<Local>([](Local &l) { l = {l.x + DT, l.y - DT}; });
            table.template each<Global, Local, Parent>([](Global &g, const Local &l, const Parent &parent) {
                g = {parent.global->x + l.x, parent.global->y + l.y};
            });
        };
    }

    std::int64_t checksum() override { return this->template sumOfVectors<Global>(); }
};

template <Form form> struct RareQuery final : Scene<form, Burning, Place> {
    explicit RareQuery(int entities) {
        for (int i = 0; i < entities; i++) {
            if (i % RARITY == pick(i / RARITY, 7, RARITY)) this->spawn({}, Place::first(i, SIDE));
            else this->registry.template emplace<Place>(this->registry.create(), Place::first(i, SIDE));
        }
        this->run = [&table = this->table] {
            table.template each<Burning, Place>([](Burning &b, const Place &p) { b.damage += int(p.x); });
        };
    }

    std::int64_t checksum() override { return this->template sum<Burning>([](const Burning &b) { return b.damage; }); }
};

template <Form form> struct Neighbours final : Scene<form, Place, Motion, Pull> {
    const int side;
    NeighbourSums sums;

    explicit Neighbours(int entities) : side(std::ceil(std::sqrt(double(entities) / PER_CELL))), sums(entities, side) {
        for (int i = 0; i < entities; i++) this->spawn(Place::first(i, side), Motion::first(i), {});
        this->run = [this] {
            int index = 0;
            this->table.template each<Place, Motion>([&](Place &p, const Motion &m) {
                p = {drift(p.x, m.x), drift(p.y, m.y)};
                sums.put(index++, {p.x, p.y, m.x, m.y});
            });
            sums.compute();
            index = 0;
            this->table.template each<Pull>([&](Pull &pull) { pull = sums.get(index++); });
        };
    }

    float drift(float coordinate, float velocity) const {
        const float next = coordinate + velocity * DT;
        return next < 0 ? next + side : next >= side ? next - side : next;
    }

    std::int64_t checksum() override {
        return this->template sum<Pull>([](const Pull &p) { return digest(p.x, p.y) + digest(p.vx, p.vy) + p.count; });
    }
};

} // namespace everyday
