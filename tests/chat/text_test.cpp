#include "bot/chat/text.hpp"

#include "bot/chat/reply.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {

using chat::tidy_name;

TEST_CASE("text is counted in characters or in UTF-16 units") {
  CHECK(chat::count_characters("aé明🂡") == 4);
  CHECK(chat::count_utf16_units("aé明🂡") == 5);
  CHECK(chat::count_characters("\x80\xE6\x98") == 3);
  CHECK(chat::is_valid_utf8("\uFFFD"));
  CHECK_FALSE(chat::is_valid_utf8("\xED\xA0\x80"));
}

TEST_CASE("text is cut at a line if it can be, and never inside a character") {
  CHECK(chat::cut_to_fit("明\n明明", 9) == "明");
  const std::string_view text = "aé明🂡";
  const std::vector<std::size_t> kept{0, 1, 1, 3, 3, 3, 6, 6, 6, 6, 10};
  for (std::size_t max_bytes = 0; max_bytes < kept.size(); ++max_bytes) {
    CHECK(chat::cut_to_fit(text, max_bytes).size() == kept[max_bytes]);
  }
}

TEST_CASE("a name becomes one short line of visible text") {
  CHECK(tidy_name("  Ann \r\n\tLee ") == "Ann Lee");
  CHECK(tidy_name("A\xFFn\x01n\u2066\u2069") == "Ann");
  CHECK(tidy_name("\u200D\u200B ").empty());
  CHECK(tidy_name("👩‍👧 小明") == "👩‍👧 小明");

  std::string longest;
  for (std::size_t i = 0; i < chat::max_name_characters; ++i) longest += "明";
  CHECK(tidy_name(longest + "明") == longest);
}

}  // namespace bot24::test
