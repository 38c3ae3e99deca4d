#include "bot/platforms/relay/inbox.hpp"

#include "bot/service/waiting.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {
namespace {

using platforms::relay::Inbox;

net::awaitable<void> stall_while(const std::atomic<bool>& stalled) {
  while (stalled) co_await service::sleep_for(std::chrono::milliseconds{1});
}

net::awaitable<net::Response> take_webhook(Inbox& inbox, const std::atomic<bool>& stalled) {
  auto handled = inbox.run("group", stall_while(stalled));
  co_await std::move(handled);
  co_return net::Response();
}

}  // namespace

TEST_CASE("a webhook that finds the inbox full is told to come back") {
  std::atomic<bool> stalled = true;
  std::optional<Inbox> inbox;
  net::Router router;
  router.add("POST", "/hook", [&](const net::Request&) { return take_webhook(*inbox, stalled); });
  RunningServer running(std::move(router));
  inbox.emplace(running.io.executor());
  for (int job = 0; job < 1024; ++job) running.io.wait(inbox->post("group", stall_while(stalled)));

  const auto refusal = running.http().post("/hook", "");
  CHECK(refusal.status == 503);
  CHECK(refusal.headers.get("Retry-After") == "1");
  CHECK_THAT(refusal.body, has("too many messages are waiting"));

  stalled = false;
  const auto give_up = std::chrono::steady_clock::now() + patience;
  while (!running.http().post("/hook", "").ok())
    REQUIRE(std::chrono::steady_clock::now() < give_up);
}

}  // namespace bot24::test
