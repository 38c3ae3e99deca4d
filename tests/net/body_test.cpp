#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {
namespace {

net::awaitable<net::Response> measure_body(const net::Request& request) {
  co_return net::text_response(200, std::to_string(request.body.size()));
}

std::optional<net::Response> want_token(const net::Request& head) {
  if (head.bearer_token() == "broken") throw std::runtime_error("the check failed");
  if (head.bearer_token() == "right" && head.body.empty()) return std::nullopt;
  return net::error_response(401, "wrong token");
}

net::Router open_and_guarded() {
  net::Router router;
  router.add("POST", "/open", measure_body);
  router.add("POST", "/guarded", measure_body, want_token);
  return router;
}

std::string post_head(std::string_view path, std::size_t size, std::string_view fields = "") {
  return fmt::format("POST {} HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n", path, fields, size);
}

/// Sends all but the last byte. 100 Continue proves that the server has counted the first.
void stall(Wire& wire, std::size_t size) {
  wire.write(post_head("/open", size, "Expect: 100-continue\r\n") + "x");
  REQUIRE(wire.read_response().status == 100);
  wire.write(std::string(size - 2, 'x'));
}

}  // namespace

TEST_CASE("a request is refused by its head, and the client can read why") {
  const RunningServer running(open_and_guarded());
  const auto [path, fields, reason] = GENERATE(
      std::array{"/nowhere", "", "nothing at this path"}, std::array{"/guarded", "", "wrong token"},
      std::array{"/guarded", "Expect: 100-continue\r\n", "wrong token"},
      std::array{"/guarded", "Authorization: Bearer broken\r\n", "the server failed"});
  Wire wire(running.address());
  const std::size_t sent = GENERATE(std::size_t{0}, net::max_body_bytes);
  CHECK(wire.write(post_head(path, net::max_body_bytes, fields) + std::string(sent, 'x')));
  const auto response = wire.read_response();
  CHECK_THAT(response.body, has(reason));
  CHECK(response.headers.get("Connection") == "close");
  CHECK(wire.read_to_end().empty());
}

TEST_CASE("a refused body that came with its head is not taken for a request") {
  const RunningServer running(open_and_guarded());
  const auto inner = post_head("/open", 0);
  Wire wire(running.address());
  wire.write(post_head("/guarded", inner.size()) + inner +
             post_head("/guarded", 2, "Authorization: Bearer right\r\n") + "ok");
  CHECK(wire.read_response().status == 401);
  CHECK(wire.read_response().body == "2");
}

TEST_CASE("the oldest stalled body makes way for a new one") {
  const std::size_t size = GENERATE(std::size_t{100}, net::max_body_bytes);
  const RunningServer running(open_and_guarded(), {.body_budget_bytes = 2 * size});
  Wire older(running.address());
  Wire newer(running.address());
  stall(older, size);
  stall(newer, size);
  CHECK(running.http().post("/open", "3 3 8 8").body == "7");

  const auto refusal = older.read_response();
  CHECK(refusal.status == 503);
  CHECK(refusal.headers.get("Retry-After") == "1");
  CHECK_THAT(refusal.body, has("too many bodies"));
  newer.write("x");
  CHECK(newer.read_response().body == std::to_string(size));
}

TEST_CASE("a body's bytes are given back, however it ends") {
  const RunningServer running(open_and_guarded(), {.body_budget_bytes = 2000});
  Wire slow(running.address());
  stall(slow, 1000);
  for (int round = 0; round < 5; ++round) {
    CHECK(running.http().post("/open", std::string(1000, 'x')).body == "1000");
    Wire broken(running.address());
    broken.write("POST /open HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n300\r\n" +
                 std::string(0x300, 'x') + "\r\nzz\r\n");
    CHECK_THAT(broken.read_response().body, has("not valid HTTP"));
  }
  slow.write("x");
  CHECK(slow.read_response().body == "1000");
}

TEST_CASE("a body in chunks counts as it grows") {
  const RunningServer running(open_and_guarded(), {.body_budget_bytes = 10'000});
  Wire wire(running.address());
  wire.write("POST /open HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n");
  for (int i = 0; i < 3; ++i) wire.write("1000\r\n" + std::string(0x1000, 'x') + "\r\n");
  CHECK_THAT(wire.read_response().body, has("too many bodies"));
}

}  // namespace bot24::test
