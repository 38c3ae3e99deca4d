#include "bot/chat/wording/answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/chat/wording/wording.hpp"
#include "tests/reading/outcome.hpp"
#include "tests/solver/card_hands.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

using game::Question;
using Wants = Question::Wants;

/// Everything that a reply about a hand shows.
std::string shown_in(const chat::Reply& reply) {
  auto text = fmt::format("{} {} {} {} {}\n{}", chat::name_of(reply.kind), reply.language,
                          fmt::join(reply.puzzle->numbers, " "), reply.puzzle->target,
                          reply.puzzle->powers, reply.text);
  for (const auto& [label, command] : reply.suggestions) {
    text.append("\n").append(label).append(": ").append(command);
  }
  return text;
}

void check_twice(chat::Answers& answers, const Question& question, const chat::Speaker& speaker) {
  const auto fresh = shown_in(chat::word(speaker, game::consult(question)));
  REQUIRE(shown_in(answers.to(question, speaker)) == fresh);
  REQUIRE(shown_in(answers.to(question, speaker)) == fresh);
}

}  // namespace

TEST_CASE("a remembered reply is the one worked out afresh, for every card hand") {
  chat::Answers answers;
  const chat::Speaker speaker(catalogues()["zh"], false, 2000);
  for (const auto& hand : card_hands()) check_twice(answers, {Wants::solutions, {hand}}, speaker);
  CHECK(answers.remembered() == 1820);
}

TEST_CASE("replies are remembered apart for each language, kind of chat, room and rule") {
  chat::Answers answers;
  for (const auto* language : {"zh", "en"}) {
    for (const bool group : {false, true}) {
      for (const std::size_t room : {100, 2000}) {
        for (const bool powers : {false, true}) {
          const chat::Speaker speaker(catalogues()[language], group, room);
          check_twice(answers, {Wants::solutions, {{2, 4, 8, 10}, 24, powers}}, speaker);
        }
      }
    }
  }
  CHECK(answers.remembered() == 16);
}

TEST_CASE("other questions are never taken for a remembered hand") {
  chat::Answers answers;
  const chat::Speaker speaker(catalogues()["en"], false, 2000);
  check_twice(answers, {Wants::solutions, {{1, 3, 4, 6}}}, speaker);
  check_twice(answers, {Wants::steps, {{1, 3, 4, 6}}}, speaker);
  check_twice(answers, {Wants::hint, {{1, 3, 4, 6}}}, speaker);
  check_twice(answers, {Wants::solutions, {{1, 3, 4, 6}, 10}}, speaker);
  // These two would share its key, at four bits a number.
  check_twice(answers, {Wants::solutions, {{0, 1, 3, 4, 6}}}, speaker);
  check_twice(answers, {Wants::solutions, {{1, 3, 4, 70}}}, speaker);
  CHECK(answers.remembered() == 1);
}

TEST_CASE("the memory of replies is bounded") {
  chat::Answers answers;
  const Question question{Wants::solutions, {{3, 3, 8, 8}}};
  std::size_t most = 0;
  for (std::size_t room = 0; room < chat::Answers::max_remembered + 10; ++room) {
    answers.to(question, {catalogues()["en"], false, room});
    most = std::max(most, answers.remembered());
  }
  CHECK(most == chat::Answers::max_remembered);
}

}  // namespace bot24::test
