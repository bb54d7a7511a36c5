#include "json_parser.hpp"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <cstdlib>

#include "text.hpp"

namespace karst::io {
namespace {

using Type = JsonValue::Type;

std::string path_step(std::size_t index) { return '[' + std::to_string(index) + ']'; }
std::string path_step(std::string_view key) { return '.' + valid_utf8(key.substr(0, 60)); }
std::string without_first_dot(const std::string& path) { return path.starts_with('.') ? path.substr(1) : path; }

/// Prepends to `path` the steps that lead from a value down to `target`, if it lies there.
bool find_path(const JsonValue& from, const JsonValue* target, std::string& path) {
  if (&from == target) return true;
  const auto leads_there = [&](const JsonValue& child, auto step) {
    if (!find_path(child, target, path)) return false;
    path.insert(0, path_step(step));
    return true;
  };
  for (std::size_t i = 0; i < from.items().size(); ++i) {
    if (leads_there(from.items()[i], i)) return true;
  }
  const std::span<const JsonMember> members = from.members();
  return std::any_of(members.begin(), members.end(),
                     [&](const JsonMember& member) { return leads_there(member.value, member.key); });
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The run of characters around `offset` that could belong to a number.
std::string_view number_around(std::string_view text, std::size_t offset) {
  constexpr std::string_view characters = "+-.0123456789eE";
  const std::size_t start = offset == 0 ? 0 : text.find_last_not_of(characters, offset - 1) + 1;
  return text.substr(start, std::min(text.find_first_not_of(characters, offset), text.size()) - start);
}

/// How JSON spells a number that was typed as .5, +5, 5. or 05. Empty for anything else.
std::string respelt(std::string_view typed) {
  const bool negative = typed.starts_with('-');
  const std::string_view magnitude = typed.substr(negative || typed.starts_with('+') ? 1 : 0);
  if (typed.size() > 40 || magnitude.starts_with('-') || !parse_number(magnitude)) return {};
  std::string digits(magnitude);
  while (digits.size() > 1 && digits[0] == '0' && is_digit(digits[1])) digits.erase(0, 1);
  if (digits.starts_with('.')) digits.insert(0, 1, '0');
  const std::size_t point = digits.find('.');
  if (point != std::string::npos && !is_digit(digits[point + 1])) digits.erase(point, 1);
  if (negative) digits.insert(0, 1, '-');
  return digits == typed ? std::string() : digits;
}

/// The cause of a syntax error, with the slips that people make most put in their words.
std::string syntax_cause(std::string_view text, const rapid::ParseResult& error) {
  const std::size_t offset = std::min(error.Offset(), text.size());
  const std::string_view number = number_around(text, offset);
  // The handler stops the parser only for a number that no double can hold.
  if (error.Code() == rapid::kParseErrorNumberTooBig || error.Code() == rapid::kParseErrorTermination) {
    return "the number " + in_quotes(number) + " is too large";
  }
  if (error.Code() == rapid::kParseErrorDocumentEmpty) return "the file holds nothing but white space and comments";
  if (offset == text.size()) return "the file ends too early: it is cut off, or a bracket or a quote is not closed";
  if (const std::string right = respelt(number); !right.empty()) {
    return "JSON does not allow the number " + std::string(number) + "; write " + right;
  }
  const std::string_view rest = text.substr(offset);
  const std::size_t before = offset == 0 ? std::string_view::npos : text.find_last_not_of(" \t\r\n", offset - 1);
  if ((rest[0] == ']' || rest[0] == '}') && before != std::string_view::npos && text[before] == ',') {
    return "JSON allows no comma before a closing bracket";
  }
  const auto starts_with_any = [&](std::initializer_list<std::string_view> starts) {
    return std::any_of(starts.begin(), starts.end(), [&](std::string_view start) { return rest.starts_with(start); });
  };
  if (starts_with_any({"NaN", "Inf"})) return "NaN and Infinity are not numbers in JSON";
  if (starts_with_any({"'", "\u2018", "\u201c", "\u201d", "\u201e"})) return "JSON needs straight double quotes (\")";
  if (starts_with_any({"\u2212", "\u2013"})) return "JSON needs a plain hyphen (-) as its minus sign";
  if (starts_with_any({"\u00a0", "\u200b", "\u202f", "\u3000", "\ufeff"})) {
    return "an invisible character, such as a no-break space, that JSON does not allow; type a plain space instead";
  }
  if (rest.starts_with("```")) return "a Markdown code fence is not JSON; remove its lines";
  if (rest.starts_with('#')) return "a comment starts with //, and a color needs double quotes";
  switch (error.Code()) {
    case rapid::kParseErrorValueInvalid:
    case rapid::kParseErrorObjectMissName:
      return "not valid JSON: stray text; keys and strings need double quotes, and true, false and null are lower case";
    case rapid::kParseErrorStringEscapeInvalid:
    case rapid::kParseErrorStringUnicodeEscapeInvalidHex:
      if (rest[0] == '\\') return R"(not valid JSON: a backslash in a string is written \\, and a path may use /)";
      return "not valid JSON: a line ends inside a string, or it holds a tab; a closing quote may be missing";
    default:
      std::string words = rapid::GetParseError_En(error.Code());
      words.pop_back();  // Its full stop.
      return "not valid JSON: " + words;
  }
}

/// Builds the tree from the parser's events. It refuses what the parser lets through: a depth that would use up the
/// stack, a repeated key, and an escape such as \udc00 that stands for no character.
class TreeBuilder {
 public:
  TreeBuilder(JsonTree& tree, const std::string& file) : tree_(tree), file_(file) {}

  bool Null() { return add({}); }
  bool Bool(bool flag) {
    JsonValue value{Type::boolean};
    value.flag = flag;
    return add(value);
  }
  bool Double(double number) {
    JsonValue value{Type::number};
    value.number = number;
    return add(value);
  }
  /// Every number comes this way, as text, since RapidJSON 1.1 rounds some wrongly. Its handlers must have the rest
  /// too.
  bool RawNumber(const char* digits, rapid::SizeType length, bool /*copy*/) {
    const std::optional<double> number = parse_number({digits, length});
    return number && Double(*number);
  }
  bool Int(int number) { return Double(number); }
  bool Uint(unsigned number) { return Double(number); }
  bool Int64(std::int64_t number) { return Double(static_cast<double>(number)); }
  bool Uint64(std::uint64_t number) { return Double(static_cast<double>(number)); }

  bool String(const char* characters, rapid::SizeType length, bool /*copy*/) {
    check_text({characters, length});
    JsonValue value{Type::string, length};
    value.characters = characters;
    return add(value);
  }
  bool Key(const char* characters, rapid::SizeType length, bool /*copy*/) {
    open_.back().members.push_back({{characters, length}, {}});
    check_text({characters, length});
    return true;
  }

  bool StartArray() { return open(); }
  bool EndArray(rapid::SizeType count) {
    JsonValue value{Type::array, count};
    if (count > 0) value.first_item = tree_.arrays.emplace_back(std::move(open_.back().items)).data();
    open_.pop_back();
    return add(value);
  }

  bool StartObject() { return open(); }
  bool EndObject(rapid::SizeType count) {
    std::vector<JsonMember> members = std::move(open_.back().members);
    open_.pop_back();
    std::sort(members.begin(), members.end(), [](auto& a, auto& b) { return a.key < b.key; });
    const auto twice =
        std::adjacent_find(members.begin(), members.end(), [](auto& a, auto& b) { return a.key == b.key; });
    if (twice != members.end()) {
      fail(path(open_.size()) + path_step(twice->key),
           "duplicate key " + in_quotes(twice->key) + "; keep one of the two");
    }
    JsonValue value{Type::object, count};
    if (count > 0) value.first_member = tree_.objects.emplace_back(std::move(members)).data();
    return add(value);
  }

 private:
  /// An array or an object that the parser is in. An object has a member by the time that a value comes.
  struct Container {
    std::vector<JsonValue> items;
    std::vector<JsonMember> members;
  };

  bool add(const JsonValue& value) {
    if (open_.empty()) {
      tree_.root = value;
    } else if (open_.back().members.empty()) {
      open_.back().items.push_back(value);
    } else {
      open_.back().members.back().value = value;
    }
    return true;
  }

  bool open() {
    if (open_.size() == JsonDocument::max_depth) {
      fail(path(4) + "...", "nested more than " + std::to_string(open_.size()) + " levels deep");
    }
    open_.emplace_back();
    return true;
  }

  void check_text(std::string_view text) const {
    // In UTF-8, every surrogate would start with this byte.
    if (text.find('\xed') == std::string_view::npos || valid_utf8(text) == text) return;
    fail(path(open_.size()), "not valid JSON: half of a surrogate pair stands alone");
  }

  /// The first steps of the way to where the parser is.
  [[nodiscard]] std::string path(std::size_t depth) const {
    std::string steps;
    for (const Container& each : std::span(open_).first(depth)) {
      steps += each.members.empty() ? path_step(each.items.size()) : path_step(each.members.back().key);
    }
    return steps;
  }

  [[noreturn]] void fail(const std::string& steps, std::string cause) const {
    Where{file_, without_first_dot(steps)}.fail(std::move(cause));
  }

  JsonTree& tree_;
  const std::string& file_;
  std::vector<Container> open_;
};

}  // namespace

void* JsonAllocator::Realloc(void* block, std::size_t /*old_size*/, std::size_t size) {
  void* moved = std::realloc(block, std::max<std::size_t>(size, 1));
  if (!moved) throw std::bad_alloc();
  return moved;
}

void JsonAllocator::Free(void* block) { std::free(block); }

JsonTree::JsonTree(std::string_view text, const std::string& file) : characters(text) {
  // The parser would take a NUL for the end, and drop the rest unseen.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    Where{file, line_and_column(text, nul + 1)}.fail("a NUL byte: this is not JSON text");
  }
  // It ends a // comment only at a line feed. No string may hold a raw carriage return, so none is changed.
  std::replace(characters.begin(), characters.end(), '\r', '\n');

  constexpr unsigned flags = rapid::kParseInsituFlag | rapid::kParseCommentsFlag | rapid::kParseNumbersAsStringsFlag;
  rapid::InsituStringStream input(characters.data());
  TreeBuilder builder(*this, file);
  const rapid::ParseResult result =
      rapid::GenericReader<rapid::UTF8<>, rapid::UTF8<>, JsonAllocator>().Parse<flags>(input, builder);
  if (result.IsError()) Where{file, line_and_column(text, result.Offset() + 1)}.fail(syntax_cause(text, result));
}

std::string_view JsonValue::text() const {
  return type == Type::string ? std::string_view(characters, size) : std::string_view();
}

std::span<const JsonValue> JsonValue::items() const {
  return {type == Type::array && size > 0 ? first_item : nullptr, type == Type::array ? size : 0};
}

std::span<const JsonMember> JsonValue::members() const {
  return {type == Type::object && size > 0 ? first_member : nullptr, type == Type::object ? size : 0};
}

std::string JsonTree::path_to(const JsonValue* target) const {
  std::string path;
  find_path(root, target, path);
  return without_first_dot(path);
}

}  // namespace karst::io
