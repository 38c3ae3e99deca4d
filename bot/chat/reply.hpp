#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::chat {

// Replies are stored under the described names: one may be added, but renaming one takes a
// migration.
BOOST_DEFINE_ENUM_CLASS(Kind, solutions, no_solution, steps, hint, round_started, correct, wrong,
                        late, round_over, match_over, leaderboard, stats, daily, subscribed,
                        unsubscribed, settings, room, paused, league, help, error)

using game::name_of;
inline constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::error) + 1;

struct Suggestion {
  /// Short enough for a button.
  std::string label;
  /// What to send, in a form that works in this chat.
  std::string command;
};
BOOST_DESCRIBE_STRUCT(Suggestion, (), (label, command))

/// The ways from a group's post to a place where an answer spoils nothing.
struct PrivateAnswer {
  std::string label;
  /// To be sent by the member in their direct chat. It has only letters, digits and `-`.
  std::string command;
  /// The page. Empty if there is none to link to.
  std::string url;
  /// Tells the member to send the command, where no button can.
  std::string instruction;
};
BOOST_DESCRIBE_STRUCT(PrivateAnswer, (), (label, command, url, instruction))

struct Entry {
  std::string user;
  std::string name;
  std::int64_t points = 0;
  std::int64_t wins = 0;
};
BOOST_DESCRIBE_STRUCT(Entry, (), (user, name, points, wins))

struct Reply {
  Kind kind = Kind::error;
  /// Plain text, which may hold users' names: a platform escapes it for its own markup.
  std::string text;
  std::string language;
  std::vector<Suggestion> suggestions;

  std::optional<game::Puzzle> puzzle;
  /// The homework rules that were applied to it, as the solve API names them.
  std::optional<std::vector<std::string>> rules;
  /// The puzzle is being dealt, so a picture of its cards suits the reply.
  bool shows_cards = false;
  std::optional<std::vector<Entry>> entries;
  /// The asker's in a ranking, from 1.
  std::optional<std::int64_t> place;
  std::optional<PrivateAnswer> private_answer;
  std::optional<std::int64_t> wins;
  std::optional<int> streak;
  /// As `2026-12-25`.
  std::optional<std::string> date;
  /// A subscription's, as `19:00`.
  std::optional<std::string> time;
  /// A subscription's, where Monday is 1.
  std::optional<std::vector<int>> weekdays;
  /// After a true step, for a player who is told: whether the target can still be reached.
  std::optional<bool> can_finish;
  std::optional<std::string> url;
  /// The ids of the people named. The texts hold marks in place of names until `fill_in_names`.
  std::optional<std::vector<std::string>> people;
  /// How many of its hand's solutions have been listed, with this reply's. It is not stored.
  std::size_t listed = 0;
  /// Stands for a verdict among many, where its first line would be too long.
  std::optional<std::string> brief;
  /// The text with the name of whom it is for, for a message that answers others too.
  std::optional<std::string> with_addressee;
  /// What an answer earned, or a player's total.
  std::optional<std::int64_t> points;
  std::optional<int> rating;
  /// After a true step, for a page: the numbers that are left, and each step's `postfix_of` on a
  /// line.
  std::optional<std::vector<std::string>> numbers_left;
  std::optional<std::string> steps;
  /// Set if its addressee has been erased.
  std::optional<bool> forgotten;
  /// For a platform that can answer in private, where its kind does not decide. It is not stored.
  std::optional<bool> is_private;
};
BOOST_DESCRIBE_STRUCT(Reply, (),
                      (kind, text, language, suggestions, puzzle, shows_cards, entries, wins,
                       streak, date, url, people, brief, with_addressee, points, rating,
                       numbers_left, steps, forgotten, rules, time, weekdays, can_finish, place,
                       private_answer))
using Replies = std::vector<Reply>;

/// The ids of all whom the replies name or rank, each once.
std::vector<std::string> people_in(std::span<const Reply> replies);

/// The replies' texts as one message, a blank line between them.
std::string joined_text(const Replies& replies);

/// The suggestions that still apply after all the replies. They live as long as those.
std::span<const Suggestion> joined_suggestions(const Replies& replies);
void joined_suggestions(Replies&& replies) = delete;

/// The last that the replies have, or null.
const PrivateAnswer* private_answer_in(const Replies& replies);

/// The suggestions as one line to type from, for platforms without buttons. Empty if none.
std::string suggestion_line(const Replies& replies);

/// At most `max_bytes` of the text, ending at a whole line if it has to be cut.
std::string_view cut_to_fit(std::string_view text, std::size_t max_bytes);

}  // namespace bot24::chat
