// The video instructions: on one part of each register, or on all its parts.
#include "instructions/cases.cuh"

KIND(parts, 32, 0, 0x01020304, 0x7f80ff01, 0x7fffffff, 0x80000000, 0xa5c3e187,
     0xffffffff);
KIND(third, 32, 5, 0x7ffffff0, 0x89abcdef);
KIND(counts, 32, 0, 1, 9, 31, 32, 33, 0x80000104);

#define TWO(text) CASE_IN_FULL(text, b32, parts, parts)
#define THREE(text) CASE(text, b32, parts, parts, third)
#define SCALAR(name)                                  \
  TWO(name ".u32.u32.u32.sat d, a, b")                \
  TWO(name ".s32.s32.u32.sat d, a, b")                \
  THREE(name ".s32.s32.s32 d, a, b")                  \
  THREE(name ".s32.s32.s32.sat d, a, b")              \
  THREE(name ".u32.s32.s32.sat d, a, b")              \
  THREE(name ".s32.u32.s32.sat d, a.b1, b.h1")        \
  THREE(name ".u32.u32.u32.add d, a, b, c")           \
  THREE(name ".s32.s32.s32.sat.add d, a.h0, b.b3, c") \
  THREE(name ".s32.s32.s32.min d, a, b, c")           \
  THREE(name ".u32.u32.u32.max d, a, b, c")           \
  THREE(name ".u32.s32.s32.min d, a.b0, b.b2, c")     \
  THREE(name ".s32.s32.u32.sat.max d, a, b, c")       \
  THREE(name ".u32.u32.u32 d.b2, a, b, c")            \
  THREE(name ".u32.s32.s32.sat d.b0, a.b1, b.b2, c")  \
  THREE(name ".s32.s32.s32.sat d.b3, a.h1, b.b0, c")  \
  THREE(name ".s32.u32.s32.sat d.h0, a.h0, b.h1, c")  \
  THREE(name ".u32.u32.u32.sat d.h1, a, b, c")
#define SHIFTED(text) CASE(text, b32, parts, counts, third)
#define SHIFT(name)                                                       \
  SHIFTED(name ".u32.u32.u32.clamp d, a, b")                              \
  SHIFTED(name ".s32.s32.u32.clamp d, a, b")                              \
  SHIFTED(name ".s32.s32.u32.wrap d, a.h1, b.b0")                         \
  CASE_IN_FULL(name ".u32.u32.u32.sat.clamp d, a, b", b32, parts, counts) \
  CASE_IN_FULL(name ".s32.s32.u32.sat.wrap d, a, b", b32, parts, counts)  \
  SHIFTED(name ".u32.u32.u32.wrap.add d, a, b, c")                        \
  SHIFTED(name ".u32.u32.u32.clamp.min d, a, b, c")                       \
  SHIFTED(name ".s32.s32.u32.clamp.max d, a, b, c")                       \
  SHIFTED(name ".u32.u32.u32.wrap d.h1, a.b2, b, c")
#define COMPARE(test)                                   \
  THREE("vset.s32.u32." test " d, a, b")                \
  THREE("vset.u32.s32." test ".add d, a.b1, b.h0, c")   \
  THREE("vset.s32.s32." test ".max d, a, b, c")         \
  THREE("vset.u32.u32." test " d.b1, a, b, c")          \
  THREE("vset2.s32.u32." test " d, a, b, c")            \
  THREE("vset2.u32.u32." test ".add d.h1, a.h21, b, c") \
  THREE("vset4.s32.s32." test " d.b20, a, b.b0167, c")  \
  THREE("vset4.u32.s32." test ".add d, a, b, c")
#define SIMD(name, mask, first, second)                                \
  THREE(name ".u32.u32.u32 d, a, b, c")                                \
  THREE(name ".s32.s32.s32 d, a, b, c")                                \
  THREE(name ".u32.u32.u32.sat d, a, b, c")                            \
  THREE(name ".s32.s32.s32.sat d, a, b, c")                            \
  THREE(name ".u32.s32.u32.sat d" mask ", a" first ", b" second ", c") \
  THREE(name ".u32.u32.u32.add d, a, b, c")                            \
  THREE(name ".s32.s32.s32.add d" mask ", a" first ", b" second ", c")
#define PACKED(name)                    \
  SIMD(name "2", ".h0", ".h03", ".h12") \
  SIMD(name "4", ".b310", ".b0527", ".b6143")

// clang-format off
BEGIN_CASES
SCALAR("vadd") SCALAR("vsub") SCALAR("vabsdiff") SCALAR("vmin") SCALAR("vmax")
SHIFT("vshl") SHIFT("vshr")
COMPARE("eq") COMPARE("ne") COMPARE("lt") COMPARE("le") COMPARE("gt")
COMPARE("ge")
PACKED("vadd") PACKED("vsub") PACKED("vavrg") PACKED("vabsdiff")
PACKED("vmin") PACKED("vmax")
THREE("vmad.u32.u32.u32 d, a, b, c")
THREE("vmad.s32.s32.u32 d, a.h1, b.b2, c")
THREE("vmad.u32.u32.u32.sat d, a, b, c")
THREE("vmad.s32.s32.s32.sat d, a, b, c")
THREE("vmad.s32.u32.s32.sat d, a.h0, b.b1, c")
THREE("vmad.s32.u32.u32.sat d, -a.h0, b.b1, c")
THREE("vmad.s32.u32.u32.sat d, a.h0, b.h1, -c")
THREE("vmad.s32.s32.s32 d, -a, -b, -c")
THREE("vmad.s32.s32.s32.shr7 d, a, -b, c")
THREE("vmad.u32.u32.u32.shr7 d, a, b, c")
THREE("vmad.s32.s32.s32.shr15 d, a.h0, b.h1, c")
THREE("vmad.s32.s32.s32.sat.shr15 d, a, b, c")
THREE("vmad.u32.u32.u32.po d, a.b0, b.b3, c")
THREE("vmad.s32.s32.s32.po.sat.shr7 d, a.h1, b.h0, c")
THREE("vmad.u32.u32.u32.sat.shr15 d, a, b, c")
THREE("vabsdiff.u32.u32.s32.sat d, a, b")
SHIFTED("vshl.s32.s32.u32.sat.clamp d.b1, a, b, c")
SHIFTED("vshr.u32.s32.u32.sat.clamp d.h0, a, b, c")
END_CASES
