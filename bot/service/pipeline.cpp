#include "bot/service/pipeline.hpp"

#include <fmt/format.h>

#include "bot/game/turn.hpp"
#include "bot/service/bot.hpp"

namespace bot24::service {
namespace {

using chat::Event;
using chat::Replies;
using chat::Trouble;

/// What a list leaves free for the pushes that ride behind it.
constexpr std::size_t room_for_pushes = 700;

game::intent::Answer* answer_in(chat::Reading& reading) {
  return std::get_if<game::intent::Answer>(std::get_if<game::Intent>(&reading.meaning));
}

chat::Reading read_text(const chat::Reader& reader, const chat::Message& message,
                        const game::ChatState& state, const game::HandsInPlay& hands) {
  if (message.event != Event::text) return {chat::Silence{}};
  chat::Situation situation{.group = message.chat.group,
                            .addressed = message.addressed,
                            .listen = state.settings.listen,
                            .open_hand = hands.round,
                            .daily_hands = hands.daily,
                            .language = state.settings.language,
                            .fallback_language = message.language};
  if (!hands.just_ended.empty()) {
    situation.recent_hand = hands.just_ended.front();
    // Earlier hands are heard as a daily one is: only with exactly their numbers.
    situation.daily_hands.insert(situation.daily_hands.end(), hands.just_ended.begin() + 1,
                                 hands.just_ended.end());
  }
  auto reading = reader.read(message.text, situation);
  auto* answer = answer_in(reading);
  if (answer == nullptr) return reading;
  answer->text = message.text;
  if (state.round && !state.round->steps_so_far.empty()) {
    auto together = reader.read(state.round->steps_so_far + "\n" + message.text, situation);
    if (auto* continued = answer_in(together)) answer->continued = std::move(continued->attempt);
  }
  return reading;
}

/// The reply to a message that asks nothing of the game, if it gets one.
std::optional<chat::Reply> small_talk(const chat::Message& message, const chat::Reading& reading,
                                      const std::optional<game::Round>& round,
                                      const chat::Speaker& speaker) {
  if (message.event == Event::arrived) return chat::welcome(speaker);
  if (message.event == Event::unreadable && !message.chat.group && !message.silent_fallback) {
    return chat::cannot_read(speaker);
  }
  if (const auto* complaint = std::get_if<chat::Complaint>(&reading.meaning)) {
    return chat::word(speaker, *complaint);
  }
  const auto* help = std::get_if<chat::Help>(&reading.meaning);
  if (help != nullptr && (help->asked || !message.silent_fallback)) {
    return round && !help->asked ? chat::remind(speaker, round->puzzle)
                                 : chat::word(speaker, *help);
  }
  return std::nullopt;
}

bool push_is_owed(const store::Snapshot& snapshot, game::Instant now) {
  const auto& round = snapshot.state.round;
  return snapshot.push_waits || (round && round->running_deadline() && *round->deadline <= now);
}

}  // namespace

Pipeline::Pipeline(store::Store& store, Context& context, RateLimit& limit, Workers& workers)
    : store_(store),
      context_(context),
      limit_(limit),
      workers_(workers),
      peeks_(store),
      reader_(context.catalogues) {}

awaitable<Replies> Pipeline::handle(chat::Message message, Courier* courier) {
  const auto began = std::chrono::steady_clock::now();
  Exchange exchange{std::move(message)};
  Committed result = co_await respond(exchange, courier);
  if (!result.replies.empty()) result.kind = result.replies.front().kind;
  context_.metrics.note_message(exchange.message.chat.platform, result.kind,
                                std::chrono::steady_clock::now() - began);
  co_return std::move(result.replies);
}

awaitable<Committed> Pipeline::respond(Exchange& exchange, Courier* courier) {
  const chat::Message& message = exchange.message;
  const auto now = context_.now();
  store::Snapshot snapshot;
  try {
    co_await peeks_.peek(message, now, snapshot);
  } catch (const store::Failure& failure) {
    // Solving goes on, with the defaults.
    context_.faults.note(fmt::format("store: cannot read a chat: {}", failure.what()));
  }
  if (snapshot.stored_replies) co_return Committed{repeat(message, *snapshot.stored_replies)};

  const game::ChatSettings& settings = snapshot.state.settings;
  const auto hands = game::hands_in_play(snapshot.state, context_.rules, now);
  auto reading = read_text(reader_, message, snapshot.state, hands);
  exchange.language = reading.language.empty() ? message.language : reading.language;
  const bool push_owed = push_is_owed(snapshot, now);
  const chat::Speaker speaker(
      context_.catalogues[settings.language.empty() ? exchange.language : settings.language],
      message.chat.group,
      message.max_reply_bytes -
          (push_owed ? std::min(room_for_pushes, message.max_reply_bytes / 2) : 0));

  if (auto* intent = std::get_if<game::Intent>(&reading.meaning)) {
    exchange.intent = std::move(*intent);
  } else if (auto reply = small_talk(message, reading, snapshot.state.round, speaker)) {
    exchange.replies.push_back(std::move(*reply));
  } else if (message.event != Event::left && (message.chat.group || !push_owed)) {
    co_return Committed{};
  }

  const auto verdict = message.event == Event::left
                           ? RateLimit::Verdict::allowed
                           : limit_.count(message.chat.platform, message.user.id, now);
  if (verdict != RateLimit::Verdict::allowed) {
    context_.metrics.note_refusal(Metrics::Refusal::too_fast);
  }
  if (verdict == RateLimit::Verdict::refused) co_return Committed{};
  if (verdict == RateLimit::Verdict::first_refusal) {
    context_.faults.note(message.chat.platform + ": a user is past limits.messages_per_minute");
    exchange.intent.reset();
    exchange.replies = {chat::apologise(speaker, Trouble::too_fast)};
  }

  auto question = exchange.intent ? game::question_in(*exchange.intent, settings) : std::nullopt;
  if (question && !hands.guard(question->puzzle)) {
    exchange.intent.reset();
    if (is_long_search(question->puzzle)) {
      auto reply = co_await search(std::move(*question), speaker);
      exchange.replies.push_back(std::move(reply));
    } else {
      exchange.replies.push_back(answers_.to(*question, speaker));
    }
  }

  const bool must_commit = exchange.intent || push_owed || message.event == Event::left ||
                           message.route == chat::Route::outbox;
  if (must_commit) {
    auto committed = co_await try_to_commit(exchange, courier);
    if (committed) co_return std::move(*committed);
    if (exchange.intent) exchange.replies = {chat::apologise(speaker, Trouble::store_failed)};
  }
  co_return Committed{std::move(exchange.replies)};
}

awaitable<chat::Reply> Pipeline::search(game::Question question, const chat::Speaker& speaker) {
  chat::Reply reply;
  try {
    auto finished = workers_.run([&] { reply = answers_.to(question, speaker); });
    co_await std::move(finished);
  } catch (const Busy&) {
    context_.metrics.note_refusal(Metrics::Refusal::busy);
    reply = chat::apologise(speaker, Trouble::busy);
  }
  co_return reply;
}

awaitable<std::optional<Committed>> Pipeline::try_to_commit(const Exchange& exchange,
                                                            Courier* courier) {
  const Reach reach = courier != nullptr ? courier->reach(exchange.message.chat) : Reach::never;
  Committed committed;
  store::Store::Work work = [&](store::Transaction& transaction) {
    committed = commit(transaction, context_, reach, exchange);
  };
  try {
    co_await transact(store_, exchange.message.chat, std::move(work));
  } catch (const std::exception& error) {
    context_.faults.note(fmt::format("store: cannot save a message: {}", error.what()));
    context_.metrics.note_refusal(Metrics::Refusal::store_failed);
    co_return std::nullopt;
  }
  if (committed.queued) courier->note_queued();
  co_return committed;
}

}  // namespace bot24::service
