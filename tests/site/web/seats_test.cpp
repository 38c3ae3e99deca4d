#include "tests/site/web/classroom.hpp"
#include "tests/support/owner.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;

/// Ann has a tablet too.
struct TwoDevices : Classroom {
  TwoDevices() : Classroom(RunningBot::Settings{{"admin.token", "boss"}}) {}

  std::string claim(const std::string& name, const char* action = "claim") const {
    const json::object body{{"subject", room}, {"name", name}, {"action", action}};
    return text_at(
        json::parse(bot.http().post("/web/seat", json::serialize(body), tablet.headers()).body),
        "/state");
  }

  std::string asker() {
    return text_at(host.state_where("/claims/0", [](const json::value&) { return true; }),
                   "/claims/0/asker");
  }

  void give_seat_back(const std::string& name = "Ann") {
    REQUIRE(claim(name) == "waiting");
    host.acts("grant_seat", asker());
    host.state_with("/claims", json::array());
  }

  /// What the answer earns.
  static std::int64_t scores(Seat& seat, const std::string& answer) {
    seat.send(answer);
    return seat.next("replies").at_pointer("/0/points").as_int64();
  }

  std::string next_hand() {
    host.says("skip");
    host.says("next");
    return answer_to(host.state_with("/round/id", 2));
  }

  const Visitor tablet{bot};
};

}  // namespace

TEST_CASE_METHOD(TwoDevices,
                 "the maker gives a seat back, with its points, also in a locked room") {
  const auto points = scores(ann, start("play 3"));
  host.acts("lock");
  host.state_with("/locked", true);
  CHECK(claim("Zed") == "no_such_seat");
  REQUIRE(claim("ＡＮＮ") == "waiting");
  bo.acts("grant_seat", asker());
  CHECK(bo.next("error") == "only the host may do that");
  CHECK_FALSE(bo.state.as_object().contains("claims"));
  host.acts("refuse_seat", asker());
  host.state_with("/claims", json::array());
  CHECK(claim("Ann", "") == "refused");

  give_seat_back();
  CHECK(claim("Ann", "") == "seated");
  Seat moved(tablet, room);
  CHECK(moved.state_with("/me/name", "Ann").at_pointer("/me/points") == points);
  CHECK_THAT(moved.hears(answer_to(moved.state)), has("already solved"));
  CHECK(Seat(anns_browser, room).next("refused") == "locked");

  tablet.is_forgotten();
  CHECK_THAT(results(teacher).body, !has("Ann"));
  CHECK_THAT(json::serialize(host.state_with("/seated", 1)), !has("Ann"));
}

TEST_CASE_METHOD(TwoDevices, "points from two devices add up, unless both solved one hand") {
  const bool plays_twice = GENERATE(false, true);
  Seat spare(tablet, room, "Ann 2");
  const auto first = start("play 3");
  const auto early = scores(ann, first);
  const auto twice = plays_twice ? scores(spare, first) : 0;
  const auto late = scores(spare, next_hand());
  give_seat_back();
  const auto total = plays_twice ? twice + late : early + late;
  CHECK(spare.state_with("/me/name", "Ann").at_pointer("/me/points") == total);
  const auto table = json::parse(results(teacher).body).at("players").as_array();
  REQUIRE(table.size() == 2);
  CHECK(table[0].at("name") == "Ann");
  CHECK(table[0].at("points") == total);
  for (const auto& effort : table[0].at("efforts").as_array())
    CHECK(effort.as_object().contains("taken"));
}

TEST_CASE_METHOD(TwoDevices, "a claim ends when its asker takes another name, or is forgotten") {
  claim("Ann");
  const Seat other(tablet, room, "Cy");
  CHECK(claim("Ann", "") == "refused");
  claim("Ann");
  tablet.is_forgotten();
  CHECK(bot.store().number("SELECT count(*) FROM seat_claims") == 0);
}

TEST_CASE_METHOD(TwoDevices, "a name that was hidden stays hidden when its seat moves") {
  ann.says(start("play"));
  host.says("skip");
  Owner(bot).rules("hide", ann.id, "web");
  const Seat renamed(anns_browser, room, "Beth");
  give_seat_back("Beth");
  CHECK_THAT(results(teacher).body, !has("Ann"));
}

TEST_CASE_METHOD(TwoDevices, "Leave frees the name and the seat, and the podium stays as it was") {
  ann.says(start("play"));
  host.says("skip");
  ann.acts("leave");
  ann.next("left");
  CHECK(host.state_with("/players/0/present", false).at_pointer("/players/0/name") == "Ann");
  CHECK(bot.store().number("SELECT count(*) FROM names") == 1);
  CHECK(Seat(tablet, room, "Ann").id != ann.id);
  Owner(bot).rules("hide", ann.id, "web");
  host.state_with("/players/0/name", "");
}

TEST_CASE_METHOD(TwoDevices, "a removal can be undone, though its name was taken meanwhile") {
  const auto points = scores(ann, start("play 3"));
  host.acts("remove", ann.id);
  host.state_with("/removed/0/name", "Ann");
  const Seat namesake(tablet, room, "Ann");
  host.acts("undo_removal", ann.id);
  host.state_with("/players/0/name", "Ann (2)");
  CHECK(Seat(anns_browser, room).state_with("/me/name", "Ann (2)").at_pointer("/me/points") ==
        points);
}

}  // namespace bot24::test
