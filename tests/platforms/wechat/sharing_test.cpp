#include "bot/platforms/wechat/fixed_replies.hpp"
#include "bot/service/config.hpp"
#include "tests/platforms/wechat/account.hpp"
#include "tests/support/log_lines.hpp"
#include "tests/support/silent_port.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {
namespace {

constexpr auto own_replies =
    R"({ "地址" = "人民路 1 号", "Price List" = "<a href='https://example.org'>价目表</a>", "1 2 3 4" = "暗号", "MENU_1" = "菜单" })";

std::string problems_in_replies(const std::string& lines) {
  service::Config config("[wechat.replies]\n" + lines);
  wechat::read_fixed_replies(config);
  return fmt::format("{}", fmt::join(config.problems(), "\n"));
}

}  // namespace

TEST_CASE("the owner's replies come before the game, and go as they are written") {
  Account account({{"wechat.replies", own_replies}, {"wechat.welcome", "欢迎关注"}});
  CHECK(account.says(" 地址？\n") == "人民路 1 号");
  CHECK(account.says("ＰＲＩＣＥ list") == "<a href='https://example.org'>价目表</a>");
  CHECK(account.says("1 2 3 4") == "暗号");
  CHECK(account.reply_to(
            account.message("event", "<Event>CLICK</Event><EventKey>MENU_1</EventKey>")) == "菜单");
  CHECK(account.reply_to(account.message("event", "<Event>subscribe</Event>")) == "欢迎关注");
  CHECK_THAT(account.says("1 4 5 6"), has("= 24"));
}

TEST_CASE("a fault in the owner's replies is named") {
  CHECK(problems_in_replies("\"地址\" = \"\"\"\r\n两行\r\n文字\"\"\"\r\n1024 = 'x'").empty());
  CHECK_THAT(problems_in_replies("地址 = \"x\""), has("line 2") && has("straight quotes"));
  CHECK_THAT(problems_in_replies("a = “x”"), has("line 2") && has("straight quotes"));
  CHECK_THAT(problems_in_replies("v1.0 = 'x'"), has("with both in quotes"));
  CHECK_THAT(problems_in_replies("\"a\" ＝ 'x'"), has("an English ="));
  CHECK_THAT(problems_in_replies("\"a\" = '\xb5\xd8'"), has("save it as UTF-8"));
  CHECK_THAT(problems_with({{"wechat.replies", "{ app_secret = 'hush' }"}}).at(0),
             has("app_secret") && has("move it above") && !has("hush"));
  CHECK_THAT(problems_in_replies("a = ' '"), has("may be empty"));
  CHECK_THAT(problems_in_replies("a = 'x'\nA = 'y'"), has("differs only in case"));
  CHECK_THAT(problems_in_replies("a = '" + std::string(2049, 'x') + "'"), has("2049 bytes"));
}

TEST_CASE("what is not the game's reaches the backend unchanged, and its answer the reader") {
  StandIn backend;
  backend.on("/old/", net::make_response(200, "text/xml", "<xml>theirs</xml>"));
  Account account(
      {{"wechat.forward_url", backend.url() + "/old/?site=1"}, {"wechat.replies", own_replies}});
  account.says("24点 订阅");
  std::size_t sent = 0;
  for (const auto& body :
       {account.text("1024"), account.text("帮助"), account.message("image", "<PicUrl>p</PicUrl>"),
        account.message("event", "<Event>subscribe</Event>"),
        account.message("event", "<Event>CLICK</Event><EventKey>V1001</EventKey>"),
        account.message(
            "event",
            "<Event>scancode_push</Event><ScanCodeInfo><ScanType>qr</ScanType></ScanCodeInfo>"),
        account.message("event", "<Event>unsubscribe</Event>")}) {
    CAPTURE(body);
    const auto target = account.target(account.timestamp()) + "&openid=a%2Bb";
    const auto response = account.http().post(target, body);
    CHECK(response.body == "<xml>theirs</xml>");
    CHECK(response.headers.get("Content-Type") == "text/xml");
    const auto received = backend.requests("/old/", ++sent).back();
    CHECK(received.body == body);
    CHECK(received.encoded_query == "site=1&" + target.substr(target.find('?') + 1));
  }
  CHECK_THAT(account.says("24点 退订"), has("还没有订阅"));
  CHECK_THAT(account.says("3 3 8 8"), has("msgmenucontent=24点%20步骤"));
  CHECK(account.says("地址") == "人民路 1 号");
  CHECK(account.http().post("/wechat?signature=forged", account.text("1024")).status == 403);
  CHECK(backend.requests("/old/").size() == sent);
}

TEST_CASE("when the backend fails, WeChat gets `success` and the log says why") {
  const LogLines log;
  StandIn backend;
  Account account(Settings{{"wechat.forward_url", backend.url() + "/old"}});
  backend.once("/old", net::text_response(500, "<html>oops</html>"));
  CHECK(account.says("1024") == "success");
  CHECK(log.count("not forwarded: wechat.forward_url gave status 500") == 1);
  backend.on("/old", StandIn::Answer{});
  CHECK(account.says("1024") == "success");
  CHECK(log.count("closed before a whole response came; check wechat.forward_url") == 1);

  const auto looped = account.http().post(account.target(account.timestamp()), account.text("1024"),
                                          {{"X-Bot24-Forwarded", "1"}});
  CHECK(looped.body == "success");
  CHECK(log.count("leads back to this bot") == 1);
}

TEST_CASE("a backend that takes no connection counts as failed, and not as slow") {
  const LogLines log;
  const SilentPort backend;
  Account account(Settings{{"wechat.forward_url", backend.url()}});
  CHECK(account.says("1024") == "success");
  CHECK(log.count("no connection within 3 s; check wechat.forward_url") == 1);
}

TEST_CASE("settings that would starve the backend are refused") {
  const Settings forwards{{"wechat.token", "t"}, {"wechat.forward_url", "http://127.0.0.1:1/"}};
  const auto with = [&](const std::string& key, const std::string& value) {
    Settings settings = forwards;
    settings[key] = value;
    return problems_with(settings).at(0);
  };
  CHECK_THAT(with("wechat.strict", "false"), has("cannot be false with wechat.forward_url"));
  CHECK_THAT(with("wechat.welcome", "hi"), has("let that backend greet"));
}

}  // namespace bot24::test
