#include "bot/async/waiting.hpp"

#include <boost/asio/strand.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/io_threads.hpp"

namespace bot24::test {
namespace {

constexpr std::chrono::hours never{1};

awaitable<void> send_signal(async::Wakeup& wakeup) {
  wakeup.send();
  co_return;
}

awaitable<void> sleep_until_cancelled(bool& was_cancelled) {
  try {
    co_await async::sleep_for(never);
  } catch (const boost::system::system_error&) {
    was_cancelled = true;
    throw;
  }
}

awaitable<void> throw_at_once() {
  throw std::runtime_error("the first fault");
  co_return;
}

awaitable<bool> runs_on(boost::asio::any_io_executor wanted) {
  const auto executor = co_await boost::asio::this_coro::executor;
  co_return executor == wanted;
}

}  // namespace

TEST_CASE("a task runs on the executor that it is given, and its result comes back") {
  IoThreads io(2);
  const boost::asio::any_io_executor strand = boost::asio::make_strand(io.executor());
  CHECK_FALSE(io.wait(runs_on(strand)));
  CHECK(io.wait(async::run_on(strand, runs_on(strand))));
}

TEST_CASE("two tasks run side by side") {
  IoThreads io(2);
  const auto strand = boost::asio::make_strand(io.executor());
  async::Wakeup wakeup(strand);
  bool was_signalled = false;
  auto waiting = async::store_in(was_signalled, wakeup.wait(never));
  io.wait(async::run_on(strand, async::both(std::move(waiting), send_signal(wakeup))));
  CHECK(was_signalled);
}

TEST_CASE("a task that throws cancels the other, and its own fault is the one told") {
  IoThreads io(2);
  bool was_cancelled = false;
  auto both = async::both(sleep_until_cancelled(was_cancelled), throw_at_once());
  const auto strand = boost::asio::make_strand(io.executor());
  CHECK_THROWS_WITH(io.wait(async::run_on(strand, std::move(both))), "the first fault");
  CHECK(was_cancelled);
}

}  // namespace bot24::test
