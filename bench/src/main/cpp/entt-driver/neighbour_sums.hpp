// The twin of NeighbourSums.java, whose inner loop the compiler may vectorise here.
#pragma once

#include <algorithm>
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
        : side(side), starts(side * side + 1), cells(entities), ranks(entities), given(entities), totals(entities),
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
        for (std::size_t i = 0; i < cells.size(); i++) {
            const int rank = ranks[i];
            xs[rank] = given[i].x, ys[rank] = given[i].y, vxs[rank] = given[i].vx, vys[rank] = given[i].vy;
        }
        for (std::size_t rank = 0; rank < cells.size(); rank++) totals[rank] = around(xs[rank], ys[rank]);
    }

    const Pull &get(int index) const { return totals[ranks[index]]; }

private:
    static constexpr int LANES = 8;

    const int side;
    std::vector<int> starts, cells, ranks;
    std::vector<Body> given;
    std::vector<Pull> totals;
    // In cell order, and padded so that the last candidates fill a vector.
    std::vector<float> xs, ys, vxs, vys;

    // Each lane has sums of its own, since the compiler may not reorder one sum of floats.
    Pull around(float x, float y) const {
        const int left = std::max(int(x) - 1, 0), right = std::min(int(x) + 2, side);
        float sumX[LANES]{}, sumY[LANES]{}, sumVx[LANES]{}, sumVy[LANES]{}, count[LANES]{};
        for (int line = std::max(int(y) - 1, 0); line < std::min(int(y) + 2, side); line++) {
            for (int first = starts[line * side + left], end = starts[line * side + right]; first < end; first += LANES) {
                const float *px = &xs[first], *py = &ys[first], *pvx = &vxs[first], *pvy = &vys[first];
#pragma GCC unroll 1
                for (int lane = 0; lane < LANES; lane++) {
                    const float dx = px[lane] - x, dy = py[lane] - y;
                    const float near = (lane < end - first) & (dx * dx + dy * dy <= 1) ? 1.0f : 0.0f;
                    sumX[lane] += near * dx;
                    sumY[lane] += near * dy;
                    sumVx[lane] += near * pvx[lane];
                    sumVy[lane] += near * pvy[lane];
                    count[lane] += near;
                }
            }
        }
        const auto total = [](const float (&s)[LANES]) { return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7])); };
        return {total(sumX), total(sumY), total(sumVx), total(sumVy), int(total(count))};
    }
};
