#include "bot/site/web/files.hpp"

#include <fmt/ranges.h>
#include <png.h>

#include "bot/wording/cards/picture.hpp"
#include "tests/site/web/visitor.hpp"

namespace bot24::test {
namespace {

using site::web::page_files;

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

struct Picture {
  png_image image{.version = PNG_IMAGE_VERSION};
  std::string pixels;

  explicit Picture(const std::string& png) {
    REQUIRE(png_image_begin_read_from_memory(&image, png.data(), png.size()) != 0);
    image.format = PNG_FORMAT_GRAY;
    pixels.resize(std::size_t{image.width} * image.height);
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
  }
};

}  // namespace

TEST_CASE("all that a player's browser loads is under 200 KB, and may be cached") {
  RunningBot bot;
  const Visitor ann(bot);
  std::size_t bytes = bot.http().get("/").body.size();
  for (const auto& [name, content] : page_files()) {
    if (name == "index.html" || name == "shapes.js" || name.starts_with("admin/") ||
        name.starts_with("host/") || name.starts_with("worksheet/"))
      continue;
    const auto path = "/web/" + std::string(name);
    const auto file = bot.http().get(path);
    REQUIRE(file.body == content);
    bytes += file.body.size();
    const std::string tag(file.headers.get("ETag"));
    CHECK(bot.http().get(path, {{"If-None-Match", "W/" + tag}}).status == 304);
  }
  CHECK(page_files().size() > 10);
  bytes += bot.http().get("/web/manifest.json").body.size();
  for (const std::string body : {R"({"language":"en"})", R"({"language":"zh"})"})
    CHECK(bytes + bot.http().post("/web/session", body, ann.headers()).body.size() < 200'000);
}

TEST_CASE("a link's preview has its cards, and never tomorrow's") {
  RunningBot bot(RunningBot::Settings{{"server.public_url", "https://example.com/24"}});
  const auto shows = [&](const std::string& query, const std::string& cards) {
    return contains(bot.http().get("/?" + query).body,
                    R"(og:image" content="https://example.com/24/cards/)" + cards + ".png");
  };
  CHECK(shows("solve=3,3,8,8", "3-3-8-8"));
  CHECK(shows("hand=1,5,5,5", "1-5-5-5"));
  CHECK(contains(bot.http().get("/?solve=1,2,3&target=7").body, "Can you make 7 from 1 2 3?"));
  const auto daily = Visitor(bot).says("daily", "daily").at("daily");
  const auto cards =
      fmt::to_string(fmt::join(json::value_to<std::vector<int>>(daily.at("numbers")), "-"));
  const auto number = daily.at("number").as_int64();
  CHECK(shows("daily", cards));
  for (const std::string& query : std::vector<std::string>{
           "room=1", "solve=%22%3E", "solve=-1,2", fmt::format("daily={}&level=kids", number + 1)})
    CHECK(shows(query, "1-11-12-13"));
  bot.advance(std::chrono::days{1});
  CHECK(shows(fmt::format("daily&n={}", number), cards));
}

TEST_CASE("the page comes in the browser's language, under a strict policy") {
  const RunningBot bot(RunningBot::Settings{{"server.public_url", "https://Example.com:443/24"}});
  const auto page = bot.http().get("/", {{"Accept-Language", "zh-CN,zh;q=0.9"}});
  CHECK(contains(page.body, "<title>24点</title>"));
  CHECK_FALSE(contains(page.body, "{"));
  const auto policy = page.headers.get("Content-Security-Policy");
  CHECK(policy.starts_with("default-src 'none'; script-src 'self'; style-src 'self';"));
  CHECK(contains(policy, "connect-src 'self' ws://" + bot.address() + " wss://example.com;"));
}

TEST_CASE("only a cookie that the service signed names a visitor, also after a restart") {
  RunningBot bot;
  Visitor ann(bot);
  const auto dealt = ann.says("play", "play");
  bot.restart();
  ann.cookie = "other=1; bot24=stale; " + ann.cookie + "; last=2";
  CHECK(ann.says("play", answer_to(dealt)).at("wins") == 1);
  const auto renewed = bot.http().post("/web/session", "{}", ann.headers());
  const auto set = renewed.headers.get("Set-Cookie");
  CHECK(contains(ann.cookie, set.substr(0, set.find(';'))));
  CHECK(set.ends_with("; HttpOnly; SameSite=Lax"));

  Visitor bo(bot);
  CHECK(bo.says("play").at("wins") == 0);
  RunningBot elsewhere;
  auto altered = bo.cookie;
  altered[6] = altered[6] == '0' ? '1' : '0';
  for (const auto& cookie : {altered, bo.cookie.substr(0, bo.cookie.find('.')), std::string(),
                             std::string("bot24="), Visitor(elsewhere).cookie}) {
    bo.cookie = cookie;
    CHECK(bo.post("play", "play").status == 401);
  }
}

TEST_CASE("a POST must come from the address asked for, or from the public one") {
  const RunningBot bot(RunningBot::Settings{{"server.public_url", "https://Example.com:443/24"}});
  const auto from = [&](const std::string& origin) {
    return bot.http().post("/web/session", "{}", {{"Origin", origin}});
  };
  CHECK(from("http://" + bot.address()).status == 200);
  CHECK(from("https://" + bot.address()).status == 200);
  CHECK(from("https://example.com").headers.get("Set-Cookie").ends_with("; Secure"));
  for (const auto* origin : {"", "null", "http://example.com", "https://example.com:8443",
                             "https://example.com.example.org", "http://127.0.0.1:1"}) {
    INFO(origin);
    CHECK(from(origin).status == 403);
  }
}

TEST_CASE("bad input from a page is named") {
  RunningBot bot;
  const Visitor ann(bot);
  CHECK(contains(ann.post("talk", std::string(4097, '1')).body, "4096 characters"));
  for (const auto* body : {"", "[]", R"({"text":1})"}) {
    CHECK(bot.http().post("/web/chats/talk", body, ann.headers()).status == 400);
  }
  CHECK(bot.http().get("/web/solve?text=1").status == 400);
  CHECK(ann.post("other", "play").status == 404);
}

TEST_CASE("the views keep their hands apart, and a push waits for the next message") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto dealt = ann.says("play", "play");
  ann.says("talk", "set seconds 10");
  ann.says("talk", "play");
  bot.advance(std::chrono::seconds{11});
  CHECK(text_at(ann.says("talk", "help"), "/replies/1/kind") == "round_over");
  CHECK(ann.says("play").at_pointer("/round/numbers") == dealt.at_pointer("/round/numbers"));
}

TEST_CASE("with the page off there are no rooms, and still pictures") {
  RunningBot bot(
      {{"web.enabled", "false"}, {"api.token", "t"}, {"server.public_url", "https://example.com"}});
  CHECK(bot.http().get("/").status == 404);
  CHECK(bot.http().get("/web/main.js").status == 404);
  const auto reply_to = [&](const std::string& text) {
    const json::object message{{"id", text},
                               {"text", text},
                               {"user", {{"id", "u"}}},
                               {"chat", {{"id", "c"}, {"type", "direct"}}}};
    const net::Headers headers{{"Authorization", "Bearer t"}};
    return json::parse(bot.http().post("/api/v1/messages", json::serialize(message), headers).body)
        .at_pointer("/replies/0");
  };
  CHECK(reply_to("room").at("kind") == "error");
  CHECK_FALSE(reply_to("1 2 3 4").as_object().contains("image"));
  CHECK(reply_to("daily").as_object().contains("image"));
  CHECK(text_at(reply_to("play 8 3 8 3"), "/image") == "https://example.com/cards/3-3-8-8.png");

  const auto response = bot.http().get("/cards/3-3-8-8.png");
  CHECK(response.headers.get("Content-Type") == "image/png");
  const Picture picture(response.body);
  CHECK(picture.image.width == 840);
  CHECK(picture.image.height == 320);
  for (const std::string name : {"", ".png", "3.png", "3-x.png", "3--3.png", "3-10000.png",
                                 "1-2-3-4-5-6-7.png", "3-3-8-8"}) {
    CHECK(bot.http().get("/cards/" + name).status == 404);
  }
}

TEST_CASE("every number has a card of its own") {
  std::set<std::string> seen;
  std::vector numbers{100, 1234, 4321, 5678, 9999};
  for (int number = 0; number < 20; ++number) numbers.push_back(number);
  for (const int number : numbers) {
    const Picture picture(wording::draw_cards({number, number, number, number}).value());
    const bool is_new = seen.insert(picture.pixels).second;
    CHECK(is_new);
  }
  CHECK(Picture(wording::draw_cards({1, 2, 3, 4, 13, 9999}).value()).image.width == 1240);
  CHECK_FALSE(wording::draw_cards({}));
  CHECK_FALSE(wording::draw_cards({1, 2, 3, -4}));
}

}  // namespace bot24::test
