#include "bot/service/snapshot_reader.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/use_future.hpp>
#include <filesystem>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace bot24::test {
namespace {

/// Many chats, each with its own id for a zone.
struct Crowd {
  Crowd() {
    for (int id = 0; id < 100; ++id) messages.push_back({.chat = {"test", std::to_string(id)}});
    store::transact_and_wait(*store, {}, [&](store::Transaction& tables) {
      for (const auto& message : messages) save(tables, message.chat, message.chat.id);
    });
    snapshots.resize(messages.size());
  }

  static void save(store::Transaction& tables, const game::Chat& chat, const std::string& zone) {
    game::ChatState state;
    state.settings.zone = zone;
    tables.chats.save(chat, state, {});
  }

  /// All begin before any ends.
  std::vector<std::future<void>> read_at_once(int threads) {
    boost::asio::io_context context;
    service::SnapshotReader reader(context.get_executor(), *store);
    std::vector<std::future<void>> ends;
    for (std::size_t at = 0; at < messages.size(); ++at) {
      ends.push_back(boost::asio::co_spawn(context, reader.read(messages[at], {}, snapshots[at]),
                                           boost::asio::use_future));
    }
    std::vector<std::jthread> runners;
    for (int count = 0; count < threads; ++count) runners.emplace_back([&] { context.run(); });
    return ends;
  }

  ScratchFolder folder;
  std::unique_ptr<store::Store> store = store::open({folder / "bot24.db"});
  std::vector<chat::Message> messages;
  std::vector<store::Snapshot> snapshots;
};

}  // namespace

TEST_CASE("messages that arrive together each see their own chat, as last committed") {
  const int threads = GENERATE(1, 4);
  Crowd crowd;
  for (auto& end : crowd.read_at_once(threads)) end.get();
  for (std::size_t at = 0; at < crowd.messages.size(); ++at) {
    REQUIRE(crowd.snapshots[at].state.settings.zone == std::to_string(at));
  }

  store::transact_and_wait(*crowd.store, {}, [&](store::Transaction& tables) {
    Crowd::save(tables, crowd.messages[0].chat, "later");
  });
  for (auto& end : crowd.read_at_once(threads)) end.get();
  CHECK(crowd.snapshots[0].state.settings.zone == "later");
}

TEST_CASE("a read that fails is a failure for each message that shared it") {
  Crowd crowd;
  std::filesystem::rename(crowd.folder / "bot24.db", crowd.folder / "away.db");
  for (auto& end : crowd.read_at_once(1)) REQUIRE_THROWS_AS(end.get(), store::Failure);

  std::filesystem::rename(crowd.folder / "away.db", crowd.folder / "bot24.db");
  for (auto& end : crowd.read_at_once(1)) end.get();
  CHECK(crowd.snapshots[7].state.settings.zone == "7");
}

}  // namespace bot24::test
