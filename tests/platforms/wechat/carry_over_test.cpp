#include "bot/platforms/wechat/carry_over.hpp"

#include <fmt/format.h>

#include "tests/support/catch.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

using platforms::wechat::CarryOver;
using Loss = platforms::wechat::CarriedItem::Loss;

CarryOver plan_for(const std::string& rules, const std::string& buttons, int is_on = 1) {
  const auto flag = std::to_string(is_on);
  return platforms::wechat::plan_carry_over(
      {boost::json::parse(R"({"is_autoreply_open":)" + flag +
                          R"(,"keyword_autoreply_info":{"list":[)" + rules + "]}}"),
       boost::json::parse(R"({"is_menu_open":)" + flag + R"(,"selfmenu_info":{"button":[)" +
                          buttons + "]}}")},
      false);
}

std::string rule_with(const std::string& replies, const std::string& mode = "reply_all") {
  return R"({"reply_mode":")" + mode +
         R"(","keyword_list_info":[{"content":"地址","match_mode":"equal"},
      {"content":"在哪","match_mode":"contain"}],"reply_list_info":[)" +
         replies + "]}";
}

std::string saying(const std::string& text) {
  return R"({"type":"text","content":")" + text + "\"}";
}

const std::string leaf = R"({"type":"view","name":"官网","url":"https://a.org"})";

std::string submenu_of(int leaves) {
  return R"({"name":"更多","sub_button":{"list":[)" +
         fmt::format("{}", fmt::join(std::vector(static_cast<std::size_t>(leaves), leaf), ",")) +
         "]}}";
}

}  // namespace

TEST_CASE("a rule's replies become one text, and what is lost is told") {
  const auto check = [](const std::string& rule, const std::string& text, Loss loss) {
    const auto plan = plan_for(rule, "");
    REQUIRE(plan.own.replies.size() == 2);
    CHECK(plan.own.replies[0].text == text);
    CHECK(plan.own.replies[1].match == chat::KeywordReply::Match::contains);
    CHECK(plan.items.at(0).loss == loss);
  };
  const auto two = saying("a") + "," + saying("b");
  check(rule_with(two), "a\n\nb", Loss::none);
  check(rule_with(two, "random_one"), "a", Loss::random);
  check(rule_with(R"({"type":"img","content":"id"},)" + saying("a")), "a", Loss::media);
  check(rule_with(saying("a") + "," + saying(std::string(2047, 'b'))), "a", Loss::too_long);
  check(
      rule_with(
          R"({"type":"news","news_info":{"list":[{"title":"1<2","content_url":"http://a/\""}]}})"),
      R"(<a href="http://a/%22">1＜2</a>)", Loss::none);
  CHECK(!plan_for(rule_with(R"({"type":"voice","content":"id"})"), "").items.at(0).is_carried);
  CHECK(plan_for(rule_with(two), leaf, 0).items.empty());
}

TEST_CASE("a rule that an earlier one hides, or that finds no room, is told") {
  const auto twice = plan_for(rule_with(saying("a")) + "," + rule_with(saying("b")), "");
  CHECK(twice.items.at(1).loss == Loss::shadowed);
  CHECK(!twice.items.at(1).is_carried);
  const auto picture = rule_with(R"({"type":"img","content":"id"})");
  CHECK(plan_for(picture + "," + rule_with(saying("b")), "").own.replies.at(0).text == "b");

  std::vector<std::string> rules(200);
  for (std::size_t number = 0; number < rules.size(); ++number) {
    rules[number] =
        fmt::format(R"({{"keyword_list_info":[{{"content":"{}"}}],"reply_list_info":[{}]}})",
                    number, saying(std::string(1800, 'x')));
  }
  const auto large = plan_for(fmt::format("{}", fmt::join(rules, ",")), "");
  CHECK(large.items.back().loss == Loss::no_room);
  CHECK(std::ranges::count(large.items, true, &platforms::wechat::CarriedItem::is_carried) ==
        std::ssize(large.own.replies));
}

TEST_CASE("a menu's item does not take another reply's keyword") {
  const auto plan =
      plan_for(rule_with(saying("a")), R"({"type":"text","name":"地址","value":"b"})");
  CHECK(plan.own.menu == std::vector<std::string>{"「地址」", "24点"});
  CHECK(plan.buttons.at(0).at("key") == "「地址」");
  CHECK(plan.own.replies.back().text == "b");
}

TEST_CASE("the game's entry goes wherever the menu has room") {
  const auto menu_with = [](const std::vector<std::string>& tops) {
    return plan_for("", fmt::format("{}", fmt::join(tops, ",")));
  };
  const auto name_at = [](const CarryOver& plan, const char* pointer) {
    return boost::json::value(plan.buttons).at_pointer(pointer).at("name");
  };
  CHECK(name_at(menu_with({leaf}), "/1") == "24点");
  CHECK(name_at(menu_with({leaf, submenu_of(4), submenu_of(5)}), "/1/sub_button/4") == "24点");
  CHECK(name_at(menu_with({leaf, leaf, submenu_of(5)}), "/1/sub_button/1") == "24点");
  CHECK(!menu_with({submenu_of(5), submenu_of(5), submenu_of(5)}).has_game_entry);
}

TEST_CASE("a mini program stays in the menu as it is") {
  const std::string item =
      R"({"type":"miniprogram","name":"商城","url":"u","appid":"wx1","pagepath":"p"})";
  const auto plan = plan_for("", item);
  CHECK(plan.buttons.at(0) == boost::json::parse(item));
  CHECK(plan.items.at(0).loss == Loss::menu_only);
}
