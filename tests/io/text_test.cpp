#include "files/text.hpp"

#include <gtest/gtest.h>

#include "files/failure.hpp"

namespace karst::io {
namespace {

using namespace std::string_literals;

const std::string sample = "{\"gr\xc3\xa4s \xe5\x9c\x9f \xf0\x9f\xaa\xa8\"}\r\n";
const std::u16string wide_sample = u"{\"gr\u00e4s \u571f \U0001faa8\"}\r\n";

std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit / 256 : unit % 256);
    bytes += static_cast<char>(big_endian ? unit % 256 : unit / 256);
  }
  return bytes;
}

void expect_refusal(const std::string& bytes, const std::string& place, const std::string& cause) {
  const auto text = guarded("", [&] { return decode_text(bytes, "a.json"); });
  ASSERT_FALSE(text) << cause;
  EXPECT_EQ(text.error().file, "a.json");
  EXPECT_EQ(text.error().place, place);
  EXPECT_NE(text.error().cause.find(cause), std::string::npos) << text.error().cause;
}

TEST(Text, ReadsUtf8WithAnyNumberOfMarks) {
  for (const char* mark : {"", "\xef\xbb\xbf", "\xef\xbb\xbf\xef\xbb\xbf"}) {
    EXPECT_EQ(decode_text(mark + sample, ""), sample);
  }
  EXPECT_EQ(decode_text("", ""), "");
}

TEST(Text, ReadsUtf16OfEitherOrderWithOrWithoutAMark) {
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(decode_text(utf16(wide_sample, big_endian), ""), sample);
    EXPECT_EQ(decode_text(utf16(u"\ufeff" + wide_sample, big_endian), ""), sample);
  }
}

TEST(Text, NamesTheFirstByteOfALegacyEncoding) {
  expect_refusal("{\r\n \"gr\xe4s\"}", "line 2, column 5", "Windows-1252");
}

TEST(Text, RefusesOverlongSurrogateTooLargeAndCutOffSequences) {
  for (const char* bad : {"\xc0\x80", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe5\x9c", "\x80", "\xf8"}) {
    expect_refusal("ab"s + bad, "line 1, column 3", "not valid UTF-8");
  }
}

TEST(Text, RefusesDamagedUtf16) {
  expect_refusal(utf16(u"{}", false) + "\n", "line 2, column 1", "half a character");
  expect_refusal(utf16({0xfeff, u'{', 0xd83e, u'}'}, true), "line 1, column 2", "surrogate");
  expect_refusal(utf16({0xfeff, u'{', 0xdc00}, false), "line 1, column 2", "surrogate");
}

TEST(Text, ReadsUtf32) {
  for (const std::string& bytes : {"\xff\xfe\0\0{\0\0\0"s, "\0\0\xfe\xff\0\0\0{"s, "{\0\0\0"s, "\0\0\0{"s}) {
    EXPECT_EQ(decode_text(bytes, ""), "{");
  }
}

TEST(Text, NamesMixedEncodings) {
  expect_refusal("{}\n" + utf16(u"//", false), "line 2, column 2", "mixes UTF-8 and UTF-16");
}

TEST(Text, ThatIsNotUtf8IsMadeValidWithoutLosingItsNeighbours) {
  EXPECT_EQ(valid_utf8("a\xff\xe4\"\xc3\xa4\xe5"), "a\ufffd\ufffd\"\u00e4\ufffd");
}

}  // namespace
}  // namespace karst::io
