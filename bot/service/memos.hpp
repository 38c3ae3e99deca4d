#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <mutex>

#include "bot/async/peers.hpp"
#include "bot/reading/follow_up.hpp"

namespace bot24::service {

/// Each person's memo in each chat. They are kept in memory and told to the other replicas, so
/// that no reply waits for a write; a restart loses them. Called from any thread.
class Memos {
 public:
  /// Past this, the oldest are forgotten early.
  static constexpr std::size_t capacity = 1'200'000;
  static constexpr std::size_t capacity_for_texts = 12'000;

  explicit Memos(async::Peers& peers);

  std::optional<reading::Memo> recall(const chat::Message& message, game::Instant now);
  void keep(const chat::Message& message, const reading::Memo& memo, game::Instant now);
  /// Those of the message's sender, in every chat.
  void forget_sender(const chat::Message& message);

  std::size_t size();

 private:
  /// A hash of the person in its high half, and of the chat in its low one.
  using Key = std::uint64_t;

  /// A memo in 24 bytes.
  struct Packed {
    std::array<std::int16_t, solver::max_numbers> numbers;
    /// In seconds since 1970.
    std::uint32_t at;
    std::uint32_t target : 20;
    /// Of the numbers. Zero if there is no hand.
    std::uint32_t count : 3;
    std::uint32_t ordered : 1;
    std::uint32_t no_brackets : 1;
    std::uint32_t no_fractions : 1;
    std::uint32_t powers : 1;
    std::uint32_t hints : 2;
    std::uint32_t misses : 2;
    std::uint32_t refuses_powers : 1;
    std::uint16_t listed : 9;
    /// Zero for the last. Later ones than these bits hold are not remembered.
    std::uint16_t solution : 7;
    std::uint16_t mark;
  };

  /// The few memos that have these keep them apart.
  struct Texts {
    std::string steps;
    std::string sheet;
  };

  /// All of one person's are in the same shard.
  struct Shard {
    std::mutex mutex;
    boost::unordered_flat_map<Key, Packed> memos;
    boost::unordered_flat_map<Key, Texts> texts;
    std::uint32_t swept_at = 0;
  };

  static Packed pack(const reading::Memo& memo, game::Instant now);
  static reading::Memo unpack(const Packed& packed);
  static std::string to_news(Key key, const Packed& packed, const Texts& texts);
  Shard& shard_of(Key key) { return shards_[(key >> 32U) % shards_.size()]; }
  void store(Key key, const Packed& packed, Texts texts);
  void erase_person(Key key);
  void hear(const std::string& news);

  async::Peers& peers_;
  std::array<Shard, 96> shards_;
};

}  // namespace bot24::service
