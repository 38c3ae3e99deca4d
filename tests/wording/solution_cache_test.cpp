#include "bot/wording/solution_cache.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/wording/wording.hpp"
#include "tests/solver/card_hands.hpp"
#include "tests/support/catalogues.hpp"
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

void check_twice(wording::SolutionCache& answers, const Question& question,
                 const wording::ReplyWriter& writer) {
  const auto fresh = shown_in(wording::word(writer, game::consult(question)));
  REQUIRE(shown_in(answers.to(question, writer)) == fresh);
  REQUIRE(shown_in(answers.to(question, writer)) == fresh);
}

}  // namespace

TEST_CASE("a remembered reply is the one worked out afresh, for every card hand") {
  wording::SolutionCache answers;
  const wording::ReplyWriter writer(catalogues()["zh"], game::direct_venue, 2000);
  for (const auto& hand : card_hands()) check_twice(answers, {Wants::solutions, {{hand}}}, writer);
  CHECK(answers.remembered() == 1820);
}

TEST_CASE("replies are remembered apart for each language, kind of chat, max_bytes and rule") {
  wording::SolutionCache answers;
  for (const auto* language : {"zh", "en"}) {
    for (const bool group : {false, true}) {
      for (const std::size_t max_bytes : {100, 2000}) {
        for (const bool powers : {false, true}) {
          const wording::ReplyWriter writer(
              catalogues()[language], group ? game::group_venue : game::direct_venue, max_bytes);
          check_twice(answers, {Wants::solutions, {{{2, 4, 8, 10}, 24, powers}}}, writer);
        }
      }
    }
  }
  CHECK(answers.remembered() == 16);
}

TEST_CASE("other questions are never taken for a remembered hand") {
  wording::SolutionCache answers;
  const wording::ReplyWriter writer(catalogues()["en"], game::direct_venue, 2000);
  check_twice(answers, {Wants::solutions, {{{1, 3, 4, 6}}}}, writer);
  check_twice(answers, {Wants::steps, {{{1, 3, 4, 6}}}}, writer);
  check_twice(answers, {Wants::hint, {{{1, 3, 4, 6}}}}, writer);
  check_twice(answers, {Wants::solutions, {{{1, 3, 4, 6}, 10}}}, writer);
  check_twice(answers, {Wants::solutions, {{{1, 3, 4, 6}}, {}, {.no_fractions = true}}}, writer);
  // These two would share its key, at four bits a number.
  check_twice(answers, {Wants::solutions, {{{0, 1, 3, 4, 6}}}}, writer);
  check_twice(answers, {Wants::solutions, {{{1, 3, 4, 70}}}}, writer);
  CHECK(answers.remembered() == 1);
}

TEST_CASE("the memory of replies is bounded") {
  wording::SolutionCache answers;
  const Question question{Wants::solutions, {{{3, 3, 8, 8}}}};
  std::size_t most = 0;
  for (std::size_t max_bytes = 0; max_bytes < wording::SolutionCache::max_remembered + 10;
       ++max_bytes) {
    answers.to(question, wording::ReplyWriter(catalogues()["en"], game::direct_venue, max_bytes));
    most = std::max(most, answers.remembered());
  }
  CHECK(most == wording::SolutionCache::max_remembered);
}

}  // namespace bot24::test
