#include "tests/platforms/wechat/account.hpp"
#include "tests/support/owner.hpp"

using namespace bot24;
using namespace bot24::test;
using namespace std::chrono_literals;

namespace {

struct OwnedAccount : Account {
  explicit OwnedAccount(Settings settings = {}) : Account(with_console(std::move(settings))) {}

  static Settings with_console(Settings settings) {
    settings.emplace("admin.token", "boss");
    return settings;
  }

  void saves(const std::string& json) const { REQUIRE(owner.puts_replies(json).status == 200); }
  std::string follows() { return reply_to(message("event", "<Event>subscribe</Event>")); }
  boost::json::value health() const { return owner.gets("usage").at_pointer("/platforms/1"); }

  Owner owner{*this};
};

constexpr auto shop_replies = R"({"replies":[
    {"keywords":["资料","1"],"match":"contains","text":"<a href=\"https://a.org\">网盘</a>]]>"},
    {"keywords":["旧资料","Price List"],"text":"whole"},
    {"keywords":["打卡"],"match":"contains","command":"daily"}]})";

}  // namespace

TEST_CASE("a reply matches a whole message or a part, at once and after a restart") {
  OwnedAccount account(Settings{{"wechat.replies", R"({"price list" = "fixed"})"}});
  account.saves(shop_replies);
  for (int start = 0; start < 2; ++start) {
    CHECK(account.says("请问有资料吗？") == R"(<a href="https://a.org">网盘</a>]]>)");
    CHECK_THAT(account.says("1"), has("网盘"));
    CHECK(account.says("旧资料。") == "whole");
    CHECK(account.says("ＰＲＩＣＥ list") == "fixed");
    CHECK_THAT(account.says("1 4 5 6"), has("4 ÷ (1 − 5 ÷ 6)"));
    account.restart(1h);
  }
  account.saves(R"({"replies":[]})");
  CHECK_THAT(account.says("资料"), !has("网盘"));
}

TEST_CASE("a reply runs a command in the reader's language, in strict mode too") {
  OwnedAccount account(Settings{{"wechat.strict", GENERATE("false", "true")}});
  account.saves(shop_replies);
  CHECK_THAT(account.says("我来打卡了"), has("每日一题 #"));
}

TEST_CASE("the welcome, the menu's words and the reply to anything else") {
  OwnedAccount account;
  account.saves(R"({"menu":["关于 <我们>"],"otherwise":"稍后回复"})");
  CHECK_THAT(account.follows(), has("24") && has(">关于 ＜我们＞</a>"));
  account.saves(R"({"welcome":"你好"})");
  CHECK(account.follows() == "你好\n\n" + account.says("菜单"));
  CHECK(account.says("请问什么时候开门") == "稍后回复");
  CHECK(account.reply_to(account.message("image", "")) == "稍后回复");
  CHECK(account.reply_to(account.message("event", "<Event>unsubscribe</Event>")) == "success");
  CHECK_THAT(account.says("开始"), !has("稍后回复"));

  const std::vector<std::string> words(15, "一个很长的菜单名字");
  account.saves(boost::json::serialize(boost::json::object{
      {"welcome", std::string(1500, 'x')}, {"menu", boost::json::value_from(words)}}));
  CHECK(account.follows().ends_with(">菜单</a>"));
  CHECK(account.says("菜单").size() <= 2048);
}

TEST_CASE("replies that cannot be used are refused whole, with the cause") {
  OwnedAccount account;
  account.saves(shop_replies);
  const auto before = account.owner.gets("replies");
  const std::map<std::string, std::string> causes{
      {R"({"keywords":[],"text":"x"})", "keywords is empty"},
      {R"({"keywords":[" "],"text":"x"})", "empty one"},
      {R"({"keywords":"a","text":"x"})", "list of strings"},
      {R"({"keywords":["a"]})", "either a text or a command"},
      {R"({"keywords":["a"],"text":"x","command":"daily"})", "either a text or a command"},
      {R"({"keywords":["a"],"command":"frobnicate"})", "not one that the game understands"},
      {R"({"keywords":["a"],"match":"regex","text":"x"})", "equals, contains"},
      {R"({"keyword":["a"],"text":"x"})", "keyword is not a field"},
      {R"({"keywords":["a"],"text":")" + std::string(2049, 'x') + "\"}", "2049 bytes"}};
  for (const auto& [reply, cause] : causes) {
    const auto response =
        account.owner.puts_replies(R"({"welcome":"new","replies":[)" + reply + "]}");
    CHECK(response.status == 400);
    CHECK_THAT(response.body, has("replies[0]") && has(cause));
  }
  CHECK(account.owner.puts_replies("[]").status == 400);
  CHECK(account.owner.puts_replies(R"({"replies":[],"revision":0})").status == 409);
  CHECK(account.owner.gets("replies") == before);
}

TEST_CASE("the badge compares the last fault with the last success") {
  OwnedAccount account;
  account.saves(shop_replies);
  account.says("1 4 5 6");
  account.advance(1s);
  account.http().get("/wechat");
  CHECK(account.health().at("health") == "ok");

  account.http().post(account.target(account.timestamp(), "other"), account.text("1 4 5 6"));
  account.advance(24h);
  CHECK(account.health().at("health") == "fault");
  CHECK(account.health().at_pointer("/last_fault/remedy") == "copy_token");
  account.says("旧资料");
  CHECK(account.health().at("health") == "ok");
}

TEST_CASE("every remedy has its words") {
  const wording::Catalogues catalogues;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<service::Remedy>>([&](auto one) {
    CHECK(catalogues["en"].texts().contains(std::string("admin.remedy.") + one.name) ==
          (one.value != service::Remedy::none));
  });
}
