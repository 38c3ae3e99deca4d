// Pushes the daily puzzle to many subscribers who are all due in the same minute, over HTTP to a
// stand-in without rate limits. The stand-in runs in this process, so its time and memory count
// too.
#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <boost/json.hpp>
#include <mutex>

#include "bot/game/daily/subscription.hpp"
#include "bot/service/chat_transaction.hpp"
#include "tests/support/running_bot.hpp"
#include "tests/support/running_server.hpp"

namespace {

using namespace bot24;
using namespace std::chrono_literals;
using Stopwatch = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr auto push_time = 11h;
constexpr auto give_up_after = 10min;

class Receiver {
 public:
  explicit Receiver(std::size_t subscribers) : served_(subscribers) {}

  net::awaitable<net::Response> receive(const net::Request& request) {
    const auto push = boost::json::parse(request.body);
    const std::string chat(push.at("chat").at("id").as_string());
    const std::scoped_lock lock(mutex_);
    if (chat == "players") {
      timeout_arrived = Stopwatch::now();
    } else if (served_.at(std::stoul(chat))) {
      ++repeated;
    } else {
      served_[std::stoul(chat)] = true;
      ++delivered;
    }
    co_return net::text_response(200, "");
  }

  std::atomic<std::size_t> delivered = 0;
  std::atomic<std::size_t> repeated = 0;
  std::atomic<Stopwatch::time_point> timeout_arrived;

 private:
  std::mutex mutex_;
  std::vector<bool> served_;
};

void subscribe_all(const test::RunningBot& bot, std::size_t subscribers) {
  game::ChatState state;
  state.subscription = {push_time, std::chrono::floor<std::chrono::days>(bot.now()), {"zh"}};
  const auto timers = service::timers_of(state, {});
  const auto store = store::open({bot.store().url()});
  constexpr std::size_t at_once = 1000;
  for (std::size_t first = 0; first < subscribers; first += at_once) {
    store::transact_and_wait(*store, {}, [&](store::Transaction& tables) {
      for (auto id = first; id < first + at_once; ++id) {
        tables.chats.save({"api", std::to_string(id)}, state, timers);
      }
    });
  }
}

Seconds say(test::RunningBot& bot, const std::string& text) {
  static int id = 0;
  const auto sent = Stopwatch::now();
  bot.handle({std::to_string(++id), {"api", "players", true}, {"ann"}, text});
  return Stopwatch::now() - sent;
}

Seconds push_to(std::size_t subscribers) {
  Receiver receiver(subscribers);
  net::Router routes;
  routes.add("POST", "/", [&](const net::Request& request) { return receiver.receive(request); });
  const test::RunningServer stand_in(std::move(routes));
  test::RunningBot bot(
      {{"api.token", "bench"}, {"api.callback_url", "http://" + stand_in.address()}});
  subscribe_all(bot, subscribers);

  bot.set_clock(bot.now() + 1h);
  std::optional<Stopwatch::time_point> timed_out;
  std::size_t waiting = 0;
  Seconds slowest_reply{};
  const auto give_up = Stopwatch::now() + give_up_after;
  // The service looks at the clock once a second, and that wait is no part of the work.
  while (receiver.delivered == 0 && Stopwatch::now() < give_up) std::this_thread::sleep_for(1ms);
  const auto began = Stopwatch::now();
  say(bot, "/play");
  while (receiver.delivered < subscribers && Stopwatch::now() < give_up) {
    slowest_reply = std::max(slowest_reply, say(bot, "/hint"));
    if (!timed_out && receiver.delivered > subscribers / 2) {
      waiting = subscribers - receiver.delivered;
      timed_out = Stopwatch::now();
      bot.advance(90s);
    }
    std::this_thread::sleep_for(20ms);
  }
  const Seconds took = Stopwatch::now() - began;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print(
      "{} of {} delivered, {} twice, in {:.2f} s; peak memory {} MB\n"
      "  meanwhile the slowest game reply took {:.0f} ms, and a timeout overtook {} pushes in "
      "{:.0f} ms\n",
      receiver.delivered.load(), subscribers, receiver.repeated.load(), took.count(),
      usage.ru_maxrss / 1024, slowest_reply / 1ms, waiting,
      Seconds(receiver.timeout_arrived.load() - timed_out.value()) / 1ms);
  return took;
}

}  // namespace

int main() {
  spdlog::set_level(spdlog::level::err);
  // Short runs are the noisier, so the baseline is the median of three.
  std::array baselines{push_to(10'000), push_to(10'000), push_to(10'000)};
  std::ranges::sort(baselines);
  const double ratio = push_to(100'000) / baselines[1];
  fmt::print("Ten times the subscribers cost {:.1f} times the time.\n", ratio);
}
