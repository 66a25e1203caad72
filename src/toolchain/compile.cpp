#include "toolchain/compile.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "system/utf8.hpp"
#include "system/words.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/elf_file.hpp"
#include "toolchain/foreground.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/libraries.hpp"

namespace warpbook::toolchain {
namespace {

// nvcc hands paths to a shell, between double quotes.
constexpr const char* shell_marks = "$`\"\\";

bool has_any(const std::string& text, const char* marks) {
  return text.find_first_of(marks) != std::string::npos;
}

// nvcc knows only endings in lower case.
std::string ending_of(const fs::path& file) {
  std::string ending = file.extension();
  std::ranges::transform(ending, ending.begin(), [](unsigned char letter) {
    return static_cast<char>(std::tolower(letter));
  });
  return ending;
}

bool has_flag(const Words& flags, const Words& beginnings) {
  return std::ranges::any_of(flags, [&](const std::string& flag) {
    return std::ranges::any_of(
        beginnings, [&](const auto& it) { return flag.starts_with(it); });
  });
}

// What follows -L, say, in each flag that begins so.
Words values_of(const Words& flags, const std::string& beginning) {
  Words values;
  for (const std::string& flag : flags) {
    if (flag.starts_with(beginning)) {
      values.push_back(flag.substr(beginning.size()));
    }
  }
  return values;
}

// Our own flags, less those that the user's overrule.
Words default_flags(const Compiler& compiler, const Words& theirs) {
  struct Default {
    std::string flag;
    Words overruled_by;
  };
  // A tail call would hide the line that a finding belongs to.
  std::vector<Default> defaults = {
      {"-cudart=shared", {"-cudart", "--cudart"}},
      {"-O2", {"-O", "--optimize"}},
      {"-lineinfo", {"-G", "--device-debug"}},
      {"-g", {}},
      {"-Xcompiler=-fno-optimize-sibling-calls", {}},
      {"-Wno-deprecated-gpu-targets", {}}};
  if (compiler.must_be_told_host) {
    defaults.push_back(
        {"-ccbin=" + compiler.host.string(), {"-ccbin", "--compiler-bindir"}});
  }
  Words flags;
  for (const Default& it : defaults) {
    if (!has_flag(theirs, it.overruled_by)) flags.push_back(it.flag);
  }
  return flags;
}

// A card that is newer than nvcc runs PTX, as the simulator does.
Words architecture_flags(const Compiler& compiler, const Words& theirs,
                         const std::optional<Card>& card) {
  if (card) {
    if (has_flag(theirs,
                 {"-arch", "--gpu-arch", "-gencode", "--generate-code"})) {
      return {};
    }
    const std::string code = "sm_" + std::to_string(card->architecture);
    const Outcome known = run({.words = {compiler.nvcc, "--list-gpu-code"}});
    if (known.output.find(code + "\n") != std::string::npos) {
      return {"-arch=" + code};
    }
  }
  return {"-gencode=arch=compute_80,code=compute_80"};
}

// The files in a rule for make, as `nvcc -MD` writes it.
std::vector<fs::path> prerequisites(const std::string& rule) {
  std::vector<fs::path> files;
  for (std::string line : split(rule.substr(rule.find(" : ") + 3), '\n')) {
    if (line.ends_with(" \\")) line.resize(line.size() - 2);
    for (auto at = line.find("\\ "); at != std::string::npos;
         at = line.find("\\ ", at)) {
      line.erase(at, 1);
    }
    if (!trim(line).empty()) files.emplace_back(trim(line));
  }
  return files;
}

class Build {
 public:
  Build(Compiler compiler, Words flags, fs::path scratch)
      : compiler_(std::move(compiler)),
        flags_(std::move(flags)),
        scratch_(std::move(scratch)) {}

  void add(const fs::path& file) {
    const fs::path object =
        is_source(file) ? compile_source(file) : harmless_link(file);
    objects_.push_back(object);
    inputs_.insert(file);
    const ElfFile contents(object);
    const std::string main_symbol = std::string("main") + '\0';
    has_main_ = has_main_ || contents.section(".strtab").find(main_symbol) !=
                                 std::string_view::npos;
    for (const std::string_view symbol : contents.imports()) {
      if (const Library* const library = library_of(symbol)) {
        libraries_.insert("-l" + std::string(library->link_name));
      }
      uses_helpers_ = uses_helpers_ || symbol.starts_with("_ZN8warpbook") ||
                      symbol.starts_with("_ZNK8warpbook");
    }
  }

  // Returns the files that went into the program.
  std::vector<fs::path> link(const fs::path& program) {
    if (uses_helpers_) add(prefix() / "lib/libwarpbook.a");
    for (const std::string& folder : values_of(flags_, "-L")) {
      for (const std::string& name : values_of(flags_, "-l")) {
        const fs::path archive = fs::path(folder) / ("lib" + name + ".a");
        if (fs::exists(archive)) inputs_.insert(archive);
      }
    }
    Words words = joined(objects_, {libraries_.begin(), libraries_.end()});
    if (libraries_.contains("-lcuda") ||
        std::ranges::count(flags_, "-lcuda") > 0)
      words = joined(words, flags_for_driver(compiler_));
    call_nvcc(joined(words, {"-o", program}),
              has_main_ ? "the program does not link"
                        : "the program does not link. It needs a `main`; for "
                          "an exercise's file, use `warpbook grade`");
    return {inputs_.begin(), inputs_.end()};
  }

 private:
  fs::path new_name(const fs::path& ending) {
    return scratch_ / ("file" + std::to_string(++names_) + ending.string());
  }

  // Another name for a file or folder, if nvcc would misread its own.
  fs::path harmless_link(const fs::path& file) {
    if (!has_any(file, shell_marks) && !has_any(file, ",")) return file;
    fs::path link = new_name(file.extension());
    fs::create_symlink(fs::absolute(file), link);
    links_.emplace_back(link, file);
    return link;
  }

  // The same for a source, which must keep its name in messages and find the
  // headers beside it.
  fs::path harmless_source(const fs::path& source) {
    const std::string path = fs::absolute(source);
    if (!has_any(path, shell_marks) && !has_any(source.filename(), ",") &&
        source.extension() == ending_of(source)) {
      return source;
    }
    fs::path wrapper = new_name(ending_of(source));
    write_text(wrapper, has_any(path, "\"") ? "#include <" + path + ">\n"
                                            : "#include \"" + path + "\"\n");
    return wrapper;
  }

  fs::path compile_source(const fs::path& source) {
    fs::path object = new_name(".o");
    const fs::path rule = new_name(".d");
    const fs::path given = harmless_source(source);
    call_nvcc({"-I" + harmless_link(prefix() / "include").string(), "-c", given,
               "-o", object, "-MD", "-MT", "object", "-MF", rule},
              source.string() + " does not compile" +
                  (is_utf8(read_text(source))
                       ? ""
                       : ". If nvcc objects to an accent, save it as UTF-8"));
    for (const fs::path& file : prerequisites(read_text(rule))) {
      if (file != given) inputs_.insert(without_links(file));
    }
    return object;
  }

  fs::path without_links(const std::string& file) const {
    for (const auto& [link, original] : links_) {
      if (file.starts_with(link + "/")) {
        return original + file.substr(link.size());
      }
    }
    return file;
  }

  void call_nvcc(const Words& words, const std::string& failure) const {
    // The linker takes LD_RUN_PATH as the program's search path.
    const Command command = {
        .words = joined(joined({compiler_.nvcc}, flags_), words),
        .environment = {"TMPDIR=" + scratch_.string(),
                        "LD_RUN_PATH=" + library_path(compiler_)}};
    if (!run_tool(command)) throw std::runtime_error(failure);
  }

  Compiler compiler_;
  Words flags_;
  fs::path scratch_;
  int names_ = 0;
  std::vector<std::pair<std::string, std::string>> links_;
  Words objects_;
  std::set<std::string> libraries_;
  bool uses_helpers_ = false;
  bool has_main_ = false;
  std::set<fs::path> inputs_;
};

// nvcc splits a folder's name at commas, unless it is in quotes.
Words with_folders_quoted(Words flags) {
  for (std::string& flag : flags) {
    if (has_flag({flag}, {"-I", "-L"}) && has_any(flag, ",") &&
        fs::is_directory(flag.substr(2))) {
      flag = flag.substr(0, 2) + '"' + flag.substr(2) + '"';
    }
  }
  return flags;
}

}  // namespace

bool is_source(const fs::path& file) {
  const std::set<fs::path> endings = {".cu", ".cpp", ".cc", ".cxx", ".c"};
  return endings.contains(ending_of(file));
}

bool is_for_linker(const fs::path& file) {
  return file.extension() == ".o" || file.extension() == ".a";
}

Words flags_for_driver(const Compiler& compiler) {
  for (const std::string& folder : split(library_path(compiler), ':')) {
    if (fs::exists(fs::path(folder) / "stubs/libcuda.so")) return {"-lcuda"};
  }
  return with_folders_quoted(
      {"-L" + (prefix() / "lib/warpbook").string(), "-lcuda"});
}

fs::path compile(const std::vector<fs::path>& files, const Words& flags,
                 const std::optional<Card>& card, const fs::path& scratch) {
  const std::optional<Compiler> compiler = find_compiler();
  if (!compiler) {
    throw std::runtime_error(
        std::string("there is no nvcc of version 12.4 or newer: ") +
        how_to_get_nvcc);
  }
  refuse_colon_in_path(*compiler);
  const Words all_flags =
      joined(joined(default_flags(*compiler, flags),
                    architecture_flags(*compiler, flags, card)),
             with_folders_quoted(flags));

  Words recipe = joined(all_flags, {files.begin(), files.end()});
  recipe = joined(
      recipe, {WARPBOOK_VERSION, prefix(), fs::current_path(), compiler->nvcc,
               version_banner(compiler->nvcc), version_banner(compiler->host)});
  for (const char* variable :
       {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "CPATH",
        "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"}) {
    recipe.push_back(environment_variable(variable));
  }
  return cached_program(files[0].stem(), recipe, scratch,
                        [&](const fs::path& program) {
                          Build build(*compiler, all_flags, scratch);
                          for (const fs::path& file : files) build.add(file);
                          return build.link(program);
                        });
}

}  // namespace warpbook::toolchain
