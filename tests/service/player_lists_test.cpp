#include "tests/service/world.hpp"
#include "tests/support/owner.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

struct ListedWorld : World {
  ListedWorld() : World(game::Reach::always, {{"admin.token", "boss"}}) {}

  using Texts = std::vector<std::string>;

  static Texts field_of(const boost::json::value& list, std::string_view field) {
    Texts values;
    for (const auto& one : list.as_array()) values.emplace_back(one.at(field).as_string());
    return values;
  }

  boost::json::value found(const std::string& text) const {
    return owner.gets("players?search=" + net::url_encode(text)).at("found");
  }

  Texts ids_in(const std::string& list) const {
    return field_of(owner.gets("players?list=" + list).at(list), "id");
  }

  void plays_as(const std::string& id, const std::string& nickname) {
    Person member = in_group(id);
    member.envelope.user.name = nickname;
    member.says(member.says("/play").solution());
  }

  Owner owner{bot};
};

}  // namespace

TEST_CASE_METHOD(ListedWorld, "a player is found by any part of a name, a nickname or an id") {
  alone("One").says("name Big Rudeness");
  alone("Two").says("name Rude");
  alone("Three").says("name 100%_笨蛋");
  plays_as("Four", "ЁЖИК Ｒｕｄｅ");
  CHECK(field_of(found(" rUDE"), "id") == Texts{"id-Two", "id-One", "id-Four"});
  CHECK(field_of(found("ёжик"), "name") == Texts{"ЁЖИК Ｒｕｄｅ"});
  for (const auto* part : {"笨", "%", "_", "d-thr"})
    CHECK(field_of(found(part), "name") == Texts{"100%_笨蛋"});
  CHECK(found("nobody").as_array().empty());

  const std::string tag(found("id-Four").at_pointer("/0/tag").as_string());
  for (const auto& shown : {"Player " + tag, "玩家" + tag})
    CHECK(field_of(found(shown), "id") == Texts{"id-Four"});
  for (const auto* query : {"search=", "search=%20", "list=all", "offset=-1"}) {
    const auto path = std::string("/api/v1/admin/players?") + query;
    CHECK(bot.http().get(path, Owner::headers()).status == 400);
  }
}

TEST_CASE_METHOD(ListedWorld, "the pages of a list or a search have everyone once") {
  constexpr std::size_t players = 130;
  for (std::size_t number = 0; number < players; ++number)
    alone(fmt::format("P{}", number)).says(fmt::format("name: Kid{}", number));
  for (const auto& [query, list] : {std::pair{"list=new", "new"}, {"search=kid", "found"}}) {
    const auto first = owner.gets(fmt::format("players?{}", query));
    REQUIRE(first.at("next_offset") == 100);
    const auto second = owner.gets(fmt::format("players?{}&offset=100", query));
    CHECK(!second.as_object().contains("next_offset"));
    std::multiset<std::string> ids;
    for (const auto& page : {first, second})
      std::ranges::move(field_of(page.at(list), "id"), std::inserter(ids, ids.end()));
    CHECK(ids.size() == players);
    CHECK(std::ranges::adjacent_find(ids) == ids.end());
  }
}

TEST_CASE_METHOD(ListedWorld, "the nickname that takes a hidden name's place is listed with it") {
  solo.says("name Rude");
  plays_as("Solo", "Ruder");
  owner.rules("hide", "id-Solo");
  plays_as("Solo", "Worse");
  const auto player = owner.gets("players").at_pointer("/reviewed/0");
  CHECK(player.at("name_state") == "hidden");
  CHECK(player.at("other_names").at(1) ==
        boost::json::parse(R"({"name":"Worse","name_state":"shown","name_source":"nickname"})"));
}

TEST_CASE_METHOD(ListedWorld, "whoever was ruled on stays listed, until they are forgotten") {
  plays_as("Solo", "Rude");
  CHECK(ids_in("nicknames") == Texts{"id-Solo"});
  for (const auto* action : {"ban", "restore", "hide", "restore"}) {
    owner.rules(action, "id-Solo");
    CHECK(ids_in("reviewed") == Texts{"id-Solo"});
  }
  solo.is_forgotten();
  CHECK(ids_in("reviewed").empty());
  CHECK(found("rude").as_array().empty());
}

TEST_CASE_METHOD(ListedWorld, "the leaders are those of every public ranking") {
  for (int number = 0; number < 10; ++number) {
    Person veteran = alone(fmt::format("V{}", number));
    veteran.says(fmt::format("name: Veteran{}", number));
    for (int hand = 0; hand < 6; ++hand) veteran.says(veteran.says("play").solution());
  }
  bot.advance(24h);
  solo.says(solo.says("daily").solution());
  CHECK(std::ranges::count(ids_in("leaders"), "id-Solo") == 1);
  CHECK(ids_in("leaders").size() == 11);
}
