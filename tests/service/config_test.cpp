#include "bot/cli/wiring.hpp"
#include "tests/support/catch.hpp"

#include <fstream>

using namespace bot24;
using service::Config;
using test::has;

namespace {

std::string problems_in(std::string_view toml, const Config::Environment& environment = {}) {
  Config config(toml, environment, "my.toml");
  cli::read_wiring(config);
  std::string lines;
  for (const auto& problem : config.problems()) lines += problem + "\n";
  return lines;
}

}  // namespace

TEST_CASE("the environment overrides a file, which may be saved on Windows") {
  const auto wiring = cli::require_wiring(
      Config("\xEF\xBB\xBF[game]\r\nround_seconds = 30\r\n[daily]\r\ntime = \"7:30\"\r\n",
             {{"BOT24_GAME_ROUND_SECONDS", "45\r"}, {"BOT24_SERVICE_HOST", "not a setting"}}));
  CHECK(wiring.service.rules.round_length.count() == 45);
  CHECK(wiring.service.rules.daily_time.count() == 450);
}

TEST_CASE("each wrong or unknown setting is named, with its place") {
  CHECK_THAT(
      problems_in("[game]\nround_seconds = 1\n[wechat]\ntokn = 'x'\n[daily]\ntime = '25:00'\n"
                  "timezone = 'Mars'\n[server]\nlisten = 8024\n",
                  {{"BOT24_SERVER_THREAD", "2"}}),
      has("game.round_seconds must be a whole number from 2 to 3600 (my.toml, line 2)") &&
          has("wechat.tokn is not a setting (my.toml, line 4); did you mean wechat.token?") &&
          has("daily.time must be") && has("daily.timezone is not") && has("server.listen") &&
          has("did you mean BOT24_SERVER_THREADS?"));
}

TEST_CASE("a key without its section is pointed to, and a fault is told once") {
  CHECK_THAT(problems_in("listen = '0.0.0.0:80'"), has("did you mean server.listen?"));
  CHECK(problems_in("[api]\ntoken = 123456") ==
        "api.token must be text, in \"quotes\" (my.toml, line 2)\n");
}

TEST_CASE("a variable with a wrong section gets a warning, and another program's gets none") {
  const auto warnings_about = [](const std::string& variable) {
    Config config({}, {{variable, "x"}});
    cli::read_wiring(config);
    CHECK(config.problems().empty());
    return config.warnings();
  };
  CHECK_THAT(warnings_about("BOT24_TELEGARM_TOKEN").at(0),
             has("is ignored") && has("did you mean BOT24_TELEGRAM_TOKEN?"));
  for (const auto* variable : {"BOT24_WEIXIN_TOKEN", "BOT24_PUBLIC_URL", "BOT24_TOKEN"}) {
    CHECK_THAT(warnings_about(variable).at(0), has(variable) && has("is ignored"));
  }
  for (const auto* variable : {"BOT24_API_TOKEN", "BOT24_SERVICE_HOST", "BOT24_PORT_8024_TCP"}) {
    CHECK(warnings_about(variable).empty());
  }
}

TEST_CASE("a URL's port must be one") {
  const auto problems_at = [](const std::string& port) {
    return problems_in("", {{"BOT24_SERVER_PUBLIC_URL", "https://24.example.org:" + port}});
  };
  for (const auto* port : {"1", "65535/24"}) CHECK(problems_at(port).empty());
  for (const auto* port : {"", "0", "65536", "73560", "99999999999999999999"}) {
    CHECK_THAT(problems_at(port), has("server.public_url must have a port from 1 to 65535"));
  }
}

TEST_CASE("half a TLS pair, and a proxy that is no address, are named") {
  CHECK_THAT(
      problems_in("[server]\ntls_key = 'k.pem'\ntrusted_proxies = ['::1', 'nginx']"),
      has("server.tls_key needs server.tls_certificate") && has("has 'nginx'") && !has("::1"));
}

TEST_CASE("broken TOML is located, and a secret in it is not repeated") {
  for (const std::string value : {"hunter2", "\"hunter2", "“hunter2”", "12hunter2", R"("a\hunter")",
                                  "7777777777777777777777", "7777e7777"}) {
    CHECK_THAT(problems_in("[wechat]\ntoken = " + value),
               has("my.toml, line 2, column ") && !has("hunter") && !has("\\h") && !has("7777"));
  }
  CHECK_THAT(problems_in("[log]\nformat 'json'\n"),
             has("line 2, column 8 is not valid TOML") && has("expected '='"));
}

TEST_CASE("the example settings are valid, and hold every key") {
  std::ifstream file("config/bot24.example.toml");
  std::string example;
  std::string section;
  std::set<std::string> keys;
  for (std::string line; std::getline(file, line); example += line + "\n") {
    if (line.starts_with('[')) section = line.substr(1, line.find(']') - 1);
    if (line.starts_with('[') && section.find('.') != std::string::npos) keys.insert(section);
    const auto equals = line.find(" = ");
    if (line.starts_with('#') && equals != std::string::npos && line.find(' ') == equals) {
      keys.insert(section + "." + line.substr(1, equals - 1));
    }
  }
  Config config(example);
  cli::read_wiring(config);
  CHECK(config.problems().empty());
  CHECK(keys == config.known_keys());
}

TEST_CASE("the manual lists every setting once") {
  std::ifstream file("docs/settings.md");
  std::multiset<std::string> keys;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("| `")) keys.insert(line.substr(3, line.find('`', 3) - 3));
  }
  Config config;
  cli::read_wiring(config);
  CHECK(keys == std::multiset(config.known_keys().begin(), config.known_keys().end()));
}
