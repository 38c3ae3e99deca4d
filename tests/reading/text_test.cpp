#include "bot/chat/text.hpp"

#include "tests/support/catch.hpp"

namespace bot24::test {

using chat::tidy_name;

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
