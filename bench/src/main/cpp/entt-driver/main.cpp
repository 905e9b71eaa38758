// The workloads of `bench/run compare` on EnTT: the twin of the Java package dev.colonnade.bench.compare.workload.
//
//   driver version
//   driver FORM WORKLOAD ENTITIES check RUNS                    prints the checksum
//   driver FORM WORKLOAD ENTITIES measure SAMPLES MILLISECONDS  prints nanoseconds, or bytes, per run
//   driver FORM WORKLOAD ENTITIES launch FRAMES                 prints what EarlyFrames.java does
//
// FORM is view, group or raw.

#include "everyday.hpp"
#include "game.hpp"
#include "swarm.hpp"

#include <entt/config/version.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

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

constexpr int GAME_COPIES = 200 / 8;

template <Form form> std::unique_ptr<Trial> prepare(const std::string &workload, int entities) {
    // One run is a whole cycle, since one frame of it does more than the rest.
    if (workload == "game-1-thread") return std::make_unique<Game<form>>(entities, PLAN_PERIOD);
    if (workload == "small-systems") return std::make_unique<Game<form>>(entities, GAME_COPIES);
    if (workload == "first-frame" || workload == "early-frames") return std::make_unique<Game<form>>(entities, 1);
    if (workload == "trigonometry") return std::make_unique<everyday::Trigonometry<form>>(entities);
    if (workload == "lookup") return std::make_unique<everyday::Lookup<form>>(entities);
    if (workload == "respawn") return std::make_unique<everyday::Respawn<form>>(entities);
    if (workload == "hierarchy") return std::make_unique<everyday::Hierarchy<form>>(entities);
    if (workload == "rare-query") return std::make_unique<everyday::RareQuery<form>>(entities);
    if (workload == "neighbours") return std::make_unique<everyday::Neighbours<form>>(entities);
    return prepareSwarm(form, workload, entities);
}

std::chrono::nanoseconds slowestOf(Trial &trial, int runs) {
    std::chrono::nanoseconds slowest{};
    for (int run = 0; run < runs; run++) {
        auto start = std::chrono::steady_clock::now();
        trial.run();
        slowest = std::max<std::chrono::nanoseconds>(slowest, std::chrono::steady_clock::now() - start);
    }
    return slowest;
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
    const auto prepareInForm = arguments.at(0) == "view" ? prepare<Form::VIEW> : arguments.at(0) == "group" ? prepare<Form::GROUP> : prepare<Form::RAW>;
    const int repeats = std::stoi(arguments.at(4));
    std::unique_ptr<Trial> trial;
    auto renew = [&] {
        trial.reset();
        trial = prepareInForm(workload, std::stoi(arguments.at(2)));
    };
    if (arguments.at(3) == "check") {
        renew();
        for (int run = 0; run < repeats; run++) trial->run();
        std::printf("%lld\n", static_cast<long long>(trial->checksum()));
        return 0;
    }
    if (arguments.at(3) == "launch") {
        renew();
        const auto slowest = slowestOf(*trial, repeats);
        const auto now = std::chrono::system_clock::now().time_since_epoch();
        std::printf("%lld %lld\n", static_cast<long long>(std::chrono::nanoseconds(now).count()), static_cast<long long>(slowest.count()));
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
