#include "typeset/markup.hpp"

#include "scratch.hpp"
#include "typeset/measurements.hpp"
#include "typeset/source_text.hpp"

namespace warpbook {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const CudaNames& toolkit_names() {
  static const CudaNames names = read_cuda_names(WARPBOOK_TOOLKIT_HEADERS);
  return names;
}

std::vector<std::string> tokens_of(Token::Kind kind, const std::string& code) {
  std::vector<std::string> texts;
  for (const TokenLine& line : lex(code)) {
    for (const Token& token : line) {
      if (token.kind == kind) texts.push_back(token.text);
    }
  }
  return texts;
}

TEST(Markup, LeavesOutTheSimulatorsClosingLines) {
  EXPECT_EQ(without_closing_lines("a.cu:1: error: one\n"
                                  "  see section 8.5, Races, in the book\n\n"
                                  "a.cu:2: warning: two\n\n"
                                  "warpbook: 1 error and 1 warning\n"),
            "a.cu:1: error: one\n\na.cu:2: warning: two\n");
}

TEST(Lexer, TellsCommentsLiteralsAndNumbersApart) {
  const std::string code =
      "#include <a/b.h>\n"
      "f(\"//\\\"\", '\"', 1'000, 1.5e-3f); /* one\n"
      "two */ R\"x(a)\"b)x\" // 'end\n";
  EXPECT_THAT(tokens_of(Token::Kind::comment, code),
              ElementsAre("/* one", "two */", "// 'end"));
  EXPECT_THAT(tokens_of(Token::Kind::literal, code),
              ElementsAre("<a/b.h>", "\"//\\\"\"", "'\"'", "R\"x(a)\"b)x\""));
  EXPECT_THAT(tokens_of(Token::Kind::number, code),
              ElementsAre("1'000", "1.5e-3f"));
}

TEST(Lexer, KeepsEveryLineOfUnfinishedCode) {
  for (const char* code : {"\"a\n\n", "/* a\n\n", "R\"a\n\n", "#\n\n"}) {
    EXPECT_EQ(lex(code).size(), 2) << code;
  }
}

TEST(CudaNames, TakesEachGroupFromTheHeaders) {
  const std::map<Group, std::vector<std::string>> groups = {
      {Group::keyword,
       {"__global__", "__shared__", "__restrict__", "__launch_bounds__"}},
      {Group::variable, {"threadIdx", "gridDim", "warpSize"}},
      {Group::type,
       {"dim3", "float4", "cudaError_t", "cudaDeviceProp", "cublasHandle_t",
        "cudaMemcpyKind", "cudaHostFn_t", "CUcontext"}},
      {Group::function,
       {"cudaMalloc", "cudaMemcpy", "__syncthreads", "atomicAdd", "cublasSdot",
        "__shfl_down_sync", "make_float4", "cuLaunchKernel", "cuMemAlloc",
        "cuMemAlloc_v2", "cuMemcpyHtoD_v2"}},
      {Group::constant,
       {"cudaSuccess", "cudaMemcpyHostToDevice", "CUBLAS_OP_N",
        "cudaHostAllocMapped", "__CUDA_ARCH__", "CUDA_ERROR_NO_DEVICE"}},
      {Group::field, {"multiProcessorCount"}}};
  for (const auto& [group, names] : groups) {
    for (const std::string& name : names) {
      ASSERT_TRUE(toolkit_names().contains(name)) << name;
      EXPECT_EQ(toolkit_names().at(name), group) << name;
    }
  }
}

TEST(CudaNames, LeavesOutCommentsAndParameters) {
  const Scratch headers;
  headers.write("cuda_runtime.h",
                "/* int cudaGone(void); */\n#include \"more.h\"\n");
  headers.write("more.h", "int cudaHere(int parameter);\n\n");
  EXPECT_THAT(read_cuda_names(headers.path()),
              ElementsAre(testing::Pair("cudaHere", Group::function)));
}

TEST(Markup, NumbersLinesTrulyAndIndexesOnlyCudasNames) {
  const std::string code = "int x;\ncudaFree(printf); // cudaMalloc\n";
  const CodeFile file = {"a.cu", split(code, '\n'), lex(code), {}};
  const std::string markup = listing_markup(file, {2, 2}, toolkit_names());
  EXPECT_THAT(markup, HasSubstr("\\wbline{2}{\\wbcuda{cudaFree}"));
  EXPECT_THAT(matches(markup, std::regex(R"(\\wbindex\{\d\}\{\w+)")),
              ElementsAre("\\wbindex{3}{cudaFree"));
}

TEST(Markup, WrapsOutputAtSpacesAndCountsCharacters) {
  EXPECT_THAT(wrap("one two three", 9), ElementsAre("one two ", "three"));
  EXPECT_THAT(wrap("ééééé", 3), ElementsAre("ééé", "éé"));
  EXPECT_THAT(wrap("", 3), ElementsAre(""));
}

TEST(Measurements, ReadsWhatTablesAndSpreadsheetsWrite) {
  const Measurements table("t", "\"a\",b,c\n\"\"\"x\"\", y\",,1\n\nz,\"\",2\n");
  EXPECT_THAT(table.cells("", "a"), ElementsAre("\"x\", y", "z"));
  EXPECT_THAT(table.cells("b=", "c"), ElementsAre("1", "2"));
  EXPECT_THAT([] { Measurements("t", "a,b\n1\n"); }, refuses("t:2 does not"));
  EXPECT_THAT(Measurements("t", "a, b\n1, 2.5 \n,\n").numbers("", "b"),
              ElementsAre("2.5"));
  EXPECT_THAT([] { Measurements("t", "a;b\n1;2,5\n"); },
              refuses("t:1 has semicolons"));
}

}  // namespace
}  // namespace warpbook
