#include "bot/platforms/kit/inbox.hpp"

#include "bot/async/waiting.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {
namespace {

using platforms::kit::Inbox;

net::awaitable<void> stall_while(const std::atomic<bool>& stalled) {
  while (stalled) co_await async::sleep_for(std::chrono::milliseconds{1});
}

net::awaitable<net::Response> take_webhook(Inbox& inbox, const std::atomic<bool>& stalled) {
  auto handled = inbox.run("group", stall_while(stalled));
  co_await std::move(handled);
  co_return net::Response();
}

net::awaitable<void> append(std::vector<int>& numbers, int number) {
  co_await boost::asio::post(co_await boost::asio::this_coro::executor, boost::asio::use_awaitable);
  numbers.push_back(number);
}

net::awaitable<void> fail() {
  throw std::runtime_error("as asked");
  co_return;
}

}  // namespace

TEST_CASE("a chat's work keeps its order, and a stalled chat holds up no other") {
  std::atomic<bool> stalled = true;
  std::vector<int> slow;
  std::vector<int> quick;
  IoThreads io(3);
  Inbox inbox(io.executor(), {});
  io.wait(inbox.post("slow", stall_while(stalled)));
  for (int number = 0; number < 100; ++number) {
    io.wait(inbox.post("slow", append(slow, number)));
    io.wait(inbox.post("quick", append(quick, number)));
  }
  io.wait(inbox.run("quick", append(quick, 100)));
  CHECK(slow.empty());
  stalled = false;
  io.wait(inbox.run("slow", append(slow, 100)));
  CHECK(slow.size() == 101);
  CHECK(std::ranges::is_sorted(slow));
  CHECK(slow == quick);
}

TEST_CASE("work that fails is logged and reported done, and its chat goes on") {
  std::promise<std::string> logged;
  std::promise<void> done;
  IoThreads io;
  Inbox inbox(io.executor(), [&](const std::string& fault) { logged.set_value(fault); });
  io.wait(inbox.post("group", fail(), [&] { done.set_value(); }));
  CHECK_THAT(wait_for(logged.get_future()), has("as asked"));
  wait_for(done.get_future());
  CHECK_THROWS_WITH(io.wait(inbox.run("group", fail())), "as asked");
}

TEST_CASE("a connection that finds the inbox full waits until there is room") {
  std::atomic<bool> stalled = true;
  std::vector<int> numbers;
  IoThreads io;
  Inbox inbox(io.executor(), {});
  for (std::size_t job = 0; job < Inbox::max_jobs; ++job) {
    io.wait(inbox.post("group", stall_while(stalled)));
  }
  auto queued = io.start(inbox.post("other", append(numbers, 1)));
  CHECK_THROWS_WITH(io.wait(inbox.run("other", fail())), has("too many messages"));
  CHECK(queued.wait_for(std::chrono::seconds(0)) == std::future_status::timeout);
  stalled = false;
  wait_for(std::move(queued));
  inbox.finish();
  CHECK(numbers.size() == 1);
}

TEST_CASE("a webhook that finds the inbox full is told to come back") {
  std::atomic<bool> stalled = true;
  std::atomic<Inbox*> routed = nullptr;
  net::Router router;
  router.add("POST", "/hook", [&](const net::Request&) { return take_webhook(*routed, stalled); });
  RunningServer running(std::move(router));
  // After the server, since a channel must not outlive its io_context.
  Inbox inbox(running.io.executor(), Inbox::Log());
  routed = &inbox;
  for (int job = 0; job < 1024; ++job) running.io.wait(inbox.post("group", stall_while(stalled)));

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
