#pragma once

#include <mutex>
#include <unordered_map>

#include "bot/game/question.hpp"
#include "bot/wording/reply_writer.hpp"

namespace bot24::wording {

/// Answers questions in words. Nearly all ask for the solutions of four cards, so it remembers
/// those replies. Used from any thread, with the writers of one set of catalogues.
class SolutionCache {
 public:
  /// All the card hands for four writers, in about 6 MB.
  static constexpr std::size_t max_remembered = 8192;

  /// With no regard to what is in play.
  Reply to(const game::Question& question, const ReplyWriter& writer);

  std::size_t remembered() const;

 private:
  /// All that a reply about a card hand depends on.
  struct Key {
    /// Four bits each.
    unsigned cards;
    bool powers;
    ReplyWriter writer;

    bool operator==(const Key&) const = default;
  };

  struct Hash {
    std::size_t operator()(const Key& key) const noexcept {
      return key.writer.max_bytes() << 16U | key.cards;
    }
  };

  static std::optional<Key> key_for(const game::Question& question, const ReplyWriter& writer);

  mutable std::mutex mutex_;
  std::unordered_map<Key, Reply, Hash> replies_;
};

}  // namespace bot24::wording
