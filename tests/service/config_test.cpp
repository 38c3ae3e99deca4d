#include "bot/cli/setup.hpp"
#include "tests/support/catch.hpp"

#include <fstream>

using namespace bot24;
using service::Config;
using test::has;

namespace {

std::string problems_in(std::string_view toml, const Config::Environment& environment = {}) {
  Config config(toml, environment, "my.toml");
  cli::read_setup(config);
  std::string lines;
  for (const auto& problem : config.problems()) lines += problem + "\n";
  return lines;
}

}  // namespace

TEST_CASE("the environment overrides a file, which may be saved on Windows") {
  const auto setup = cli::require_setup(
      Config("\xEF\xBB\xBF[game]\r\nround_seconds = 30\r\n[daily]\r\ntime = \"7:30\"\r\n",
             {{"BOT24_GAME_ROUND_SECONDS", "45\r"}, {"BOT24_SERVICE_HOST", "not a setting"}}));
  CHECK(setup.service.rules.round_length.count() == 45);
  CHECK(setup.service.rules.daily_time.count() == 450);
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

TEST_CASE("broken TOML is located, and a secret in it is not repeated") {
  for (const auto* line :
       {"token = hunter2", "token = \"hunter2", "token = “hunter2”", "token = 12hunter2"}) {
    CHECK_THAT(problems_in(std::string("[wechat]\n") + line),
               has("my.toml, line 2") && !has("hunter"));
  }
}

TEST_CASE("the example settings are valid, and hold every key") {
  std::ifstream file("config/bot24.example.toml");
  std::string example;
  std::string section;
  std::set<std::string> keys;
  for (std::string line; std::getline(file, line); example += line + "\n") {
    if (line.starts_with('[')) section = line.substr(1, line.find(']') - 1);
    const auto equals = line.find(" = ");
    if (line.starts_with('#') && equals != std::string::npos && line.find(' ') == equals) {
      keys.insert(section + "." + line.substr(1, equals - 1));
    }
  }
  Config config(example);
  cli::read_setup(config);
  CHECK(config.problems().empty());
  CHECK(keys == config.known_keys());
}
