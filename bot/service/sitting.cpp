#include "bot/service/sitting.hpp"

#include "bot/chat/message.hpp"
#include "bot/chat/wording/wording.hpp"
#include "bot/game/daily.hpp"
#include "bot/game/dealing.hpp"
#include "bot/game/subscription.hpp"
#include "bot/game/zone.hpp"
#include "bot/service/stored_replies.hpp"

namespace bot24::service {
namespace {

using store::Topic;

bool ends_round(const game::Outcome& outcome) {
  const auto* won = std::get_if<game::outcome::Won>(&outcome);
  return (won != nullptr && !won->find_all) ||
         std::holds_alternative<game::outcome::RoundOver>(outcome);
}

}  // namespace

store::Timers timers_of(const game::ChatState& state, const game::Rules& rules) {
  return {state.round ? state.round->running_deadline() : std::nullopt,
          game::next_push_at(state, rules)};
}

Sitting::Sitting(store::Transaction& transaction, Context& context, const game::Chat& chat,
                 game::Reach reach)
    : transaction_(transaction),
      context_(context),
      random_(context.seed++),
      loaded_(transaction.chats.load(chat)),
      table_{.chat = chat,
             .rules = context.rules,
             .now = context.now(),
             .reach = reach,
             .random = random_,
             .state = loaded_} {
  const auto today = game::local_date(table_.now, game::zone_of(loaded_, context.rules));
  table_.yesterday = transaction.puzzles.on(today - std::chrono::days{1});
  table_.today = transaction.puzzles.on(today);
}

chat::Speaker Sitting::speaker(const std::string& language, std::size_t room) const {
  const auto& chosen = table_.state.settings.language;
  return {context_.catalogues[chosen.empty() ? language : chosen], table_.chat.group, room};
}

chat::Replies Sitting::take_replies(const std::string& language, std::size_t room) {
  const auto voice = speaker(language, room);
  chat::Replies replies;
  for (const auto& outcome : std::exchange(table_.outcomes, {})) {
    if (ends_round(outcome)) transaction_.outbox.drop(table_.chat, Topic::wrong_answer);
    replies.push_back(chat::word(voice, outcome));
  }
  return replies;
}

void Sitting::fire_timers() {
  game::expire_round(table_);
  if (!table_.outcomes.empty()) {
    push(Topic::timeout, table_.state.order.voice, table_.now + push_lifetime);
  }
  game::push_daily(table_);
  if (!table_.outcomes.empty()) {
    push(Topic::daily, table_.state.subscription->voice, game::end_of_day(table_));
  }
}

void Sitting::push(Topic topic, const game::Voice& voice, game::Instant expires_at) {
  game::Chat chat = table_.chat;
  chat.thread = voice.thread;
  queue({.chat = std::move(chat), .topic = topic, .expires_at = expires_at},
        take_replies(voice.language, chat::usual_reply_bytes));
}

void Sitting::queue(store::Queued push, const chat::Replies& replies) {
  auto& round = table_.state.round;
  if (round && round->opened_at == table_.now &&
      std::ranges::count(replies, chat::Kind::round_started, &chat::Reply::kind) > 0) {
    push.topic = Topic::deal;
    round->on_its_way = true;
  }
  push.replies = encode_replies(replies);
  push.queued_at = table_.now;
  push.held = table_.reach == game::Reach::never;
  transaction_.outbox.add(push);
  queued_ = queued_ || !push.held;
}

void Sitting::add_held_pushes(chat::Replies& replies, std::size_t room) {
  bool timeout_told = false;
  for (const auto& held : transaction_.outbox.held(table_.chat, table_.now)) {
    const auto pushed = decode_replies(held.replies);
    if (held.topic != Topic::daily || is_todays_unseen_puzzle(pushed)) {
      auto joined = replies;
      joined.insert(joined.end(), pushed.begin(), pushed.end());
      if (!replies.empty() && chat::joined_text(joined).size() > room) break;
      replies = std::move(joined);
      note_seen(held.topic, table_.now);
      timeout_told = timeout_told || held.topic == Topic::timeout;
    }
    transaction_.outbox.remove(held.id);
  }
  if (!timeout_told) return;
  game::resume_match(table_);
  std::ranges::move(take_replies(table_.state.order.voice.language, room),
                    std::back_inserter(replies));
}

bool Sitting::is_todays_unseen_puzzle(const chat::Replies& replies) const {
  const auto today = table_.today.date;
  const auto shown = game::open_sheets(table_.state, today);
  return replies.at(0).date == game::iso_date(today) &&
         std::ranges::count(shown, today, &game::DailySheet::date) == 0;
}

void Sitting::note_seen(Topic topic, game::Instant at) {
  if (topic == Topic::deal) game::start_clock(table_, at);
  if (topic == Topic::daily) game::mark_daily_shown(table_);
  if (topic == Topic::timeout && table_.state.last_round) table_.state.last_round->unseen = false;
}

void Sitting::leave() {
  table_.state.subscription.reset();
  table_.state.round.reset();
  table_.state.match.reset();
  transaction_.outbox.drop(table_.chat);
}

void Sitting::save(bool always) {
  if (table_.state == loaded_ && !always) return;
  if (table_.state == game::ChatState{}) return transaction_.chats.erase(table_.chat);
  transaction_.chats.save(table_.chat, table_.state, timers_of(table_.state, context_.rules));
}

}  // namespace bot24::service
