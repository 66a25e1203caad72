#include "typeset/cuda_names.hpp"

#include <algorithm>
#include <iterator>
#include <regex>
#include <set>
#include <span>
#include <stdexcept>

#include "system/text_file.hpp"
#include "typeset/lexer.hpp"

namespace warpbook {
namespace {

using Kind = Token::Kind;
using Tokens = std::span<const Token>;

bool is_one_of(const Token& token, std::initializer_list<const char*> texts) {
  return std::ranges::find(texts, token.text) != texts.end();
}

int depth_change(const Token& token, const char* opening, const char* closing) {
  return static_cast<int>(token.text == opening) -
         static_cast<int>(token.text == closing);
}

// Finds declarations by their shape, without preprocessing or parsing.
class HeaderReader {
 public:
  // Returns the headers that `text` includes.
  std::vector<std::string> read(const std::string& text) {
    includes_.clear();
    TokenLine code;
    TokenLine directive;
    for (TokenLine line : lex(text)) {
      std::erase_if(line, [](const Token& token) {
        return token.kind == Kind::space || token.kind == Kind::comment;
      });
      const bool continues = !line.empty() && line.back().text == "\\";
      if (continues) line.pop_back();
      const bool in_directive =
          !directive.empty() ||
          (!line.empty() && line[0].kind == Kind::directive);
      std::ranges::move(line,
                        std::back_inserter(in_directive ? directive : code));
      if (in_directive && !continues) {
        read_directive(directive);
        directive.clear();
      }
    }
    read_code(code);
    return includes_;
  }

  CudaNames finish() {
    for (const auto& [name, target] : aliases_) {
      if (names_.contains(target)) add(name, names_.at(target));
    }
    return names_;
  }

 private:
  void add(const std::string& name, Group group) {
    Group& known = names_.try_emplace(name, group).first->second;
    known = std::min(known, group);
  }

  void read_directive(Tokens tokens) {
    if (tokens.size() < 2) return;
    const std::string& name = tokens[1].text;
    if (tokens[0].text.ends_with("include")) {
      includes_.push_back(name.substr(1, name.size() - 2));
    } else if (tokens[0].text.ends_with("define")) {
      static const std::regex keyword("__[a-z_]+__");
      add(name, regex_match(name, keyword) ? Group::keyword : Group::constant);
      if (tokens.size() == 3) aliases_.emplace(name, tokens[2].text);
      // cuda.h declares cuMemAlloc, and only a macro says cuMemAlloc_v2.
      for (const Token& token : tokens.subspan(2)) {
        if (token.text.starts_with(name + "_v")) {
          aliases_.emplace(token.text, name);
        }
      }
    } else {
      // nvcc itself defines __CUDA_ARCH__ and its kin; headers only test them.
      for (const Token& token : tokens) {
        if (token.text.starts_with("__CUDA")) add(token.text, Group::constant);
      }
    }
  }

  void read_code(Tokens tokens) {
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
      const Token& token = tokens[i];
      if (token.text == "typedef") read_typedef(tokens.subspan(i));
      if (is_one_of(token, {"struct", "class", "union", "enum"})) {
        read_type(tokens.subspan(i));
      }
      if (tokens[i + 1].kind != Kind::word) continue;
      if (token.text == "__STORAGE__") add(tokens[i + 1].text, Group::variable);
      if (token.text == "__restrict__" || token.text == "__noinline__") {
        add(token.text, Group::keyword);  // built into nvcc, so never defined
      }
      const bool ends_a_type =
          token.kind == Kind::word
              ? !is_one_of(token, {"return", "else", "new", "if", "operator"})
              : is_one_of(token, {"*", "&"});
      if (ends_a_type && tokens[i + 2].text == "(") {
        add(tokens[i + 1].text, Group::function);
      }
    }
  }

  // The name stands before the semicolon, or before ")(" for a function's type.
  void read_typedef(Tokens tokens) {
    int depth = 0;
    for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
      depth += depth_change(tokens[i], "{", "}");
      if (depth > 0) continue;
      if (tokens[i + 1].text == ";" ||
          (tokens[i + 1].text == ")" && tokens[i + 2].text == "(")) {
        if (tokens[i].kind == Kind::word) add(tokens[i].text, Group::type);
        return;
      }
    }
  }

  // A definition has only words and attributes, such as __align__(16), between
  // its keyword and its brace or base.
  void read_type(Tokens tokens) {
    std::size_t i = 1;
    while (i + 3 < tokens.size() && tokens[i].kind == Kind::word) {
      i += tokens[i + 1].text == "(" && tokens[i + 3].text == ")" &&
                   tokens[i].text.starts_with("__")
               ? 4U
               : 1U;
    }
    if (!is_one_of(tokens[i], {"{", ":"})) return;
    if (i > 1) add(tokens[i - 1].text, Group::type);
    while (i < tokens.size() && !is_one_of(tokens[i], {"{", ";"})) ++i;
    read_members(tokens.subspan(i), tokens[0].text == "enum");
  }

  void read_members(Tokens body, bool of_enum) {
    int braces = 0;
    int parentheses = 0;
    for (std::size_t i = 0; i + 1 < body.size(); ++i) {
      braces += depth_change(body[i], "{", "}");
      parentheses += depth_change(body[i], "(", ")");
      if (braces <= 0) return;
      if (body[i].kind != Kind::word || parentheses > 0) continue;
      if (of_enum && is_one_of(body[i - 1], {"{", ","})) {
        add(body[i].text, Group::constant);
      } else if (!of_enum && is_one_of(body[i + 1], {";", ",", "["})) {
        add(body[i].text, Group::field);
      }
    }
  }

  CudaNames names_;
  std::multimap<std::string, std::string> aliases_;  // cublasSdot to ..._v2
  std::vector<std::string> includes_;
};

}  // namespace

CudaNames read_cuda_names(const fs::path& folder,
                          std::vector<std::string> more_headers) {
  if (!fs::exists(folder / "cuda_runtime.h")) {
    throw std::runtime_error("the toolkit's headers are not in " +
                             folder.string() + ": delete build/ and try again");
  }
  std::vector<std::string> waiting = std::move(more_headers);
  waiting.insert(waiting.end(),
                 {"cuda_runtime.h", "device_launch_parameters.h", "cuda.h",
                  "cublas_v2.h", "cuda_egl_interop.h"});
  HeaderReader reader;
  std::set<std::string> seen;
  while (!waiting.empty()) {
    const fs::path header = fs::path(waiting.back()).lexically_normal();
    waiting.pop_back();
    if (!seen.insert(header).second || !fs::is_regular_file(folder / header)) {
      continue;
    }
    for (const std::string& name : reader.read(read_text(folder / header))) {
      waiting.push_back(name);
      waiting.push_back(header.parent_path() / name);
    }
  }
  return reader.finish();
}

bool looks_like_cuda(const std::string& name) {
  static const std::regex spelling(
      R"((cuda|cublas|atomic|nvrtc|nccl|cusolverMg|cusolverDn)[A-Z]\w*)"
      R"(|(nvml|nvtx|cupti)[A-Z]\w*)"
      R"(|cu[A-Z][a-z]\w*|CU[a-z]{4}\w*|(CUDA|NVRTC)_ERROR_\w+)"
      R"(|CU_[A-Z]+_\w+|__[a-z]\w*|(thread|block|grid)(Id|Dim)\w*)"
      R"(|CUBLAS_(OP|STATUS|POINTER_MODE)_\w+)");
  return regex_match(name, spelling);
}

bool is_cudas_own(const CudaNames& names, const std::string& name) {
  static const std::regex spelling(
      R"((CU|NVRTC_|NCCL_|NVML_|cusolver|make_cuda)\w+)"
      R"(|(make_)?[a-z]+[1-4]|cu[A-Z]\w+)");
  const auto known = names.find(name);
  return known != names.end() && known->second != Group::field &&
         (known->second == Group::variable || looks_like_cuda(name) ||
          regex_match(name, spelling)) &&
         name != "log2" && name != "exp2" && name != "atan2";
}

}  // namespace warpbook
