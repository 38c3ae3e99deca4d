#pragma once

#include <memory>

#include "bot/game/subject.hpp"

namespace bot24::service {

/// A memo as it is held between messages. Most have only a plain hand, and so need a fraction of
/// the room.
class PackedMemo {
 public:
  PackedMemo() = default;

  explicit PackedMemo(game::Memo memo)
      : hints_(memo.work.hints), listed_(memo.listed), mark_(memo.mark) {
    if (memo.exercise) typed_ = memo.exercise->as_written();
    if (!game::operator==(unpack(), memo))
      whole_ = std::make_unique<const game::Memo>(std::move(memo));
  }

  game::Memo unpack() const {
    if (whole_) return *whole_;
    game::Memo memo{.work = {hints_}, .listed = listed_, .mark = mark_};
    if (!typed_.numbers.empty()) memo.exercise = game::Exercise::of(typed_);
    return memo;
  }

  /// Its hand, sorted.
  std::optional<game::Puzzle> puzzle() const {
    if (typed_.numbers.empty()) return std::nullopt;
    game::Puzzle sorted = typed_;
    std::ranges::sort(sorted.numbers);
    return sorted;
  }

  /// Null if it has only a plain hand.
  const game::Memo* whole() const { return whole_.get(); }

 private:
  game::Puzzle typed_;
  int hints_ = 0;
  int listed_ = 0;
  std::uint32_t mark_ = 0;
  std::unique_ptr<const game::Memo> whole_;
};

}  // namespace bot24::service
