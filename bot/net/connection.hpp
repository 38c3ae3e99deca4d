#pragma once

#include <memory>
#include <mutex>

#include "bot/net/body_budget.hpp"
#include "bot/net/server.hpp"
#include "bot/net/stream.hpp"
#include "bot/net/watchlist.hpp"

namespace bot24::net {

/// What all the connections of one server share. Internal to this folder.
class ServerState {
 public:
  ServerState(const Router& routes, ServerOptions chosen)
      : router(routes), options(std::move(chosen)) {}

  bool speaks_tls() const { return !options.certificate_file.empty(); }
  TlsContext tls() const {
    const std::scoped_lock lock(mutex_);
    return tls_;
  }
  void load_certificate() {
    auto context = make_server_context(options.certificate_file, options.key_file);
    const std::scoped_lock lock(mutex_);
    tls_ = std::move(context);
  }

  const Router& router;
  const ServerOptions options;
  Watchlist watchlist;
  BodyBudget bodies{options.body_budget_bytes};
  Traffic traffic;

 private:
  mutable std::mutex mutex_;
  TlsContext tls_;
};

enum class Admission { serve, shed };

/// Answers one client's requests until either side ends the connection. One that is shed gets a
/// 503.
awaitable<void> serve_connection(std::shared_ptr<ServerState> state, Stream::Socket socket,
                                 Address peer, Admission admission);

}  // namespace bot24::net
