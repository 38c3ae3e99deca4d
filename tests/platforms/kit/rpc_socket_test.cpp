#include "bot/platforms/kit/rpc_socket.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {
namespace {

namespace json = boost::json;
using platforms::kit::JsonView;
using platforms::kit::RpcSocket;

/// An RpcSocket on a server, and the client at its other end.
struct Ends {
  Ends() : running(routes()), peer("ws://" + running.address() + "/") {}

  net::Router routes() {
    net::Router router;
    router.add_socket("/", {.serve = std::bind_front(&Ends::serve, this)});
    return router;
  }

  net::awaitable<void> serve(const net::Request& /*request*/,
                             std::shared_ptr<net::WebSocket> accepted) {
    const auto own = std::make_shared<RpcSocket>(accepted, id_of);
    opened.set_value(own);
    std::string events;
    while (const auto event = co_await own->next_event()) events += json::serialize(*event);
    ended.set_value(events + "; " + own->close_reason());
  }

  static std::string id_of(JsonView frame) { return frame["id"].id(); }

  std::future<std::optional<json::value>> call(
      const std::string& id, std::chrono::milliseconds timeout = std::chrono::hours(1)) {
    auto result = running.io.start(socket->call(id, {{"call", id}}, timeout));
    REQUIRE_THAT(peer.receive().value(), has(id));
    return result;
  }

  std::promise<std::weak_ptr<RpcSocket>> opened;
  std::promise<std::string> ended;
  RunningServer running;
  SocketClient peer;
  std::shared_ptr<RpcSocket> socket = wait_for(opened.get_future()).lock();
};

}  // namespace

TEST_CASE("results find their calls in any order, and all other frames are events") {
  Ends ends;
  auto first = ends.call("first");
  auto second = ends.call("second");
  for (const auto* frame : {R"({"id":"second","is":2})", "{\"event\":\"a\tb\"}", "not JSON",
                            R"({"id":"nobody's"})", R"({"id":"first","is":1})"}) {
    ends.peer.send(frame);
  }
  const auto first_result = wait_for(std::move(first));
  const auto second_result = wait_for(std::move(second));
  CHECK(first_result.value().at("is") == 1);
  CHECK(second_result.value().at("is") == 2);
  ends.peer.close();
  CHECK(wait_for(ends.ended.get_future()) == R"({"event":"a b"}null; close code 1000)");
}

TEST_CASE("a call gives null at its deadline, and a link that stayed silent is closed") {
  Ends ends;
  CHECK(wait_for(ends.call("unanswered", std::chrono::milliseconds(1))).value().is_null());
  CHECK_FALSE(ends.peer.receive());
}

TEST_CASE("a call gives null at the socket's end, and is not made after it") {
  Ends ends;
  auto cut_off = ends.call("cut off");
  ends.peer.close();
  const auto result = wait_for(std::move(cut_off));
  CHECK(result.value().is_null());
  CHECK_FALSE(
      ends.running.io.wait(ends.socket->call("late", {}, std::chrono::hours(1))).has_value());
}

}  // namespace bot24::test
