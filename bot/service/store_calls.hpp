#pragma once

#include "bot/async/waiting.hpp"
#include "bot/store/store.hpp"

/// The store's calls, for coroutines. They give what the work returns, and throw what it or the
/// store throws.
namespace bot24::service {

template <class Work>
using ResultOf = std::invoke_result_t<Work, store::Transaction&>;

/// `submit` hands a `Store::Work` and its `Done` to the store.
template <class Work, class Submit>
awaitable<ResultOf<Work>> call_store(Work work, Submit submit) {
  if constexpr (std::is_void_v<ResultOf<Work>>) {
    auto done = async::until_done(std::bind_front(submit, std::ref(work)));
    co_await std::move(done);
  } else {
    ResultOf<Work> result{};
    auto done = call_store([&](store::Transaction& tables) { result = work(tables); }, submit);
    co_await std::move(done);
    co_return result;
  }
}

/// Resumes after the commit.
auto transact(store::Store& store, const game::Chat& chat, auto work) {
  return call_store(std::move(work), std::bind_front(&store::Store::transact, &store, chat));
}

auto read(store::Store& store, auto work) {
  return call_store(std::move(work), std::bind_front(&store::Store::read, &store));
}

}  // namespace bot24::service
