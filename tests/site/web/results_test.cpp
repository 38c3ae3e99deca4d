#include "bot/site/web/result_table.hpp"
#include "tests/site/web/classroom.hpp"
#include "tests/support/owner.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;

/// After one match, which only Ann has solved.
struct TaughtClass : Classroom {
  TaughtClass() : Classroom(RunningBot::Settings{{"admin.token", "boss"}}) {
    ann.says(start("play"));
    host.says("skip");
    first_table = results(teacher).body;
  }

  json::value own_rooms(const Visitor& visitor) const {
    return json::parse(bot.http().get("/web/rooms", visitor.headers()).body);
  }

  std::string first_table;
  Owner owner{bot};
};

}  // namespace

TEST_CASE_METHOD(TaughtClass,
                 "results stay as they were, whatever happens in the room afterwards") {
  REQUIRE_THAT(first_table, has("Ann") && has("小波"));
  ann.socket.send(R"({"name":"Annie"})");
  ann.next("joined");
  host.acts("remove", bo.id);
  REQUIRE(bo.next("refused") == "removed");
  const Seat latecomer(Visitor(bot), room, "Cy");
  CHECK(results(teacher).body == first_table);

  start("play 2");
  host.says("stop");
  CHECK_THAT(results(teacher).body, has("Annie") && has("Cy") && !has("小波"));
  CHECK(results(teacher, "&match=1").body == first_table);
  CHECK(results(teacher, "&match=first").status == 400);
  const auto own = own_rooms(teacher);
  CHECK(text_at(own, "/rooms/0/room") == room);
  CHECK(own.at_pointer("/matches/0/match") == 2);
  CHECK(own.at_pointer("/matches/1/players") == 2);
  CHECK(own_rooms(anns_browser) == json::parse(R"({"rooms":[],"matches":[]})"));
}

TEST_CASE_METHOD(TaughtClass, "a player who is removed in mid-match keeps their row") {
  bo.says(start("play 2"));
  const auto points = host.state_with("/solved", 1).at_pointer("/players/0/points");
  host.acts("remove", bo.id);
  host.says("stop");
  CHECK_THAT(results(teacher).body, has(R"("=小波","points":)" + json::serialize(points)));
}

TEST_CASE_METHOD(TaughtClass, "results outlast an idle room, for 30 days") {
  bot.advance(30 * 24h - 1s);
  CHECK(own_rooms(teacher).at("rooms").as_array().empty());
  CHECK(results(teacher).body == first_table);
  owner.rules("hide", bo.id, "web");
  CHECK_THAT(results(teacher).body, has("Ann") && has(R"("Player )") && !has("小波"));
  bot.advance(1s);
  CHECK(results(teacher).status == 403);
  for (const std::string table : {"matches", "match_players", "result_hands", "results"})
    CHECK(bot.store().number("SELECT count(*) FROM " + table) == 0);
}

TEST_CASE_METHOD(TaughtClass, "a word that is blocked later leaves the results") {
  RunningBot later({{"database.url", bot.store().url()}, {"names.blocked", "ann"}});
  CHECK_THAT(later.http().get("/web/results?room=" + room, teacher.headers()).body,
             has("小波") && !has("Ann"));
}

TEST_CASE_METHOD(TaughtClass, "a stand-in runs matches, but sees no table and bars nobody") {
  host.socket.close();
  ann.state_with("/takeOverIn", 60'000);
  bot.advance(60s);
  ann.acts("take_over");
  CHECK_FALSE(ann.state_with("/roster/0/place", 1).as_object().contains("isMaker"));
  for (const auto* action : {"remove", "lock"}) {
    ann.acts(action, bo.id);
    CHECK(ann.next("error") == "only the host may do that");
  }
  for (const auto* command : {"set listen off", "reset scores"})
    CHECK_THAT(ann.hears(command), has("Only an admin"));
  CHECK(ann.says("play") == "round_started");
  ann.says("stop");
  CHECK(results(anns_browser).status == 403);
  CHECK(results(anns_browser, "&match=1").status == 403);
  CHECK(results(teacher, "&match=1").body == first_table);
  CHECK(own_rooms(teacher).at("matches").as_array().size() == 2);
}

TEST_CASE_METHOD(TaughtClass, "nobody inherits the results of a maker who is forgotten") {
  const auto answer = start("play");
  teacher.is_forgotten();
  Seat heir(anns_browser, room);
  heir.says(answer);
  heir.says("stop");
  CHECK(heir.says("play") == "round_started");
  CHECK(results(anns_browser).status == 403);
  for (const std::string table : {"matches", "match_players", "result_hands", "results"})
    CHECK(bot.store().number("SELECT count(*) FROM " + table) == 0);
}

TEST_CASE_METHOD(TaughtClass, "a banned host loses the controls at once, until they are restored") {
  const std::string id(Seat(teacher, room).next("you").as_string());
  owner.rules("ban", id, "web");
  CHECK(host.next("refused") == "banned");
  CHECK(results(teacher).status == 403);
  ann.state_with("/takeOverIn", 0);
  ann.acts("take_over");
  CHECK(ann.says("play 2") == "round_started");

  owner.rules("restore", id, "web");
  CHECK(Seat(teacher, room).says("stop") == "round_over");
  CHECK(results(teacher, "&match=1").body == first_table);
}

TEST_CASE_METHOD(TaughtClass,
                 "a player who is banned and restored has their seat and points back") {
  ann.says(start("play 3"));
  const auto before = ann.state_with("/solved", 1).at("me");
  owner.rules("ban", ann.id, "web");
  CHECK(ann.next("refused") == "banned");
  CHECK_THAT(json::serialize(bo.state_with("/seated", 1)), !has("Ann"));
  owner.rules("restore", ann.id, "web");
  const auto after = Seat(anns_browser, room).state_with("/me/name", "Ann").at("me");
  CHECK(after.at("points") == before.at("points"));
}

TEST_CASE_METHOD(TaughtClass, "lifting a ban does not lift a removal") {
  host.acts("remove", ann.id);
  host.state_with("/seated", 1);
  for (const auto* action : {"ban", "restore"}) owner.rules(action, ann.id, "web");
  host.acts("lock");
  CHECK(host.state_with("/locked", true).at("seated") == 1);
}

TEST_CASE_METHOD(TaughtClass, "a seat whose name is hidden stays theirs, also in a locked room") {
  host.acts("lock");
  owner.rules("hide", ann.id, "web");
  host.state_with("/locked", true);
  CHECK(host.state_with("/players/0/name", "").at_pointer("/players/0/tag").as_string().size() ==
        4);
  owner.rules("restore", ann.id, "web");
  host.state_with("/players/0/name", "Ann");
  owner.rules("hide", ann.id, "web");
  CHECK(Seat(anns_browser, room, "Beth").id == ann.id);
}

TEST_CASE_METHOD(TaughtClass, "a player who is forgotten leaves an open room at once") {
  host.state_with("/players/0/name", "Ann");
  CHECK_THAT(text_at(anns_browser.says("talk", "forget me"), "/replies/0/text"), has("results"));
  anns_browser.says("talk", "forget me confirm");
  CHECK_THAT(json::serialize(host.state_with("/seated", 1)), !has("Ann"));
}

TEST_CASE("a room from a chat belongs to whoever opens it first, who need not play") {
  RunningBot bot;
  const auto room = new_room(bot);
  Seat teacher(Visitor(bot), room);
  teacher.state_with("/isMaker", true);
  CHECK_THAT(Seat(Visitor(bot), room, "Pupil").hears("play"), has("Only the host"));
}

TEST_CASE("in a CSV, a name that a spreadsheet would turn into something else stays text",
          "[sqlite]") {
  const auto cell_of = [](const std::string& name) {
    return site::web::to_csv({{name}}).substr(4);
  };
  for (const std::string name :
       {"=1+1",  "＠Ann",         "007",    "1e5",      "May 5",   "5 May", "SEPT2",
        "Mar-1", "Monday, May 5", "5 pm",   "3 a",      "1 1/2",   "50%",   "$5",
        "¥100",  "(5)",           "5月5日", "五月五日", "下午3时", "TRUE",  "#N/A"}) {
    CHECK(cell_of(name).starts_with("'" + name));
  }
  for (const std::string name :
       {"Ann", "May", "Sam 5", "Pam 1", "Pupil 12", "小波2", "王五", "五月天"})
    CHECK(cell_of(name).starts_with(name));
}

}  // namespace bot24::test
