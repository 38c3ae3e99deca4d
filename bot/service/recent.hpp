#pragma once

#include <boost/multi_index/hashed_index.hpp>
#include <boost/multi_index/key.hpp>
#include <boost/multi_index/sequenced_index.hpp>
#include <boost/multi_index_container.hpp>
#include <mutex>

#include "bot/async/peers.hpp"
#include "bot/service/packed_memo.hpp"

namespace bot24::service {

/// A hand that someone has asked the bot about.
struct Lookup {
  game::Puzzle puzzle;
  game::Instant at;
};

/// What one person has lately done in one chat. Ids are hashed, so that none is held or passed on.
struct Visit {
  std::uint64_t person = 0;
  std::uint32_t chat = 0;
  /// The memo's hand was looked up at `at`. Most people look up no other, and so need no list.
  bool memo_is_lookup = false;
  game::Instant at;
  PackedMemo memo;
  /// The other lookups, the oldest first.
  std::vector<Lookup> lookups;
};

struct ToldVisit;

/// What people have lately done. It is kept in memory and told to the other
/// replicas, so that no reply waits for a write; a restart loses it. Called from any thread.
class Recent {
 public:
  /// How many people with one hand each it holds. Past that, the oldest are forgotten early.
  static constexpr std::size_t capacity = 200'000;
  static constexpr std::chrono::minutes lookup_lifetime{45};

  explicit Recent(async::Peers& peers);

  game::Memo recall(const game::Chat& chat, const std::string& user, game::Instant now);
  /// In any chat of the platform.
  bool has_looked_up(const std::string& platform, const std::string& user,
                     const game::Puzzle& dealt, game::Instant now);

  void keep(const game::Chat& chat, const std::string& user, game::Memo memo,
            std::vector<game::Puzzle> looked_up, game::Instant now,
            const std::string& message_id = {});
  /// Whether that message has led to a `keep` lately, on any replica.
  bool has_kept(const game::Chat& chat, const std::string& message_id);
  /// Erases their memos. Their lookups stay, or erasing would let a looked-up hand score.
  void forget(const std::string& platform, const std::string& user);

 private:
  static constexpr std::size_t message_slots = 65'536;

  using ByPerson = boost::multi_index::hashed_non_unique<boost::multi_index::key<&Visit::person>>;
  using ByAge = boost::multi_index::sequenced<>;
  using Visits =
      boost::multi_index_container<Visit, boost::multi_index::indexed_by<ByPerson, ByAge>>;

  Visits::iterator find(std::uint64_t person, std::uint32_t chat);
  /// Adds the earlier lookups to the visit's own.
  void store(ToldVisit told);
  void erase(std::uint64_t person);

  async::Peers& peers_;
  std::mutex mutex_;
  Visits visits_;
  std::size_t weight_ = 0;
  /// The keys of messages. Each takes the slot of an earlier one.
  std::vector<std::uint64_t> messages_ = std::vector<std::uint64_t>(message_slots);
};

}  // namespace bot24::service
