// The components and the arithmetic of the swarm and the game: the twin of Rules.java and Planning.java.
#pragma once

#include <bit>
#include <cstdint>

constexpr float DT = 1.0f / 64;
constexpr int SIDE = 256, FULL_HEALTH = 100, CHURN_ROUNDS = 3, PLAN_PERIOD = 10;

enum class Status : std::uint8_t { SPAWNING, ALIVE, DEAD };

struct Position {
    float x, y, z;
    static Position first(int i) { return {float(i & (SIDE - 1)), float(i >> 6 & (SIDE - 1)), float(i >> 12 & (SIDE - 1))}; }
};
struct Velocity {
    float x, y, z;
    static Velocity first(int i) { return {(i & 15) - 7.5f, (i >> 1 & 15) - 7.5f, (i >> 2 & 15) - 7.5f}; }
};
struct Dice { std::uint32_t state; };
struct Armour { int rating; };
struct Health { int points; Status status; };
struct Shield { int strength; };
template <int> struct Tag {};

std::uint32_t roll(std::uint32_t dice) {
    dice ^= dice << 13;
    dice ^= dice >> 17;
    return dice ^ dice << 5;
}

float heading(std::uint32_t dice, int axis) { return int(dice >> (8 + axis * 8) & 255) - 127.5f; }
float wrap(float c) { return c < 0 ? c + SIDE : c >= SIDE ? c - SIDE : c; }
std::int64_t bits(float value) { return std::bit_cast<std::int32_t>(value); }
std::int64_t digest(const Position &p) { return bits(p.x) + 3 * bits(p.y) + 5 * bits(p.z); }

int between(std::uint32_t random, int low, int high) { return low + int(random % (high - low + 1)); }

struct Plan {
    int frames, goal;
    double budget;
    std::int16_t range;
    std::int8_t tactic;
    bool bold;
    std::uint32_t s[4];

    static Plan first(int i) {
        Plan plan{};
        for (int word = 0; word < 4; word++) plan.s[word] = roll((4 * i + word + 1) * 0x9E3779B9u);
        return plan;
    }

    // xoshiro128**
    std::uint32_t next() {
        auto output = std::rotl(s[1] * 5, 7) * 9, shifted = s[1] << 9;
        s[2] ^= s[0];
        s[3] ^= s[1];
        s[1] ^= s[2];
        s[0] ^= s[3];
        s[2] ^= shifted;
        s[3] = std::rotl(s[3], 11);
        return output;
    }

    void advance(const Position &p, Velocity &v) {
        if (++frames % PLAN_PERIOD != 0) return;
        if (p.x > p.y) {
            v.x = between(next(), -60, 40);
            v.y = between(next(), 0, 20);
        } else {
            v.x = between(next(), 0, 20);
            v.y = between(next(), -60, 40);
        }
        goal = next();
        budget = budget * 0.5 + between(goal, 1, 100);
        range = between(goal, 50, 1000);
        tactic = between(goal, 1, 7);
        bold = goal < 0;
    }

    // Unsigned, because the sum over all entities wraps around as Java's does.
    std::uint64_t digest() const {
        std::int64_t sum = frames + 3LL * goal + 5 * range + 7 * tactic + 11 * bold;
        for (int word = 0; word < 4; word++) sum += (2LL * word + 1) * std::int32_t(s[word]);
        return sum + std::bit_cast<std::uint64_t>(budget);
    }
};

constexpr auto advance = [](Position &p, const Velocity &v) {
    p.x += v.x * DT;
    p.y += v.y * DT;
    p.z += v.z * DT;
};
