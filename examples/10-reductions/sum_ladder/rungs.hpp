// The rungs of the ladder. Each queues the sum of n floats, from 0 to 2^30 of
// them at any address, and leaves it in *total. Both are in device memory.
#pragma once

#include "../scratch.hpp"

using Sum = void(const float* x, int n, float* total, Scratch& scratch);

Sum sum_atomics, sum_tree, sum_shuffles, sum_many_each, sum_tiles,
    sum_two_launches, sum_one_pass, sum_clear_once;

struct SumRung {
  const char* name;
  Sum* sum;
};

inline constexpr SumRung sum_rungs[] = {
    {"atomics", sum_atomics},   {"tree", sum_tree},
    {"shuffles", sum_shuffles}, {"many_each", sum_many_each},
    {"tiles", sum_tiles},       {"two_launches", sum_two_launches},
    {"one_pass", sum_one_pass}, {"clear_once", sum_clear_once}};
