#include "grader/classroom/attribution.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "grader/classroom/names.hpp"

namespace warpbook::classroom {
namespace {

constexpr std::size_t npos = std::string::npos;

// What a name at the top of a download says.
struct Label {
  enum class System : std::uint8_t { none, canvas, moodle };

  System system = System::none;
  std::string person;
  std::string number = {};  // the system's for the person
  std::string rest = {};    // the file's own name, if one follows
  std::uint64_t serial = 0;
  bool is_late = false;
};

bool is_digits(const std::string& text) {
  return !text.empty() && text.size() < 19 &&
         text.find_first_not_of("0123456789") == npos;
}

// NAME_NUMBER_assignsubmission_KIND, and _FILE unless it is a folder.
std::optional<Label> as_moodle(const std::string& text) {
  const std::string_view marker = "_assignsubmission_";
  const std::size_t end = text.find(marker);
  if (end == npos || end == 0) return std::nullopt;
  const std::size_t number = text.rfind('_', end - 1);
  if (number == npos) return std::nullopt;
  const std::size_t rest = text.find('_', end + marker.size());
  return Label{.system = Label::System::moodle,
               .person = text.substr(0, number),
               .number = text.substr(number + 1, end - number - 1),
               .rest = rest == npos ? "" : text.substr(rest + 1)};
}

// NAME[_LATE]_USER_UPLOAD_FILE, or NAME[_LATE]_USER_text.html for typed text.
std::optional<Label> as_canvas(const std::string& text) {
  const Cells parts = split(text, '_');
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    const bool is_upload = is_digits(parts[i + 1]) && i + 2 < parts.size();
    if (!is_digits(parts[i]) ||
        !(is_upload || parts[i + 1].ends_with(".html"))) {
      continue;
    }
    const auto number = parts.begin() + static_cast<std::ptrdiff_t>(i);
    const bool is_late = i > 1 && folded(parts[i - 1]) == "late";
    return Label{
        .system = Label::System::canvas,
        .person = fmt::format(
            "{}", fmt::join(parts.begin(), number - (is_late ? 1 : 0), "_")),
        .number = *number,
        .rest = fmt::format(
            "{}", fmt::join(number + (is_upload ? 2 : 1), parts.end(), "_")),
        .serial = is_upload ? std::stoull(parts[i + 1]) : 0,
        .is_late = is_late};
  }
  return std::nullopt;
}

Label label_of(const Upload& upload, std::size_t depth) {
  const std::string& text = upload.path[depth];
  if (const auto label = as_moodle(text)) return *label;
  const bool is_file = depth + 1 == upload.path.size() || is_zip_name(text);
  if (const auto label = as_canvas(text); label && is_file) return *label;
  return {.person = is_file ? fs::path(text).stem().string() : text,
          .is_late = text.find("_LATE") != npos};
}

struct Verdict {
  Matches students;
  std::string doubt = {};
  std::size_t used = 0;  // characters at the label's start that named them
};

// The label is a student, starts with one or, if that is no short number such
// as a copy has, ends with one.
Verdict find_plain(const std::string& text, const Directory& directory) {
  constexpr const char* separators = "_- ";
  for (std::size_t end = text.size(); end != npos && end > 0;
       end = text.find_last_of(separators, end - 1)) {
    const Matches found = directory.with_label(text.substr(0, end));
    if (!found.empty()) return {.students = found, .used = end};
  }
  for (std::size_t start = text.find_first_of(separators);
       start != npos && start + 4 < text.size();
       start = text.find_first_of(separators, start + 1)) {
    const Matches found = directory.with_label(text.substr(start + 1));
    if (!found.empty()) return {.students = found};
  }
  return {};
}

Verdict find(const Label& label, const Roster& roster,
             const Directory& directory) {
  if (label.system == Label::System::none) {
    return find_plain(label.person, directory);
  }
  const Roster::Kind own_kind = label.system == Label::System::canvas
                                    ? Roster::Kind::canvas
                                    : Roster::Kind::moodle;
  if (roster.kind == own_kind)
    return {.students = directory.with_id(label.number)};

  // Another roster's IDs may equal the system's numbers by chance.
  const Matches by_number = directory.with_label(label.number);
  const Matches by_name = directory.with_name(label.person);
  if (by_number.empty()) return {.students = by_name};
  const auto both = std::ranges::find_first_of(by_number, by_name);
  if (both != by_number.end()) return {.students = {*both}};
  if (!by_name.empty()) return {.students = {by_name[0], by_number[0]}};
  return {.students = by_number,
          .doubt = fmt::format("the download has the name \"{}\" for this ID",
                               label.person)};
}

// How many folders around the whole class are nobody's.
std::size_t wrapping_of(const std::vector<Upload>& uploads,
                        const Roster& roster) {
  const Directory directory(roster);
  for (std::size_t depth = 0;; ++depth) {
    const auto is_wrapped = [&](const Upload& upload) {
      return upload.path.size() > depth + 1 &&
             upload.path[depth] == uploads[0].path[depth];
    };
    if (uploads.empty() || !std::ranges::all_of(uploads, is_wrapped)) {
      return depth;
    }
    const Label label = label_of(uploads[0], depth);
    const auto has_owner_below = [&](const Upload& upload) {
      return upload.path.size() > depth + 2 ||
             label_of(upload, depth + 1).system != Label::System::none;
    };
    const bool is_owner = roster.students.empty()
                              ? std::ranges::none_of(uploads, has_owner_below)
                              : !directory.with_label(label.person).empty();
    if (is_owner || label.system != Label::System::none) return depth;
  }
}

void enrol_everyone(const std::vector<Upload>& uploads, std::size_t depth,
                    Roster& roster) {
  std::map<std::string, std::string> names;
  for (const Upload& upload : uploads) {
    const Label label = label_of(upload, depth);
    if (label.system != Label::System::none) {
      names[label.number] = label.person;
    } else if (upload.path.size() > depth + 1 ||
               is_zip_name(upload.path[depth])) {
      names.emplace(label.person, "");
    } else if (folded(fs::path(upload.path[depth]).extension().string()) ==
               "cu") {
      names.emplace(label.person.substr(0, label.person.find('_')), "");
    }
  }
  roster.header = {"ID", "Name"};
  for (const auto& [id, name] : names) {
    roster.students.push_back({id, name, {id}, {id, name}});
  }
}

std::string own_name(const Upload& upload, std::size_t depth,
                     const Label& label, const Verdict& verdict) {
  const std::string& name = upload.path.back();
  if (upload.path.size() > depth + 1) return name;
  if (!label.rest.empty()) return label.rest;
  if (verdict.used == 0 || verdict.used == label.person.size()) return name;
  const std::size_t start = name.find_first_not_of("_- ", verdict.used);
  const std::string rest = name.substr(std::min(start, name.size()));
  return rest.starts_with("LATE_") ? rest.substr(5) : rest;
}

std::string why_nobody(const Matches& students, const Roster& roster) {
  if (students.empty()) return "it names nobody on the roster";
  Cells ids;
  for (const std::size_t place : students) {
    ids.push_back(roster.students[place].id);
  }
  return fmt::format("it could be from {}", fmt::join(ids, " or "));
}

}  // namespace

Attribution attribute(std::vector<Upload> uploads, Roster& roster) {
  const std::size_t depth = wrapping_of(uploads, roster);
  if (roster.students.empty()) enrol_everyone(uploads, depth, roster);
  const Directory directory(roster);

  // Namesakes, of whom the roster has only one, have different numbers.
  std::map<std::size_t, std::set<std::string>> numbers;
  for (const Upload& upload : uploads) {
    const Label label = label_of(upload, depth);
    const Matches students = find(label, roster, directory).students;
    if (students.size() == 1 && !label.number.empty()) {
      numbers[students[0]].insert(label.number);
    }
  }

  Attribution result;
  result.submissions.resize(roster.students.size());
  std::map<std::string, std::string> strays;
  for (Upload& upload : uploads) {
    const Label label = label_of(upload, depth);
    const Verdict verdict = find(label, roster, directory);
    if (verdict.students.size() != 1) {
      strays[upload.path[depth]] = why_nobody(verdict.students, roster);
      continue;
    }
    const std::size_t place = verdict.students[0];
    if (numbers[place].size() > 1 && !label.number.empty() &&
        directory.with_label(label.number) != verdict.students) {
      strays[upload.path[depth]] = fmt::format(
          "several people have the name of {}", roster.students[place].id);
      continue;
    }
    Attribution::Submission& submission = result.submissions[place];
    if (label.system == Label::System::canvas) {
      submission.canvas_id = label.number;
    }
    if (!verdict.doubt.empty()) submission.doubt = verdict.doubt;
    const std::string name = own_name(upload, depth, label, verdict);
    submission.files.push_back(
        {std::move(upload), name, label.serial, label.is_late});
  }
  for (const auto& [name, reason] : strays) {
    result.strays.push_back(fmt::format("{}: {}", name, reason));
  }
  return result;
}

}  // namespace warpbook::classroom
