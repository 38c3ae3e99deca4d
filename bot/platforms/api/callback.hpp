#pragma once

#include <string>

#include "bot/net/client.hpp"
#include "bot/service/sender.hpp"

namespace bot24::platforms::api {

/// Posts each push, signed, to the operator's URL.
class Callback final : public service::Sender {
 public:
  Callback(std::string url, std::string token, std::string proxy)
      : url_(std::move(url)), token_(std::move(token)), client_(std::move(proxy)) {}

  /// Where the addresses of pictures start. Call it before the first push.
  void set_site(std::string site) { site_ = std::move(site); }

  service::Reach reach() const override { return service::Reach::always; }
  service::Pace pace() const override { return {.at_once = 32}; }
  service::awaitable<service::Delivery> send(service::Push push) override;

 private:
  const std::string url_;
  const std::string token_;
  std::string site_;
  net::Client client_;
};

}  // namespace bot24::platforms::api
