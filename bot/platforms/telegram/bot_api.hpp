#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "bot/net/client.hpp"
#include "bot/platforms/relay/json_view.hpp"

namespace bot24::platforms::telegram {

using net::awaitable;

inline constexpr auto platform_name = "telegram";

struct Identity {
  std::string id;
  std::string username;
  /// Privacy mode is off.
  bool reads_groups = false;
};

struct Answer {
  relay::JsonView result() const { return relay::JsonView(body)["result"]; }
  relay::JsonView parameters() const { return relay::JsonView(body)["parameters"]; }
  /// How long Telegram asked us to wait, or zero.
  std::chrono::seconds retry_after() const;
  bool mentions(std::string_view words) const { return fault.find(words) != std::string::npos; }

  bool ok = false;
  /// Telegram's `error_code`. Zero if the fault lies before Telegram.
  std::int64_t code = 0;
  /// For the operator. It never holds the token.
  std::string fault;
  boost::json::value body;
};

/// Calls the Bot API, from any thread. A call that fails gives an answer that says why.
class BotApi {
 public:
  static constexpr std::chrono::seconds usual_timeout{10};

  BotApi(const std::string& api_url, std::string token, std::string proxy);

  awaitable<Answer> call(std::string method, boost::json::object parameters,
                         std::chrono::seconds timeout = usual_timeout);
  awaitable<Answer> send_photo(boost::json::object parameters, std::string png);

  /// Calls `getMe`, and keeps what it says.
  awaitable<Answer> identify();
  std::optional<Identity> identity() const;

  /// Fails the calls under way, and all later ones.
  void stop() { client_.stop(); }

 private:
  awaitable<Answer> fetch(net::Call call);
  Answer read(const net::Response& response) const;

  const std::string token_;
  const std::string base_url_;
  net::Client client_;

  mutable std::mutex mutex_;
  std::optional<Identity> identity_;
};

}  // namespace bot24::platforms::telegram
