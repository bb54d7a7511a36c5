#include "json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "suggest.hpp"
#include "text.hpp"

namespace karst::io {
namespace {

using Value = nlohmann::json;

/// Prepends to `path` the steps that lead from a value down to `target`, if it lies there.
bool find_path(const Value& from, const Value* target, std::string& path) {
  if (&from == target) return true;
  if (!from.is_structured()) return false;
  std::size_t index = 0;
  for (auto child = from.begin(); child != from.end(); ++child, ++index) {
    if (!find_path(*child, target, path)) continue;
    path.insert(0, from.is_array() ? "[" + std::to_string(index) + "]" : "." + child.key().substr(0, 60));
    return true;
  }
  return false;
}

std::string path_to(const Value& root, const Value* target) {
  std::string path;
  find_path(root, target, path);
  return path.starts_with('.') ? path.substr(1) : path;
}

/// What the parser says, without its error number, its own count of lines and its echo of the input.
std::string plain_words(std::string message) {
  message.erase(0, message.find(" - ") + 3);
  return message.substr(0, message.find("; last read"));
}

/// The cause of a syntax error after `count` bytes, with the slips that people make most put in their words.
std::string syntax_cause(std::string_view text, std::size_t count, const std::string& message) {
  if (count > text.size()) return "the file ends too early: it is cut off, or a bracket or a quote is not closed";
  const std::string_view rest = text.substr(count - 1);
  const std::size_t before = count < 2 ? std::string_view::npos : text.find_last_not_of(" \t\r\n", count - 2);
  if ((rest[0] == ']' || rest[0] == '}') && before != std::string_view::npos && text[before] == ',') {
    return "JSON allows no comma before a closing bracket";
  }
  if (rest.starts_with("NaN") || rest.starts_with("Inf")) return "NaN and Infinity are not numbers in JSON";
  if (rest.starts_with("'") || rest.starts_with("\u201c")) return "JSON needs straight double quotes (\")";
  if (rest.starts_with("```")) return "a Markdown code fence is not JSON; remove its lines";
  if (message.find("invalid literal") != std::string::npos) {
    return "not valid JSON: stray text; keys and strings need double quotes, and true, false and null are lower case";
  }
  return "not valid JSON: " + plain_words(message);
}

/// Builds the tree from the parser's events. The stock builder takes any depth, and the last of two equal keys.
class Builder final : public nlohmann::json_sax<Value> {
 public:
  Builder(Value& root, std::string_view text, const std::string& file) : root_(root), text_(text), file_(file) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Value::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Value::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    const auto [entry, fresh] = open_.back()->get_ref<Value::object_t&>().try_emplace(name);
    member_ = &entry->second;
    if (!fresh)
      Where{file_, path_to(root_, member_)}.fail("duplicate key " + in_quotes(name) + "; keep one of the two");
    return true;
  }

  bool parse_error(std::size_t count, const std::string& token, const Value::exception& error) override {
    constexpr int number_overflow = 406;
    const Where where{file_, line_and_column(text_, count)};
    if (error.id == number_overflow) where.fail("the number " + in_quotes(token) + " is too large");
    where.fail(syntax_cause(text_, count, error.what()));
  }

 private:
  Value& next_slot() {
    if (open_.empty()) return root_;
    return open_.back()->is_array() ? open_.back()->emplace_back() : *member_;
  }
  bool add(Value value) {
    next_slot() = std::move(value);
    return true;
  }
  bool open(Value container) {
    if (open_.size() == JsonDocument::max_depth) {
      Where{file_, path_to(root_, open_[4]) + "..."}.fail("nested more than " + std::to_string(open_.size()) +
                                                          " levels deep");
    }
    open_.push_back(&(next_slot() = std::move(container)));
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  Value& root_;
  std::string_view text_;
  const std::string& file_;
  std::vector<Value*> open_;
  Value* member_ = nullptr;
};

std::string describe(const Value& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return "an array of " + std::to_string(value.size());
  return value.is_string() ? "the string " + in_quotes(value.get_ref<const std::string&>()) : value.dump();
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::string file)
    : file_(std::move(file)), root_(std::make_unique<Value>()) {
  // The parser would take a NUL for the end, and drop the rest unseen.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    Where{file_, line_and_column(text, nul + 1)}.fail("a NUL byte: this is not JSON text");
  }
  Builder builder(*root_, text, file_);
  Value::sax_parse(text, &builder, Value::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
}

JsonDocument::~JsonDocument() = default;

Where Json::where() const { return {document_->file_, path_to(*document_->root_, value_)}; }

void Json::fail_with(const Error& error) const {
  if (error.file == document_->file_ && !error.place.empty()) throw Failure(error);
  where().fail(error.message(), error.blame);
}

void Json::fail_expecting(std::string_view wanted) const {
  fail("expected " + std::string(wanted) + ", found " + describe(*value_));
}

bool Json::is_null() const { return value_->is_null(); }
bool Json::is_object() const { return value_->is_object(); }
bool Json::is_array() const { return value_->is_array(); }
bool Json::is_string() const { return value_->is_string(); }
bool Json::is_number() const { return value_->is_number(); }
bool Json::is_boolean() const { return value_->is_boolean(); }

bool Json::boolean() const {
  if (!is_boolean()) fail_expecting("true or false");
  return value_->get<bool>();
}

double Json::number() const {
  if (!is_number()) fail_expecting("a number");
  return value_->get<double>();
}

std::int64_t Json::integer(std::int64_t least, std::int64_t most) const {
  if (is_number()) {
    const double value = number();
    const bool within = value >= static_cast<double>(least) && value <= static_cast<double>(most);
    if (within && value == std::floor(value)) return static_cast<std::int64_t>(value);
  }
  fail_expecting("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

const std::string& Json::string() const {
  if (!is_string()) fail_expecting("a string");
  return value_->get_ref<const std::string&>();
}

std::size_t Json::choice(std::string_view what, std::span<const std::string_view> names) const {
  const auto found = std::find(names.begin(), names.end(), string());
  if (found == names.end()) fail(unknown_name(what, string(), names));
  return found - names.begin();
}

std::size_t Json::size() const {
  if (!is_array()) fail_expecting("an array");
  return value_->size();
}

Json Json::operator[](std::size_t index) const {
  if (index >= size()) fail_expecting("an array of at least " + std::to_string(index + 1));
  return {document_, &(*value_)[index]};
}

std::vector<Json> Json::items() const {
  std::vector<Json> all;
  all.reserve(size());
  for (const Value& item : *value_) all.push_back({document_, &item});
  return all;
}

std::optional<Json> Json::find(std::string_view key) const {
  if (!is_object()) fail_expecting("an object");
  const auto found = value_->find(key);
  if (found == value_->end()) return std::nullopt;
  return Json(document_, &*found);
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
  for (auto member = value_->begin(); member != value_->end(); ++member) all.emplace_back(member.key());
  return all;
}

void Json::allow_keys(std::initializer_list<std::string_view> known) const {
  for (const std::string_view key : keys()) {
    if (std::find(known.begin(), known.end(), key) == known.end()) at(key).fail(unknown_name("key", key, known));
  }
}

void Json::refuse_keys(std::initializer_list<std::string_view> unwanted, std::string_view other) const {
  for (const std::string_view key : unwanted) {
    if (find(key)) at(key).fail("the key " + in_quotes(key) + " does not go with " + in_quotes(other));
  }
}

std::string_view Json::which_key(std::initializer_list<std::string_view> choices) const {
  const auto present = [&](std::string_view key) { return find(key).has_value(); };
  const auto* first = std::find_if(choices.begin(), choices.end(), present);
  if (first == choices.end()) fail("needs one of the keys " + alternatives(choices));
  const auto* second = std::find_if(first + 1, choices.end(), present);
  if (second != choices.end()) fail("has both " + in_quotes(*first) + " and " + in_quotes(*second) + "; give one");
  return *first;
}

}  // namespace karst::io
