#include "bot/chat/wording/answers.hpp"

#include "bot/chat/wording/wording.hpp"

namespace bot24::chat {

Reply Answers::to(const game::Question& question, const Speaker& speaker) {
  const auto key = key_for(question, speaker);
  if (key) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = replies_.find(*key); known != replies_.end()) return known->second;
  }
  Reply reply = word(speaker, game::consult(question));
  if (key) {
    const std::scoped_lock lock(mutex_);
    // Starting over is rare and cheap, and lets go of the voices that are no longer heard.
    if (replies_.size() >= max_remembered) replies_.clear();
    replies_.emplace(*key, reply);
  }
  return reply;
}

std::size_t Answers::remembered() const {
  const std::scoped_lock lock(mutex_);
  return replies_.size();
}

std::optional<Answers::Key> Answers::key_for(const game::Question& question,
                                             const Speaker& speaker) {
  constexpr int king = 13;
  const auto& [numbers, target, powers] = question.puzzle;
  if (question.wants != game::Question::Wants::solutions || numbers.size() != 4 ||
      target != game::usual_target) {
    return std::nullopt;
  }
  unsigned cards = 0;
  for (const int number : numbers) {
    if (number < 1 || number > king) return std::nullopt;
    cards = cards << 4U | static_cast<unsigned>(number);
  }
  return Key{cards, powers, speaker};
}

}  // namespace bot24::chat
