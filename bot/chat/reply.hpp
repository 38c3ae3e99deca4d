#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::chat {

enum class Kind {
  solutions,
  no_solution,
  steps,
  hint,
  round_started,
  correct,
  wrong,
  late,
  round_over,
  match_over,
  leaderboard,
  stats,
  daily,
  subscribed,
  unsubscribed,
  settings,
  room,
  help,
  error,
};

std::string_view name_of(Kind kind);

struct Suggestion {
  /// Short enough for a button.
  std::string label;
  /// What to send, in a form that works in this chat.
  std::string command;
};

struct Entry {
  std::string user;
  std::string name;
  std::int64_t points = 0;
  std::int64_t wins = 0;
};

struct Reply {
  Kind kind = Kind::error;
  /// Plain text, which may hold users' names: a platform escapes it for its own markup.
  std::string text;
  std::string language;
  std::vector<Suggestion> suggestions;

  std::optional<game::Puzzle> puzzle;
  /// The puzzle is being dealt, so a picture of its cards suits the reply.
  bool shows_cards = false;
  std::optional<std::vector<Entry>> entries;
  std::optional<std::int64_t> wins;
  std::optional<int> streak;
  /// As `2026-12-25`.
  std::optional<std::string> date;
  std::optional<std::string> url;
};

using Replies = std::vector<Reply>;

/// The replies' texts as one message, a blank line between them.
std::string joined_text(const Replies& replies);

/// The suggestions that still apply after all the replies.
std::vector<Suggestion> joined_suggestions(const Replies& replies);

/// The suggestions as one line to type from, for platforms without buttons. Empty if none.
std::string suggestion_line(const Replies& replies);

/// At most `max_bytes` of the text, ending at a whole line if it has to be cut.
std::string_view cut_to_fit(std::string_view text, std::size_t max_bytes);

}  // namespace bot24::chat
