// Integer arithmetic, in every type.
#include "instructions/cases.cuh"

KIND(few16, 16, 0, 1, 0x7fff, 0x8000, 0xffff);
KIND(few32, 32, 0, 1, 0x7fffffff, 0x80000000, 0xffffffff);
KIND(few64, 64, 0, 1, 0x7fffffffffffffff, 0x8000000000000000, ~Bits{0});
KIND(some16, 16, 1, 7, 0x1234, 0x7fff, 0x8000, 0xfff9, 0xffff);
KIND(some32, 32, 1, 2, 7, 0xffff, 0x12345678, 0x7fffffff, 0x80000000,
     0x80000001, 0xfffffff9, 0xffffffff);
KIND(some64, 64, 1, 7, 0xffffffff, 0x123456789abcdef0, 0x7fffffffffffffff,
     0x8000000000000000, 0xfffffffffffffff9, ~Bits{0});
KIND(zero16, 16, 0);
KIND(zero64, 64, 0);

#define OF_TYPE(type, n)                                       \
  CASE("add." type " d, a, b", b##n, b##n, b##n)               \
  CASE("sub." type " d, a, b", b##n, b##n, b##n)               \
  CASE("mul.lo." type " d, a, b", b##n, b##n, b##n)            \
  CASE("mul.hi." type " d, a, b", b##n, b##n, b##n)            \
  CASE("mad.lo." type " d, a, b, c", b##n, b##n, b##n, few##n) \
  CASE("mad.hi." type " d, a, b, c", b##n, b##n, b##n, few##n) \
  CASE("sad." type " d, a, b, c", b##n, b##n, b##n, few##n)    \
  CASE("div." type " d, a, b", b##n, b##n, some##n)            \
  CASE("rem." type " d, a, b", b##n, b##n, some##n)            \
  CASE("min." type " d, a, b", b##n, b##n, b##n)               \
  CASE("max." type " d, a, b", b##n, b##n, b##n)
#define BY_ZERO(type, kind, zero)                \
  CASE("div." type " d, a, b", kind, kind, zero) \
  CASE("rem." type " d, a, b", kind, kind, zero)
#define SIGN(type, kind)                \
  CASE("abs." type " d, a", kind, kind) \
  CASE("neg." type " d, a", kind, kind)
#define WIDE(type, n, twice)                              \
  CASE("mul.wide." type " d, a, b", b##twice, b##n, b##n) \
  CASE("mad.wide." type " d, a, b, c", b##twice, b##n, b##n, few##twice)
#define OF_24_BITS(form)                        \
  CASE("mul24." form " d, a, b", b32, b32, b32) \
  CASE("mad24." form " d, a, b, c", b32, b32, b32, few32)
#define DOT(types)                                           \
  CASE("dp4a." types " d, a, b, c", b32, b32, b32, few32)    \
  CASE("dp2a.lo." types " d, a, b, c", b32, b32, b32, few32) \
  CASE("dp2a.hi." types " d, a, b, c", b32, b32, b32, few32)

// A carry comes in from e + e or 0 - e, and goes out through the next
// instruction of the chain.
#define CARRY(t, n)                                                       \
  CASE("add.cc." t " d, a, b; addc." t " d, d, d", b##n, b##n, b##n)      \
  CASE("sub.cc." t " d, a, b; subc." t " d, d, a", b##n, b##n, b##n)      \
  CASE("add.cc." t " c, c, c; addc.cc." t " d, a, b; addc." t " d, d, d", \
       b##n, b##n, b##n, few##n)                                          \
  CASE("sub.cc." t " c, 0, c; subc.cc." t " d, a, b; subc." t " d, d, a", \
       b##n, b##n, b##n, few##n)                                          \
  MAD_CARRY("lo", t, n)                                                   \
  MAD_CARRY("hi", t, n)
#define MAD_CARRY(half, t, n)                                              \
  CASE("mad." half ".cc." t " d, a, b, c; madc." half "." t " d, a, a, d", \
       b##n, b##n, b##n, few##n)                                           \
  CASE("add.cc." t " e, e, e; madc." half ".cc." t " d, a, b, c; addc." t  \
       " d, d, d",                                                         \
       b##n, b##n, few##n, few##n, few##n)

// clang-format off
BEGIN_CASES
OF_TYPE("u16", 16) OF_TYPE("u32", 32) OF_TYPE("u64", 64)
OF_TYPE("s16", 16) OF_TYPE("s32", 32) OF_TYPE("s64", 64)
BY_ZERO("u16", b16, zero16) BY_ZERO("s16", b16, zero16)
BY_ZERO("u32", b32, none) BY_ZERO("s32", b32, none)
BY_ZERO("u64", b64, zero64) BY_ZERO("s64", b64, zero64)
SIGN("s16", b16) SIGN("s32", b32) SIGN("s64", b64)
WIDE("u16", 16, 32) WIDE("s16", 16, 32) WIDE("u32", 32, 64) WIDE("s32", 32, 64)
OF_24_BITS("lo.u32") OF_24_BITS("lo.s32")
OF_24_BITS("hi.u32") OF_24_BITS("hi.s32")
DOT("u32.u32") DOT("u32.s32") DOT("s32.u32") DOT("s32.s32")
CARRY("u32", 32) CARRY("s32", 32) CARRY("u64", 64) CARRY("s64", 64)
CASE("add.sat.s32 d, a, b", b32, b32, b32)
CASE("sub.sat.s32 d, a, b", b32, b32, b32)
CASE("mad.hi.sat.s32 d, a, b, c", b32, b32, b32, few32)
CASE("mad24.hi.sat.s32 d, a, b, c", b32, b32, b32, few32)
CASE_IN_FULL("sub.cc.u32 d, a, b; addc.u32 d, 0, 0", b32, few32, few32)
CASE_IN_FULL("add.cc.u32 d, a, b; subc.u32 d, 0, 0", b32, few32, few32)
CASE("add.cc.u32 d, a, a; @r add.cc.u32 d, b, b; addc.u32 d, d, 0",
     b32, few32, few32, truth)
CASE("add.s16 d, a, -3", b16, b16)
CASE("mul.wide.s32 d, a, -4", b64, b32)
CASE("mul.wide.u16 d, a, -21845", b32, b16)
CASE("mul.lo.s16 a, a, b; max.s16 d, a, b", b16, b16, b16)
CASE("mad.hi.u32 a, a, b, a; mov.b32 d, a", b32, b32, b32)
CASE("@r div.s32 d, a, b", b32, b32, some32, truth)
END_CASES
