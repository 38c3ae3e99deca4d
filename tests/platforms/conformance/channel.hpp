#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "bot/platforms/kit/json_view.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/running_bot.hpp"

namespace bot24::test {

namespace json = boost::json;
using platforms::kit::JsonView;
using platforms::kit::parse_json;
using Settings = RunningBot::Settings;

struct Speaker {
  std::int64_t id;
  std::string name;
  bool admin = false;
};

inline const Speaker ann{1001, "Ann", true};
inline const Speaker bo{1002, "Bo"};

enum class Place { direct, group };

struct Utterance {
  int number;
  Speaker speaker;
  Place place;
  std::string text;
};

/// The ways in which a platform turns a message down.
enum class Fault { none, too_fast, server_error, expired_token, dropped_connection, blocked };

/// A message that reached a chat.
struct Heard {
  std::string text;
  /// The call that carried it.
  json::value call;

  JsonView operator[](std::string_view key) const { return JsonView(call)[key]; }
};

/// One platform over one transport, with the bot behind it, as the people in its chats meet it.
class Channel {
 public:
  struct Traits {
    bool has_groups = true;
    bool has_nicknames = true;
    bool pushes = true;
    /// A reply travels in the response, so a repeated delivery gets it again.
    bool always_responds = false;
    /// Its apps make links of addresses in any text, with no markup.
    bool finds_links = true;
    /// A name full of the platform's markup, and what must be sent for it to show as text.
    std::string markup;
    std::string inert_markup = markup;
  };

  virtual ~Channel() = default;

  virtual Traits traits() const = 0;
  virtual RunningBot& bot() = 0;
  virtual void deliver(const Utterance& utterance) = 0;
  /// Offers it without the platform's credentials, and gives the status.
  virtual int forge(const Utterance& utterance) = 0;

  Utterance utter(const Speaker& speaker, Place place, std::string text) {
    return {next_number(), speaker, place, std::move(text)};
  }
  void say(const Speaker& speaker, Place place, std::string text) {
    deliver(utter(speaker, place, std::move(text)));
  }
  Heard ask(const Speaker& speaker, Place place, std::string text) {
    say(speaker, place, std::move(text));
    return hear();
  }

  /// The next message, with the clock standing still.
  Heard hear() {
    if (!has_news(patience)) throw std::runtime_error("the bot said nothing");
    const std::lock_guard lock(mutex_);
    auto next = std::move(heard_.front());
    heard_.pop_front();
    return next;
  }

  /// The next message, with the clock running past the waits between retries.
  Heard hear_later() {
    bot().advance_until([this] { return has_news(std::chrono::milliseconds(20)); },
                        std::chrono::seconds(1));
    return hear();
  }

  /// The texts of the next messages, up to the one that has these words.
  std::string hear_until(std::string_view words) {
    std::string text;
    while (text.find(words) == std::string::npos) text += hear().text + "\n";
    return text;
  }

  /// A right answer to the hand that a message deals, which is on its only line of numbers.
  std::string answer_to(const Heard& round) {
    const auto start =
        round.text.find('\n', std::min(round.text.find("🎴"), round.text.find("📅"))) + 1;
    auto hand = round.text.substr(start, round.text.find('\n', start) - start);
    std::ranges::replace(hand, ' ', ',');
    const auto solved = parse_json(bot().http().get("/api/v1/solve?numbers=" + hand).body);
    return JsonView(solved)["solutions"].items().at(0).text();
  }

  /// The platform turns down the next message that the bot sends by itself.
  void fail_once(Fault fault) {
    const std::lock_guard lock(mutex_);
    next_fault_ = fault;
  }
  /// It turns down everything for this person's direct chat.
  void block(const Speaker& speaker) {
    const std::lock_guard lock(mutex_);
    blocker_ = std::to_string(speaker.id);
  }
  /// The messages that follow were sent this long before they arrive.
  std::chrono::seconds delay{};
  std::int64_t seconds_when_sent() {
    return std::chrono::floor<std::chrono::seconds>(bot().now() - delay).time_since_epoch().count();
  }

  int failures() {
    const std::lock_guard lock(mutex_);
    return failures_;
  }

 protected:
  /// Without pauses between messages, unless the settings ask for them.
  static Settings unpaced(const std::string& platform, Settings settings) {
    for (const auto* scope : {"direct", "group", "overall"}) {
      settings.emplace(fmt::format("{}.{}_interval_ms", platform, scope), "0");
    }
    return settings;
  }

  int next_number() { return ++last_number_; }

  Fault fault_for(const std::string& recipient) {
    const std::lock_guard lock(mutex_);
    const auto fault =
        recipient == blocker_ ? Fault::blocked : std::exchange(next_fault_, Fault::none);
    if (fault != Fault::none) ++failures_;
    return fault;
  }

  void show(std::string text, json::value call) {
    const std::lock_guard lock(mutex_);
    heard_.push_back({std::move(text), std::move(call)});
    arrived_.notify_all();
  }

 private:
  bool has_news(std::chrono::milliseconds wait) {
    std::unique_lock lock(mutex_);
    return arrived_.wait_for(lock, wait, [this] { return !heard_.empty(); });
  }

  int last_number_ = 0;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<Heard> heard_;
  Fault next_fault_ = Fault::none;
  std::optional<std::string> blocker_;
  int failures_ = 0;
};

}  // namespace bot24::test
