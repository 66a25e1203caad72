#include "grader/classroom/choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <tuple>

#include "grader/classroom/names.hpp"

namespace warpbook::classroom {
namespace {

constexpr std::size_t most_names_listed = 5;

// From the worst to the best.
enum class Fit : std::uint8_t { none, by_content, nearly, exactly };

struct Candidate {
  const OwnFile* file;
  Fit fit;
  int copy = 0;  // the 2 of sum-2.cu or sum (2).cu

  auto rank() const {
    return std::tuple(
        file->serial, file->is_late, -std::ssize(file->upload.path),
        file->name.ends_with(".cu"), copy, fit, file->upload.path);
  }
};

bool mentions_function(const OwnFile& file, const grader::Exercise& exercise) {
  const std::string& text = file.upload.content;
  const std::string& name = exercise.signature.function;
  // A built program has the name too.
  if (text.find('\0') != std::string::npos) return false;
  for (std::size_t at = text.find(name); at != std::string::npos;
       at = text.find(name, at + 1)) {
    const std::size_t next =
        text.find_first_not_of(" \t\r\n", at + name.size());
    if (at > 0 && std::isspace(static_cast<unsigned char>(text[at - 1])) != 0 &&
        next != std::string::npos && text[next] == '(') {
      return true;
    }
  }
  return false;
}

Candidate by_name(const OwnFile& file, const grader::Exercise& exercise) {
  Cells words = words_of(file.name.substr(0, file.name.find('.')));
  const auto is_its_name = [&] {
    return fmt::format("{}", fmt::join(words, "")) == folded(exercise.name);
  };
  int copy = 0;
  if (!is_its_name() && !words.empty() && words.back().size() < 4 &&
      words.back().find_first_not_of("0123456789") == std::string::npos) {
    copy = std::stoi(words.back());
    words.pop_back();
  }
  const bool is_cuda = folded(fs::path(file.name).extension().string()) == "cu";
  if (!is_its_name() || !(is_cuda || mentions_function(file, exercise))) {
    return {&file, Fit::none};
  }
  const auto with_dashes = [](std::string name) {
    std::ranges::replace(name, '_', '-');
    return name;
  };
  const std::string proper = copy == 0
                                 ? exercise.file_name()
                                 : fmt::format("{}-{}.cu", exercise.name, copy);
  const bool is_proper = with_dashes(file.name) == with_dashes(proper);
  return {&file, is_proper ? Fit::exactly : Fit::nearly, copy};
}

// What is named for an exercise is not taken for another, as sum-2.cu would be
// if there were a sum and a sum-2.
bool is_for_another(const Candidate& candidate, const Part& part,
                    const Assignment& assignment) {
  return std::ranges::any_of(assignment.parts, [&](const Part& other) {
    const Candidate there = by_name(*candidate.file, other.exercise);
    return &other != &part && there.fit != Fit::none && there.copy == 0;
  });
}

// The best comes first.
std::vector<Candidate> candidates_for(const Part& part,
                                      const std::vector<OwnFile>& files,
                                      const Assignment& assignment) {
  std::vector<Candidate> named;
  std::vector<Candidate> others;
  for (const OwnFile& file : files) {
    const Candidate candidate = by_name(file, part.exercise);
    if (candidate.fit != Fit::none) {
      if (!is_for_another(candidate, part, assignment)) {
        named.push_back(candidate);
      }
    } else if (mentions_function(file, part.exercise)) {
      others.push_back({&file, Fit::by_content});
    }
  }
  std::vector<Candidate>& found = named.empty() ? others : named;
  std::ranges::sort(found, std::ranges::greater(), &Candidate::rank);
  return found;
}

std::string listed(Cells names) {
  if (names.size() > most_names_listed) {
    const std::size_t more = names.size() - most_names_listed;
    names.resize(most_names_listed);
    names.push_back(fmt::format("and {} more", more));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

Note about_missing(const Part& part, const std::vector<OwnFile>& files) {
  Cells names;
  for (const OwnFile& file : files) {
    if (file.upload.problem.empty()) {
      names.push_back(file.name);
    } else {
      names.insert(names.begin(), fmt::format("{} (unreadable: {})", file.name,
                                              file.upload.problem));
    }
  }
  return {"missing", names.empty() ? "nothing was handed in"
                                   : fmt::format("there is no {}, only {}",
                                                 part.exercise.file_name(),
                                                 listed(names))};
}

Choice choose(const Part& part, const std::vector<OwnFile>& files,
              const Assignment& assignment) {
  Choice choice;
  Cells passed_over;
  for (const Candidate& candidate : candidates_for(part, files, assignment)) {
    const Upload& upload = candidate.file->upload;
    if (!upload.problem.empty()) {
      choice.notes.push_back(
          {"unreadable",
           fmt::format("{}: {}", upload.shown(), upload.problem)});
    } else if (choice.file) {
      const bool is_same = upload.content == choice.file->upload.content;
      passed_over.push_back(upload.shown() + (is_same ? " (the same)" : ""));
    } else {
      choice.file = *candidate.file;
      if (candidate.fit == Fit::exactly) continue;
      choice.notes.push_back(
          {"misnamed", fmt::format("{} was graded as {}", upload.shown(),
                                   part.exercise.file_name())});
    }
  }
  if (choice.file && !passed_over.empty()) {
    choice.notes.push_back({"doubled", fmt::format("{} was graded, and not {}",
                                                   choice.file->upload.shown(),
                                                   listed(passed_over))});
  }
  if (!choice.file && choice.notes.empty()) {
    choice.notes.push_back(about_missing(part, files));
  }
  return choice;
}

}  // namespace

std::vector<Choice> choose_files(const std::vector<OwnFile>& files,
                                 const Assignment& assignment) {
  std::vector<Choice> choices;
  choices.reserve(assignment.parts.size());
  for (const Part& part : assignment.parts) {
    choices.push_back(choose(part, files, assignment));
  }
  return choices;
}

}  // namespace warpbook::classroom
