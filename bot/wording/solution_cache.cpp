#include "bot/wording/solution_cache.hpp"

#include "bot/wording/wording.hpp"

namespace bot24::wording {

Reply SolutionCache::to(const game::Question& question, const ReplyWriter& writer) {
  const auto key = key_for(question, writer);
  if (key) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = replies_.find(*key); known != replies_.end()) return known->second;
  }
  Reply reply = word(writer, game::consult(question));
  if (key) {
    const std::scoped_lock lock(mutex_);
    // Starting over is rare and cheap, and lets go of the writers that are no longer used.
    if (replies_.size() >= max_remembered) replies_.clear();
    replies_.emplace(*key, reply);
  }
  return reply;
}

std::size_t SolutionCache::remembered() const {
  const std::scoped_lock lock(mutex_);
  return replies_.size();
}

std::optional<SolutionCache::Key> SolutionCache::key_for(const game::Question& question,
                                                         const ReplyWriter& writer) {
  using game::king;
  const auto& [numbers, target, powers] = question.puzzle();
  if (question.wants != game::Question::Wants::solutions || numbers.size() != game::cards_in_hand ||
      target != game::usual_target || question.exercise.restrictions.any() || question.listed > 0) {
    return std::nullopt;
  }
  unsigned cards = 0;
  for (const int number : numbers) {
    if (number < 1 || number > king) return std::nullopt;
    cards = cards << 4U | static_cast<unsigned>(number);
  }
  return Key{cards, powers, writer};
}

}  // namespace bot24::wording
