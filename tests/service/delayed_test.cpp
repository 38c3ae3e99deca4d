#include "bot/game/rounds/scoring.hpp"
#include "tests/service/world.hpp"

namespace bot24::test {
namespace {

/// The person, with a message that they send now and that arrives when the test says so.
Person sending_now(Person person) {
  person.envelope.sent_at = std::chrono::floor<std::chrono::seconds>(person.bot.now());
  return person;
}

}  // namespace

TEST_CASE_METHOD(World, "an answer earns the points of the moment when it was sent") {
  const auto answer = ann.says("/play").solution();
  bot.advance(4s);
  const Person delayed = sending_now(bo);
  bot.advance(60s);
  CHECK_THAT(delayed.says(answer).text(), has("Correct") && has("\n5 s, "));
}

TEST_CASE_METHOD(World, "a right answer that arrives after its round scores all the same") {
  const auto round = ann.says("/play");
  const auto answer = round.solution();
  bot.advance(5s);
  const Person delayed = sending_now(bo);
  bot.advance(10min);
  // Other rounds come between.
  cy.says(ann.says("/play").solution());
  ann.says("/play");
  const Heard heard = delayed.says(answer);
  CHECK(heard.kinds() == Kinds{Kind::late});
  CHECK_THAT(heard.text(), has("Bo: Right") && has("in time"));
  CHECK(bo.points() == game::points_for(round.puzzle(), 5999ms, 0));
  CHECK(delayed.says(answer).replies.at(0).points == 0);
}

TEST_CASE_METHOD(World, "an answer from more than six rounds ago is not judged in the open one") {
  ann.says("/play 3 3 8 8");
  const Person delayed = sending_now(bo);
  for (int round = 0; round < 8; ++round) {
    bot.advance(5s);
    admin.says("/skip");
    admin.says("/play 3 8 1 1");
  }
  CHECK_THAT(delayed.says("/8/(3-8/3)").text(), has("already over"));
}

TEST_CASE_METHOD(World, "an answer that was overtaken on its way earns its full points") {
  const auto answer = ann.says("/play").solution();
  const Person delayed = sending_now(bo);
  bot.advance(5s);
  cy.says(answer);
  bot.advance(1min);
  CHECK_THAT(delayed.says(answer).text(), has("in time, though it reached me late"));
  CHECK(bo.points() >= cy.points());
}

TEST_CASE_METHOD(World, "answers that were delayed together are as far apart as they were sent") {
  const auto answer = ann.says("/play").solution();
  const Person first = sending_now(bo);
  bot.advance(5s);
  const Person copier = sending_now(cy);
  bot.advance(30s);
  CHECK(first.says(answer).kind() == Kind::correct);
  CHECK_THAT(copier.says(answer).text(), has("already given"));
}

TEST_CASE_METHOD(World, "an answer that was sent late is late by when it was sent") {
  const auto answer = ann.says("/play").solution();
  bot.advance(92s);
  const Person delayed = sending_now(bo);
  bot.advance(10min);
  CHECK_THAT(delayed.says(answer).text(), has("3 s after the round ended"));
}

TEST_CASE_METHOD(World, "a delayed call of no solution is not fined in the next round") {
  admin.says("/set traps on");
  ann.says("/play 1 1 1 1");
  const Person delayed = sending_now(bo);
  bot.advance(2min);
  ann.says("/play");
  CHECK_THAT(delayed.says("/impossible").text(), has("1 1 1 1") && has("in time"));
}

TEST_CASE_METHOD(World, "a platform's clock that is off makes no answer look delayed") {
  const auto skew = GENERATE(-30s, 30s);
  const auto says = [&](const Person& person, const std::string& text) {
    Person sender = sending_now(person);
    sender.envelope.sent_at = sender.envelope.sent_at.value() + skew;
    return sender.says(text);
  };
  says(ann, "/play 3 3 8 8");
  bot.advance(95s);
  CHECK_THAT(says(bo, "8/(3-8/3)").text(), has("5 s after the round ended"));
  says(ann, "/play 1 1 1 1");
  bot.advance(3s);
  CHECK_THAT(says(bo, "/impossible").text(), has("✅") && has("\n3 s"));
}

TEST_CASE_METHOD(World, "a time that cannot be true is ignored") {
  const auto answer = ann.says("/play").solution();
  bot.advance(20s);
  Person sender = sending_now(bo);
  sender.envelope.sent_at =
      GENERATE_COPY(sender.envelope.sent_at.value() + 1h, sender.envelope.sent_at.value() - 1min,
                    sender.envelope.sent_at.value() - 2h, std::chrono::sys_seconds::max(),
                    std::chrono::sys_seconds::min());
  CHECK_THAT(sender.says(answer).text(), has("\n20 s, "));
}

TEST_CASE_METHOD(World, "an answer that took over an hour answers no round") {
  ann.says("/play 3 3 8 8");
  const Person delayed = sending_now(bo);
  bot.advance(61min);
  CHECK_THAT(delayed.says("/8/(3-8/3)").text(), !has("in time"));
}

}  // namespace bot24::test
