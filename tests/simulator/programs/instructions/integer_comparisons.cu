// Comparisons of integers, and selection.
#include "instructions/cases.cuh"

#define SETP(test, letter)                                   \
  CASE("setp." test "." letter "16 p, a, b", none, b16, b16) \
  CASE("setp." test "." letter "32 p, a, b", none, b32, b32) \
  CASE("setp." test "." letter "64 p, a, b", none, b64, b64)
#define NUMBERS(test) SETP(test, "s") SETP(test, "u")
#define COMBINED(logic)                                                     \
  CASE("setp.lt." logic ".s32 p, a, b, r", none, b32, b32, truth)           \
  CASE("setp.ge." logic ".u64 p|q, a, b, !r", none, b64, b64, truth)        \
  CASE("setp.ne." logic ".b16 r|q, a, b, r; mov.pred p, r", none, b16, b16, \
       truth)                                                               \
  CASE("set.gt." logic ".u32.s32 d, a, b, r", b32, b32, b32, truth)         \
  CASE("set.le." logic ".f32.u16 d, a, b, !r", b32, b16, b16, truth)
#define SET(result, kind)                               \
  CASE("set.lt." result ".s16 d, a, b", kind, b16, b16) \
  CASE("set.eq." result ".b32 d, a, b", kind, b32, b32) \
  CASE("set.ge." result ".u64 d, a, b", kind, b64, b64)
#define SELECT(type, kind)                                  \
  CASE("selp." type " d, a, b, r", kind, kind, kind, truth) \
  CASE("slct." type ".s32 d, a, b, c", kind, kind, kind, signs)

KIND(signs, 32, 0, 1, 0x7fffffff, 0x80000000, 0xffffffff);

// clang-format off
BEGIN_CASES
NUMBERS("eq") NUMBERS("ne") NUMBERS("lt") NUMBERS("le") NUMBERS("gt")
NUMBERS("ge") SETP("eq", "b") SETP("ne", "b")
SETP("lo", "u") SETP("ls", "u") SETP("hi", "u") SETP("hs", "u")
COMBINED("and") COMBINED("or") COMBINED("xor")
SET("u32", b32) SET("s32", b32) SET("f32", b32) SET("f16", b16)
SELECT("b16", b16) SELECT("u16", b16) SELECT("s16", b16)
SELECT("b32", b32) SELECT("u32", b32) SELECT("s32", b32) SELECT("f32", f32)
SELECT("b64", b64) SELECT("u64", b64) SELECT("s64", b64) SELECT("f64", f64)
CASE("setp.gt.s32 p|q, a, b", none, b32, b32)
CASE("setp.gt.s32 _|q, a, b", none, b32, b32)
CASE("setp.lt.s16 p, a, -1", none, b16)
CASE("@r setp.le.s32 r|q, a, b; mov.pred p, r", none, b32, b32, truth)
CASE("selp.f32 d, 1.5, 0fBF800000, r", b32, none, none, truth)
CASE("selp.s16 d, -1, 7, !r", b16, none, none, truth)
END_CASES
