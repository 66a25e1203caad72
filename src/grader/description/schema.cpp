#include "grader/description/schema.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/description/entry.hpp"
#include "report/sections.hpp"

namespace warpbook::grader {
namespace {

using Words = Entry::Words;

constexpr const char* name_letters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr double most_marks = 1e6;

Words finding_kinds() {
  Words kinds;
  for (const Section& section : sections) kinds.emplace_back(section.kind);
  kinds.emplace_back("unsupported");  // which no section explains
  return kinds;
}

Words names_of(const auto& items) {
  Words names;
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

std::string new_name(const Entry& item, const auto& earlier) {
  std::string name = item["name"].text();
  if (std::ranges::count(names_of(earlier), name) != 0) {
    item.refuse(fmt::format("the name `{}` is used twice", name));
  }
  return name;
}

Words chosen(const Entry& map, const std::string& key, const Words& choices) {
  Words words;
  for (const Entry& item : map.list_or_none(key)) {
    words.push_back(item.one_of(choices));
  }
  return words;
}

std::set<std::string> as_set(const Words& words) {
  return {words.begin(), words.end()};
}

// The identifier that ends a declaration, or "" if it is only a type.
std::string declared_name(const std::string& declaration) {
  const std::string text = trim(declaration);
  const std::size_t before = text.find_last_of(" \n*&");
  return before == std::string::npos ? "" : text.substr(before + 1);
}

Signature read_signature(const Entry& entry) {
  Signature signature;
  std::string text = entry.text();
  std::ranges::replace(text, '\n', ' ');
  if (text.ends_with(';')) text.pop_back();
  const std::size_t open = text.find('(');
  signature.text = text;
  signature.function = declared_name(text.substr(0, open));
  if (open == std::string::npos || !text.ends_with(')') ||
      signature.function.empty()) {
    entry.refuse("the signature must look like `void f(float* x, int n)`");
  }
  signature.returns = !text.starts_with("void " + signature.function);
  for (const std::string& parameter :
       split(text.substr(open + 1, text.size() - open - 2), ',')) {
    signature.parameters.push_back(declared_name(parameter));
    if (signature.parameters.back().empty()) {
      entry.refuse(fmt::format("`{}` needs a name", trim(parameter)));
    }
  }
  return signature;
}

Parameters entries_of(const Entry& item) {
  Parameters entries;
  for (const std::string& key : item.keys()) entries[key] = item[key].text();
  return entries;
}

TestCase case_at(const Entry& item, const Exercise& exercise,
                 const Parameters& entries) try {
  return make_case(exercise, entries);
} catch (const std::runtime_error& error) {
  item.refuse(error.what());
}

void read_cases(const Entry& list, Exercise& exercise) {
  for (const Entry& item : list.list()) {
    new_name(item, exercise.cases);
    Parameters entries = entries_of(item);
    entries.erase("measured");
    TestCase test_case = case_at(item, exercise, entries);
    test_case.is_measured =
        item.has("measured") &&
        item["measured"].one_of({"true", "false"}) == "true";
    exercise.cases.push_back(std::move(test_case));
  }
  if (std::ranges::count(exercise.cases, true, &TestCase::is_measured) != 1) {
    list.refuse("exactly one case must have `measured: true`");
  }
}

Goal read_goal(const Entry& item, const Exercise& exercise) {
  item.allow_only(
      {"name", "marks", "counters", "solution", "full", "none", "advice"});
  Goal goal;
  goal.name = new_name(item, exercise.goals);
  goal.marks = item["marks"].number(1, most_marks);
  for (const Entry& counter : item["counters"].list()) {
    goal.counters.push_back(counter.text());
  }
  goal.solution = item["solution"].number(1, 1e15);
  goal.full = item["full"].number(1, 1e6);
  goal.none = item["none"].number(goal.full, 1e9);
  goal.advice = item.text_or_none("advice");
  return goal;
}

Symptom read_symptom(const Entry& item, const Exercise& exercise) {
  item.allow_only(
      {"finding", "message", "output", "misses", "breaks", "fails", "passes"});
  if (item.keys().empty()) item.refuse("`when` needs a condition");
  const auto choice = [&](const char* key, const Words& choices) {
    return item.has(key) ? item[key].one_of(choices) : "";
  };
  return {.finding = item.has("message")
                         ? item["finding"].one_of(finding_kinds())
                         : choice("finding", finding_kinds()),
          .message = item.text_or_none("message"),
          .output = item.text_or_none("output"),
          .misses = choice("misses", names_of(exercise.goals)),
          .breaks = choice("breaks", {"libraries", "parallelism", "host-work"}),
          .fails = chosen(item, "fails", names_of(exercise.cases)),
          .passes = chosen(item, "passes", names_of(exercise.cases))};
}

Mistake read_mistake(const Entry& item, const Exercise& exercise) {
  item.allow_only({"name", "says", "when"});
  Mistake mistake{new_name(item, exercise.mistakes), item["says"].text(), {}};
  if (!is_name(mistake.name)) {
    item.refuse("a mistake's name has lower-case letters, digits, - and _");
  }
  for (const Entry& symptom : item["when"].list()) {
    mistake.when.push_back(read_symptom(symptom, exercise));
  }
  return mistake;
}

void read_marks_and_rules(const Entry& top, Exercise& exercise) {
  const Entry marks = top["marks"];
  marks.allow_only({"answers", "findings"});
  exercise.answer_marks = marks["answers"].number(1, most_marks);
  exercise.finding_marks = marks["findings"].number(1, most_marks);
  exercise.costly_warnings =
      as_set(top.has("costly_warnings")
                 ? chosen(top, "costly_warnings", finding_kinds())
                 : Words{"api", "launch"});
  const Words libraries = {"cooperative-groups", "cub", "cublas", "thrust"};
  exercise.forbidden = as_set(chosen(top, "forbids", libraries));
  exercise.required = as_set(chosen(top, "requires", libraries));
  if (top.has("parallelism")) {
    const Entry least = top["parallelism"];
    least.allow_only({"threads", "blocks"});
    exercise.parallelism.threads =
        static_cast<std::uint64_t>(least["threads"].whole(1, 1 << 30));
    exercise.parallelism.blocks = static_cast<std::uint64_t>(
        least.has("blocks") ? least["blocks"].whole(1, 1 << 30) : 1);
  }
  if (top.has("budget")) {
    exercise.budget =
        static_cast<std::uint64_t>(top["budget"].number(1e4, 1e12));
  }
  exercise.allows_host_work =
      top.has("allows_host_work") &&
      top["allows_host_work"].one_of({"true", "false"}) == "true";
}

}  // namespace

bool is_name(const std::string& text) {
  return !text.empty() && text[0] != '-' &&
         text.find_first_not_of(name_letters) == std::string::npos;
}

void read_description(const fs::path& file, Exercise& exercise) {
  const Entry top = Entry::read(file);
  if (top["version"].text() != "1") {
    top["version"].refuse("this warpbook reads only exercises of version 1");
  }
  top.allow_only({"version", "title", "sort", "level", "order", "signature",
                  "marks", "forbids", "requires", "parallelism",
                  "allows_host_work", "costly_warnings", "cases", "efficiency",
                  "mistakes", "hints", "timing", "budget"});
  exercise.title = top["title"].text();
  const Words sorts = {"write", "debug", "speed"};
  exercise.sort = static_cast<Sort>(
      std::ranges::find(sorts, top["sort"].one_of(sorts)) - sorts.begin());
  exercise.level = top["level"].whole(1, 3);
  if (top.has("order")) exercise.order = top["order"].whole(0, 1000);
  exercise.signature = read_signature(top["signature"]);
  read_marks_and_rules(top, exercise);
  read_cases(top["cases"], exercise);
  for (const Entry& item : top.list_or_none("hints")) {
    exercise.hints.push_back(item.text());
  }
  for (const Entry& item : top.list_or_none("efficiency")) {
    exercise.goals.push_back(read_goal(item, exercise));
  }
  for (const Entry& item : top.list_or_none("mistakes")) {
    exercise.mistakes.push_back(read_mistake(item, exercise));
  }
  if (top.has("timing")) {
    Parameters entries = entries_of(top["timing"]);
    entries.erase("library");
    exercise.library = top["timing"].text_or_none("library");
    exercise.timing = case_at(top["timing"], exercise, entries);
  }
}

}  // namespace warpbook::grader
