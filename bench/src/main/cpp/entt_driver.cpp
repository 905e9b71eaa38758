// The workloads of `bench/run compare` on EnTT: the twin of the Java package dev.colonnade.bench.compare.workload.
//
//   driver version
//   driver view|group WORKLOAD ENTITIES check RUNS                    prints the checksum
//   driver view|group WORKLOAD ENTITIES measure SAMPLES MILLISECONDS  prints nanoseconds, or bytes, per run

#include <entt/config/version.h>
#include <entt/entity/registry.hpp>

#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <vector>

// Every allocation carries its size, so that the bytes in use can be counted on any platform.
static std::size_t liveBytes;

void *operator new(std::size_t size) {
    auto *block = static_cast<std::max_align_t *>(std::malloc(size + sizeof(std::max_align_t)));
    if (!block) throw std::bad_alloc();
    liveBytes += *reinterpret_cast<std::size_t *>(block) = size;
    return block + 1;
}

void operator delete(void *memory) noexcept {
    if (!memory) return;
    auto *block = static_cast<std::max_align_t *>(memory) - 1;
    liveBytes -= *reinterpret_cast<std::size_t *>(block);
    std::free(block);
}

void operator delete(void *memory, std::size_t) noexcept { operator delete(memory); }

namespace {

constexpr float DT = 1.0f / 64;
constexpr int SIDE = 256, FULL_HEALTH = 100, CHURN_ROUNDS = 3, PLAN_PERIOD = 10;

enum class Status : std::uint8_t { SPAWNING, ALIVE, DEAD };
// EnTT's default identifier has 20 bits of index, so larger worlds take a wider one.
enum class WideEntity : std::uint64_t {};
constexpr int NARROW_LIMIT = (1 << 20) - 1;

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

struct Trial {
    std::function<void()> run;
    virtual std::int64_t checksum() = 0;
    virtual ~Trial() = default;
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

    Swarm(bool grouped, int entities) : handles(entities), size(entities) {
        if (grouped) {
            run = [group = registry.template group<Position, Velocity>()] { group.each(advance); };
        } else {
            run = [view = registry.template view<Position, const Velocity>()] { view.each(advance); };
        }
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

struct Game final : Trial {
    entt::registry registry;
    std::vector<std::uint32_t> screen = std::vector<std::uint32_t>(SIDE * SIDE);

    Game(bool grouped, int entities) {
        if (grouped) registry.group<Position, Velocity, Dice, Health, Armour, Plan>();
        // One run is a whole cycle, since one frame of it does more than the rest.
        run = [this, grouped] {
            for (int i = 0; i < PLAN_PERIOD; i++) grouped ? frame<true>() : frame<false>();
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

    // A type can be owned by one group only, so one group owns all six. One type alone is a packed array anyway.
    template <bool Grouped, typename... Component, typename Body> void each(Body body) {
        if constexpr (Grouped && sizeof...(Component) > 1) {
            registry.group<Position, Velocity, Dice, Health, Armour, Plan>().each(
                [&](Position &p, Velocity &v, Dice &d, Health &h, Armour &a, Plan &plan) {
                    body(std::get<Component &>(std::tie(p, v, d, h, a, plan))...);
                });
        } else {
            registry.view<Component...>().each(body);
        }
    }

    template <bool Grouped> void frame() {
        each<Grouped, Dice>([](Dice &d) { d.state = roll(d.state); });
        each<Grouped, Velocity, Dice>([](Velocity &v, const Dice &d) {
            if ((d.state & 7) == 0) v = {heading(d.state, 0), heading(d.state, 1), heading(d.state, 2)};
        });
        each<Grouped, Plan, Position, Velocity>([](Plan &plan, const Position &p, Velocity &v) { plan.advance(p, v); });
        each<Grouped, Position, Velocity>(advance);
        each<Grouped, Position>([](Position &p) { p = {wrap(p.x), wrap(p.y), wrap(p.z)}; });
        each<Grouped, Health, Armour, Dice>([](Health &h, const Armour &a, const Dice &d) {
            int damage = int(d.state >> 3 & 31) - a.rating;
            h.points -= h.status == Status::ALIVE ? std::max(damage, 0) : 0;
        });
        each<Grouped, Health>([](Health &h) {
            if (h.status == Status::DEAD) h = {FULL_HEALTH, Status::SPAWNING};
            else h.status = h.points > 0 ? Status::ALIVE : Status::DEAD;
        });
        each<Grouped, Position, Health>([pixels = screen.data()](const Position &p, const Health &h) {
            pixels[(int(p.y) & (SIDE - 1)) * SIDE + (int(p.x) & (SIDE - 1))] += int(h.status) + 1;
        });
    }

    std::int64_t checksum() override {
        std::uint32_t picture = 1; // As java.util.Arrays.hashCode.
        for (auto pixel : screen) picture = 31 * picture + pixel;
        std::uint64_t sum = std::int32_t(picture);
        each<false, Position, Health>([&](const Position &p, const Health &h) { sum += digest(p) + h.points; });
        each<false, Plan>([&](const Plan &plan) { sum += plan.digest(); });
        return sum;
    }
};

std::unique_ptr<Trial> prepare(bool grouped, const std::string &workload, int entities) {
    if (workload == "game-1-thread") return std::make_unique<Game>(grouped, entities);
    if (entities > NARROW_LIMIT && workload == "iterate-10m") {
        auto wide = std::make_unique<Swarm<WideEntity>>(grouped, entities);
        wide->spawn(entities);
        return wide;
    }
    auto trial = std::make_unique<Swarm<entt::entity>>(grouped, entities);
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

// Like a JMH iteration: runs until the time is up, and counts only the time inside the runs.
double sample(std::unique_ptr<Trial> &trial, const std::function<void()> &beforeRun, std::chrono::milliseconds length) {
    using Clock = std::chrono::steady_clock;
    std::chrono::duration<double, std::nano> spent{};
    long runs = 0;
    auto deadline = Clock::now() + length;
    for (auto end = Clock::time_point::min(); end < deadline; runs++) {
        beforeRun();
        auto start = Clock::now();
        trial->run();
        end = Clock::now();
        spent += end - start;
    }
    return spent.count() / runs;
}

} // namespace

int main(int count, char **words) {
    const std::vector<std::string> arguments(words + 1, words + count);
    if (arguments.at(0) == "version") return std::printf("%s, compiler %s\n", ENTT_VERSION, __VERSION__) < 0;

    const auto &workload = arguments.at(1);
    const int repeats = std::stoi(arguments.at(4));
    std::unique_ptr<Trial> trial;
    auto renew = [&] {
        trial.reset();
        trial = prepare(arguments.at(0) == "group", workload, std::stoi(arguments.at(2)));
    };
    if (arguments.at(3) == "check") {
        renew();
        for (int run = 0; run < repeats; run++) trial->run();
        std::printf("%lld\n", static_cast<long long>(trial->checksum()));
        return 0;
    }
    const bool fresh = workload.starts_with("spawn") || workload.starts_with("despawn");
    for (int i = 0; i < repeats; i++) {
        if (workload == "memory") {
            renew();
            auto before = liveBytes;
            trial->run();
            std::printf("%zu\n", liveBytes - before);
        } else {
            auto length = std::chrono::milliseconds(std::stoi(arguments.at(5)));
            std::printf("%.1f\n", sample(trial, [&] { if (fresh || !trial) renew(); }, length));
        }
    }
}
