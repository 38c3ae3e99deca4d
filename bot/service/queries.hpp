#pragma once

#include "bot/async/waiting.hpp"
#include "bot/chat/message.hpp"
#include "bot/game/basics.hpp"
#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/game/player.hpp"
#include "bot/game/state.hpp"
#include "bot/store/outbox.hpp"

namespace bot24::service {

struct Context;

/// A direct chat as it stands, with its player and the puzzle of its own date, for a platform that
/// draws the game itself.
struct ChatView {
  game::ChatState state;
  game::Player player;
  game::Standing totals;
  game::DailyPuzzle today;
  /// The puzzle that was asked for, if that is an earlier one.
  std::optional<game::DailyPuzzle> earlier;
  /// When `today` ends.
  game::Instant midnight;
  std::string signature;
};

/// A line of a daily puzzle's ranking.
struct RankedSolver {
  /// From 1.
  std::size_t place = 0;
  /// Empty if they have none to show.
  std::string name;
  game::DailySolver solver;
};

/// Reads that wait for no writer, and see every change committed before the call. They throw if
/// the store fails.
class Queries {
 public:
  explicit Queries(Context& context) : context_(context) {}

  /// As the sender of that message finds it.
  awaitable<ChatView> direct_chat(chat::Message message, std::optional<game::Date> earlier = {},
                                  game::Series series = game::Series::main);
  /// The best of that date's solvers on the chat's platform, and the user if they come further
  /// down.
  awaitable<std::vector<RankedSolver>> daily_ranking(game::Chat chat, std::string user,
                                                     game::Date date);
  /// Without a date it is today's, by the service's zone. Empty for a later one, or one
  /// that is not chosen yet.
  awaitable<game::Hand> daily_hand(std::optional<game::Date> date, game::Series series);
  /// Each chat's open round, if it has one.
  awaitable<std::vector<std::optional<game::Round>>> open_rounds(std::vector<game::Chat> chats);
  /// Empty unless the chat has set one.
  awaitable<std::string> chosen_zone(game::Chat chat);
  /// One for each platform that was started.
  awaitable<std::vector<store::Backlog>> backlog();

 private:
  Context& context_;
};

}  // namespace bot24::service
