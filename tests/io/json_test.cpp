#include "files/json.hpp"

#include <gtest/gtest.h>

namespace karst::io {
namespace {

template <class Read>
std::string complaint(std::string_view text, Read read) {
  return guarded("", [&] { read(JsonDocument(text, "a.json").root()); }).error().message();
}

std::string complaint(std::string_view text) {
  return complaint(text, [](Json /*root*/) {});
}

TEST(Json, NamesThePathOfAWrongType) {
  EXPECT_EQ(complaint(R"({"a": [0, {"b": "7"}]})", [](Json root) { return root.at("a")[1].at("b").number(); }),
            R"(a.json: a[1].b: expected a number, found the string "7")");
}

TEST(Json, CountsLinesAndColumnsInCharacters) {
  EXPECT_EQ(complaint("{\r\n\"\u00e9\": NaN}"), "a.json: line 2, column 6: NaN and Infinity are not numbers in JSON");
  EXPECT_EQ(complaint("[1,\r ]"), "a.json: line 2, column 2: JSON allows no comma before a closing bracket");
}

TEST(Json, RefusesARepeatedKey) {
  EXPECT_EQ(complaint(R"({"a": {"b": 1, "b": 2}})"), R"(a.json: a.b: duplicate key "b"; keep one of the two)");
}

TEST(Json, RefusesAbsurdNesting) {
  EXPECT_EQ(complaint(std::string(1000000, '[')), "a.json: [0][0][0][0]...: nested more than 100 levels deep");
}

TEST(Json, DoesNotStopQuietlyAtANulByte) {
  EXPECT_EQ(complaint(std::string_view("{}\0{", 4)), "a.json: line 1, column 3: a NUL byte: this is not JSON text");
}

TEST(Json, TellsEmptyContainersFromTheirNeighbours) {
  const JsonDocument document(R"({"b": [[], {}, [null, true]], "": {}, "a": []})", "");
  EXPECT_EQ(document.root().keys(), (Names{"", "a", "b"}));
  EXPECT_TRUE(document.root().list("a").empty() && document.root().at("b")[1].keys().empty());
  EXPECT_TRUE(document.root().at("b")[2][0].is_null() && document.root().at("b")[2][1].boolean());
}

TEST(Json, SkipsComments) { EXPECT_EQ(JsonDocument("// one\n[/* two */ 3]", "").root()[0].integer(0, 9), 3); }

TEST(Json, EndsACommentAtAnyLineEnd) { EXPECT_EQ(JsonDocument("[1, // one\r2,\n3]", "").root().size(), 3U); }

TEST(Json, ShowsHowToWriteANumber) {
  const std::pair<std::string, std::string> slips[] = {
      {".5", "0.5"}, {"-.5", "-0.5"}, {"+5", "5"}, {"+.5e3", "0.5e3"}, {"5.", "5"}, {"007", "7"}, {"-01.5", "-1.5"}};
  for (const auto& [typed, right] : slips) {
    const std::string message = complaint("[1, " + typed + "]");
    EXPECT_TRUE(message.ends_with(("the number " + typed).append("; write ").append(right))) << message;
  }
}

TEST(Json, ReadsEachNumberAsTheNearestDouble) {
  const JsonDocument document("[0.9868011474609375, 1e-400, 9007199254740991, -0.00390625, 1.8e307]", "");
  const double expected[] = {0.9868011474609375, 0, 9007199254740991, -0.00390625, 1.8e307};
  for (std::size_t i = 0; i < std::size(expected); ++i) EXPECT_EQ(document.root()[i].number(), expected[i]);
  EXPECT_EQ(complaint("[ 9e308]"), R"(a.json: line 1, column 3: the number "9e308" is too large)");
}

TEST(Json, RefusesAnEscapeThatIsNoCharacter) {
  EXPECT_EQ(complaint(R"({"a": ["\udc00"]})"), "a.json: a[0]: not valid JSON: half of a surrogate pair stands alone");
}

TEST(Json, SuggestsTheNearestKey) {
  const auto read = [](Json root) { root.allow_keys({"radius", "sides"}); };
  EXPECT_EQ(complaint(R"({"raduis": 1})", read), R"(a.json: raduis: unknown key "raduis"; did you mean "radius"?)");
  EXPECT_EQ(complaint(R"({"edges": 1})", read),
            R"(a.json: edges: unknown key "edges"; did you mean "sides"? It must be "radius" or "sides")");
}

}  // namespace
}  // namespace karst::io
