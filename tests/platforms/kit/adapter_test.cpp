#include "bot/platforms/kit/adapter.hpp"

#include <deque>

#include "tests/support/catch.hpp"
#include "tests/support/io_threads.hpp"
#include "tests/support/log_lines.hpp"
#include "tests/support/running_bot.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
namespace kit = platforms::kit;
using service::Delivery;
using Result = Delivery::Result;

/// A platform that answers its deliveries as it is told, and then takes them all.
class Scripted final : public kit::Adapter {
 public:
  explicit Scripted(std::deque<Delivery> script)
      : Adapter("scripted", "", {}), script_(std::move(script)) {}

  void open(const platforms::Host& /*host*/) override {}
  bool takes_picture(const service::Push& /*push*/) const override { return true; }

  awaitable<Delivery> deliver(kit::Outgoing outgoing) override {
    const std::lock_guard lock(mutex_);
    offered_ += outgoing.png ? "picture;" : "text;";
    if (script_.empty()) co_return Delivery{};
    auto next = script_.front();
    script_.pop_front();
    co_return next;
  }

  std::string offered() {
    const std::lock_guard lock(mutex_);
    return offered_;
  }

 private:
  std::mutex mutex_;
  std::deque<Delivery> script_;
  std::string offered_;
};

struct Hosted {
  explicit Hosted(const std::deque<Delivery>& script = {})
      : bot({}, [this, script] {
          auto made = std::make_unique<Scripted>(script);
          adapter = made.get();
          return made;
        }) {}

  /// Returns once the message is handled.
  void post(const std::string& text) const {
    const auto done = std::make_shared<std::promise<void>>();
    auto handled = done->get_future();
    const chat::Message message{.chat = {"scripted", "ann"}, .user = {"ann"}, .text = text};
    async::spawn(adapter->strand(), adapter->post(message, [done] { done->set_value(); }));
    wait_for(std::move(handled));
  }

  LogLines log;
  Scripted* adapter = nullptr;
  RunningBot bot;
};

awaitable<kit::Disconnect> fail_then_finish(std::atomic<int>& sessions) {
  if (++sessions == 1) throw std::runtime_error("the line is dead");
  co_return kit::Disconnect{.fault = "that was all", .is_last = true};
}

}  // namespace

TEST_CASE("a picture that fails is followed at once by its text") {
  Hosted hosted({{Result::refused, "no photos here"}});
  hosted.post("/play");
  hosted.bot.advance_until([&] { return hosted.adapter->offered() == "picture;text;"; }, 0s);
  CHECK(hosted.log.count("scripted: a picture failed, so its text goes alone: no photos") == 1);
}

TEST_CASE("a picture that is asked to wait is sent again later, with its picture") {
  Hosted hosted({{Result::retry, "too fast", 3s}});
  hosted.post("/play");
  hosted.bot.advance_until([&] { return hosted.adapter->offered() == "picture;picture;"; });
  CHECK(hosted.log.count("a picture failed") == 0);
}

TEST_CASE("a reply that can be neither queued nor sent is logged, once for each cause",
          "[sqlite]") {
  const Delivery down{Result::retry, "the platform is down"};
  Hosted hosted({down, down});
  hosted.bot.store().connect()->run(R"(CREATE TRIGGER disk_full BEFORE INSERT ON outbox
                                       BEGIN SELECT RAISE(ABORT, 'the disk is full'); END)");
  for (int count = 0; count < 3; ++count) hosted.post("1 4 5 6");
  CHECK(hosted.adapter->offered() == "text;text;text;");
  CHECK(hosted.log.count("could not queue is lost") == 1);
  CHECK(hosted.log.count("is lost: the platform is down") == 1);
}

TEST_CASE("a session that throws is logged, and followed by another") {
  std::atomic<int> sessions = 0;
  Hosted hosted;
  hosted.adapter->keep_connected([&] { return fail_then_finish(sessions); });
  hosted.bot.advance_until([&] { return hosted.log.count("scripted: that was all") == 1; }, 0s);
  CHECK(hosted.log.count("scripted: the line is dead") == 1);
  CHECK(sessions == 2);
}

TEST_CASE("a webhook refuses a stranger before the body has come") {
  StandIn telegram;
  const RunningBot bot({{"telegram.token", "24:a"},
                        {"telegram.webhook_secret", "hook"},
                        {"telegram.api_url", telegram.url()},
                        {"onebot.secret", "secret"},
                        {"wechat.token", "token"}});
  const std::map<std::string, std::string> causes{{"/telegram", "telegram.webhook_secret"},
                                                  {"/onebot", "no X-Signature"},
                                                  {"/wechat", "no signature"}};
  for (const auto& [path, cause] : causes) {
    Wire wire(bot.address());
    wire.write("POST " + path + " HTTP/1.1\r\nHost: x\r\nContent-Length: 200000\r\n\r\n");
    const auto response = wire.read_response();
    CHECK(response.status == 403);
    CHECK_THAT(response.body, has(cause));
  }
}

}  // namespace bot24::test
