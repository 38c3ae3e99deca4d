#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;
using Result = service::Delivery::Result;

namespace {

Person by_outbox(Person person) {
  person.envelope.route = chat::Route::outbox;
  return person;
}

void advance_to_letter(World& world, std::size_t count, game::Duration step = 500ms) {
  const auto has_come = [&] {
    // The clock must stand still from a send's slot until the mailbox has dated it.
    world.bot.send_due();
    return world.mailbox.letters().size() >= count;
  };
  world.bot.advance_until(has_come, step);
}

}  // namespace

TEST_CASE_METHOD(World, "a failed send is tried again later, and holds back only its own chat") {
  mailbox.script({Result::retry, "status 502"});
  by_outbox(ann).says("1 4 5 6");
  by_outbox(ann).says("3 3 8 8");
  by_outbox(solo).says("1 5 5 5");
  CHECK(mailbox.heard(1).hand() == "1 5 5 5");
  advance_to_letter(*this, 4);
  const auto letters = mailbox.letters();
  CHECK(letters[2].push.id == letters[0].push.id);
  CHECK(letters[2].at - letters[0].at >= 1s);
  CHECK(mailbox.heard(3).hand() == "3 3 8 8");
}

TEST_CASE_METHOD(World, "the delay that a platform asks for is kept") {
  mailbox.script({Result::retry, "status 429", 40s});
  by_outbox(ann).says("1 4 5 6");
  mailbox.letters(1);
  advance_to_letter(*this, 2, 2s);
  CHECK(mailbox.letters()[1].at - mailbox.letters()[0].at >= 40s);
}

TEST_CASE_METHOD(World, "a chat far behind its pace is told so once, and its game goes on") {
  const auto answer = ann.says("/play").solution();
  mailbox.script({Result::retry, "status 429", 10s});
  for (int count = 0; count < 120; ++count) by_outbox(ann).says("/help");
  by_outbox(bo).says(answer);
  by_outbox(solo).says("1 4 5 6");
  bot.advance(10s);
  settle();
  std::map<Kind, int> sent;
  for (const auto& letter : mailbox.letters()) ++sent[letter.push.replies.at(0).kind];
  CHECK(sent ==
        std::map<Kind, int>{
            {Kind::help, 1 + 100}, {Kind::error, 1}, {Kind::correct, 1}, {Kind::solutions, 1}});
}

TEST_CASE("sends keep the platform's pace") {
  World world(game::Reach::always, {}, {.direct = 1s, .group = 3s, .overall = 200ms});
  for (int count = 0; count < 3; ++count) {
    by_outbox(world.ann).says("1 4 5 6");
    by_outbox(world.solo).says("1 4 5 6");
  }
  advance_to_letter(world, 6, 100ms);
  std::map<std::string, game::Instant> last;
  game::Instant previous;
  for (const auto& [push, at, result] : world.mailbox.letters()) {
    CHECK(at - std::exchange(last[push.chat.id], at) >= (push.chat.group ? 3s : 1s));
    CHECK(at - std::exchange(previous, at) >= 200ms);
  }
}

TEST_CASE("queued wrong answers are dropped when their round ends") {
  World world(game::Reach::always, {}, {.group = 3s});
  by_outbox(world.ann).says("/play 3 3 8 8");
  world.settle();
  by_outbox(world.bo).says("8+8+3+3");
  by_outbox(world.cy).says("8/(3-8/3)");
  advance_to_letter(world, 2);
  CHECK(world.mailbox.heard(1).kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "a queued reply survives a restart, and a repeat queues no second one") {
  mailbox.script({Result::retry, "connection lost"});
  by_outbox(ann).says("/play", "once");
  mailbox.letters(1);
  bot.restart(1min);
  CHECK(by_outbox(ann).says("/play", "once").silence());
  settle();
  CHECK(mailbox.letters().size() == 2);
}

TEST_CASE("a push that the platform will not take rides on the next reply") {
  World world(game::Reach::sometimes);
  world.mailbox.script({Result::hold, "the window is closed"});
  world.solo.says("subscribe 11:00");
  world.bot.advance(1h);
  world.settle();
  CHECK(world.solo.says("1 1 1 1").kinds() == Kinds{Kind::no_solution, Kind::daily});
  CHECK(world.solo.says("1 1 1 1").kinds() == Kinds{Kind::no_solution});
}

TEST_CASE_METHOD(World, "blocking or unfollowing the bot ends the subscription") {
  solo.says("subscribe 11:00");
  SECTION("as a send finds out") {
    mailbox.script({Result::gone, "blocked"});
    bot.advance(1h);
    settle();
  }
  SECTION("as the platform announces") {
    Person leaving = solo;
    leaving.envelope.event = chat::Event::left;
    CHECK(leaving.says("").silence());
  }
  CHECK_THAT(solo.says("unsubscribe").text(), has("no subscription"));
}

TEST_CASE_METHOD(World, "no clock runs on a hand that could not be delivered") {
  mailbox.script({Result::retry, "status 429", 10min});
  by_outbox(ann).says("/play 3");
  bot.send_due();
  bot.advance(5min);
  bot.advance(5min);
  settle();
  bot.advance(89s);
  CHECK(bo.says(mailbox.heard(1).solution()).kind() == Kind::correct);
}

TEST_CASE("a hand that waits for its turn to be sent loses none of its time") {
  World world(game::Reach::always, {}, {.group = 60s});
  by_outbox(world.ann).says("1 4 5 6");
  world.settle();
  by_outbox(world.ann).says("/play");
  world.bot.advance(60s);
  world.settle();
  world.bot.advance(89s);
  CHECK_THAT(world.bo.says(world.mailbox.heard(1).solution()).text(),
             has("Correct") && has("89 s"));
}
