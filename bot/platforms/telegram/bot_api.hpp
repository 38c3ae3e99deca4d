#pragma once

#include <boost/thread/synchronized_value.hpp>
#include <chrono>
#include <optional>
#include <string>

#include "bot/net/client.hpp"
#include "bot/platforms/telegram/update.hpp"

namespace bot24::platforms::telegram {

using net::awaitable;

struct ApiResult {
  kit::JsonView value() const { return kit::JsonView(body)["result"]; }
  kit::JsonView parameters() const { return kit::JsonView(body)["parameters"]; }
  bool mentions(std::string_view words) const { return fault.find(words) != std::string::npos; }

  bool ok = false;
  /// The call went out and nothing came back, so it may have worked.
  bool unanswered = false;
  /// Telegram's `error_code`. Zero if the fault lies before Telegram.
  std::int64_t code = 0;
  /// For the operator. It never holds the token.
  std::string fault;
  /// How long Telegram asked us to wait, or zero.
  std::chrono::seconds retry_after{};
  boost::json::value body;
};

/// Calls the Bot API, from any thread. A call that fails gives a result that says why.
class BotApi {
 public:
  static constexpr std::chrono::seconds usual_timeout{10};

  BotApi(net::Client& client, const std::string& api_url, const std::string& token)
      : client_(client), token_(token), base_url_(api_url + "/bot" + token + "/") {}

  awaitable<ApiResult> call(std::string method, boost::json::object parameters,
                            std::chrono::seconds timeout = usual_timeout);
  awaitable<ApiResult> send_message(boost::json::object parameters);
  awaitable<ApiResult> send_photo(boost::json::object parameters, std::string png);
  /// Ends the spinner on a button that was pressed.
  awaitable<void> acknowledge(std::string press);

  /// Calls `getMe`, and keeps what it says.
  awaitable<ApiResult> identify();
  std::optional<Identity> identity() const { return identity_.get(); }

 private:
  awaitable<ApiResult> fetch(net::Call call);

  net::Client& client_;
  const std::string token_;
  const std::string base_url_;
  boost::synchronized_value<std::optional<Identity>> identity_;
};

}  // namespace bot24::platforms::telegram
