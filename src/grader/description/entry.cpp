#include "grader/description/entry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "system/utf8.hpp"

namespace warpbook::grader {
namespace {

constexpr std::size_t largest_file = 256U << 10;

std::string explained(const YAML::Exception& error) {
  if (error.msg == YAML::ErrorMsg::BAD_FILE) return "it is nested too deeply";
  return fmt::format(
      "this is not YAML ({}): indent with spaces, and put a text in single "
      "quotes if it has a colon or starts with a sign such as `",
      error.msg);
}

}  // namespace

bool is_number(const std::string& text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && rest == end && std::isfinite(value);
}

Entry Entry::read(const fs::path& file) try {
  const std::string text = read_text(file);
  if (fs::file_size(file) > largest_file) {
    throw std::runtime_error(file.string() + " is over the limit of 256 KiB");
  }
  return {YAML::Load(text), file, "the file"};
} catch (const YAML::Exception& error) {
  throw std::runtime_error(fmt::format("{}:{}: {}", file.string(),
                                       error.mark.line + 1, explained(error)));
}

void Entry::refuse(const std::string& reason) const {
  throw std::runtime_error(fmt::format("{}:{}: {}", file_, line(), reason));
}

Entry::Words Entry::keys() const {
  if (!node_.IsMap()) refuse(name_ + " must hold keys and values");
  Words found;
  for (const auto& pair : node_) {
    const Entry key(pair.first, file_, "a key");
    if (std::ranges::count(found, key.text()) != 0) {
      key.refuse(fmt::format("`{}` is given twice", key.text()));
    }
    if (pair.second.IsNull()) {
      key.refuse(fmt::format("`{}` has no value", key.text()));
    }
    found.push_back(key.text());
  }
  return found;
}

void Entry::allow_only(const Words& known) const {
  keys();
  for (const auto& pair : node_) {
    Entry(pair.first, file_, "a key here").one_of(known);
  }
}

bool Entry::has(const std::string& key) const {
  return std::ranges::count(keys(), key) != 0;
}

Entry Entry::operator[](const std::string& key) const {
  if (!has(key)) refuse(fmt::format("`{}` is missing", key));
  return {node_[key], file_, fmt::format("`{}`", key)};
}

std::string Entry::text_or_none(const std::string& key) const {
  return has(key) ? (*this)[key].text() : "";
}

std::vector<Entry> Entry::list_or_none(const std::string& key) const {
  return has(key) ? (*this)[key].list() : std::vector<Entry>();
}

std::vector<Entry> Entry::list() const {
  if (!node_.IsSequence()) return {*this};
  std::vector<Entry> items;
  for (const YAML::Node& item : node_) {
    items.push_back({item, file_, "an item of " + name_});
  }
  return items;
}

std::string Entry::text() const {
  if (!node_.IsScalar() || trim(node_.Scalar()).empty()) {
    refuse(name_ + " must be text (put it in quotes if it has a colon)");
  }
  if (!is_utf8(node_.Scalar())) {
    refuse("this is not UTF-8: save the file as UTF-8");
  }
  return trim(node_.Scalar());
}

std::string Entry::one_of(const Words& choices) const {
  if (std::ranges::count(choices, text()) == 0) {
    refuse(fmt::format("{} cannot be `{}`: the choices are {}", name_, text(),
                       fmt::join(choices, ", ")));
  }
  return text();
}

double Entry::number(double least, double most) const {
  const bool is_readable = node_.IsScalar() && is_number(node_.Scalar());
  const double value = is_readable ? node_.as<double>() : 0;
  if (!is_readable || value < least || value > most) {
    refuse(
        fmt::format("{} must be a number from {} to {}", name_, least, most));
  }
  return value;
}

int Entry::whole(int least, int most) const {
  const double value = number(least, most);
  if (value != std::floor(value)) refuse(name_ + " must be a whole number");
  return static_cast<int>(value);
}

}  // namespace warpbook::grader
