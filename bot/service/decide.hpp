#pragma once

#include "bot/commands/table.hpp"
#include "bot/game/question.hpp"
#include "bot/store/chats.hpp"
#include "bot/wording/solution_cache.hpp"

namespace bot24::service {

/// What a message is decided by, besides its chat and its sender's memo.
struct Surroundings {
  const wording::Catalogues& catalogues;
  const reading::Reader& reader;
  const game::Rules& rules;
  const game::Venue& venue;
  game::Reach reach = game::Reach::never;
  game::Instant now;
  /// The daily hand that the sender may have seen in the owner's post. It may be empty.
  game::Hand posted_hand;
};

namespace act {

struct Ignore {};

/// It needs no move. Without replies it only lets a waiting push through, or tells that the bot has
/// left.
struct Answer {
  chat::Replies replies;
};

/// Questions that give no hand in play away.
struct Search {
  std::vector<game::Question> questions;
};

/// A move that leaves its chat as it is.
struct Read {
  game::Intent intent;
};

struct Write {
  game::Intent intent;
  commands::Access access = commands::Access::anyone;
  /// A question that would hold up the store's writer.
  std::optional<game::Question> search_first;
};

}  // namespace act

struct Decision {
  std::variant<act::Ignore, act::Answer, act::Search, act::Read, act::Write> act;
  /// For the replies, unless the chat has set one.
  std::string language;
  /// The sender's new memo.
  std::optional<game::Memo> memo;
  /// The hands that they get help with. A hint counts too, or one from another chat would be free.
  std::vector<game::Puzzle> looked_up;
  /// As in `Handled`.
  bool for_the_game = true;
  /// Another memo could have led to another decision.
  bool rests_on_memo = false;
  /// A push waits for this message's reply, or is due.
  bool owes_push = false;
  /// In seconds by the platform's clock, if that is more than rounding explains.
  std::optional<int> age;
  /// Set for an answer that was on its way long enough to tell.
  std::optional<game::Instant> answer_sent_at;

  /// Null if the message needs no move, or needs none any more.
  const game::Intent* intent() const {
    if (const auto* write = std::get_if<act::Write>(&act)) return &write->intent;
    const auto* read = std::get_if<act::Read>(&act);
    return read != nullptr ? &read->intent : nullptr;
  }
  chat::Replies replies() const {
    const auto* answer = std::get_if<act::Answer>(&act);
    return answer != nullptr ? answer->replies : chat::Replies{};
  }
};

/// What to do about a message. It has no effects, so tests call it as the service does.
Decision decide(const chat::Message& message, const store::Snapshot& snapshot,
                const game::Memo& memo, const Surroundings& around);

/// Whether solving it could hold up an I/O thread.
inline bool is_long_search(const game::Puzzle& puzzle, const solver::Restrictions& restrictions) {
  return puzzle.numbers.size() + (restrictions.missing_card ? 1 : 0) > game::cards_in_hand;
}
inline bool is_long_search(const game::Question& question) {
  return is_long_search(question.exercise.puzzle, question.exercise.restrictions);
}

/// Carries a search out, and notes in the memo how far its last reply goes.
chat::Replies answer(const act::Search& search, const wording::ReplyWriter& writer,
                     wording::SolutionCache& cache, game::Memo& memo);

}  // namespace bot24::service
