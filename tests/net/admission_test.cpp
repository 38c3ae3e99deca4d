#include <fstream>

#include "bot/net/certificate.hpp"
#include "bot/net/connection_limit.hpp"
#include "bot/net/quota.hpp"
#include "tests/net/certificate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;

net::awaitable<net::Response> name_client(net::Quota* quota, const net::Request& request) {
  const auto refusal = quota ? quota->refuse(request) : std::nullopt;
  co_return refusal.value_or(net::text_response(200, request.peer));
}

net::Router naming_clients(net::Quota* quota = nullptr) {
  net::Router router;
  router.add("GET", "/",
             [quota](const net::Request& request) { return name_client(quota, request); });
  return router;
}

net::ServerOptions trusting(std::initializer_list<const char*> networks) {
  net::ServerOptions options;
  for (const auto* network : networks) REQUIRE(options.trusted_proxies.add(network));
  return options;
}

net::Response forward(const RunningServer& running, const std::string& hops) {
  return running.http().get("/", {{"X-Forwarded-For", hops}});
}

}  // namespace

TEST_CASE("a forwarded address counts only from a trusted proxy") {
  CHECK(forward(RunningServer(naming_clients()), "192.0.2.1").body == "127.0.0.1");
  CHECK(forward(RunningServer(naming_clients(), trusting({"10.0.0.0/8"})), "192.0.2.1").body ==
        "127.0.0.1");

  const RunningServer running(naming_clients(), trusting({"127.0.0.1", "10.0.0.0/8", "fd00::/8"}));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"192.0.2.1", "192.0.2.1"},
      {"198.51.100.9, 192.0.2.1", "192.0.2.1"},
      {"198.51.100.9,192.0.2.1 , 10.1.2.3, fd00::1", "192.0.2.1"},
      {"10.0.0.1, 192.0.2.1:4711", "192.0.2.1"},
      {"[2001:db8::1]:4711", "2001:db8::1"},
      {"::ffff:192.0.2.1", "192.0.2.1"},
      {"192.0.2.1, unknown", "127.0.0.1"},
      {"", "127.0.0.1"},
  };
  for (const auto& [hops, client] : cases) {
    INFO(hops);
    CHECK(forward(running, hops).body == client);
  }
  const net::Headers two_fields{{"X-Forwarded-For", "198.51.100.9"},
                                {"x-forwarded-for", "192.0.2.1"}};
  CHECK(running.http().get("/", two_fields).body == "192.0.2.1");

  for (const auto* bad :
       {"", "nginx", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/-1", "::/129", "10.0.0"}) {
    CHECK_FALSE(net::TrustedProxies().add(bad));
  }
}

TEST_CASE("an address past its quota waits, and others do not") {
  std::atomic<net::Rationing::Instant> now = net::Rationing::Instant(100h);
  net::Quota quota({.requests_per_minute = 3, .now = [&] { return now.load(); }}, "calls");
  const RunningServer running(naming_clients(&quota), trusting({"127.0.0.1"}));
  const auto [flooder, same_subscriber, neighbour] =
      GENERATE(std::array{"192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"},
               std::array{"2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1"});

  for (int call = 0; call < 3; ++call) CHECK(forward(running, flooder).status == 200);
  const auto refusal = forward(running, same_subscriber);
  CHECK(refusal.status == 429);
  CHECK(refusal.headers.get("Retry-After") == "20");
  CHECK_THAT(refusal.body, has("too many calls from this address"));
  CHECK(forward(running, neighbour).status == 200);

  now = now.load() + GENERATE(20s, -3600s);
  if (now.load() < net::Rationing::Instant(100h)) {
    // A clock that is set back does not lengthen the wait.
    CHECK(forward(running, flooder).headers.get("Retry-After") == "20");
    now = now.load() + 20s;
  }
  CHECK(forward(running, flooder).status == 200);
  CHECK(forward(running, flooder).status == 429);
}

TEST_CASE("an address holds only so many places") {
  net::ConnectionLimit limit(1);
  auto place = limit.take("2001:db8::1");
  CHECK(place);
  CHECK_FALSE(limit.take("2001:db8::2"));
  CHECK(limit.take("192.0.2.1"));
  place.reset();
  CHECK(limit.take("2001:db8::2"));

  const auto local = limit.take("127.0.0.1");
  CHECK(limit.take("127.0.0.1"));
}

TEST_CASE("a connection past the cap is told to come back, and then can") {
  const RunningServer running(naming_clients(), {.max_connections = 1});
  {
    Wire first(running.address());
    const auto refusal = running.http().get("/");
    CHECK(refusal.status == 503);
    CHECK(refusal.headers.get("Retry-After") == "1");
    CHECK_THAT(refusal.body, has("too many connections"));
    first.write("GET / HTTP/1.1\r\n\r\n");
    CHECK(first.read_response().status == 200);
  }
  const auto give_up = std::chrono::steady_clock::now() + patience;
  while (!running.http().get("/").ok()) REQUIRE(std::chrono::steady_clock::now() < give_up);
}

TEST_CASE("a TLS handshake that stalls is ended") {
  const Certificate certificate("IP:127.0.0.1");
  const RunningServer running(naming_clients(), {.header_timeout = 50ms,
                                                 .certificate_file = certificate.file(),
                                                 .key_file = certificate.file()});
  Wire wire(running.address());
  wire.write(GENERATE("", "\x16\x03\x01"));
  CHECK_NOTHROW(wire.read_to_end());
}

TEST_CASE("a certificate that cannot be used is named, with the cause") {
  const Certificate one("IP:127.0.0.1");
  const Certificate other("IP:127.0.0.1");
  const auto load = net::make_server_context;
  CHECK_NOTHROW(load(one.file(), one.file()));
  CHECK_THROWS_WITH(load(one.file(), other.file()), has(other.file()) && has("is not that of"));
  CHECK_THROWS_WITH(load(one.file(), "absent.pem"), has("absent.pem: No such file"));
  std::ofstream(other.file()) << "not PEM";
  CHECK_THROWS_WITH(load(other.file(), one.file()),
                    has(other.file() + " holds no PEM certificate"));
  CHECK_THROWS_WITH(load(one.file(), other.file()), has(other.file() + " holds no PEM key"));
}

}  // namespace bot24::test
