#pragma once

#include <memory>
#include <mutex>

#include "bot/platforms/relay/delivery.hpp"
#include "bot/platforms/wecom/connection.hpp"

namespace bot24::platforms::wecom {

/// Whether an error code only asks to try later.
bool is_passing(std::int64_t code);

/// What lets a reply answer a callback, for as long as its connection lasts.
std::string reply_token(const Connection& connection, const std::string& request_id);

class Messenger final : public service::Sender {
 public:
  explicit Messenger(service::Pace pace) : pace_(pace) {}

  service::Reach reach() const override { return service::Reach::always; }
  service::Pace pace() const override { return pace_; }
  awaitable<service::Delivery> send(service::Push push) override;

  /// Sends over this connection, for as long as the caller keeps it.
  void use(const std::shared_ptr<Connection>& connection);

 private:
  std::shared_ptr<Connection> current();

  const service::Pace pace_;
  relay::Refusals refusals_;
  std::mutex mutex_;
  std::weak_ptr<Connection> connection_;
};

}  // namespace bot24::platforms::wecom
