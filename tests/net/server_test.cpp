#include "bot/net/server.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <atomic>
#include <boost/asio/steady_timer.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using net::awaitable;
using net::Request;
using net::Response;

awaitable<Response> echo_request(const Request& request) {
  co_return net::text_response(200, fmt::format("{}{}", request.query.get("say"), request.body));
}

awaitable<Response> say(std::string text) { co_return net::text_response(200, std::move(text)); }

awaitable<Response> fail(const Request&) {
  throw std::runtime_error("a private detail");
  co_return Response();
}

net::Router routes() {
  net::Router router;
  router.add("GET", "/echo", echo_request);
  router.add("POST", "/echo", echo_request);
  router.add("GET", "/fail", fail);
  router.add("GET", "/peer", [](const Request& request) { return say(request.peer); });
  router.add("GET", "/files/*", [](const Request& request) { return say(request.path); });
  router.add("GET", "/files/deep/*", [](const Request&) { return say("deep"); });
  router.add("GET", "/files/exact", [](const Request&) { return say("exact"); });
  return router;
}

/// A handler that does not answer until it is told to.
struct Gate {
  std::promise<void> reached;
  std::atomic<bool> open = false;

  awaitable<Response> pass() {
    reached.set_value();
    boost::asio::steady_timer timer(co_await boost::asio::this_coro::executor);
    while (!open) {
      timer.expires_after(1ms);
      co_await timer.async_wait(boost::asio::use_awaitable);
    }
    co_return net::text_response(200, "finished");
  }

  net::Router router() {
    auto router = routes();
    router.add("GET", "/slow", [this](const Request&) { return pass(); });
    return router;
  }
};

constexpr std::string_view hello = "GET /echo?say=hi HTTP/1.1\r\nHost: x\r\n\r\n";

}  // namespace

TEST_CASE("requests find their route") {
  const RunningServer running(routes());
  const auto http = running.http();
  CHECK(http.get("/echo?x&say=1+2%2B%E7%82%B9|^").body == "1 2+点|^");
  CHECK(http.get("http://example.test/echo?say=absolute").body == "absolute");
  CHECK(http.post("/echo", "body").body == "body");
  CHECK(http.get("/peer").body == "127.0.0.1");
  CHECK(http.get("/files/a%20b+c").body == "/files/a b+c");
  CHECK(http.get("/files/deep/x").body == "deep");
  CHECK(http.get("/files/exact").body == "exact");
  CHECK(http.get("/files").status == 404);

  const auto refused = http.send("DELETE", "/echo");
  CHECK(refused.status == 405);
  CHECK(refused.headers.get("allow") == "GET, HEAD, POST");
  CHECK_THROWS(routes().add("GET", "/echo", echo_request));
}

TEST_CASE("a connection carries one request after another") {
  const RunningServer running(routes());
  Wire wire(running.address());

  SECTION("pipelined, with a HEAD between") {
    wire.write(fmt::format("{0}HEAD /echo?say=hi HTTP/1.1\r\n\r\n{0}", hello));
    CHECK(wire.read_response().body == "hi");
    CHECK(wire.read_response(true).headers.get("Content-Length") == "2");
    CHECK(wire.read_response().body == "hi");
  }
  SECTION("a byte at a time, in chunks") {
    for (const char byte : std::string_view("POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n"
                                            "\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n")) {
      wire.write({&byte, 1});
    }
    CHECK(wire.read_response().body == "abc");
  }
  SECTION("with a body that waits for 100 Continue") {
    wire.write("POST /echo HTTP/1.1\r\nExpect: 100-Continue\r\nContent-Length: 2\r\n\r\n");
    CHECK(wire.read_response().status == 100);
    wire.write("ok");
    CHECK(wire.read_response().body == "ok");
  }
  SECTION("after a handler throws") {
    wire.write("GET /fail HTTP/1.1\r\n\r\n");
    const auto response = wire.read_response();
    CHECK(response.status == 500);
    CHECK_THAT(response.body, !has("private"));
  }
  wire.write("GET /echo?say=last HTTP/1.0\r\n\r\n");
  CHECK(wire.read_response().body == "last");
  CHECK(wire.read_to_end().empty());
}

TEST_CASE("a body over the limit gets a 413 that arrives") {
  const RunningServer running(routes());
  CHECK(running.http().post("/echo", std::string(net::max_body_bytes, 'x')).body.size() ==
        net::max_body_bytes);

  Wire wire(running.address());
  SECTION("when it is all sent before anything is read") {
    const std::size_t size = GENERATE(net::max_body_bytes + 1, 40 * net::max_body_bytes);
    CHECK(wire.write(fmt::format("POST /echo HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", size,
                                 std::string(size, 'x'))));
  }
  SECTION("in chunks") {
    wire.write("POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n");
    for (int i = 0; i < 100; ++i) wire.write("1000\r\n" + std::string(0x1000, 'x') + "\r\n");
  }
  SECTION("in place of 100 Continue") {
    wire.write("POST /echo HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9999999\r\n\r\n");
  }
  const auto response = wire.read_response();
  CHECK(response.status == 413);
  CHECK_THAT(response.body, has("256 KiB"));
}

TEST_CASE("broken HTTP is refused, and the server goes on") {
  const RunningServer running(routes());
  std::string many_headers = "GET /echo HTTP/1.1\r\n";
  while (many_headers.size() < 2 * net::max_header_bytes) many_headers += "A: b\r\n";
  const std::string chunked = "POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n";
  const std::vector<std::pair<std::string, int>> cases{
      {"\x16\x03\x01 hello\r\n\r\n", 400},
      {"GET /echo?say=%zz HTTP/1.1\r\n\r\n", 400},
      {"GET echo HTTP/1.1\r\n\r\n", 400},
      {"POST /echo HTTP/1.1\r\nContent-Length: -1\r\n\r\n", 400},
      {chunked + "Content-Length: 3\r\n\r\n0\r\n\r\n", 400},
      {chunked + "\r\nzz\r\n", 400},
      {chunked + "\r\n1;" + std::string(3 * net::max_header_bytes, 'x'), 431},
      {"GET /" + std::string(net::max_header_bytes, 'x') + " HTTP/1.1\r\n\r\n", 431},
      {many_headers + "\r\n", 431},
  };
  for (const auto& [bytes, status] : cases) {
    INFO(bytes.substr(0, 80));
    Wire wire(running.address());
    wire.write(bytes);
    CHECK(wire.read_response().status == status);
    CHECK(wire.read_to_end().empty());
  }
  CHECK(running.http().get("/echo").status == 200);
}

TEST_CASE("slow clients time out") {
  SECTION("between requests") {
    const RunningServer running(routes(), {.idle_timeout = 50ms});
    CHECK(Wire(running.address()).read_to_end().empty());
  }
  SECTION("in the header") {
    const RunningServer running(routes(), {.header_timeout = 50ms});
    Wire wire(running.address());
    wire.write("GET /echo HT");
    CHECK(wire.read_response().status == 408);
  }
  SECTION("in the body") {
    const RunningServer running(routes(), {.body_timeout = 50ms});
    Wire wire(running.address());
    wire.write("POST /echo HTTP/1.1\r\nContent-Length: 9\r\n\r\nab");
    CHECK(wire.read_response().status == 408);
  }
  SECTION("by reading no response") {
    const RunningServer running(routes(), {.write_timeout = 50ms});
    Wire wire(running.address());
    const auto request =
        "POST /echo HTTP/1.1\r\nContent-Length: 200000\r\n\r\n" + std::string(200'000, 'x');
    int sent = 0;
    while (sent < 10'000 && wire.write(request)) ++sent;
    CHECK(sent < 10'000);
  }
}

TEST_CASE("stopping lets a request in flight finish") {
  Gate gate;
  RunningServer running(gate.router(), {.stop_timeout = patience});
  Wire idle(running.address());
  idle.write(hello);
  idle.read_response();
  Wire busy(running.address());
  busy.write("GET /slow HTTP/1.1\r\n\r\n");
  wait_for(gate.reached.get_future());

  auto stopped = running.io.start(running.server.stop());
  CHECK(idle.read_to_end().empty());
  CHECK_THROWS(Wire(running.address()));
  CHECK(stopped.wait_for(0s) == std::future_status::timeout);

  gate.open = true;
  const auto response = busy.read_response();
  CHECK(response.body == "finished");
  CHECK(response.headers.get("Connection") == "close");
  wait_for(std::move(stopped));
}

TEST_CASE("stopping gives up on a request that never ends") {
  Gate gate;
  RunningServer running(gate.router(), {.stop_timeout = 20ms});
  Wire busy(running.address());
  busy.write("GET /slow HTTP/1.1\r\n\r\n");
  wait_for(gate.reached.get_future());
  running.io.wait(running.server.stop());
  CHECK(busy.read_to_end().empty());
}

TEST_CASE("many clients at once each get their own answers") {
  const RunningServer running(routes());
  std::atomic<int> right = 0;
  {
    std::vector<std::jthread> clients(8);
    for (auto& client : clients) {
      client = std::jthread([&, name = &client - clients.data()] {
        Wire wire(running.address());
        for (int i = 0; i < 50; ++i) {
          wire.write(fmt::format("GET /echo?say={}-{} HTTP/1.1\r\n\r\n", name, i));
          right += wire.read_response().body == fmt::format("{}-{}", name, i);
        }
      });
    }
  }
  CHECK(right == 400);
}

// The sanitizers need spare descriptors of their own.
#ifndef __SANITIZE_ADDRESS__
TEST_CASE("the server outlasts running out of descriptors") {
  boost::asio::io_context context;
  const auto router = routes();
  const net::Server server(context.get_executor(), "127.0.0.1:0", router);
  Wire wire(server.address());
  wire.write(hello);

  rlimit usual{};
  ::getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit none{0, usual.rlim_max};
  ::setrlimit(RLIMIT_NOFILE, &none);
  context.poll();
  ::setrlimit(RLIMIT_NOFILE, &usual);

  auto response = std::async(std::launch::async, [&] { return wire.read_response(); });
  while (response.wait_for(0s) != std::future_status::ready) context.run_for(5ms);
  CHECK(response.get().body == "hi");
}
#endif

TEST_CASE("a listener on all addresses is reached by loopback") {
  const auto local = [](const char* text) {
    return net::local_address(*net::parse_endpoint(text));
  };
  CHECK(local("0.0.0.0:80") == "127.0.0.1:80");
  CHECK(local("[::]:80") == "127.0.0.1:80");
  CHECK(local("[::1]:80") == "[::1]:80");
  CHECK(local("192.0.2.1:80") == "192.0.2.1:80");
}

TEST_CASE("an address that cannot be used is named") {
  for (const auto* good : {"127.0.0.1:0", "0.0.0.0:80", "[::]:65535", "localhost:8024"}) {
    CHECK_FALSE(net::find_listen_fault(good));
  }
  for (const auto* bad : {"", "80", ":80", "127.0.0.1", "127.0.0.1:", "127.0.0.1:65536",
                          "127.0.0.1:-1", "127.0.0.1:80x", "::1:80", "[:80", "example.test:80"}) {
    CHECK(net::find_listen_fault(bad));
  }
  RunningServer running(routes());
  const auto listen = [&](const std::string& address) {
    const net::Server second(running.io.executor(), address, running.router);
  };
  CHECK_THROWS_WITH(listen(running.address()), has(running.address()) && has("already in use"));
  CHECK_THROWS_WITH(listen("nonsense"), has("nonsense") && has("127.0.0.1:8024"));
}

TEST_CASE("a header cannot smuggle in another") {
  CHECK_THROWS(net::Headers().add("Location", "/\r\nSet-Cookie: x"));
}

}  // namespace bot24::test
