#include "json.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>

#include "json_parser.hpp"
#include "suggest.hpp"

namespace karst::io {
namespace {

std::string describe(const JsonValue& value) {
  if (value.type == JsonValue::Type::object) return "an object";
  if (value.type == JsonValue::Type::array) return "an array of " + std::to_string(value.size);
  if (value.type == JsonValue::Type::string) return "the string " + in_quotes(value.text());
  if (value.type == JsonValue::Type::boolean) return value.flag ? "true" : "false";
  if (value.type == JsonValue::Type::null) return "null";
  std::ostringstream number;
  number.imbue(std::locale::classic());
  number.precision(16);
  number << value.number;
  return number.str();
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::string file)
    : file_(std::move(file)), tree_(std::make_unique<const JsonTree>(text, file_)) {}

JsonDocument::~JsonDocument() = default;

Json JsonDocument::root() const { return {this, &tree_->root}; }

Where Json::where() const { return {document_->file_, document_->tree_->path_to(value_)}; }

void Json::fail_with(const Error& error) const {
  if (error.file == document_->file_ && !error.place.empty()) throw Failure(error);
  where().fail(error.message(), error.blame);
}

void Json::fail_expecting(std::string_view wanted) const {
  fail("expected " + std::string(wanted) + ", found " + describe(*value_));
}

bool Json::is_null() const { return value_->type == JsonValue::Type::null; }
bool Json::is_object() const { return value_->type == JsonValue::Type::object; }
bool Json::is_array() const { return value_->type == JsonValue::Type::array; }
bool Json::is_string() const { return value_->type == JsonValue::Type::string; }
bool Json::is_number() const { return value_->type == JsonValue::Type::number; }
bool Json::is_boolean() const { return value_->type == JsonValue::Type::boolean; }

bool Json::boolean() const {
  if (!is_boolean()) fail_expecting("true or false");
  return value_->flag;
}

double Json::number() const {
  if (!is_number()) fail_expecting("a number");
  return value_->number;
}

std::int64_t Json::integer(std::int64_t least, std::int64_t most) const {
  if (is_number()) {
    const double value = number();
    const bool within = value >= static_cast<double>(least) && value <= static_cast<double>(most);
    if (within && value == std::floor(value)) return static_cast<std::int64_t>(value);
  }
  fail_expecting("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

std::string Json::string() const {
  if (!is_string()) fail_expecting("a string");
  return std::string(value_->text());
}

std::size_t Json::choice(std::string_view what, std::span<const std::string_view> names) const {
  const auto found = std::find(names.begin(), names.end(), string());
  if (found == names.end()) fail(unknown_name(what, string(), names));
  return found - names.begin();
}

std::size_t Json::size() const {
  if (!is_array()) fail_expecting("an array");
  return value_->size;
}

Json Json::operator[](std::size_t index) const {
  if (index >= size()) fail_expecting("an array of at least " + std::to_string(index + 1));
  return {document_, &value_->items()[index]};
}

std::vector<Json> Json::items() const {
  std::vector<Json> all;
  all.reserve(size());
  for (const JsonValue& item : value_->items()) all.push_back({document_, &item});
  return all;
}

std::optional<Json> Json::find(std::string_view key) const {
  if (!is_object()) fail_expecting("an object");
  const std::span<const JsonMember> members = value_->members();
  const auto found =
      std::partition_point(members.begin(), members.end(), [&](const JsonMember& member) { return member.key < key; });
  if (found == members.end() || found->key != key) return std::nullopt;
  return Json(document_, &found->value);
}

Json Json::at(std::string_view key) const {
  const std::optional<Json> member = find(key);
  if (!member) fail("the key " + in_quotes(key) + " is missing");
  return *member;
}

std::vector<Json> Json::list(std::string_view key) const {
  const std::optional<Json> member = find(key);
  return member ? member->items() : std::vector<Json>();
}

std::vector<std::string_view> Json::keys() const {
  if (!is_object()) fail_expecting("an object");
  std::vector<std::string_view> all;
  all.reserve(value_->size);
  for (const JsonMember& member : value_->members()) all.push_back(member.key);
  return all;
}

void Json::allow_keys(const Names& known) const {
  for (const std::string_view key : keys()) {
    if (std::find(known.begin(), known.end(), key) == known.end()) at(key).fail(unknown_name("key", key, known));
  }
}

void Json::refuse_keys(const Names& unwanted, std::string_view other) const {
  for (const std::string_view key : unwanted) {
    if (find(key)) at(key).fail("the key " + in_quotes(key) + " does not go with " + in_quotes(other));
  }
}

std::string_view Json::which_key(const Names& choices) const {
  const auto present = [&](std::string_view key) { return find(key).has_value(); };
  const auto first = std::find_if(choices.begin(), choices.end(), present);
  if (first == choices.end()) fail("needs one of the keys " + alternatives(choices));
  const auto second = std::find_if(first + 1, choices.end(), present);
  if (second != choices.end()) fail("has both " + in_quotes(*first) + " and " + in_quotes(*second) + "; give one");
  return *first;
}

}  // namespace karst::io
