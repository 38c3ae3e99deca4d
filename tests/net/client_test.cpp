#include "bot/net/client.hpp"

#include <boost/json.hpp>

#include "bot/net/dialer.hpp"
#include "tests/net/certificate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/running_server.hpp"
#include "tests/support/silent_port.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using net::awaitable;

struct Caller {
  explicit Caller(std::string proxy = {}) : client(std::move(proxy)) {}

  net::Response fetch(net::Call call) { return io.wait(client.fetch(std::move(call))); }
  net::Response get(std::string url) { return fetch({.url = std::move(url)}); }

  // Declared first, so that every test also shows a client outliving its io_context.
  net::Client client;
  IoThreads io{2};
};

/// Answers one request with exactly these bytes, and closes.
WireServer saying(const std::string& bytes) {
  return WireServer([bytes](Wire& wire) {
    if (wire.read_request()) wire.write(bytes);
  });
}

awaitable<net::Response> echo(const net::Request& request) {
  co_return net::text_response(200, request.body);
}

awaitable<void> echo_once(const net::Request&, std::shared_ptr<net::WebSocket> socket) {
  const auto text = co_await socket->receive();
  socket->send(text.value());
}

struct TlsServer {
  explicit TlsServer(const Certificate& certificate)
      : running(router(),
                {.certificate_file = certificate.file(), .key_file = certificate.file()}) {}

  static net::Router router() {
    net::Router routes;
    routes.add("POST", "/echo", echo);
    routes.add_socket("/socket", {.serve = echo_once});
    return routes;
  }

  std::string at(const std::string& scheme_and_host, const std::string& path) const {
    return scheme_and_host + running.address().substr(running.address().find(':')) + path;
  }

  RunningServer running;
};

void relay(Wire& from, Wire& to) {
  for (auto bytes = from.read_some(); !bytes.empty(); bytes = from.read_some()) to.write(bytes);
  to.hang_up();
}

/// A proxy for the user `ann` with the password `p@ss`.
void tunnel(Wire& client) {
  const auto request = client.read_request();
  if (!request || request->method != "CONNECT") return;
  if (request->headers.get("Proxy-Authorization") != "Basic YW5uOnBAc3M=") {
    client.write("HTTP/1.1 407 Who\r\nContent-Length: 2\r\n\r\nno");
    return;
  }
  Wire server(request->path);
  client.write("HTTP/1.1 200 Connection established\r\n\r\n");
  const std::jthread back([&] { relay(server, client); });
  relay(client, server);
}

}  // namespace

TEST_CASE("a call arrives whole, and its connection is used again") {
  StandIn api;
  api.on("/send", json_answer("{}", 202));
  Caller caller;
  for (int i = 0; i < 3; ++i) {
    const auto response = caller.fetch(net::json_post(
        api.url() + "/send?token=" + net::url_encode("a&b c"), {{"text", "二十四"}}));
    CHECK(response.status == 202);
    CHECK(response.headers.get("content-type") == "application/json");
  }
  const auto request = api.requests("/send").at(2);
  CHECK(request.query.get("token") == "a&b c");
  CHECK(request.body == R"({"text":"二十四"})");
  CHECK("http://" + std::string(request.headers.get("Host")) == api.url());
  CHECK(api.connections() == 1);
}

static awaitable<SilentPort::tcp::endpoint> address_reached(
    net::Dialer& dialer, std::vector<SilentPort::tcp::endpoint> addresses) {
  auto stream = co_await dialer.connect_to_any(std::move(addresses));
  co_return stream.socket().remote_endpoint();
}

TEST_CASE("an address that stays silent does not keep a host's next one from being tried") {
  const SilentPort dead;
  const StandIn api;
  IoThreads io{1};
  net::Dialer dialer(net::Destination::of(api.url()), {});
  const SilentPort::tcp::endpoint alive(dead.endpoint().address(), dialer.destination().port);
  CHECK(io.wait(address_reached(dialer, {dead.endpoint(), alive})) == alive);
}

TEST_CASE("a kept connection that has gone stale is replaced") {
  Caller caller;
  SECTION("closed while idle") {
    const auto server = saying("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok");
    for (int i = 0; i < 5; ++i) CHECK(caller.get(server.url()).body == "ok");
  }
  SECTION("closed as the request arrives") {
    StandIn api;
    api.on("/", json_answer("1"));
    caller.get(api.url());
    api.once("/", std::nullopt);
    CHECK(caller.get(api.url()).body == "1");
    CHECK(api.connections() == 2);
  }
}

TEST_CASE("every framing of a response is read") {
  const auto server = saying(GENERATE(
      as<std::string>(), "HTTP/1.0 200 OK\r\n\r\nabc",
      "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n2\r\nbc\r\n0\r\n\r\n",
      "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nabc"));
  Caller caller;
  CHECK(caller.get(server.url()).body == "abc");
  CHECK_THROWS_WITH(caller.fetch({.url = server.url(), .max_response_bytes = 2}),
                    has("over 2 bytes"));
}

TEST_CASE("a redirect is not followed") {
  const auto server = saying("HTTP/1.1 302 Found\r\nLocation: /other\r\nContent-Length: 0\r\n\r\n");
  CHECK(Caller().get(server.url()).status == 302);
  CHECK(server.connections() == 1);
}

TEST_CASE("a failure names the host and the cause, and not the path") {
  Caller caller;
  const auto fails = [&](const WireServer& server, const std::string& cause,
                         std::chrono::milliseconds timeout = patience) {
    const net::Call call{.url = server.url() + "/secret?secret", .timeout = timeout};
    CHECK_THROWS_WITH(caller.fetch(call), has(server.address()) && has(cause) && !has("secret"));
  };
  fails(saying(""), "closed");
  fails(saying("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nab"), "closed");
  fails(saying("SSH-2.0-OpenSSH\r\n\r\n"), "bad version");
  fails(WireServer([](Wire& wire) { wire.read_to_end(); }), "no answer within 0.05 s", 50ms);
  for (const auto* url : {"secret", "ftp://127.0.0.1/secret", "http:///secret",
                          "http://127.0.0.1/a secret", "http://127.0.0.1:99999/secret"}) {
    CHECK_THROWS_WITH(caller.get(url), has("the URL") && !has("secret"));
  }
}

TEST_CASE("stopping a client ends its long poll") {
  std::promise<void> polled;
  const WireServer server([&](Wire& wire) {
    wire.read_request();
    polled.set_value();
    wire.read_to_end();
  });
  Caller caller;
  auto poll = caller.io.start(caller.client.fetch({.url = server.url(), .timeout = 1h}));
  wait_for(polled.get_future());
  caller.client.stop();
  CHECK_THROWS_WITH(wait_for(std::move(poll)), has("stopped"));
  CHECK_THROWS_AS(caller.get(server.url()), net::CallError);
  CHECK(server.connections() == 1);
}

TEST_CASE("HTTPS and WSS work with a trusted certificate, directly or by proxy") {
  const Certificate certificate("DNS:localhost,IP:127.0.0.1");
  certificate.trust();
  const TlsServer server(certificate);
  const WireServer proxy(tunnel);
  const bool proxied = GENERATE(false, true);
  Caller caller(proxied ? "http://ann:p%40ss@" + proxy.address() : "");

  const std::string body(100'000, 'x');
  for (const auto* host : {"https://localhost", "https://127.0.0.1", "https://localhost"}) {
    CHECK(caller.fetch({.method = "POST", .url = server.at(host, "/echo"), .body = body}).body ==
          body);
  }
  const auto socket =
      caller.io.wait(caller.client.open_socket({.url = server.at("wss://localhost", "/socket")}));
  socket->send(body);
  CHECK(caller.io.wait(socket->receive()) == body);
  CHECK_FALSE(caller.io.wait(socket->receive()));
  CHECK(proxy.connections() == (proxied ? 3 : 0));
}

TEST_CASE("a wrong certificate is refused") {
  const Certificate elsewhere("DNS:elsewhere.test");
  elsewhere.trust();
  Caller caller;
  SECTION("for another name") {
    const TlsServer server(elsewhere);
    CHECK_THROWS_WITH(caller.get(server.at("https://localhost", "/")), has("hostname mismatch"));
    CHECK_THROWS_WITH(caller.get(server.at("https://127.0.0.1", "/")), has("address mismatch"));
  }
  SECTION("from an unknown issuer") {
    const Certificate unknown("DNS:localhost");
    const TlsServer server(unknown);
    CHECK_THROWS_WITH(caller.get(server.at("https://localhost", "/")), has("self-signed"));
    CHECK_THROWS_WITH(SocketClient(server.at("wss://localhost", "/socket")), has("not trusted"));
  }
}

TEST_CASE("the client names the host that it wants in its TLS hello") {
  std::promise<std::string> hello;
  const WireServer server([&](Wire& wire) { hello.set_value(wire.read_some()); });
  const auto port = server.address().substr(server.address().find(':'));
  CHECK_THROWS_WITH(Caller().get("https://localhost" + port), has("TLS failed"));
  CHECK(wait_for(hello.get_future()).find("localhost") != std::string::npos);
}

TEST_CASE("a proxy's refusal is explained without its password") {
  const StandIn api;
  const WireServer proxy(tunnel);
  CHECK_THROWS_WITH(Caller("http://ann:secret@" + proxy.address()).get(api.url()),
                    has("proxy") && has("407") && !has("secret"));
  CHECK(api.connections() == 0);
}

}  // namespace bot24::test
