#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "bot/net/http.hpp"

namespace bot24::test {

/// How long a test waits for something that should happen at once.
inline constexpr auto patience = std::chrono::seconds(30);

/// A blocking TCP connection on the loopback interface, for saying exactly what goes over it.
/// Whatever waits longer than `patience` throws.
class Wire {
 public:
  /// `address` is `127.0.0.1:PORT`.
  explicit Wire(const std::string& address);
  explicit Wire(int descriptor);
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  ~Wire();

  /// False if the peer has gone.
  bool write(std::string_view bytes);
  /// Empty once the peer has closed.
  std::string read_some();
  std::string read_to_end();
  /// Throws if the connection ends first.
  net::Response read_response(bool head_only = false);
  /// Empty if the connection ends first. A CONNECT's target is its `path`.
  std::optional<net::Request> read_request();
  /// May be called from another thread.
  void hang_up();

 private:
  template <class Parser>
  bool parse(Parser& parser);

  int descriptor_;
  std::string unread_;
};

/// Listens on a free loopback port, and gives each connection a thread.
class WireServer {
 public:
  explicit WireServer(std::function<void(Wire&)> serve);
  WireServer(const WireServer&) = delete;
  WireServer& operator=(const WireServer&) = delete;
  ~WireServer();

  const std::string& address() const { return address_; }
  std::string url() const { return "http://" + address_; }
  int connections() const { return connections_; }

 private:
  void accept_all();

  std::function<void(Wire&)> serve_;
  int listener_;
  std::string address_;
  std::atomic<int> connections_ = 0;
  std::list<Wire> wires_;
  std::list<std::thread> servers_;
  std::thread acceptor_;
};

}  // namespace bot24::test
