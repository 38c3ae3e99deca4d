#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "tests/support/heard.hpp"
#include "tests/support/running_bot.hpp"

namespace bot24::test {

/// Takes a platform's pushes, and answers as the test has scripted.
class Mailbox final : public service::Sender {
 public:
  struct Letter {
    service::Push push;
    game::Instant at;
    service::Delivery::Result result;
  };

  Mailbox(game::Reach reach, service::Pace pace) : reach_(reach), pace_(pace) {}

  game::Reach reach_of(const game::Chat& /*chat*/) const override { return reach_; }
  service::Pace pace() const override { return pace_; }
  awaitable<service::Delivery> send(service::Push push) override;

  /// How the next send ends. Unscripted ones succeed.
  void script(service::Delivery delivery);
  void wait_for(std::size_t attempts);
  /// Every attempt so far, after waiting until there are `at_least`.
  std::vector<Letter> letters(std::size_t at_least = 0);
  /// Waits for the push with that index.
  Heard heard(std::size_t index) { return {letters(index + 1).at(index).push.replies}; }

  std::function<game::Instant()> clock;
  /// If set, it decides the sends that are not scripted.
  std::function<service::Delivery(const service::Push&)> judge;

 private:
  game::Reach reach_;
  service::Pace pace_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<service::Delivery> script_;
  std::vector<Letter> letters_;
};

struct Person {
  RunningBot& bot;
  chat::Message envelope;

  /// With a new message id, unless one is given.
  Heard says(const std::string& text, const std::string& id = {}) const;
  std::int64_t points() const;
  /// Sends `forget me`, and confirms it.
  Heard is_forgotten() const;
};

/// The running bot with one platform, `test`, and some people on it.
struct World {
  explicit World(game::Reach reach = game::Reach::always, RunningBot::Settings settings = {},
                 service::Pace pace = {});

  Person in_group(const std::string& name, const std::string& group = "group",
                  game::Role role = game::Role::member);
  Person alone(const std::string& name);
  /// Waits until the outbox holds nothing for a sender.
  void settle();
  std::int64_t count(const std::string& rows) const;

  Mailbox mailbox;
  RunningBot bot;
  Person ann = in_group("Ann");
  Person bo = in_group("Bo");
  Person cy = in_group("Cy");
  Person admin = in_group("Admin", "group", game::Role::admin);
  Person solo = alone("Solo");
};

}  // namespace bot24::test
