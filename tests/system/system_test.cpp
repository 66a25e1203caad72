#include "scratch.hpp"
#include "system/process.hpp"
#include "system/utf8.hpp"

namespace warpbook {
namespace {

using namespace std::string_literals;

TEST(TextFile, ReadsTheSameHoweverItWasSaved) {
  const Scratch scratch;
  scratch.write("windows", "\xEF\xBB\xBFone\r\ntwo");
  EXPECT_EQ(scratch.read("windows"), "one\ntwo\n");
  scratch.write("excel for mac", "one\rtwo\r");
  EXPECT_EQ(scratch.read("excel for mac"), "one\ntwo\n");
}

TEST(TextFile, NamesTheLineThatIsNotUtf8) {
  const Scratch scratch;
  EXPECT_TRUE(is_utf8("Zoë 行 𝑥"));
  for (const char* line :
       {"Zo\xEB said", "caf\xE9", "\x93so\x94", "\xC0\xAF"}) {
    scratch.write("text", "Zoë\n\n"s + line);
    EXPECT_THAT([&] { read_utf8(scratch.path() / "text"); },
                refuses("text:3 is not UTF-8"));
  }
}

TEST(TextFile, NamesWhyItCannotRead) {
  const Scratch scratch;
  scratch.write("wide", "\xFF\xFEo\0n\0"s);
  scratch.write("huge", "");
  fs::resize_file(scratch.path() / "huge", largest_text_file + 1);
  EXPECT_THAT([&] { scratch.read("wide"); }, refuses("save it as UTF-8"));
  EXPECT_THAT([&] { scratch.read("huge"); }, refuses("16 MiB"));
  EXPECT_THAT([&] { scratch.read("absent"); }, refuses("No such file"));
  EXPECT_THAT([&] { scratch.read("."); }, refuses("Is a directory"));
}

TEST(TextFile, ListsSourcesButNotBuildProducts) {
  const Scratch scratch;
  for (const char* file :
       {"a/z.cu", "a/b/y.cu", "a/build/x.cu", "a/.#z.cu", "a/z.o"}) {
    scratch.write(file, "");
  }
  EXPECT_THAT(files_below(scratch.path(), "a", {".cu"}),
              testing::ElementsAre("a/b/y.cu", "a/z.cu"));
}

TEST(Process, PassesArgumentsAsText) {
  EXPECT_EQ(run({.words = {"echo", "$HOME; `x` *"}}).output, "$HOME; `x` *\n");
}

TEST(Process, GivesStatusStreamsFolderAndEnvironment) {
  const Outcome outcome =
      run({.words = {"sh", "-c", "pwd; echo $HOME >&2; exit 3"},
           .folder = "/",
           .environment = {"HOME=elsewhere"}});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.output, "/\nelsewhere\n");
  EXPECT_EQ(run({.words = {"sh", "-c", "kill $$"}}).status, 143);
  EXPECT_THAT([] { run({.words = {"no-such-program"}}); },
              refuses("cannot start no-such-program"));
}

}  // namespace
}  // namespace warpbook
