#include "bot/service/exchange.hpp"

#include "bot/chat/text.hpp"
#include "bot/chat/wording/wording.hpp"
#include "bot/game/turn.hpp"
#include "bot/service/forgetting.hpp"
#include "bot/service/stored_replies.hpp"

namespace bot24::service {
namespace {

namespace outcome = game::outcome;

constexpr std::size_t leaderboard_length = 10;
/// Five minutes of a Telegram group's pace.
constexpr std::size_t max_waiting_replies = 100;

game::Date monday_of(game::Date date) {
  return date - (std::chrono::weekday{date} - std::chrono::Monday);
}

game::Outcome make_room(store::Transaction& transaction, const game::Table& table,
                        const std::string& user, const std::optional<RoomPlan>& plan) {
  if (!plan) return outcome::Notice::no_rooms;
  if (plan->is_room(table.chat)) return outcome::Room{plan->link_prefix + table.chat.id};
  if (!plan->may_make(table.chat.platform + ":" + user)) return outcome::Notice::rooms_full;
  const std::string id = plan->new_id();
  if (!transaction.rooms.add(id, table.now, plan->max_rooms)) return outcome::Notice::rooms_full;
  return outcome::Room{plan->link_prefix + id};
}

/// Joins an outcome to the rows that the game does not hold.
void settle(store::Transaction& transaction, const game::Table& table, const game::Actor& actor,
            game::Outcome& told) {
  if (auto* board = std::get_if<outcome::Leaderboard>(&told)) {
    const auto week = board->this_week ? std::optional{monday_of(table.today.date)} : std::nullopt;
    board->entries = transaction.scores.top(table.chat, week, leaderboard_length);
  } else if (auto* record = std::get_if<outcome::Record>(&told)) {
    record->totals = transaction.scores.totals(table.chat.platform, actor.person);
  } else if (auto* solved = std::get_if<outcome::DailySolved>(&told)) {
    solved->puzzle.solvers = transaction.puzzles.count_solver(solved->puzzle.date);
  } else if (std::holds_alternative<outcome::Named>(told)) {
    transaction.scores.list_publicly(table.chat.platform, actor.person.id);
  }
}

bool is_look_at_scores(const std::optional<game::Intent>& intent) {
  return intent && (std::holds_alternative<game::intent::Top>(*intent) ||
                    std::holds_alternative<game::intent::Stats>(*intent));
}

/// Returns false if the user is now forgotten.
bool take_turn(store::Transaction& transaction, game::Table& table, const Exchange& exchange,
               const Context& context) {
  const chat::User& user = exchange.message.user;
  const game::Player loaded = transaction.players.load(table.chat.platform, user.id);
  game::Actor actor{{user.id}, user.role, exchange.language, loaded};
  if (auto name = chat::tidy_name(user.name); !loaded.name_chosen && !name.empty()) {
    actor.record.name = std::move(name);
  }
  actor.person.name = actor.record.name;

  game::take_turn(table, actor, *exchange.intent);

  for (const auto& gain : table.awards) {
    transaction.scores.add(table.chat, monday_of(table.today.date), gain, loaded.name_chosen);
  }
  for (auto& told : table.outcomes) {
    if (std::holds_alternative<outcome::Forgotten>(told)) {
      erase_user(transaction, table, user.id);
      return false;
    }
    if (std::holds_alternative<outcome::Room>(told)) {
      told = make_room(transaction, table, user.id, context.rooms);
    }
    settle(transaction, table, actor, told);
  }
  // Looking at the scores makes no player of a stranger.
  const bool is_stranger = is_look_at_scores(exchange.intent) && loaded == game::Player{};
  if (actor.record != loaded && !is_stranger)
    transaction.players.save(table.chat.platform, user.id, actor.record);
  return true;
}

store::Topic topic_of(const chat::Replies& replies, const game::ChatState& state) {
  const bool misses_open_round = replies.size() == 1 && replies[0].kind == chat::Kind::wrong &&
                                 state.round && replies[0].puzzle == state.round->puzzle;
  return misses_open_round ? store::Topic::wrong_answer : store::Topic::reply;
}

/// Turns a question away while its chat is too far behind the platform's pace, and says so once.
/// A move of the game always counts.
std::optional<Committed> shed(store::Transaction& transaction, Context& context, game::Reach reach,
                              const Exchange& exchange) {
  const chat::Message& message = exchange.message;
  if (message.route != chat::Route::outbox || exchange.replies.empty()) return {};
  const auto waiting = transaction.outbox.waiting(message.chat);
  if (waiting.size() < max_waiting_replies) return {};
  context.metrics.note_refusal(Metrics::Refusal::busy);
  if (std::ranges::count(waiting, store::Topic::busy) > 0) return Committed{};
  Sitting sitting(transaction, context, message.chat, reach);
  const auto speaker = sitting.speaker(exchange.language, message.max_reply_bytes);
  sitting.queue({.chat = message.chat,
                 .reply_token = message.reply_token,
                 .topic = store::Topic::busy,
                 .expires_at = sitting.table().now + push_lifetime},
                {chat::apologise(speaker, chat::Trouble::busy)});
  return Committed{{}, sitting.has_queued(), chat::Kind::error};
}

}  // namespace

Committed commit(store::Transaction& transaction, Context& context, game::Reach reach,
                 const Exchange& exchange) {
  const chat::Message& message = exchange.message;
  // Its twin may have been committed since this one was read.
  if (const auto stored = transaction.messages.replies_to(message.chat, message.id)) {
    return {repeat(message, *stored)};
  }
  if (auto refusal = shed(transaction, context, reach, exchange)) return std::move(*refusal);
  const bool in_room = context.rooms && context.rooms->is_room(message.chat);
  if (in_room && !transaction.rooms.touch(message.chat.id, context.now())) return {};

  Sitting sitting(transaction, context, message.chat, reach);
  game::Table& table = sitting.table();
  chat::Replies replies = exchange.replies;
  bool remembered = true;
  transaction.players.lock(message.chat.platform, message.user.id);
  if (message.event == chat::Event::left) {
    sitting.leave();
  } else {
    sitting.fire_timers();
    if (exchange.intent) {
      remembered = take_turn(transaction, table, exchange, context);
      replies = sitting.take_replies(exchange.language, message.max_reply_bytes);
    }
    sitting.add_held_pushes(replies, message.max_reply_bytes);
  }

  const bool responds = message.route == chat::Route::response;
  // A look at the scores changes nothing, so it works on a full disk and stores nobody's name.
  const bool only_looks = is_look_at_scores(exchange.intent) && responds && replies.size() == 1;
  if (remembered && !only_looks) transaction.players.note_visit(message.chat, message.user.id);
  if (!message.id.empty() && !only_looks) {
    auto people = people_named(replies, sitting.state_before());
    if (remembered) people.push_back(message.user.id);
    // Only a response is ever given again.
    transaction.messages.record(message.chat, message.id, people,
                                responds ? encode_replies(replies) : "[]", table.now);
  }
  const auto kind = replies.empty() ? std::nullopt : std::optional(replies.front().kind);
  if (!responds && !replies.empty()) {
    sitting.queue({.chat = message.chat,
                   .reply_token = message.reply_token,
                   .topic = topic_of(replies, table.state),
                   .expires_at = table.now + push_lifetime},
                  replies);
    replies.clear();
  }
  sitting.save();
  return {std::move(replies), sitting.has_queued(), kind};
}

chat::Replies repeat(const chat::Message& message, std::string_view stored_replies) {
  return message.route == chat::Route::response ? decode_replies(stored_replies) : chat::Replies{};
}

}  // namespace bot24::service
