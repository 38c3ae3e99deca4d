#pragma once

#include <future>

#include "bot/store/store.hpp"

namespace bot24::test {

/// The row that a message reads first.
inline store::Snapshot peek(store::Store& store, const game::Chat& chat,
                            const std::string& message_id = {}, game::Instant now = {}) {
  store::Snapshot snapshot;
  const auto ended = std::make_shared<std::promise<std::exception_ptr>>();
  auto end = ended->get_future();
  store.read([&](auto& tables) { snapshot = tables.chats.snapshot(chat, message_id, {}, now); },
             [ended](std::exception_ptr error) { ended->set_value(std::move(error)); });
  if (const auto error = end.get()) std::rethrow_exception(error);
  return snapshot;
}

}  // namespace bot24::test
