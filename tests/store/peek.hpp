#pragma once

#include "bot/async/blocking.hpp"
#include "bot/store/store.hpp"

namespace bot24::test {

/// The row that a message reads first.
inline store::Snapshot peek(store::Store& store, const game::Chat& chat,
                            const std::string& message_id = {}, game::Instant now = {}) {
  store::Snapshot snapshot;
  const auto read = [&](auto& tables) {
    snapshot = tables.chats.snapshot(chat, message_id, {}, now);
  };
  async::block_until_done([&](store::Store::Done done) { store.read(read, std::move(done)); });
  return snapshot;
}

}  // namespace bot24::test
