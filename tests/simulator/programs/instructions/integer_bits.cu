// Logic, shifts and bit fields.
#include "instructions/cases.cuh"

KIND(counts, 32, 0, 1, 7, 15, 16, 17, 31, 32, 33, 63, 64, 65, 255, 256, 257,
     0x10001, 0x80000000, 0xffffffff);
KIND(places, 32, 0, 1, 8, 15, 31, 32, 33, 63, 64, 200, 255);
KIND(past_a_byte, 32, 4, 0x104, 0xffffff08);
KIND(bases, 32, 0, 1, 15, 30, 31);
KIND(offsets, 32, 0, 1, 2, 5, 32, 33, 0xffffffff, 0xfffffffe, 0xfffffffb,
     0xffffffe0, 0xffffffdf);
KIND(mixed32, 32, 0, 0x12b456f8, 0xa5c3e107, 0xffffffff);
KIND(mixed64, 64, 0, 0x123456789abcdef0, 0xa5c3e1870f2d4b69, ~Bits{0});
KIND(selectors, 32, 0, 1, 2, 3, 0x3210, 0x7654, 0x4567, 0xba98, 0xfedc, 0x5d19,
     0xffff0426);

#define LOGIC(n)                                  \
  CASE("and.b" #n " d, a, b", b##n, b##n, b##n)   \
  CASE("or.b" #n " d, a, b", b##n, b##n, b##n)    \
  CASE("xor.b" #n " d, a, b", b##n, b##n, b##n)   \
  CASE("not.b" #n " d, a", b##n, b##n)            \
  CASE("cnot.b" #n " d, a", b##n, b##n)           \
  CASE("shl.b" #n " d, a, b", b##n, b##n, counts) \
  CASE("shr.b" #n " d, a, b", b##n, b##n, counts) \
  CASE("shr.u" #n " d, a, b", b##n, b##n, counts) \
  CASE("shr.s" #n " d, a, b", b##n, b##n, counts)
#define FIELDS(n)                                            \
  CASE("popc.b" #n " d, a", b32, b##n)                       \
  CASE("clz.b" #n " d, a", b32, b##n)                        \
  CASE("brev.b" #n " d, a", b##n, b##n)                      \
  CASE("bfind.u" #n " d, a", b32, b##n)                      \
  CASE("bfind.s" #n " d, a", b32, b##n)                      \
  CASE("bfind.shiftamt.u" #n " d, a", b32, b##n)             \
  CASE("bfind.shiftamt.s" #n " d, a", b32, b##n)             \
  CASE("bfe.u" #n " d, a, b, c", b##n, b##n, places, places) \
  CASE("bfe.s" #n " d, a, b, c", b##n, b##n, places, places) \
  CASE("bfi.b" #n " d, a, b, c, e", b##n, mixed##n, mixed##n, places, places)
#define OF_MODE(mode)                                              \
  CASE("shf.l." mode ".b32 d, a, b, c", b32, b32, mixed32, counts) \
  CASE("shf.r." mode ".b32 d, a, b, c", b32, b32, mixed32, counts) \
  CASE("bmsk." mode ".b32 d, a, b", b32, counts, counts)           \
  CASE("szext." mode ".u32 d, a, b", b32, b32, counts)             \
  CASE("szext." mode ".s32 d, a, b", b32, b32, counts)
#define PERMUTE(mode) \
  CASE("prmt.b32" mode " d, a, b, c", b32, mixed32, mixed32, selectors)
#define TABLE(table) CASE("lop3.b32 d, a, b, c, " table, b32, mixed32, b32, b32)
#define ON_PREDICATES(text) \
  CASE_IN_FULL("setp.ne.b32 q, a, 0; " text, none, truth, none, truth)

// clang-format off
BEGIN_CASES
LOGIC(16) LOGIC(32) LOGIC(64)
FIELDS(32) FIELDS(64)
OF_MODE("clamp") OF_MODE("wrap")
PERMUTE("") PERMUTE(".f4e") PERMUTE(".b4e") PERMUTE(".rc8")
PERMUTE(".ecl") PERMUTE(".ecr") PERMUTE(".rc16")
TABLE("0") TABLE("0x01") TABLE("0x1a") TABLE("0x80") TABLE("0x96")
TABLE("0xe8") TABLE("(0xf0 & 0xcc) | 0xaa") TABLE("0xff")
ON_PREDICATES("and.pred p, q, r")
ON_PREDICATES("or.pred p, q, r")
ON_PREDICATES("xor.pred p, q, r")
ON_PREDICATES("and.pred p, !q, r")
ON_PREDICATES("xor.pred p, r, 1")
ON_PREDICATES("not.pred p, r")
ON_PREDICATES("@r not.pred q, q")
CASE("lop3.or.b32 d|p, a, b, 7, 0x80, r", b32, b32, b32, truth)
CASE("lop3.and.b32 _|p, a, b, 7, 0x80, r", b32, b32, b32, truth)
CASE("fns.b32 d, a, b, c", b32, b32, bases, offsets)
CASE("bfe.u32 d, a, b, c", b32, mixed32, past_a_byte, past_a_byte)
CASE("bfe.s32 d, a, b, c", b32, mixed32, past_a_byte, past_a_byte)
CASE("bfi.b32 d, a, b, c, e", b32, mixed32, mixed32, past_a_byte, past_a_byte)
CASE_IN_FULL("bfe.u64 d, a, b, c", b64, mixed64, past_a_byte, past_a_byte)
CASE_IN_FULL("bfe.s64 d, a, b, c", b64, mixed64, past_a_byte, past_a_byte)
CASE_IN_FULL("bfi.b64 d, a, 0, b, c", b64, mixed64, past_a_byte, past_a_byte)
CASE("shl.b16 a, a, 3; shr.u16 d, a, 5", b16, b16)
CASE("not.b16 a, a; shr.s16 d, a, 5", b16, b16)
END_CASES
