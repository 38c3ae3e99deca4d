#include "bot/platforms/wechat/content.hpp"
#include "tests/platforms/wechat/account.hpp"

namespace bot24::test {

TEST_CASE("four numbers get their solutions, addressed back to the reader") {
  Account account;
  const auto response = account.post(account.text("1 4 5 6"));
  const wechat::Fields reply(response.body);
  CHECK(reply["ToUserName"] == "ann");
  CHECK(reply["FromUserName"] == "gh_24");
  CHECK(reply["MsgType"] == "text");
  CHECK_THAT(response.body, has("<CreateTime>" + account.timestamp() + "</CreateTime>"));
  CHECK_THAT(response.body, has("4 ÷ (1 − 5 ÷ 6)") && has("6 ÷ (5 ÷ 4 − 1)"));
}

TEST_CASE("speech, menu taps and every spelling of XML text are read as typed text") {
  Account account;
  const auto typed = account.says("1 4 5 6");
  const std::vector<std::pair<std::string, std::string>> messages{
      {"voice", "<Recognition>1 4 5 6</Recognition>"},
      {"event", "<Event>CLICK</Event><EventKey>1 4 5 6</EventKey>"},
      {"text", "<Content>1&#32;4 5 6</Content>"},
      {"text", "<Content><![CDATA[1 4]]><![CDATA[ 5 6]]></Content>"}};
  for (const auto& [type, elements] : messages) {
    CHECK(account.reply_to(account.message(type, elements)) == typed);
  }
}

TEST_CASE("following is welcomed, and other events pass in silence") {
  Account account;
  CHECK_THAT(account.reply_to(account.message("event", "<Event>subscribe</Event>")), has("24"));
  for (const std::string event : {"unsubscribe", "LOCATION", "VIEW"}) {
    CHECK(account.reply_to(account.message("event", "<Event>" + event + "</Event>")) == "success");
  }
}

TEST_CASE("what is not for the bot gets help, unless the fallback is silent") {
  const bool silent = GENERATE(false, true);
  Account account(Settings{{"wechat.fallback", silent ? "silent" : "help"}});
  for (const auto& xml : {account.text("你好呀"), account.message("image", "<PicUrl>x</PicUrl>"),
                          account.message("voice", "<Recognition/>")}) {
    CHECK((account.reply_to(xml) == "success") == silent);
  }
  CHECK(account.says("帮助") != "success");
}

TEST_CASE("a repeated delivery gets the same reply, and counts once") {
  Account account;
  SECTION("of a message") {
    account.says("开始 3 3 8 8");
    const auto answer = account.text("8/(3-8/3)");
    const auto first = account.reply_to(answer);
    CHECK(account.reply_to(answer) == first);
    CHECK(account.says("8/(3-8/3)") != first);
  }
  SECTION("of an event, though another shares its second") {
    const auto tap = [&](const std::string& key) {
      return account.reply_to(
          account.message("event", "<Event>CLICK</Event><EventKey>" + key + "</EventKey>"));
    };
    const auto first = tap("开始");
    CHECK(tap("放弃") != first);
    CHECK(tap("开始") == first);
  }
}

TEST_CASE("a long list is cut to WeChat's limit, and says how much is left out") {
  Account account;
  account.says("算 1 2 3 4 5 6");
  const auto content = account.says("其他解法");
  CHECK(content.size() <= 2048);
  CHECK(content.size() > 1500);
  CHECK_THAT(content, has("还有"));
}

TEST_CASE("suggestions are links, or words to type") {
  CHECK_THAT(
      Account().says("1 4 5 6"),
      has(R"(<a href="weixin://bizmsgmenu?msgmenucontent=步骤%201%204%205%206&msgmenuid=1">)"));
  CHECK_THAT(Account(Settings{{"wechat.links", "false"}}).says("1 4 5 6"),
             has("步骤 1 4 5 6") && !has("<a"));
}

TEST_CASE("links give way to words, and words to the text, when room runs out") {
  chat::Replies replies(1);
  replies[0].suggestions = {{"提示", "提示"}};
  for (std::size_t size = 1900; size < 2100; ++size) {
    replies[0].text = std::string(size, 'x');
    const auto content = wechat::to_content(replies, true);
    REQUIRE(content.size() <= 2048);
    REQUIRE(content.starts_with(replies[0].text.substr(0, 2048)));
    REQUIRE((content.find("<a") != std::string::npos) == content.ends_with("</a>"));
    if (size < 2030) REQUIRE_THAT(content, has("提示"));
  }
}

TEST_CASE("a reader's text forms no link and ends no CDATA section") {
  Account account(Settings{{"wechat.links", "false"}});
  const auto response = account.post(
      account.message("text", "<Content>昵称 ]]&gt;&lt;a href=\"x\"&gt;y&lt;/a&gt;</Content>"));
  CHECK_THAT(std::string(wechat::Fields(response.body)["Content"]),
             has("＜a href") && !has("<") && !has(">"));

  chat::Replies ranking(1);
  ranking[0].text = "1. Ann\x01 2.5";
  ranking[0].suggestions = {{"</a>", "\"><a"}};
  CHECK(wechat::to_content(ranking, true) ==
        "1. Ann 2.5\n\n"
        R"(<a href="weixin://bizmsgmenu?msgmenucontent=%22%3E%3Ca&msgmenuid=1">＜/a＞</a>)");
}

TEST_CASE("a broken body is a 400 that names the fault") {
  Account account;
  std::string deep;
  for (int i = 0; i < 50'000; ++i) deep += "<a>";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "XML"},
      {R"({"MsgType":"text"})", "XML"},
      {"<xml><Content>", "XML"},
      {deep, "XML"},
      {"<other/>", "<xml>"},
      {"<xml/>", "FromUserName"},
      {account.text("1 4 5 6", std::string(129, 'a')), "FromUserName"},
      {account.text("1 4 5 6", "\xff"), "FromUserName"},
      {account.message("", ""), "MsgType"}};
  for (const auto& [body, fault] : cases) {
    const auto response = account.post(body);
    CHECK(response.status == 400);
    CHECK_THAT(response.body, has(fault));
  }
}

TEST_CASE("an entity that a document defines is not expanded") {
  Account account;
  const auto xml = account.message("text", "<Content>&hand;</Content>");
  CHECK_THAT(account.reply_to(R"(<!DOCTYPE xml [<!ENTITY hand "1 4 5 6">]>)" + xml),
             !has("4 ÷ (1 − 5 ÷ 6)"));
}

}  // namespace bot24::test
