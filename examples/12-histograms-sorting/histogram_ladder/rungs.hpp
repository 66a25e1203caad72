// The rungs of the ladder. Each queues work that sets counts[v] to the number
// of the n bytes that equal v. Both arrays are in device memory; the bytes may
// begin at any address, and n is from 0 to 2^30.
#pragma once

#include <cstddef>

using Byte = unsigned char;
constexpr int bins = 256;

void histogram_global_atomics(const Byte* bytes, int n, unsigned* counts);
void histogram_private_copies(const Byte* bytes, int n, unsigned* counts);
void histogram_wide_loads(const Byte* bytes, int n, unsigned* counts);
void histogram_lane_columns(const Byte* bytes, int n, unsigned* counts);
void histogram_tickets(const Byte* bytes, int n, unsigned* counts);

struct Rung {
  const char* name;
  void (*count)(const Byte* bytes, int n, unsigned* counts);
};

constexpr Rung rungs[] = {{"global_atomics", histogram_global_atomics},
                          {"private_copies", histogram_private_copies},
                          {"wide_loads", histogram_wide_loads},
                          {"lane_columns", histogram_lane_columns},
                          {"tickets", histogram_tickets}};

// The peer. If `scratch` is null, it only sets `scratch_bytes` to its needs.
void histogram_cub(const Byte* bytes, int n, unsigned* counts, void* scratch,
                   std::size_t& scratch_bytes);
