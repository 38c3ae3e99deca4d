#include "bot/service/apply.hpp"

#include "bot/async/backoff.hpp"
#include "bot/service/chat_transaction.hpp"
#include "bot/service/stored_replies.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::service {
namespace {

namespace event = game::event;
using Result = Delivery::Result;
using store::Urgency;

/// So many wait only for a chat that cannot be reached, or whose replies fill each message.
constexpr std::size_t max_waiting_replies = 100;

/// Turns a question away while its chat is too far behind the platform's pace, and says so once.
/// A move of the game always counts.
std::optional<Committed> shed(store::Transaction& tables, Context& context,
                              ChatTransaction& transaction, const Request& request) {
  const chat::Message& message = request.message;
  if (message.route == chat::Route::response || request.decision.replies().empty()) return {};
  const auto waiting = tables.outbox.waiting(message.chat);
  if (waiting.size() < max_waiting_replies) return {};
  context.metrics.note_refusal(Metrics::Refusal::busy);
  const store::Label busy{.key = "busy"};
  if (std::ranges::count(waiting, busy.key) > 0) return Committed{};
  // It leaves no visit, by which `forget me` would find its asker.
  transaction.queue_reply(
      {{wording::word(transaction.writer(), game::Notice{"trouble.busy"})}, busy},
      ChatTransaction::Asker::unnamed);
  return Committed{{}, true, chat::Kind::error};
}

/// Adds the pushes that wait for a reply, as far as they fit.
void add_held_pushes(store::Transaction& tables, ChatTransaction& transaction,
                     const chat::Message& message, Outgoing& answer) {
  const game::Instant now = transaction.game().now;
  const auto fits = [&](const chat::Replies& replies) {
    return chat::joined_text(transaction.with_names(replies)).size() <= message.max_reply_bytes;
  };
  for (const auto& held : tables.outbox.held(message.chat, now)) {
    if (game::is_worth_sending(transaction.game(), held.label.news)) {
      auto joined = answer.replies;
      std::ranges::move(decode_replies(held.replies), std::back_inserter(joined));
      if (!answer.replies.empty() && !fits(joined)) break;
      // It must no longer be dropped in favour of something newer.
      answer.label.key.clear();
      if (answer.label.is_minor_verdict()) answer.label.urgency = Urgency::game;
      auto next = transaction.play(
          event::Delivered{held.label.news, event::Delivered::How::with_a_reply, now});
      std::ranges::move(next.replies, std::back_inserter(joined));
      answer.replies = std::move(joined);
      if (next.label.news.kind == game::News::Kind::deal) answer.label = next.label;
    }
    tables.outbox.remove(held.id);
  }
}

Committed apply_input(store::Transaction& tables, Context& context, const game::Chat& chat,
                      const Request& request) {
  const chat::Message& message = request.message;
  tables.players.lock(chat.platform, message.user.id);
  ChatTransaction transaction(tables, context, chat, &request);
  // A redelivery of this message may have been committed since this one was read.
  if (const auto& stored = transaction.stored_replies())
    return {transaction.with_names(repeat(message, *stored))};
  if (auto refusal = shed(tables, context, transaction, request)) return std::move(*refusal);
  if (context.is_room(chat) && !tables.rooms.touch(chat.id, context.now())) return {};

  Outgoing answer{request.decision.replies()};
  if (message.event == chat::Event::left) {
    transaction.leave();
  } else {
    const bool pushed = transaction.fire_timers();
    if (request.decision.intent() != nullptr) answer = transaction.play_request();
    if (request.decision.owes_push || pushed) add_held_pushes(tables, transaction, message, answer);
  }
  transaction.record_message(answer.replies);

  const auto kind =
      answer.replies.empty() ? std::nullopt : std::optional(answer.replies.front().kind);
  chat::Replies response;
  if (message.route == chat::Route::response) {
    response = transaction.with_names(std::move(answer.replies));
  } else if (kind) {
    transaction.queue_reply(std::move(answer));
  }
  Committed committed = transaction.save();
  committed.replies = std::move(response);
  committed.kind = kind;
  return committed;
}

Committed apply_input(store::Transaction& tables, Context& context, const game::Chat& chat, Tick) {
  ChatTransaction transaction(tables, context, chat);
  transaction.fire_timers();
  return transaction.save(true);
}

/// Keeps a row that is to be sent again, or to ride on a reply. False if it is done with.
bool keep_for_later(store::Outbox& outbox, store::Queued row, const Delivery& delivery,
                    game::Instant now) {
  if (delivery.result == Result::hold) {
    outbox.hold(row.id);
    return true;
  }
  const bool first_doubt =
      delivery.result == Result::unknown && !std::exchange(row.unconfirmed, true);
  if (delivery.result != Result::retry && !first_doubt) return false;
  const bool was_asked = delivery.retry_after.count() > 0;
  const game::Duration wait = was_asked ? delivery.retry_after : async::backoff(row.attempts++);
  outbox.postpone(row, now + wait);
  return true;
}

Committed apply_input(store::Transaction& tables, Context& context, const game::Chat& chat,
                      const SendEnded& ended) {
  using How = event::Delivered::How;
  const auto& [merged, delivery, began] = ended;
  std::vector<game::News> told;
  const auto remove = [&](const store::Queued& row) {
    tables.outbox.remove(row.id);
    // A row that was tried before may have been queued while the chat was out of reach.
    const Reach reach = row.attempts > 0 ? Reach::sometimes : context.reach_of(chat);
    if (game::awaits_delivery(row.label.news, reach)) told.push_back(row.label.news);
  };
  bool all_kept = !merged.rows.empty();
  for (const auto& row : merged.rows) {
    if (keep_for_later(tables.outbox, row, delivery, context.now())) continue;
    remove(row);
    all_kept = false;
  }
  // A dropped deal's clock must not start before the row that stands for it has gone.
  for (const auto& row : merged.dropped) {
    if (!all_kept) {
      remove(row);
    } else if (delivery.result == Result::hold) {
      tables.outbox.remove(row.id);
    }
  }

  const bool gone = delivery.result == Result::gone;
  if (!gone && told.empty()) return {};
  ChatTransaction transaction(tables, context, chat);
  if (gone) {
    transaction.leave();
  } else {
    const How how = delivery.result == Result::refused ? How::refused : How::sent;
    for (const auto& news : told) transaction.play(event::Delivered{news, how, began});
  }
  transaction.save();
  return {};
}

}  // namespace

Committed apply(store::Transaction& tables, Context& context, const game::Chat& chat,
                const Input& input) {
  return std::visit([&](const auto& what) { return apply_input(tables, context, chat, what); },
                    input);
}

chat::Replies repeat(const chat::Message& message, std::string_view stored_replies) {
  return message.route == chat::Route::response ? decode_replies(stored_replies) : chat::Replies{};
}

}  // namespace bot24::service
