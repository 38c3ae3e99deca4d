#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "tests/support/catalogues.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

/// A folder with one override file in it.
struct Overrides {
  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("bot24-catalogue-" + std::to_string(getpid()));

  Overrides(const std::string& name, std::string_view content) {
    std::filesystem::create_directories(folder);
    std::ofstream(folder / name, std::ios::binary) << content;
  }
  ~Overrides() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }
};

void load(std::string_view content) {
  const Overrides overrides("zh.toml", content);
  const wording::Catalogues loaded(overrides.folder);
}

}  // namespace

TEST_CASE("every language has every key, with the same placeholders") {
  REQUIRE(catalogues().all().size() >= 2);
  for (const auto& one : catalogues().all()) {
    for (const auto& other : catalogues().all()) {
      for (const auto& [key, text] : one.texts()) {
        INFO("say." << key << " of " << one.language() << " in " << other.language());
        if (key.ends_with("_one")) {
          CHECK(one.texts().contains(key.substr(0, key.size() - 4)));
          continue;
        }
        REQUIRE(other.texts().contains(key));
        CHECK(wording::placeholders_in(text) == wording::placeholders_in(other.texts().at(key)));
      }
      for (const auto& entry : one.words()) {
        INFO("words." << entry.first << " in " << other.language());
        CHECK(other.words().contains(entry.first));
      }
    }
  }
}

TEST_CASE("a language tag finds the closest catalogue") {
  CHECK(catalogues()["zh-Hans"].language() == "zh");
  CHECK(catalogues()["ZH_cn"].language() == "zh");
  CHECK(catalogues()["zha"].language() == "en");
  CHECK(catalogues()[""].language() == "en");
}

TEST_CASE("an argument with braces stays text") {
  CHECK_THAT(catalogues()["en"].say("complaint.number_range", {{"number", "{max}"}, {"max", "9"}}),
             has("“{max}”"));
}

TEST_CASE("an override changes only its own keys") {
  const Overrides overrides("en.toml",
                            "\xEF\xBB\xBF[say.complaint]\r\ncount = '{count} numbers'\r\n"
                            "count_one = 'one number'\r\n[words.command]\r\nplay = 'go'\r\n");
  const wording::Catalogues loaded(overrides.folder);
  CHECK(loaded["en"].say("complaint.count", {{"count", "3"}}) == "3 numbers");
  CHECK(loaded["en"].say("complaint.count", {{"count", "1"}}) == "one number");
  CHECK(loaded["en"].word("command.play") == "go");
  CHECK(loaded["en"].word("command.hint") == "hint");
  CHECK(std::holds_alternative<game::Intent>(
      commands::make_reader(loaded).read("go hard", {}).meaning));
}

TEST_CASE("a new language falls back on English and can be chosen") {
  const Overrides overrides("ru.toml", "words.command.play = ['играть']");
  const wording::Catalogues loaded(overrides.folder);
  CHECK(loaded["ru"].say("complaint.no_name") == loaded["en"].say("complaint.no_name"));

  const auto reader = commands::make_reader(loaded);
  CHECK(reader.read("Играть", {}).language == "ru");
  CHECK(reader.read("hint", {}).language == "en");
  const auto intent = std::get<game::Intent>(reader.read("set language ru", {}).meaning);
  CHECK(std::get<game::intent::Set>(intent).values.language == "ru");
}

TEST_CASE("a bad override is refused, naming the file and the key") {
  CHECK_THROWS_WITH(load("say.complaint.cuont = 'x'"), has("zh.toml: say.complaint.cuont"));
  CHECK_THROWS_WITH(load("say.complaint.count = '{total}'"), has("unknown placeholder {total}"));
  CHECK_THROWS_WITH(load("say.complaint.count = 3"), has("say.complaint.count: must be a text"));
  CHECK_THROWS_WITH(load("words.command.fly = 'x'"), has("words.command.fly: unknown key"));
  CHECK_THROWS_WITH(load("words.command.play = []"), has("needs at least one word"));
  CHECK_THROWS_WITH(load("words.zone.'Mars/Olympus' = 'x'"), has("unknown time zone"));
  CHECK_THROWS_WITH(load("title = 'x'"), has("title: unknown key"));
  CHECK_THROWS_WITH(load("\n[say"), has("zh.toml: line 2"));
  CHECK_THROWS_WITH(wording::Catalogues("no-such-folder"), has("no-such-folder"));
}

}  // namespace bot24::test
