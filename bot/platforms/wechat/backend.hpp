#pragma once

#include "bot/net/client.hpp"
#include "bot/platforms/kit/api_call.hpp"
#include "bot/platforms/platform.hpp"
#include "bot/platforms/wechat/envelope.hpp"

namespace bot24::platforms::wechat {

/// The account's other backend, at `wechat.forward_url`. Called from any thread.
class Backend {
 public:
  explicit Backend(std::string url) : url_(std::move(url)) {}

  /// Passes on a request with its query and body unchanged, and gives the answer for WeChat.
  awaitable<kit::ApiResponse> forward(const net::Request& request);

  /// Shakes hands with it, as WeChat's console would.
  awaitable<Finding> check(const Keys& keys, game::Instant now);

 private:
  awaitable<kit::ApiResponse> call(net::Call call, std::string_view query);

  const std::string url_;
  /// Not through `wechat.proxy`, which is the way out to WeChat.
  net::Client client_;
};

}  // namespace bot24::platforms::wechat
