#include "bot/service/pipeline.hpp"

#include <fmt/format.h>
#include <boost/container_hash/hash.hpp>

#include "bot/game/daily/zone.hpp"
#include "bot/service/chat_transaction.hpp"
#include "bot/service/names.hpp"
#include "bot/service/random_id.hpp"

namespace bot24::service {
namespace {

/// A list of solutions is cut this much shorter, so that a waiting push fits in the same message.
constexpr std::size_t bytes_for_pushes = 700;

constexpr std::chrono::milliseconds time_for_news{25};

std::uint64_t key_of_sender(const chat::Message& message) {
  std::size_t key = std::hash<std::string>()(message.user.id);
  boost::hash_combine(key, std::hash<std::string>()(message.chat.platform));
  return key;
}

bool asks_for_solutions(const game::Question& question) {
  using enum game::Question::Wants;
  return (question.wants == solutions && question.listed == 0) || question.wants == easiest;
}

/// The question that would hold up an I/O thread, if the decision has one.
const game::Question* long_question_in(const Decision& decision) {
  const auto* search = std::get_if<act::Search>(&decision.act);
  if (search != nullptr && is_long_search(search->questions.back()))
    return &search->questions.back();
  const auto* write = std::get_if<act::Write>(&decision.act);
  return write != nullptr && write->search_first ? &*write->search_first : nullptr;
}

}  // namespace

Pipeline::Pipeline(Context& context, int messages_per_minute)
    : context_(context),
      message_limit_(messages_per_minute, std::chrono::minutes{1},
                     async::RateLimit::Recovery::with_all_uses_back),
      snapshots_(context.executor, context.store) {}

awaitable<Handled> Pipeline::handle(chat::Message message) {
  const auto began = std::chrono::steady_clock::now();
  message.strict = message.strict || context_.strict_platforms.contains(message.chat.platform);
  Job job{{std::move(message)}, context_.now()};
  co_await respond(job);
  auto* answer = std::get_if<act::Answer>(&job.request.decision.act);
  chat::Replies replies = answer != nullptr ? std::move(answer->replies) : chat::Replies{};
  const std::string& platform = job.request.message.chat.platform;
  context_.metrics.note_message(platform, replies.empty() ? job.kind : replies.front().kind,
                                std::chrono::steady_clock::now() - began);
  context_.usage.note_message(platform, job.counts, job.request.message.user.id, job.now);
  co_return Handled{std::move(replies), job.retry, job.request.decision.for_the_game,
                    job.request.snapshot.sender_is_banned};
}

awaitable<void> Pipeline::respond(Job& job) {
  Request& request = job.request;
  const chat::Message& message = request.message;
  const Decision& decision = request.decision;
  try {
    co_await snapshots_.read(message, job.now, request.snapshot);
    if (message.strict && !message.chat.group) job.posted_hand = co_await posted_hand(job.now);
  } catch (const store::Failure& failure) {
    // Solving goes on, with the defaults.
    context_.faults.note(fmt::format("store: cannot read a chat: {}", failure.what()));
  }
  if (const auto& stored = request.snapshot.stored_replies)
    co_return co_await answer_again(job, *stored);

  decide_on(job);
  // A program may send its next message to another replica faster than the news travels.
  if (decision.rests_on_memo && context_.store.peers().may_have_others() &&
      !request.snapshot.state.round && !message.chat.group) {
    co_await async::sleep_for(time_for_news);
    decide_on(job);
  }
  if (std::holds_alternative<act::Ignore>(decision.act)) {
    remember(job, decision.memo, {});
    // What passes for chatter may be the answer to a hand that could not be read.
    job.retry = !request.snapshot.state_text;
    co_return;
  }
  const bool has_left = message.event == chat::Event::left;
  if (!has_left && !admit(job)) co_return;
  job.counts.messages = has_left ? 0 : 1;

  if (long_question_in(decision) != nullptr) co_await search_at_length(job);
  if (std::holds_alternative<act::Search>(decision.act)) answer_search(job);
  remember(job, std::move(request.decision.memo), std::move(request.decision.looked_up));
  const auto* write = std::get_if<act::Write>(&decision.act);
  if (write != nullptr && write->access != commands::Access::anyone)
    co_await find_role(request.message, write->access);
  if (write != nullptr && commands::command_for(write->intent).makes_room) allot_room(job);

  bool responds =
      write == nullptr && !decision.owes_push && !has_left && message.route != chat::Route::outbox;
  if (responds && message.route == chat::Route::response_within_pace)
    responds = co_await claim_slot(message.chat);
  if (responds && decision.intent() != nullptr) co_await look_up(request);
  if (!responds || decision.intent() != nullptr) co_await commit(job);
}

void Pipeline::decide_on(Job& job) {
  Request& request = job.request;
  const game::Chat& chat = request.message.chat;
  request.memo = context_.recent.recall(chat, request.message.user.id, job.now);
  request.decision =
      decide(request.message, request.snapshot, request.memo,
             {context_.catalogues, context_.reader, context_.rules, context_.venue_of(chat),
              context_.reach_of(chat), job.now, job.posted_hand});
}

awaitable<game::Hand> Pipeline::posted_hand(game::Instant now) {
  const auto today = game::local_date(now, context_.rules.daily_zone);
  if (const auto known = posted_.get(); known.date == today) co_return known.hand;
  // Only a read, so that solving never waits for a write. A post has stored its hand.
  auto reading = read(context_.store, [today](store::Transaction& tables) {
    return tables.puzzles.up_to(today).back();
  });
  const auto puzzle = co_await std::move(reading);
  if (!puzzle.hand.empty()) posted_ = puzzle;
  co_return puzzle.hand;
}

awaitable<void> Pipeline::answer_again(Job& job, const std::string& stored_replies) {
  const chat::Message& message = job.request.message;
  auto reading = read(context_.store, [&](store::Transaction& tables) {
    auto replies = repeat(message, stored_replies);
    show_names(tables, context_, message.chat, replies);
    return replies;
  });
  try {
    auto replies = co_await std::move(reading);
    job.request.decision.act = act::Answer{std::move(replies)};
  } catch (const store::Failure& failure) {
    context_.faults.note(fmt::format("store: cannot read names: {}", failure.what()));
    job.retry = true;
  }
}

awaitable<bool> Pipeline::claim_slot(const game::Chat& chat) {
  // It must not overtake what waits for the same chat.
  auto reading = read(context_.store, [&](store::Transaction& tables) {
    return tables.outbox.waiting(chat).empty();
  });
  try {
    const bool is_next = co_await std::move(reading);
    if (!is_next) co_return false;
  } catch (const store::Failure&) {
    co_return false;
  }
  co_return co_await context_.pushers.at(chat.platform).claim_slot(chat);
}

bool Pipeline::admit(Job& job) {
  Request& request = job.request;
  const auto verdict = message_limit_.spend(key_of_sender(request.message), job.now);
  if (verdict.allowed()) return true;
  context_.metrics.note_refusal(Metrics::Refusal::user_limit);
  request.decision.act = act::Ignore{};
  if (!verdict.first_refusal) return false;
  context_.faults.note(request.message.chat.platform +
                       ": a user is past limits.messages_per_minute");
  apologise(request, "trouble.too_fast");
  return true;
}

void Pipeline::answer_search(Job& job) {
  Decision& decision = job.request.decision;
  const auto& search = std::get<act::Search>(decision.act);
  // A search is not stored, so a repeated delivery is answered anew.
  if (context_.recent.has_kept(job.request.message.chat, job.request.message.id)) {
    job.counts = {};
  } else {
    job.counts.solves = std::ranges::count_if(search.questions, asks_for_solutions);
  }
  decision.act =
      act::Answer{answer(search, writer_for(job.request), solutions_, decision.memo.value())};
}

awaitable<void> Pipeline::search_at_length(Job& job) {
  Request& request = job.request;
  try {
    auto finished = context_.workers.run([&] {
      if (request.decision.intent() == nullptr) return answer_search(job);
      const game::Question& question = *long_question_in(request.decision);
      request.searched.emplace(question, game::consult(question));
    });
    co_await std::move(finished);
  } catch (const async::Overloaded&) {
    context_.metrics.note_refusal(Metrics::Refusal::busy);
    apologise(request, "trouble.busy");
  }
}

void Pipeline::remember(Job& job, std::optional<game::Memo> memo,
                        std::vector<game::Puzzle> looked_up) {
  if (!memo && looked_up.empty()) return;
  const chat::Message& message = job.request.message;
  context_.recent.keep(message.chat, message.user.id, std::move(memo).value_or(job.request.memo),
                       std::move(looked_up), job.now, message.id);
}

awaitable<void> Pipeline::find_role(chat::Message& message, commands::Access access) {
  if (access == commands::Access::admins && context_.is_room(message.chat)) {
    // A stand-in host is an admin only of the match.
    const bool is_maker = co_await is_from_maker(message);
    message.user.role = is_maker ? game::Role::admin : game::Role::member;
  }
  Sender* sender = context_.sender_of(message.chat.platform);
  if (message.user.role == game::Role::unknown && sender != nullptr)
    message.user.role = co_await sender->role_of(message);
}

awaitable<bool> Pipeline::is_from_maker(const chat::Message& message) {
  auto reading = read(context_.store, [&](store::Transaction& tables) {
    return tables.rooms.find(message.chat.id).value_or(store::Room{}).maker == message.user.id;
  });
  try {
    co_return co_await std::move(reading);
  } catch (const store::Failure&) {
    co_return false;
  }
}

void Pipeline::allot_room(Job& job) {
  const chat::Message& message = job.request.message;
  if (context_.page_url_for(&message).empty() || context_.is_room(message.chat)) return;
  const auto may_make = [&](std::uint64_t key) {
    return context_.room_limit->spend(key, job.now).allowed();
  };
  if ((message.address && !may_make(*message.address)) || !may_make(key_of_sender(message))) {
    return context_.faults.note(message.chat.platform + ": someone is past web.rooms_per_day");
  }
  job.request.new_room_id = random_id();
}

awaitable<void> Pipeline::look_up(Request& request) {
  auto looking = read(context_.store, [&](store::Transaction& tables) {
    const auto access = ChatTransaction::Access::read;
    return ChatTransaction(tables, context_, request.message.chat, &request, access).look_up();
  });
  try {
    auto reply = co_await std::move(looking);
    if (reply) request.decision.act = act::Answer{{std::move(*reply)}};
  } catch (const std::exception& error) {
    // The move then goes to the writer, as any other does.
    context_.faults.note(fmt::format("store: cannot read the scores: {}", error.what()));
  }
}

awaitable<void> Pipeline::commit(Job& job) {
  Request& request = job.request;
  const game::Chat& chat = request.message.chat;
  try {
    auto done = transact(context_.store, chat, [&](store::Transaction& tables) {
      return apply(tables, context_, chat, std::cref(request));
    });
    Committed committed = co_await std::move(done);
    if (committed.queued) context_.note_queued(chat.platform);
    // A host drops the replies to a message that was not for the game, and so would drop a push.
    if (committed.replies.size() > request.decision.replies().size())
      request.decision.for_the_game = true;
    request.decision.act = act::Answer{std::move(committed.replies)};
    remember(job, std::move(committed.memo), std::move(committed.looked_up));
    if (committed.sender_is_forgotten)
      context_.recent.forget(chat.platform, request.message.user.id);
    for (const auto& room : committed.changed_rooms)
      context_.sender_of(room.platform)->on_changed(room);
    job.kind = committed.kind;
    job.counts += committed.counts;
  } catch (const store::Failure& failure) {
    context_.faults.note(fmt::format("store: cannot save a message: {}", failure.what()));
    context_.metrics.note_refusal(Metrics::Refusal::store_failed);
    // A question that has its answer needs no second try.
    job.retry = request.decision.replies().empty();
    if (request.decision.intent() != nullptr) apologise(request, "trouble.store_failed");
  } catch (const std::exception& bug) {
    context_.faults.note(fmt::format("a bug: a message could not be played: {}", bug.what()));
    if (request.decision.intent() != nullptr) apologise(request, "trouble.bug");
  }
}

wording::ReplyWriter Pipeline::writer_for(const Request& request) const {
  const chat::Message& message = request.message;
  const std::size_t kept_free =
      request.decision.owes_push ? std::min(bytes_for_pushes, message.max_reply_bytes / 2) : 0;
  const wording::Voice voice{context_.catalogues,
                             context_.venue_of(message.chat),
                             request.decision.language,
                             message.max_reply_bytes - kept_free,
                             message.strict,
                             message.move != nullptr};
  return voice.writer(request.snapshot.state.settings);
}

void Pipeline::apologise(Request& request, std::string_view key) const {
  request.decision.act = act::Answer{{wording::word(writer_for(request), game::Notice{key})}};
  request.decision.memo.reset();
  request.decision.looked_up.clear();
}

}  // namespace bot24::service
