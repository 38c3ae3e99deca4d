#include "bot/store/records.hpp"

#include "tests/support/catch.hpp"

using namespace bot24;

TEST_CASE("the defaults that are left out of a record are part of the format") {
  CHECK(store::encode(game::ChatState{}) == "{}");
  CHECK(store::encode(game::Player{}) == "{}");

  const auto chat = store::decode_chat(R"({"podium":{}})");
  CHECK(chat.settings.level == game::Level::any);
  CHECK(chat.settings.highest_card == 13);
  CHECK(chat.settings.listen == game::Listen::all);
  CHECK(chat.settings.hours.is_all_day());
  CHECK_FALSE((chat.settings.powers || chat.settings.traps || chat.settings.admins_start));
  CHECK(chat.order.level == game::Level::any);
  CHECK(chat.order.mode == game::ModeName::first_wins);
  CHECK(chat.order.target == 24);
  CHECK(chat.podium.value().why == game::MatchEnd::finished);

  const game::Puzzle usual{{3, 3, 8, 8}, 24, false};
  const std::string text = R"({"last_dealt":{"numbers":[3,3,8,8]}})";
  CHECK(store::encode(game::ChatState{.last_dealt = usual}) == text);
  CHECK(store::decode_chat(text).last_dealt == usual);
}
