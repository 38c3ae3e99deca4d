#include "bot/service/pipeline.hpp"

#include <fmt/format.h>

#include <boost/container_hash/hash.hpp>

#include "bot/reading/conversation.hpp"
#include "bot/service/chat_transaction.hpp"
#include "bot/service/names.hpp"
#include "bot/service/random_id.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::service {
namespace {

using wording::Trouble;

/// A list of solutions is cut this much shorter, so that a waiting push fits in the same message.
constexpr std::size_t bytes_for_pushes = 700;

constexpr std::chrono::milliseconds time_for_news{25};

bool push_is_owed(const store::Snapshot& snapshot, game::Instant now) {
  const auto deadline = snapshot.state.next_deadline();
  return snapshot.push_waits || (deadline && *deadline <= now);
}

/// In whole seconds. Empty if the platform gave no time, or one too far off to be trusted.
std::optional<int> age_of(const chat::Message& message, game::Instant now) {
  const auto second = std::chrono::floor<std::chrono::seconds>(now);
  const auto sent = message.sent_at;
  if (!sent || *sent < second - game::max_answer_delay || *sent > second + game::max_answer_delay) {
    return std::nullopt;
  }
  return static_cast<int>((second - *sent).count());
}

/// When a message was sent, by the bot's clock. Empty if it came at once.
std::optional<game::Instant> delayed_since(std::optional<int> age, const game::ChatState& state,
                                           game::Instant now) {
  const std::chrono::seconds delay{age ? *age - state.order.clock_lag.value_or(0) : 0};
  if (delay.count() <= 0) return std::nullopt;
  // Platforms give whole seconds, and the end of that second is the most that is sure.
  return std::chrono::floor<std::chrono::seconds>(now) - delay + game::Duration{999};
}

std::uint64_t key_of_sender(const chat::Message& message) {
  std::size_t key = std::hash<std::string>()(message.user.id);
  boost::hash_combine(key, std::hash<std::string>()(message.chat.platform));
  return key;
}

bool asks_for_solutions(const game::Question& question) {
  using enum game::Question::Wants;
  return (question.wants == solutions && question.listed == 0) || question.wants == easiest;
}

/// They can still stop their own daily puzzle, and have their data erased.
bool is_open_to_the_banned(const reading::Reading& reading, const game::Chat& chat) {
  const auto* intent = std::get_if<game::Intent>(&reading.meaning);
  return (!chat.group && std::get_if<game::intent::Unsubscribe>(intent) != nullptr) ||
         std::get_if<game::intent::Forget>(intent) != nullptr;
}

void answer(Request& request, chat::Reply reply) {
  request.intent.reset();
  request.replies.clear();
  request.replies.push_back(std::move(reply));
}

}  // namespace

Pipeline::Pipeline(Context& context, int messages_per_minute)
    : context_(context),
      message_limit_(messages_per_minute, std::chrono::minutes{1},
                     async::RateLimit::Recovery::with_all_uses_back),
      snapshots_(context.executor, context.store),
      memos_(context.store.peers()) {}

awaitable<Handled> Pipeline::handle(chat::Message message) {
  const auto began = std::chrono::steady_clock::now();
  message.strict = message.strict || context_.strict_platforms.contains(message.chat.platform);
  Job job{{std::move(message)}, context_.now()};
  co_await respond(job);
  auto& replies = job.request.replies;
  const std::string& platform = job.request.message.chat.platform;
  context_.metrics.note_message(platform, replies.empty() ? job.kind : replies.front().kind,
                                std::chrono::steady_clock::now() - began);
  context_.usage.add(platform, job.counts, job.request.message.user.id, job.now);
  co_return Handled{std::move(replies), job.retry, job.for_the_game,
                    job.request.snapshot.sender_is_banned};
}

awaitable<void> Pipeline::respond(Job& job) {
  Request& request = job.request;
  const chat::Message& message = request.message;
  store::Snapshot& snapshot = request.snapshot;
  const game::ChatState& state = snapshot.state;
  const auto now = job.now;
  bool chat_is_unknown = false;
  try {
    co_await snapshots_.read(message, now, snapshot);
  } catch (const store::Failure& failure) {
    // Solving goes on, with the defaults.
    context_.faults.note(fmt::format("store: cannot read a chat: {}", failure.what()));
    chat_is_unknown = true;
  }
  if (snapshot.stored_replies) co_return co_await answer_again(job, *snapshot.stored_replies);

  if (reading::note_device_zone(snapshot.state, message)) snapshot.state_text.reset();
  const auto age = age_of(message, now);
  if (age && std::abs(*age) > 1) request.age = age;
  const auto sent_at = delayed_since(age, state, now);
  const auto hands = game::hands_in_play(state, context_.rules, sent_at.value_or(now));
  auto reading = reading::read_message(context_.reader, message, state, hands);
  if (reading.needs_remembered_hand || reading::needs_memo(reading))
    co_await recall(job, hands, reading);
  const bool has_left = message.event == chat::Event::left;
  if (snapshot.sender_is_banned && !has_left && !is_open_to_the_banned(reading, message.chat)) {
    job.for_the_game = false;
    co_return;
  }
  const bool names_language = !reading.language.empty() && !message.from_menu;
  request.language = names_language ? reading.language : message.language;
  request.owes_push = push_is_owed(snapshot, now);
  const auto& language =
      state.settings.language.empty() ? request.language : state.settings.language;
  const std::size_t kept_free =
      request.owes_push ? std::min(bytes_for_pushes, message.max_reply_bytes / 2) : 0;
  const wording::ReplyWriter writer(context_.catalogues[language], message.chat.group,
                                    message.max_reply_bytes - kept_free, message.strict);

  if (auto* intent = std::get_if<game::Intent>(&reading.meaning)) {
    if (game::is_answer(*intent)) request.answer_sent_at = sent_at;
    request.intent = std::move(*intent);
  } else if (auto reply = reading::reply_without_move(message, reading, hands, writer,
                                                      context_.reach_of(message.chat))) {
    answer(request, std::move(*reply));
  } else {
    job.for_the_game = false;
    if (!has_left && (message.chat.group || message.strict || !request.owes_push)) {
      // What passes for chatter may be the answer to a hand that could not be read.
      job.retry = chat_is_unknown;
      co_return;
    }
  }
  if (!has_left && !admit(request, writer, now)) co_return;
  job.counts.messages = has_left ? 0 : 1;

  auto questions = request.intent ? game::questions_in(*request.intent, state.settings)
                                  : std::vector<game::Question>{};
  if (!questions.empty()) {
    co_await consult(job, std::move(questions), hands, writer);
  } else if (request.intent && std::holds_alternative<game::intent::Daily>(*request.intent)) {
    // Even if the chat has seen that hand before, what follows is about it.
    memos_.keep(message, {}, now);
  } else if (request.intent && std::holds_alternative<game::intent::Forget>(*request.intent)) {
    memos_.forget_sender(message);
  }
  // Giving up one's own hand shows its solution.
  const auto* play = request.intent ? std::get_if<game::intent::Play>(&*request.intent) : nullptr;
  if (play != nullptr && play->own_hand && !state.round) note_lookup(job, *play->own_hand);
  if (request.intent) co_await check_access(request, state, writer);
  if (request.intent) check_link(request, writer);
  if (request.intent) allot_room(request, now);

  const bool only_reads =
      !request.owes_push && !has_left && (!request.intent || game::only_reads(*request.intent));
  bool responds = only_reads && message.route == chat::Route::response;
  if (only_reads && message.route == chat::Route::response_within_pace) {
    responds = co_await claim_slot(message.chat);
  }
  if (responds && request.intent) co_await look_up(request);
  if (request.intent || !responds) co_await commit(job, writer);
}

awaitable<void> Pipeline::answer_again(Job& job, const std::string& stored_replies) {
  const chat::Message& message = job.request.message;
  auto reading = read(context_.store, [&](store::Transaction& tables) {
    auto replies = repeat(message, stored_replies);
    show_names(tables, context_, message.chat, replies);
    return replies;
  });
  try {
    job.request.replies = co_await std::move(reading);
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

awaitable<void> Pipeline::recall(Job& job, const game::HandsInPlay& hands,
                                 reading::Reading& reading) {
  const chat::Message& message = job.request.message;
  const game::ChatState& state = job.request.snapshot.state;
  // A program may send its next message to another replica faster than the news travels.
  if (context_.store.peers().may_have_others() && !state.round && !message.chat.group) {
    co_await async::sleep_for(time_for_news);
  }
  const auto memo = memos_.recall(message, context_.now());
  if (reading.needs_remembered_hand) {
    const auto hand = reading::remembered_hand(memo, state, context_.now());
    if (hand) reading = reading::read_message(context_.reader, message, state, hands, &*hand);
    if (!reading::needs_memo(reading)) co_return;
  }
  job.memo = memo.value_or(reading::Memo{});
  const reading::Memo before = job.memo;
  reading::follow_up(reading, context_.reader, message, state, job.memo);
  if (job.memo != before) memos_.keep(message, job.memo, context_.now());
  const auto* help = std::get_if<reading::Help>(&reading.meaning);
  job.for_the_game = help == nullptr || help->asked;
}

awaitable<void> Pipeline::consult(Job& job, std::vector<game::Question> questions,
                                  const game::HandsInPlay& hands,
                                  const wording::ReplyWriter& writer) {
  Request& request = job.request;
  const auto round_guards = [&](const game::Question& question) {
    return hands.round_is_given_away_by(question.puzzle()) ||
           hands.ended_given_away_by(question.puzzle()) != nullptr;
  };
  bool is_guarded = false;
  for (const auto& question : questions) {
    if (round_guards(question) || hands.daily_given_away_by(question.puzzle()) != nullptr) {
      is_guarded = true;
    } else {
      // A hint counts too, or one from elsewhere would be free.
      note_lookup(job, question.puzzle());
    }
  }
  const game::Question& last = questions.back();
  // An open round withholds the answer, unless its time is up.
  if (is_long_search(last.puzzle()) && (!round_guards(last) || request.owes_push)) {
    co_await search(request, last, is_guarded, writer);
  } else if (!is_guarded) {
    request.intent.reset();
    for (const auto& question : questions)
      request.replies.push_back(solutions_.to(question, writer));
  }
  if (!is_guarded) {
    job.counts.solves = std::ranges::count_if(questions, asks_for_solutions);
  }
  const std::string& text = request.message.text;
  if (questions.size() > 1 && text.size() <= reading::max_memo_text_bytes) job.memo.sheet = text;
  const chat::Reply* reply = is_guarded ? nullptr : &request.replies.back();
  memos_.keep(request.message, reading::memo_after(last, reply, request.snapshot.state, job.memo),
              job.now);
}

void Pipeline::note_lookup(const Job& job, const game::Puzzle& puzzle) {
  const chat::Message& message = job.request.message;
  context_.lookups.note(message.chat.platform, message.user.id, puzzle, job.now);
}

bool Pipeline::admit(Request& request, const wording::ReplyWriter& writer, game::Instant now) {
  const auto verdict = message_limit_.spend(key_of_sender(request.message), now);
  if (verdict.allowed()) return true;
  context_.metrics.note_refusal(Metrics::Refusal::too_fast);
  request.replies.clear();
  if (!verdict.first_refusal) return false;
  context_.faults.note(request.message.chat.platform +
                       ": a user is past limits.messages_per_minute");
  answer(request, wording::apologise(writer, Trouble::too_fast));
  return true;
}

awaitable<void> Pipeline::search(Request& request, game::Question question, bool is_guarded,
                                 const wording::ReplyWriter& writer) {
  try {
    auto finished = context_.workers.run([&] {
      if (is_guarded) {
        request.searched = game::consult(question);
      } else {
        answer(request, solutions_.to(question, writer));
      }
    });
    co_await std::move(finished);
  } catch (const async::Overloaded&) {
    context_.metrics.note_refusal(Metrics::Refusal::busy);
    answer(request, wording::apologise(writer, Trouble::busy));
  }
}

awaitable<void> Pipeline::check_access(Request& request, const game::ChatState& state,
                                       const wording::ReplyWriter& writer) {
  chat::Message& message = request.message;
  const reading::Access access =
      reading::access_of(*request.intent, state, context_.is_room(message.chat));
  if (!message.chat.group || access == reading::Access::anyone) co_return;
  if (access == reading::Access::admins && context_.is_room(message.chat)) {
    // A stand-in host is an admin only of the match.
    const bool is_maker = co_await is_from_maker(message);
    message.user.role = is_maker ? game::Role::admin : game::Role::member;
  }
  Sender* sender = context_.sender_of(message.chat.platform);
  if (message.user.role == game::Role::unknown && sender != nullptr) {
    message.user.role = co_await sender->role_of(message);
  }
  if (access == reading::Access::admins && message.user.role == game::Role::member) {
    answer(request, wording::word(writer, game::outcome::Notice::admins_only));
  }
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

void Pipeline::check_link(Request& request, const wording::ReplyWriter& writer) {
  const bool gives_link = std::holds_alternative<game::intent::Room>(*request.intent) ||
                          std::holds_alternative<game::intent::Worksheet>(*request.intent);
  if (!gives_link || !context_.rooms || !context_.page_url_for(&request.message).empty()) return;
  const std::string& platform = request.message.chat.platform;
  const std::string fault = "a link to a room or a worksheet was asked for: set server.public_url";
  context_.faults.note(platform + ": " + fault);
  context_.usage.note_fault(platform, fault, context_.now());
  answer(request, wording::word(writer, game::outcome::Notice::no_public_url));
}

void Pipeline::allot_room(Request& request, game::Instant now) {
  const chat::Message& message = request.message;
  const bool wants_one = std::holds_alternative<game::intent::Room>(*request.intent);
  if (!wants_one || !context_.rooms || context_.is_room(message.chat)) return;
  const auto may_make = [&](std::uint64_t key) {
    return context_.room_limit->spend(key, now).allowed();
  };
  if ((message.address && !may_make(*message.address)) || !may_make(key_of_sender(message))) {
    return context_.faults.note(message.chat.platform + ": someone is past web.rooms_per_day");
  }
  request.new_room_id = random_id();
}

awaitable<void> Pipeline::look_up(Request& request) {
  auto looking = read(context_.store, [&](store::Transaction& tables) {
    const auto access = ChatTransaction::Access::read;
    return ChatTransaction(tables, context_, request.message.chat, &request, access).look_up();
  });
  try {
    auto reply = co_await std::move(looking);
    if (reply) answer(request, std::move(*reply));
  } catch (const std::exception& error) {
    // The move then goes to the writer, as any other does.
    context_.faults.note(fmt::format("store: cannot read the scores: {}", error.what()));
  }
}

awaitable<void> Pipeline::commit(Job& job, const wording::ReplyWriter& writer) {
  Request& request = job.request;
  const game::Chat& chat = request.message.chat;
  try {
    auto done = transact(context_.store, chat, [&](store::Transaction& tables) {
      return apply(tables, context_, chat, std::cref(request));
    });
    Committed committed = co_await std::move(done);
    if (committed.queued) context_.note_queued(chat.platform);
    // A host drops the replies to a message that was not for the game, and so would drop a push.
    if (committed.replies.size() > request.replies.size()) job.for_the_game = true;
    request.replies = std::move(committed.replies);
    for (const auto& room : committed.changed_rooms)
      context_.sender_of(room.platform)->on_changed(room);
    job.kind = committed.kind;
    job.counts += committed.counts;
  } catch (const store::Failure& failure) {
    context_.faults.note(fmt::format("store: cannot save a message: {}", failure.what()));
    context_.metrics.note_refusal(Metrics::Refusal::store_failed);
    // A question that has its answer needs no second try.
    job.retry = request.replies.empty();
    if (request.intent) answer(request, wording::apologise(writer, Trouble::store_failed));
  } catch (const std::exception& bug) {
    context_.faults.note(fmt::format("a bug: a message could not be played: {}", bug.what()));
    if (request.intent) answer(request, wording::apologise(writer, Trouble::bug));
  }
}

}  // namespace bot24::service
