#include "typeset/small_book.hpp"

namespace warpbook {
namespace {

using testing::HasSubstr;

TEST_F(SmallBook, PassesWithEveryMacro) {
  append(chapter,
         R"(\cuda{cudaMalloc} \cuda{threadIdx.x} \cuda{\_\_shared\_\_} \cardname
\transcript{twice} \wholelisting{examples/01-one/CMakeLists.txt} \file{book}
\measured{times}{step=add,
  size=1000}{ms} \series{times}{}{size}{ms} \barchart{times}{}{step}{ms}
\code{twice<<<1, 32>>>} and \code{cudaFree(x)} are within a sentence.
\node at (0, 0) {\code{cudaFree(x)}} (a) -- (b);
% \listing{gone.cu}{kernel} cudaMalloq(x);)");
  EXPECT_EQ(report(check_sources), "");
}

TEST_F(SmallBook, BorrowsOnlyTheTablesThatAnOlderCardCannotMake) {
  append(chapter, "\\measured{times}{step=add}{ms}");
  add_recording("book/measurements/t4/other.csv", "ms\n1\n");
  book.card = "t4";
  EXPECT_THAT(report(check_sources), fails_at(chapter, 3, "t4/times.csv"));
  book.examples[0].needs = "sm_90a";
  EXPECT_EQ(report(check_sources), "");

  // Rows that the older card could have made must not pass for its own.
  const fs::path shared = root.path() / "book/measurements/h100/times.csv";
  Provenance provenance = read_provenance(shared);
  provenance.commands.emplace_back("build/examples/on_any_card");
  write_provenance(shared, provenance);
  EXPECT_THAT(report(check_sources), fails_at(chapter, 3, "t4/times.csv"));
}

TEST_F(SmallBook, NamesTheLineOfEachFaultInTheText) {
  const std::string clean = root.read(chapter);
  const std::vector<std::pair<std::string, std::string>> faults = {
      {R"(\listing{examples/01-one/gone.cu}{kernel})", "no file examples/01"},
      {R"(\listing{examples/01-one/Twice.cu}{kernel})", "letter case"},
      {R"(\listing{examples/01-one/twice.cu}{main})", "no region \"main\""},
      {R"(\listing{examples/01-one/twice.cu} and)", "takes 2 argument"},
      {R"(\input{chapters/01-one/figure})", "chapters/01-one/figure.tex"},
      {R"(\exercises)", "exercises/01-one/questions.tex"},
      {R"(\transcript{thrice})", "no example \"thrice\""},
      {R"(\transcript[big]{twice})", "no run \"big\""},
      {R"(\simulated{twice})", "run `make simulated`"},
      {R"(\warpaccess[big]{twice}{line=4})", "no run \"big\""},
      {R"(\measured{gone}{}{ms})", "make bench"},
      {R"(\measured{times}{step=sort}{ms})", "no row with {step=sort}"},
      {R"(\measured{times}{step=add}{us})", "no column \"us\""},
      {R"(\measured{times}{size=1000}{ms})", "chooses 2 rows"},
      {R"(\computed{\datum{times}{step=add}{step}})", "is not a number"},
      {R"(\cuda{cudaMalloq})", "do not have cudaMalloq"},
      {R"(\cuda{threadIdx.nowhere})", "do not have nowhere"},
      {R"(\cuda{devPtrs_and_more})", "do not have devPtrs_and_more"},
      {R"(\cuda{cudaFree(x)})", "takes one name"},
      {R"(Call \code{cudaMemCopy}.)", "do not have cudaMemCopy"},
      {R"(Call \_\_syncthread.)", "do not have __syncthread"},
      {R"(Set \code{blocks_per_grid}.)", "has the name blocks_per_grid"},
      {R"(See \file{examples/gone}.)", "no file examples/gone"},
      {R"(\label{chap:one})", "label chap:one already"},
      {R"(\begin{lstlisting})", "pasted code"},
      {R"(\begin{verbatim})", "pasted code"},
      {R"(\verb|x|)", "pasted code"},
      {R"(\texttt{\_\_global\_\_ void add(float* x)})", "pasted code"},
      {R"(cudaMalloc(\&x, n * sizeof(float));)", "pasted code"},
      {R"(add<<<1, 32>>>(x);)", "pasted code"},
      {R"(int i = blockIdx.x * blockDim.x + threadIdx.x;)", "pasted code"}};
  for (const auto& [line, words] : faults) {
    root.write(chapter, clean + line + "\n");
    EXPECT_THAT(report(check_sources), fails_at(chapter, 3, words)) << line;
  }
}

TEST_F(SmallBook, NamesTheLineOfEachFaultInTheCode) {
  const std::string clean = root.read(program);
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"// end region", "no region is open"},
      {"// region: open", "has no `// end region`"},
      {"// region: kernel\nint x;\n// end region", "\"kernel\" already"},
      {"// region: spare\nint x;\n// end region", "no chapter prints"},
      {"int x;  // as cudaMallok does", "do not have cudaMallok"}};
  for (const auto& [line, words] : faults) {
    root.write(program, clean + line + "\n");
    EXPECT_THAT(report(check_sources), fails_at(program, 7, words)) << line;
  }
}

TEST_F(SmallBook, FailsNestedRegionsAndLongListedLines) {
  root.write(program, "// region: kernel\n" + std::string(81, 'x') +
                          "\n// region: inner\nint x;\n// end region\n");
  EXPECT_THAT(report(check_sources), fails_at(program, 2, "80 columns"));
  EXPECT_THAT(report(check_sources), fails_at(program, 3, "cannot nest"));
}

TEST_F(SmallBook, FailsAnExampleThatNoChapterUses) {
  root.write("examples/01-one/spare.cu", "int main() {}\n");
  EXPECT_THAT(report(check_sources),
              fails_at("examples/01-one/spare.cu", 1, "no example builds"));
  add_example("spare", "examples/01-one/spare.cu");
  append("examples/01-one/CMakeLists.txt", "warpbook_example(spare)");
  EXPECT_THAT(report(check_sources),
              fails_at("examples/01-one/CMakeLists.txt", 3,
                       "no chapter uses the example spare"));
}

TEST_F(SmallBook, OnlyWarnsOfStaleRecordings) {
  append(chapter, R"(\transcript{twice} \measured{times}{step=add}{ms})");
  append(program, "// changed");
  const std::string said = report(check_sources);
  EXPECT_THAT(said, HasSubstr(":3: warning: book/outputs/01-one/twice.txt is "
                              "stale, as examples/01-one/twice.cu changed"));
  EXPECT_THAT(said, HasSubstr("times.csv is stale"));
  EXPECT_THAT(said, testing::Not(HasSubstr("error")));
}

TEST_F(SmallBook, NamesALineThatIsNotUtf8OrIsEndless) {
  append(chapter, "caf\xE9");
  EXPECT_THAT(report(check_sources), HasSubstr("chapter.tex:3 is not UTF-8"));
  root.write(chapter, std::string(1'000'000, 'x'));
  EXPECT_THAT(report(check_sources), HasSubstr("chapter.tex:1 is over the"));
}

TEST_F(SmallBook, FailsMisspellingsInProseAndComments) {
  if (!is_installed("codespell")) GTEST_SKIP() << "codespell is missing";
  EXPECT_EQ(report(check_spelling), "");
  const std::string wrong = std::string("reci") + "eve";
  append(chapter, "We " + wrong + " it.");
  append(program, "// We " + wrong + " it.");
  const std::string said = report(check_spelling);
  EXPECT_THAT(said, fails_at(chapter, 3, "receive"));
  EXPECT_THAT(said, fails_at(program, 7, "receive"));
}

TEST_F(SmallBook, FailsAnUndocumentedHelper) {
  if (!is_installed("doxygen")) GTEST_SKIP() << "doxygen is missing";
  const std::string header = "include/warpbook/one.hpp";
  root.write(header, "/// @file\n/// One.\n\n/// Gives one.\nint one();\n");
  EXPECT_EQ(report(make_api), "");
  EXPECT_TRUE(fs::exists(book.build / "api/index.html"));
  append(header, "int two();");
  EXPECT_THAT(report(make_api), fails_at(header, 6, "not documented"));
  root.write(header, "#define THREE 3\n");
  EXPECT_THAT(report(make_api), fails_at(header, 1, "undocumented header"));
}

}  // namespace
}  // namespace warpbook
