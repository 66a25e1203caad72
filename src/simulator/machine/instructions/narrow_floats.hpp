// Floating-point formats that C++20 has no type for, to and from double, which
// holds each of their values exactly. The host's rounding mode plays no part.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace warpbook::machine {

// PTX's rn, rz, rm, rp and rna.
enum class Rounding : std::uint8_t { nearest, zero, down, up, nearest_away };

// A binary format of IEEE 754's kind, of at most 32 bits.
struct FloatFormat {
  int exponent_bits;
  int fraction_bits;

  constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  constexpr std::uint32_t sign() const {
    return 1U << (exponent_bits + fraction_bits);
  }
  constexpr std::uint32_t least_normal() const { return 1U << fraction_bits; }
  constexpr std::uint32_t infinity() const { return sign() - least_normal(); }
  constexpr std::uint32_t nan() const { return sign() - 1; }  // the card's
};

inline constexpr FloatFormat f16_format = {5, 10};
inline constexpr FloatFormat bf16_format = {8, 7};
inline constexpr FloatFormat tf32_format = {8, 10};
inline constexpr FloatFormat f32_format = {8, 23};

namespace detail {

inline constexpr int double_fraction_bits = 52;
inline constexpr int double_bias = 1023;

constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(
      static_cast<std::uint64_t>(exponent + double_bias)
      << double_fraction_bits);
}

// What to add to a magnitude before its last `dropped` bits are cut off.
constexpr std::uint64_t rounding_increment(std::uint64_t magnitude, int dropped,
                                           bool negative, Rounding rounding) {
  const std::uint64_t unit = std::uint64_t{1} << dropped;
  if (rounding == Rounding::nearest) {
    return unit / 2 - 1 + ((magnitude >> dropped) & 1);
  }
  if (rounding == Rounding::nearest_away) return unit / 2;
  return rounding == (negative ? Rounding::down : Rounding::up) ? unit - 1 : 0;
}

}  // namespace detail

// Ignores the bits above the format's. A NaN keeps its sign and its payload.
constexpr double widen(std::uint32_t bits, FloatFormat format) {
  const std::uint64_t magnitude = bits & (format.sign() - 1);
  const std::uint64_t sign =
      std::uint64_t{bits & format.sign()}
      << (63 - format.exponent_bits - format.fraction_bits);
  const std::uint64_t aligned =
      magnitude << (detail::double_fraction_bits - format.fraction_bits);
  if (magnitude >= format.infinity()) {
    return std::bit_cast<double>(sign | aligned | 0x7ff0000000000000);
  }
  if (magnitude < format.least_normal()) {
    const double subnormal =
        static_cast<double>(static_cast<std::int32_t>(magnitude)) *
        detail::power_of_two(1 - format.bias() - format.fraction_bits);
    return sign != 0 ? -subnormal : subnormal;
  }
  const auto rebias =
      static_cast<std::uint64_t>(detail::double_bias - format.bias())
      << detail::double_fraction_bits;
  return std::bit_cast<double>(sign | (aligned + rebias));
}

// Rounds once, to subnormals too. Every NaN becomes the format's nan().
constexpr std::uint32_t narrow(double value, FloatFormat format,
                               Rounding rounding = Rounding::nearest) {
  constexpr std::uint64_t one = std::uint64_t{1}
                                << detail::double_fraction_bits;
  constexpr std::uint64_t infinity = 0x7ff * one;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const std::uint64_t magnitude = bits << 1 >> 1;
  const bool negative = bits != magnitude;
  const std::uint32_t sign = negative ? format.sign() : 0;
  if (magnitude > infinity) return format.nan();
  if (magnitude == infinity) return sign | format.infinity();

  const int exponent =
      static_cast<int>(magnitude / one) - detail::double_bias + format.bias();
  const std::uint64_t significand =
      magnitude % one + (magnitude >= one ? one : 0);
  const int dropped =
      std::min(detail::double_fraction_bits - format.fraction_bits +
                   std::max(1 - exponent, 0),
               62);
  const std::uint64_t increment =
      detail::rounding_increment(significand, dropped, negative, rounding);
  // The significand's leading bit, and any carry, go on into the exponent.
  const std::uint64_t rounded =
      (static_cast<std::uint64_t>(std::max(exponent - 1, 0))
       << format.fraction_bits) +
      ((significand + increment) >> dropped);
  const std::uint32_t most = format.infinity() - (increment == 0 ? 1 : 0);
  return sign |
         static_cast<std::uint32_t>(std::min<std::uint64_t>(rounded, most));
}

// A tf32 lies in the upper 19 bits of a register, where a float's would.
inline constexpr int tf32_unused_bits = 13;

constexpr std::uint32_t narrow_tf32(double value, Rounding rounding) {
  return narrow(value, tf32_format, rounding) << tf32_unused_bits;
}

}  // namespace warpbook::machine
