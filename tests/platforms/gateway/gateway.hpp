#pragma once

#include <cctz/time_zone.h>

#include <atomic>

#include "tests/platforms/conformance/channel.hpp"
#include "tests/support/running_server.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {

/// Plays the platform's end of a gateway, which replays what a resuming bot has missed.
class GatewayStandIn {
 public:
  /// The close code with which to refuse an identify, or 0.
  using Judge = std::function<int(const JsonView& identity)>;

  explicit GatewayStandIn(Judge judge) : judge_(std::move(judge)), server_(routes()) {}

  std::string url() const { return "ws://" + server_.address(); }

  /// Waits until the bot has a session.
  void offer(const std::string& type, json::object data) {
    std::unique_lock lock(mutex_);
    REQUIRE(ready_.wait_for(lock, patience, [this] { return !events_.empty(); }));
    dispatch(type, std::move(data));
  }

  void send(const json::object& frame) {
    const std::lock_guard lock(mutex_);
    socket_.lock()->send(json::serialize(frame));
  }

  void close(int code) {
    const std::lock_guard lock(mutex_);
    std::exchange(socket_, {}).lock()->close(static_cast<net::CloseCode>(code));
  }

  std::atomic<int> heartbeat_interval = 30'000;
  std::atomic<bool> answers_beats = true;
  std::atomic<bool> takes_resumes = true;
  std::atomic<int> identifies = 0;
  std::atomic<int> resumes = 0;
  std::atomic<int> beats = 0;
  /// That of the bot's last close.
  std::atomic<int> close_code = 0;

 private:
  net::Router routes() {
    net::Router router;
    router.add_socket("/", {.serve = [this](const net::Request&, auto socket) {
                        return serve(std::move(socket));
                      }});
    return router;
  }

  void dispatch(const std::string& type, json::object data) {
    const auto number = events_.size() + 1;
    events_.push_back(json::serialize(json::object{{"op", 0},
                                                   {"t", type},
                                                   {"s", number},
                                                   {"id", fmt::format("event{}", number)},
                                                   {"d", std::move(data)}}));
    if (const auto socket = socket_.lock()) socket->send(events_.back());
  }

  net::awaitable<void> serve(std::shared_ptr<net::WebSocket> socket) {
    socket->send(
        fmt::format(R"({{"op":10,"d":{{"heartbeat_interval":{}}}}})", heartbeat_interval.load()));
    while (const auto text = co_await socket->receive()) answer(socket, json::parse(*text));
    close_code = socket->peer_close_code().value_or(0);
  }

  void answer(const std::shared_ptr<net::WebSocket>& socket, const json::value& frame) {
    const std::lock_guard lock(mutex_);
    const auto op = JsonView(frame)["op"].number();
    const auto data = JsonView(frame)["d"];
    if (op == 1) {
      ++beats;
      if (answers_beats) socket->send(R"({"op":11})");
    } else if (op == 6 && !takes_resumes) {
      socket->close(static_cast<net::CloseCode>(4001));
      ++resumes;
    } else if (op == 6 && data["session_id"].text() == "session") {
      socket_ = socket;
      for (auto at = static_cast<std::size_t>(data["seq"].number()); at < events_.size(); ++at)
        socket->send(events_[at]);
      dispatch("RESUMED", {});
      ++resumes;
    } else if (const int code = judge_(data); code != 0) {
      socket->close(static_cast<net::CloseCode>(code));
      ++identifies;
    } else {
      socket_ = socket;
      events_.clear();
      const json::object self{{"id", "24"}};
      dispatch("READY", {{"session_id", "session"},
                         {"resume_gateway_url", url()},
                         {"user", self},
                         {"application", self}});
      ++identifies;
      ready_.notify_all();
    }
  }

  const Judge judge_;
  std::mutex mutex_;
  std::condition_variable ready_;
  std::weak_ptr<net::WebSocket> socket_;
  std::vector<std::string> events_;
  RunningServer server_;
};

inline std::string iso_text(std::int64_t seconds) {
  return cctz::format("%FT%T%Ez", std::chrono::sys_seconds{std::chrono::seconds{seconds}},
                      cctz::fixed_time_zone(std::chrono::hours{8}));
}

}  // namespace bot24::test
