// The twin of NeighbourSums.java, with the vector types of GCC and Clang in its inner loop.
#pragma once

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

struct Pull {
    float x, y, vx, vy;
    int count;
};

class NeighbourSums {
public:
    struct Body { float x, y, vx, vy; };

    NeighbourSums(int entities, int side)
        : side(side), starts(side * side + 1), cells(entities), ranks(entities), order(entities), given(entities), totals(entities),
          xs(entities + LANES), ys(entities + LANES), vxs(entities + LANES), vys(entities + LANES) {}

    void put(int index, Body body) {
        cells[index] = int(body.y) * side + int(body.x);
        given[index] = body;
    }

    void compute() {
        std::ranges::fill(starts, 0);
        for (int cell : cells) starts[cell]++;
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::size_t i = 0; i < cells.size(); i++) ranks[i] = --starts[cells[i]];
        for (std::size_t i = 0; i < cells.size(); i++) order[ranks[i]] = i;
        for (std::size_t rank = 0; rank < cells.size(); rank++) {
            const Body body = given[order[rank]];
            xs[rank] = body.x, ys[rank] = body.y, vxs[rank] = body.vx, vys[rank] = body.vy;
        }
        for (std::size_t rank = 0; rank < cells.size(); rank++) totals[rank] = around(xs[rank], ys[rank]);
    }

    const Pull &get(int index) const { return totals[ranks[index]]; }

private:
    static constexpr int LANES = 8;
    using Lanes = float __attribute__((vector_size(LANES * sizeof(float))));

    const int side;
    std::vector<int> starts, cells, ranks, order;
    std::vector<Body> given;
    std::vector<Pull> totals;
    // In cell order, and padded so that the last candidates fill a vector.
    std::vector<float> xs, ys, vxs, vys;

    static Lanes load(const float &first) {
        Lanes lanes;
        std::memcpy(&lanes, &first, sizeof lanes);
        return lanes;
    }

    static float total(Lanes s) { return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7])); }

    Pull around(float x, float y) const {
        const int left = std::max(int(x) - 1, 0), right = std::min(int(x) + 2, side);
        const Lanes lane{0, 1, 2, 3, 4, 5, 6, 7}, none{};
        Lanes sumX{}, sumY{}, sumVx{}, sumVy{}, count{};
        for (int line = std::max(int(y) - 1, 0); line < std::min(int(y) + 2, side); line++) {
            for (int first = starts[line * side + left], end = starts[line * side + right]; first < end; first += LANES) {
                const Lanes dx = load(xs[first]) - x, dy = load(ys[first]) - y;
                const auto near = (lane < float(end - first)) & (dx * dx + dy * dy <= 1);
                sumX += near ? dx : none;
                sumY += near ? dy : none;
                sumVx += near ? load(vxs[first]) : none;
                sumVy += near ? load(vys[first]) : none;
                count += near ? none + 1 : none;
            }
        }
        return {total(sumX), total(sumY), total(sumVx), total(sumVy), int(total(count))};
    }
};
