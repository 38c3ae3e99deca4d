#include "bot/chat/links.hpp"

#include "tests/support/catch.hpp"

namespace bot24::test {

TEST_CASE("addresses and mentions lose their punctuation, and numbers and sentences keep theirs") {
  using chat::without_links;
  CHECK(without_links("tg://x a.CN пример.рф 10.0.0.1 @ann") ==
        "tg：//x a．CN пример．рф 10．0.0.1 ＠ann");
  CHECK(without_links("4. Ann took 2.5 s. Well... 请 @我") == "4. Ann took 2.5 s. Well... 请 @我");
}

}  // namespace bot24::test
