#include "typeset/assignments.hpp"
#include "typeset/function_table.hpp"
#include "typeset/glossary.hpp"
#include "typeset/small_book.hpp"

namespace warpbook {
namespace {

using testing::Pair;

using BackMatter = SmallBook;

TEST_F(BackMatter, GlossaryHasOneEntryForEachTermAndNoMore) {
  append(chapter, R"(\term[warp]{Warps} \term{data
race} \term{lane}
\glossaryentry{warp}{A.} \glossaryentry{data race}{B.}
\glossaryentry{warp}{C.}
\glossaryentry{grid}{D.})");
  const std::string said = report(check_sources);
  EXPECT_THAT(said, fails_at(chapter, 4, "\"lane\" has no \\glossaryentry"));
  EXPECT_THAT(said, fails_at(chapter, 6, "has \"warp\" already"));
  EXPECT_THAT(said, fails_at(chapter, 7, "no chapter has the \\term \"grid\""));
  EXPECT_EQ(split(said, '\n').size(), 3) << said;

  book.chapter = "1";
  EXPECT_EQ(report(check_sources), "");
}

TEST_F(BackMatter, GlossaryIsInAlphabeticalOrder) {
  append(chapter, R"(\term{warp} \term{PTX} \term{bank}
\glossaryentry{warp}{W.} \glossaryentry{PTX}{P.} \glossaryentry{bank}{B.})");
  Problems problems;
  EXPECT_EQ(glossary_markup(read_manuscript(root.path(), "all", problems)),
            "\\wbgloss{bank}{B.}\n\\wbgloss{PTX}{P.}\n\\wbgloss{warp}{W.}\n");
}

TEST_F(BackMatter, TableHasTheFunctionsThatTheCodeUses) {
  append(program, "__syncthreads(); cudaFree(sqrtf(cudaSuccess)); // cuInit");
  root.write("examples/01-one/other.cu", "atomicAdd(); cudaFree();\n");
  add_example("other", "examples/01-one/other.cu");
  root.write("include/warpbook/one.hpp", "cudaFree();\n");
  Problems problems;
  const std::string in_one = "\\wbusers{chap:one}";
  EXPECT_THAT(
      split(function_table(book, read_sources(book, problems)), '\n'),
      testing::ElementsAre(
          "\\wbfunction{\\wbname{atomicAdd}}{" + in_one + "{\\wbname{other}}}",
          "\\wbfunction{\\wbname{cudaFree}}{\\wbhelpers{}; " + in_one +
              "{\\wbname{twice}, \\wbname{other}}}",
          testing::HasSubstr("syncthreads")));
}

TEST_F(BackMatter, TableNamesASharedFileAndNotItsExamples) {
  const std::string header = "examples/01-one/both.cuh";
  root.write(header, "cudaFree();\n");
  add_example("other", header);
  book.examples[0].sources.push_back(header);
  Problems problems;
  EXPECT_THAT(function_table(book, read_sources(book, problems)),
              testing::EndsWith("{chap:one}{\\wbname{both.cuh}}}\n"));
}

TEST_F(BackMatter, PlanTakesItsExercisesFromTheAssignment) {
  root.write("week.yaml", "exercises: [{name: sum}, {name: row-sums}]\n");
  EXPECT_EQ(assignment_markup(root.path() / "week.yaml"),
            "\\wbassigned{sum}\\newline\\wbassigned{row-sums}");
}

TEST_F(SmallBook, ChecksTheNamesOfEachLibraryThatTheToolkitHas) {
  const Scratch headers;
  headers.write("cuda_runtime.h", "\n");
  headers.write("cuda.h", "int cuInit(int);\n\n");
  book.toolkit_headers = headers.path();
  append(chapter, "cuInit ncclSend nvrtcVersion cusolverMgCreate cuBLAS");
  append(chapter, "ncclSent nvrtcVersions cusolverMgMake");
  EXPECT_EQ(report(check_sources), "");

  headers.write("nccl.h", "int ncclSend(int);\n\n");
  headers.write("nvrtc.h", "int nvrtcVersion(int);\n\n");
  headers.write("cusolverMg.h", "int cusolverMgCreate(int);\n\n");
  append(chapter, "cuInitialise CUdevise CUDA_ERROR_NONE");
  const std::string said = report(check_sources);
  for (const char* name : {"ncclSent", "nvrtcVersions", "cusolverMgMake"}) {
    EXPECT_THAT(said, fails_at(chapter, 4, name));
  }
  for (const char* name : {"cuInitialise", "CUdevise", "CUDA_ERROR_NONE"}) {
    EXPECT_THAT(said, fails_at(chapter, 5, name));
  }
  EXPECT_EQ(split(said, '\n').size(), 6) << said;
}

TEST_F(SmallBook, GuessesTheGroupsOfAnAbsentLibrarysNames) {
  append(chapter, "\\cuda{ncclSend} nccl_sum");
  append(program, "ncclComm_t c; NCCL_CHECK(ncclSend(ncclFloat));");
  append(program, "NVML(nvmlInit)();");
  CudaNames names;
  assume_absent_names(Scratch().path(), root.path(), names);
  EXPECT_THAT(names, testing::ElementsAre(Pair("ncclComm_t", Group::type),
                                          Pair("ncclFloat", Group::constant),
                                          Pair("ncclSend", Group::function),
                                          Pair("nvmlInit", Group::function)));
}

}  // namespace
}  // namespace warpbook
