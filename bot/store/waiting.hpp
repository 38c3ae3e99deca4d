#pragma once

#include <future>

#include "bot/store/store.hpp"

namespace bot24::store {

/// Calls `start`, and blocks until the callback that it was given is called. Throws what that gets.
inline void wait_until_done(const std::function<void(Store::Done)>& start) {
  const auto ended = std::make_shared<std::promise<std::exception_ptr>>();
  auto end = ended->get_future();
  start([ended](std::exception_ptr error) { ended->set_value(std::move(error)); });
  if (const auto error = end.get()) std::rethrow_exception(error);
}

}  // namespace bot24::store
