#pragma once

#include "bot/chat/message.hpp"
#include "bot/chat/reply.hpp"
#include "bot/game/question.hpp"
#include "bot/reading/reader.hpp"

namespace bot24::reading {

using chat::Event;
using chat::Kind;
using chat::Message;
using chat::Reply;
using chat::Suggestion;

inline constexpr std::size_t max_memo_text_bytes = 1000;

/// What the bot remembers of one person's last messages in one chat.
struct Memo {
  std::optional<game::Exercise> exercise;
  /// How far they have got with it.
  int hints = 0;
  std::size_t listed = 0;
  /// The chat's `deal_mark` at the time. Once that changes, a dealt hand is the newer one.
  std::uint16_t mark = 0;
  /// Their messages since then that were not understood.
  int misses = 0;
  /// The solution that was explained last.
  int solution = 1;
  /// Their true steps on the hand, and the message with several hands that it came in. A text past
  /// `max_memo_text_bytes` is not kept.
  std::string steps;
  std::string sheet;

  bool operator==(const Memo&) const = default;
};

inline constexpr std::chrono::minutes memo_lifetime{30};

struct RememberedHand {
  game::Hand hand;
  /// An answer to it is under way.
  bool has_steps = false;
};

/// The hand that a person brought or was dealt within `memo_lifetime`, if any.
std::optional<RememberedHand> remembered_hand(const std::optional<Memo>& memo,
                                              const game::ChatState& state, game::Instant now);

/// Changes when a hand is dealt, and when its round ends.
std::uint16_t deal_mark(const game::ChatState& state);

/// Whether the memo has a part in what the message means.
bool needs_memo(const Reading& reading);

/// Gives a request that names no hand the open round's, the remembered one, or the last one dealt.
/// No `FollowUp` is left afterwards.
/// A step of an answer, or a message that is not understood, changes the memo.
void follow_up(Reading& reading, const Reader& reader, const Message& message,
               const game::ChatState& state, Memo& memo);

/// The memo once a question is answered. `reply` is null where the hand is in play.
Memo memo_after(const game::Question& question, const Reply* reply, const game::ChatState& state,
                const Memo& before);

}  // namespace bot24::reading
