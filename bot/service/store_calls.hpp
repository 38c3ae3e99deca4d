#pragma once

#include "bot/async/waiting.hpp"
#include "bot/store/store.hpp"

/// The store's calls, for coroutines. They give what the work returns, and throw what it or the
/// store throws.
namespace bot24::service {

/// Hands work and its `Done` to the store.
using Submit = std::function<void(store::Store::Work, store::Store::Done)>;

/// It goes by the result and not by the work, since each coroutine is slow to compile.
template <class Result>
awaitable<Result> call_store(std::function<Result(store::Transaction&)> work, Submit submit) {
  if constexpr (std::is_void_v<Result>) {
    auto done = async::until_done(std::bind_front(std::move(submit), std::ref(work)));
    co_await std::move(done);
  } else {
    Result result{};
    auto done = call_store<void>([&](store::Transaction& tables) { result = work(tables); },
                                 std::move(submit));
    co_await std::move(done);
    co_return result;
  }
}

template <class Work>
using ResultOf = std::invoke_result_t<Work, store::Transaction&>;

/// Resumes after the commit.
template <class Work>
awaitable<ResultOf<Work>> transact(store::Store& store, const game::Chat& chat, Work work) {
  return call_store<ResultOf<Work>>(std::move(work),
                                    std::bind_front(&store::Store::transact, &store, chat));
}

template <class Work>
awaitable<ResultOf<Work>> read(store::Store& store, Work work) {
  return call_store<ResultOf<Work>>(std::move(work), std::bind_front(&store::Store::read, &store));
}

}  // namespace bot24::service
