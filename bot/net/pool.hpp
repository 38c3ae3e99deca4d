#pragma once

#include <boost/asio/execution_context.hpp>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "bot/net/stream.hpp"

namespace bot24::net {

/// The clients' idle connections and trusted roots. As an Asio service it ends with its io_context,
/// which no socket may outlive. Internal to this folder.
class Pool final : public boost::asio::execution_context::service {
 public:
  static inline boost::asio::execution_context::id id;

  explicit Pool(boost::asio::execution_context& context) : service(context) {}

  std::optional<Stream> take(const std::string& peer);
  void put(std::string peer, Stream stream);
  TlsContext tls();

 private:
  using Clock = std::chrono::steady_clock;

  struct Idle {
    std::string peer;
    Stream stream;
    Clock::time_point since;
  };

  void shutdown() override { idle_.clear(); }

  std::mutex mutex_;
  /// The oldest first.
  std::vector<Idle> idle_;
  std::once_flag roots_loaded_;
  TlsContext tls_;
};

}  // namespace bot24::net
