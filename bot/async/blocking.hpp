#pragma once

#include <exception>
#include <future>
#include <memory>

namespace bot24::async {

/// `until_done` for a thread that can wait: calls `start`, and returns once the callback that it
/// was given is called, from any thread. Throws what the callback gets.
template <class Start>
void block_until_done(Start start) {
  const auto ended = std::make_shared<std::promise<std::exception_ptr>>();
  auto end = ended->get_future();
  start([ended](std::exception_ptr error) { ended->set_value(std::move(error)); });
  if (const auto error = end.get()) std::rethrow_exception(error);
}

}  // namespace bot24::async
