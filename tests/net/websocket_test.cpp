#include "bot/net/websocket.hpp"

#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using net::awaitable;
using Socket = std::shared_ptr<net::WebSocket>;

awaitable<std::optional<net::Response>> check_token(const net::Request& request) {
  if (request.bearer_token() == "wrong") co_return net::error_response(401, "wrong token");
  co_return std::nullopt;
}

/// Echoes, and lets the test have the server's end of its first socket.
struct Echo {
  std::promise<std::weak_ptr<net::WebSocket>> opened;
  std::promise<void> ended;
  RunningServer running;

  explicit Echo(net::SocketLimits limits = {}) : running(router(limits)) {}

  net::Router router(net::SocketLimits limits) {
    net::Router routes;
    const auto handler = [this](const net::Request&, Socket socket) { return serve(socket); };
    routes.add_socket("/socket", {.refuse = check_token, .serve = handler, .limits = limits});
    return routes;
  }

  awaitable<void> serve(Socket socket) {
    opened.set_value(socket);
    for (;;) {
      const auto text = co_await socket->receive();
      if (!text || *text == "bye") break;
      if (*text == "fail") throw std::runtime_error("as asked");
      socket->send(*text);
    }
    ended.set_value();
  }

  std::string url() const { return "ws://" + running.address() + "/socket"; }

  /// Opens a socket that neither reads nor answers pings by itself.
  void upgrade(Wire& wire) {
    wire.write(
        "GET /socket HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n");
    // The example of RFC 6455.
    REQUIRE(wire.read_response().headers.get("Sec-WebSocket-Accept") ==
            "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
  }
};

}  // namespace

TEST_CASE("a WebSocket carries messages both ways until it is closed") {
  Echo echo;
  SocketClient client(echo.url(), {{"Authorization", "bearer right"}});
  for (const auto& text : {std::string("二十四"), std::string(), std::string(128, 'y'),
                           std::string(129, 'z'), std::string(200'000, 'x')}) {
    client.send(text);
    CHECK(client.receive() == text);
  }
  SECTION("by the client") {
    client.close();
    CHECK_FALSE(client.send("too late"));
    wait_for(echo.ended.get_future());
  }
  SECTION("by the handler's end, after what it queued") {
    client.send("last");
    client.send("bye");
    CHECK(client.receive() == "last");
  }
  SECTION("by the handler's failure") { client.send("fail"); }
  SECTION("by a message over the limit") {
    client.send(std::string(net::SocketLimits().max_message_bytes + 1, 'x'));
  }
  CHECK_FALSE(client.receive());
  CHECK_FALSE(client.receive());
}

TEST_CASE("a WebSocket shows the code with which its peer closed it, if there was one") {
  Echo echo;
  Wire wire(echo.running.address());
  echo.upgrade(wire);
  const auto socket = wait_for(echo.opened.get_future()).lock();
  const auto code = GENERATE(std::optional<int>(), std::optional(4001));
  if (code) {
    // A close frame, under a mask of zeros.
    wire.write(std::string("\x88\x82\0\0\0\0\x0f\xa1", 8));
    wire.read_some();
  }
  wire.hang_up();
  wait_for(echo.ended.get_future());
  CHECK(socket->peer_close_code() == code);
}

TEST_CASE("a route can refuse before it upgrades") {
  Echo echo;
  CHECK_THROWS_WITH(SocketClient(echo.url(), {{"Authorization", "Bearer wrong"}}), has("401"));
  CHECK_THROWS_WITH(SocketClient(echo.url() + "/elsewhere"), has("404"));
  CHECK(echo.running.http().get("/socket").status == 426);
}

TEST_CASE("messages from many threads all arrive, each thread's in order") {
  Echo echo;
  SocketClient client(echo.url());
  const auto socket = wait_for(echo.opened.get_future()).lock();
  std::vector<std::jthread> senders;
  for (const char name : {'a', 'b', 'c'}) {
    senders.emplace_back([socket, name] {
      for (int i = 0; i < 100; ++i) socket->send(fmt::format("{}{}", name, i));
    });
  }
  std::map<char, int> next;
  for (int i = 0; i < 300; ++i) {
    const auto text = client.receive().value();
    REQUIRE(text.substr(1) == std::to_string(next[text[0]]++));
  }
}

TEST_CASE("a peer that does not read is dropped when its queue is full") {
  Echo echo;
  Wire wire(echo.running.address());
  echo.upgrade(wire);
  const auto socket = wait_for(echo.opened.get_future()).lock();
  int sent = 0;
  while (sent < 10'000 && socket->send(std::string(100'000, 'x'))) ++sent;
  CHECK(sent < 10'000);
  wait_for(echo.ended.get_future());
}

TEST_CASE("a silent peer is pinged, then dropped") {
  Echo echo({.idle_timeout = 200ms});
  Wire wire(echo.running.address());
  echo.upgrade(wire);
  CHECK(wire.read_to_end() == std::string("\x89\x00", 2));
  wait_for(echo.ended.get_future());
}

TEST_CASE("stopping the server says goodbye on its sockets") {
  Echo echo;
  Wire wire(echo.running.address());
  echo.upgrade(wire);
  auto stopped = echo.running.io.start(echo.running.server.stop());
  CHECK(wire.read_some() == "\x88\x02\x03\xe9");
  wire.hang_up();
  wait_for(std::move(stopped));
}

}  // namespace bot24::test
