#include "bot/platforms/kit/links.hpp"

#include "tests/support/catch.hpp"

namespace bot24::test {

TEST_CASE("addresses and mentions lose their punctuation, and numbers and sentences keep theirs") {
  using platforms::kit::without_links;
  CHECK(without_links("tg://x a.CN пример.рф 10.0.0.1 @ann") ==
        "tg：//x a．CN пример．рф 10．0.0.1 ＠ann");
  CHECK(without_links("4. Ann took 2.5 s. Well... 请 @我") == "4. Ann took 2.5 s. Well... 请 @我");
}

TEST_CASE("only a reply that names someone loses links, and never its own") {
  chat::Replies replies(2);
  replies[0].text = "See example.org";
  replies[1].text = "spam.cn made https://a.test/room";
  replies[1].url = "https://a.test/room";
  replies[1].people.emplace(1, "7");
  CHECK(platforms::kit::text_with_plain_names(replies) ==
        "See example.org\n\nspam．cn made https://a.test/room");
}

}  // namespace bot24::test
