#include "bot/commands/menu.hpp"
#include "tests/support/catalogues.hpp"
#include "tests/support/game.hpp"

namespace bot24::test {

TEST_CASE_METHOD(Game, "each command's word has a row, and each setting's is listed") {
  for (const auto& catalogue : catalogues().all()) {
    for (const auto& [key, words] : catalogue.words()) {
      CAPTURE(key);
      if (key.starts_with("command.")) {
        const auto meaning = reader().read("/" + words.front(), {}).meaning;
        const auto* help = std::get_if<reading::Help>(&meaning);
        CHECK((help == nullptr || help->asked));
      } else if (key.starts_with("setting.")) {
        const auto set = "/" + catalogue.word("command.set");
        CHECK_THAT(ann.says(set).text(), has("\n" + words.front()));
        const auto examples = ann.says(set + " " + words.front()).replies.at(0).suggestions;
        REQUIRE(examples.size() >= 2);
        for (const auto& example : examples)
          CHECK(
              in_group("Admin", example.command, game::Role::admin).says(example.command).kind() ==
              Kind::settings);
      }
    }
    for (const auto& name : commands::menu_commands())
      CHECK(catalogue.texts().contains("telegram.menu." + name));
  }
}

TEST_CASE_METHOD(Game, "a member may look at what only admins change") {
  for (const auto* change : {"/set level hard", "/subscribe", "/unsubscribe", "/reset scores"})
    CHECK(ann.says(change).notice() == "notice.admins_only");
  CHECK(ann.state() == game::ChatState{});
  CHECK(ann.says("/set").kind() == Kind::settings);
}

TEST_CASE_METHOD(Game, "a confirmation counts only as the asker's next move, in the same chat") {
  const std::string command = GENERATE("/forget me", "/reset scores");
  const auto question = admin.says(command).notice();
  REQUIRE(question.starts_with("notice.confirm"));
  SECTION("at once") {
    CHECK(admin.says(command + " confirm").notice().empty());
    return;
  }
  SECTION("after another move") { admin.says("/top"); }
  SECTION("after another question") {
    admin.says(command == "/forget me" ? "/reset scores" : "/forget me");
  }
  SECTION("after the same question elsewhere") {
    in_group("Admin", "other", game::Role::admin).says(command);
  }
  SECTION("too late") { now += 121s; }
  CHECK(admin.says(command + " confirm").notice() == question);
}

}  // namespace bot24::test
