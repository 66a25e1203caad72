#include <sstream>

#include "catalog/fake_simulator.hpp"
#include "catalog/runner.hpp"
#include "catalog/transcript.hpp"
#include "scratch.hpp"

namespace warpbook {
namespace {

Example example_with(const std::string& name, const std::vector<Run>& runs) {
  Example example;
  example.name = name;
  example.chapter = "03-threads";
  example.runs = runs;
  return example;
}

TEST(Catalog, NamesAChapterByNumberOrFolder) {
  for (const char* wanted : {"3", "03", "03-threads", "all"}) {
    EXPECT_TRUE(names_chapter(wanted, "03-threads")) << wanted;
  }
  EXPECT_FALSE(names_chapter("1", "10-reductions"));
  EXPECT_FALSE(names_chapter("", "03-threads"));
  EXPECT_THAT([] { select({example_with("a", {})}, "99"); },
              refuses("no chapter or example \"99\""));
}

TEST(Catalog, SelectsSeveralInTheBooksOrderAndEachOnce) {
  const std::vector<Example> all = {
      example_with("a", {}), example_with("b", {}), example_with("c", {})};
  const std::vector<Example> chosen = select(all, "c,a,c");
  ASSERT_EQ(chosen.size(), 2);
  EXPECT_EQ(chosen[0].name, "a");
  EXPECT_EQ(chosen[1].name, "c");
  EXPECT_EQ(select(all, "a,3").size(), 3);
  EXPECT_THAT([&] { select(all, "a,d"); }, refuses("example \"d\""));
  EXPECT_THAT([&] { select(all, ""); }, refuses("example \"\""));
}

TEST(Runner, NamesTheExamplesThatFailed) {
  const Scratch build;
  build.write_script("examples/good", "exit 0");
  build.write_script("examples/bad", "exit 1");
  std::ostringstream out;
  const Tally tally = run_examples(build.path(),
                                   {example_with("good", {warpbook::Run()}),
                                    example_with("bad", {warpbook::Run()})},
                                   {}, out);
  EXPECT_THAT(tally.names_of_failed, testing::ElementsAre("bad"));
}

TEST(Runner, CountsByTheStatusThatEachRunShouldHave) {
  const Scratch build;
  build.write_script("examples/exits", "exit ${1:-0}");
  const auto tally = [&](Run::Sort sort, const char* status) {
    std::ostringstream out;
    const Tally it = run_examples(
        build.path(), {example_with("exits", {{"", sort, {status}}})}, {}, out);
    return std::tuple(it.passed, it.failed, it.skipped);
  };
  EXPECT_EQ(tally(Run::Sort::passing, "0"), std::tuple(1, 0, 0));
  EXPECT_EQ(tally(Run::Sort::passing, "1"), std::tuple(0, 1, 0));
  EXPECT_EQ(tally(Run::Sort::failing, "1"), std::tuple(1, 0, 0));
  EXPECT_EQ(tally(Run::Sort::failing, "0"), std::tuple(0, 1, 0));
  EXPECT_EQ(tally(Run::Sort::failing, "139"), std::tuple(0, 1, 0));
  EXPECT_EQ(tally(Run::Sort::passing, "77"), std::tuple(0, 0, 1));
}

TEST(Runner, SaysWhyAnExampleWasNotBuilt) {
  Example example = example_with("new", {{}});
  example.unavailable = "it needs sm_80";
  std::ostringstream out;
  EXPECT_EQ(run_examples("nowhere", {example}, {}, out).skipped, 1);
  EXPECT_THAT(out.str(), testing::HasSubstr("Skipped new: it needs sm_80"));
}

TEST(Runner, NeverGivesACardWhatMayHangIt) {
  const Scratch build;
  build.write_script("examples/spins", "echo \"ran with [$1]\"");
  std::ostringstream out;
  const Example example =
      example_with("spins", {{}, {"bug", Run::Sort::hanging, {"--bug"}}});
  EXPECT_EQ(run_examples(build.path(), {example}, {}, out).passed, 1);
  EXPECT_THAT(out.str(), testing::HasSubstr("ran with []"));
  EXPECT_THAT(out.str(), testing::Not(testing::HasSubstr("ran with [--bug]")));
}

TEST(Runner, PutsTheLauncherFirstAndLeavesSimulatedRunsOffACard) {
  const Scratch build;
  build.write_script("examples/ranks", "echo \"ran as $RANK with [$1]\"");
  std::ostringstream out;
  Example example = example_with(
      "ranks", {{"two", Run::Sort::passing, {"-a"}, {"env", "RANK=2"}},
                {"four", Run::Sort::simulated, {"-b"}, {"mpirun", "-n", "4"}}});
  example.devices = 4;
  const Tally tally = run_examples(build.path(), {example}, {}, out);
  EXPECT_EQ(tally.passed, 1);
  EXPECT_EQ(tally.runs_left_out, 1);
  EXPECT_THAT(out.str(), testing::HasSubstr("ran as 2 with [-a]"));
  EXPECT_THAT(out.str(), testing::Not(testing::HasSubstr("[-b]")));
  EXPECT_THAT(
      out.str(),
      testing::HasSubstr(
          "warpbook run --devices 4 mpirun -- -n 4 build/examples/ranks -b\n"));
}

TEST(Runner, BesideACardComparesOnlyTheSimulatorsRunsWithTheBook) {
  const FakeSimulator build;
  build.write_script("examples/sum", "echo on the card");
  const Example example =
      example_with("sum", {{}, {"four", Run::Sort::simulated, {}}});
  build.write(output_file(example, example.runs[0]), "on another card\n");
  const auto tally_if_book_shows = [&](const std::string& output) {
    build.write(output_file(example, example.runs[1]), output);
    std::ostringstream out;
    const Tally it =
        run_examples(build.path(), {example},
                     {.root = build.path(), .simulates_the_rest = true}, out);
    return std::tuple(it.passed, it.failed, it.runs_left_out);
  };
  EXPECT_EQ(tally_if_book_shows("checked\n"), std::tuple(1, 0, 0));
  EXPECT_EQ(tally_if_book_shows("56\n"), std::tuple(0, 1, 0));
}

TEST(Runner, SkipsOnTheSimulatorWhatOnlyACardRuns) {
  const Scratch build;
  build.write_script("examples/solves", "exit 0");
  Example example = example_with("solves", {{}});
  example.gpu_only = "it has no cuSOLVER";
  std::ostringstream out;
  EXPECT_EQ(run_examples(build.path(), {example}, {}, out).passed, 1);
  EXPECT_EQ(run_examples(build.path(), {example}, {.on_simulator = true}, out)
                .skipped,
            1);
  EXPECT_THAT(out.str(),
              testing::HasSubstr("Skipped solves: it has no cuSOLVER"));
}

// "passed", or else all that the runner said.
std::string try_on(const FakeSimulator& simulator, const Run& run) {
  std::ostringstream out;
  const Tally tally =
      run_examples(simulator.path(), {example_with("sum", {run})},
                   {.on_simulator = true, .root = simulator.path()}, out);
  return tally.passed == 1 ? "passed" : out.str();
}

TEST(Runner, FailsWhenTheBookShowsAnotherOutput) {
  const FakeSimulator simulator;
  simulator.write("book/outputs/03-threads/sum.txt", "checked\r\n");
  EXPECT_EQ(try_on(simulator, {}), "passed");
  simulator.write("book/outputs/03-threads/sum.txt", "56\n");
  EXPECT_THAT(try_on(simulator, {}),
              testing::HasSubstr("sum.txt, line 1 differs\n"
                                 "  the book: 56\n"
                                 "  this run: checked\n"));
}

TEST(Runner, DemandsTheDeclaredFindingsAndNoOthers) {
  const FakeSimulator simulator;
  // What a mistake leads to is compared where memory lies as on a card.
  simulator.write("book/outputs/03-threads/sum.txt", "unchecked\n");
  const auto declaring = [&](const std::vector<DeclaredFinding>& finds) {
    return try_on(simulator, {.name = "", .options = {}, .finds = finds});
  };
  const DeclaredFinding race = {Severity::error, "race", "total +="};
  EXPECT_THAT(declaring({race}),
              testing::HasSubstr("not found: error race at total +="));

  simulator.find_a_race("a race");
  EXPECT_EQ(declaring({race}), "passed");
  const std::vector<std::vector<DeclaredFinding>> wrong = {
      {},
      {{Severity::warning, "race", "total +="}},
      {{Severity::error, "hang", "total +="}},
      {{Severity::error, "race", "int total"}}};
  for (const auto& finds : wrong) {
    EXPECT_THAT(declaring(finds),
                testing::HasSubstr("not declared: error race"));
  }
}

TEST(Transcript, LetsOnlyTimesAndWhatIsDeclaredDiffer) {
  const std::string book =
      "The cache holds 52 MB.\n"
      "step         n  median_ms  wrong\n"
      "copy back  100     0.3704     96\n"
      "All 100 of them took 5\n"
      "n,gb_per_s\n"
      "8,2.5\n";
  const auto agrees_after = [&](const std::string& from, const char* to) {
    std::string run = book;
    run.replace(run.find(from), from.size(), to);
    return first_difference(book, run, {"wrong", "The cache holds * MB."})
        .empty();
  };
  const std::vector<std::tuple<const char*, const char*, bool>> changes = {
      {"   0.3704", "1.2e+03", true},
      {"96", "0", true},
      {"2.5", "9", true},
      {"52", "4", true},
      {"MB", "GB", false},
      {"100 ", "101 ", false},
      {"copy", "move", false},
      {"0.3704", "nan", false},
      {"0.3704", "", false},
      {"median_ms", "mean_ms", false},
      {"8,", "9,", false},
      {"8,", "8 ", false},
      {"took 5", "took 6", false},
      {"8,2.5\n", "", false},
      {"2.5\n", "2.5\n9,3\n", false}};
  for (const auto& [from, to, is_allowed] : changes) {
    EXPECT_EQ(agrees_after(from, to), is_allowed) << from << " to " << to;
  }
}

}  // namespace
}  // namespace warpbook
