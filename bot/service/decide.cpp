#include "bot/service/decide.hpp"

#include "bot/commands/help.hpp"
#include "bot/reading/conversation.hpp"

namespace bot24::service {
namespace {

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

/// The banned can still stop their own daily puzzle, and have their data erased.
bool is_open_to_banned(const game::Intent* intent, const game::Scene& scene) {
  return intent != nullptr && commands::command_for(*intent).is_open_to_banned &&
         commands::access_of(*intent, scene) == commands::Access::anyone;
}

void decide_on_move(Decision& decision, game::Intent intent, const game::Scene& scene) {
  // Only the turn knows the daily puzzle that a page is showing.
  auto inquiry = scene.shown.daily ? game::Inquiry{} : game::inquiry_of(intent, scene);
  auto& questions = inquiry.questions;
  const auto* ask = std::get_if<game::intent::Ask>(&intent);
  const bool names_its_hands = ask != nullptr && !ask->exercises.empty();
  const auto& command = commands::command_for(intent);
  decision.rests_on_memo = command.takes_last_hand && !names_its_hands && !scene.shown.is_from_page;
  if (!questions.empty()) decision.memo = std::move(inquiry.memo);

  bool is_guarded = false;
  std::optional<game::Question> search_first;
  for (const auto& question : questions) {
    const auto subject = game::subject_of({.named = &question.exercise}, scene).value();
    if (subject.is<game::Brought>())
      std::ranges::move(question.exercise.puzzles_shown(), std::back_inserter(decision.looked_up));
    is_guarded = is_guarded || !subject.is<game::Brought>();
    // A round withholds the answer, unless its time is up.
    if (is_long_search(question) && (subject.is<game::DailyPuzzle>() || decision.owes_push))
      search_first = question;
  }
  if (!questions.empty() && !is_guarded) {
    decision.act = act::Search{std::move(questions)};
  } else if (command.only_reads) {
    decision.act = act::Read{std::move(intent)};
  } else {
    const auto access = commands::access_of(intent, scene);
    decision.act = act::Write{std::move(intent), access, std::move(search_first)};
  }
}

/// A page's workings may not fit one message, and then the reader is told where they stop.
void keep_workings_that_fit(chat::Replies& replies, const game::Memo& memo,
                            const wording::ReplyWriter& writer) {
  constexpr std::size_t room_for_notice = 120;
  std::size_t bytes = replies.front().text.size() + room_for_notice;
  for (std::size_t place = 1; place < replies.size(); ++place) {
    bytes += replies[place].text.size() + 2;
    if (bytes <= writer.max_bytes()) continue;
    replies.resize(place);
    replies.back().text +=
        "\n\n" +
        writer.say("steps.no_room", {{"number", std::to_string(memo.homework.at(place).number)}});
  }
}

}  // namespace

Decision decide(const chat::Message& message, const store::Snapshot& snapshot,
                const game::Memo& memo, const Surroundings& around) {
  static const game::Shown nothing_shown;
  const game::ChatState& state = snapshot.state;
  const auto age = age_of(message, around.now);
  const auto sent_at = delayed_since(age, state, around.now);
  const game::Instant at = sent_at.value_or(around.now);
  const game::Scene scene{
      state,
      around.venue,
      memo,
      message.move ? message.move->shown : nothing_shown,
      game::hands_in_play(state, game::zone_of(state, around.rules, &message.device_zone), at),
      at};
  auto [meaning, spoken] = reading::read_message(around.reader, message, scene, around.posted_hand);
  auto* intent = std::get_if<game::Intent>(&meaning);
  const bool has_left = message.event == chat::Event::left;
  if (snapshot.sender_is_banned && !has_left && !is_open_to_banned(intent, scene))
    return {.for_the_game = false};

  const auto deadline = state.next_deadline();
  Decision decision{.language = spoken.empty() || message.from_menu ? message.language : spoken,
                    .owes_push = snapshot.push_waits || (deadline && *deadline <= around.now),
                    .age = age && std::abs(*age) > 1 ? age : std::nullopt};
  if (intent != nullptr) {
    if (commands::command_for(*intent).counts_when_sent) decision.answer_sent_at = sent_at;
    decide_on_move(decision, std::move(*intent), scene);
    return decision;
  }

  const auto* help = std::get_if<reading::Help>(&meaning);
  const bool is_miss = help != nullptr && !help->asked;
  if (is_miss) ++decision.memo.emplace(memo).misses;
  const wording::Voice voice{around.catalogues,       around.venue,   decision.language,
                             message.max_reply_bytes, message.strict, message.move != nullptr};
  auto reply = commands::reply_without_move(message, meaning, scene, voice.writer(state.settings),
                                            around.reach);
  decision.for_the_game = reply && !is_miss;
  decision.rests_on_memo = message.event == chat::Event::text && (help == nullptr || is_miss);
  if (reply) {
    decision.act = act::Answer{{std::move(*reply)}};
  } else if (has_left || (decision.owes_push && !around.venue.has_members && !message.strict)) {
    decision.act = act::Answer{};
  }
  return decision;
}

chat::Replies answer(const act::Search& search, const wording::ReplyWriter& writer,
                     wording::SolutionCache& cache, game::Memo& memo) {
  chat::Replies replies;
  replies.reserve(search.questions.size());
  for (const auto& question : search.questions) replies.push_back(cache.to(question, writer));
  if (replies.size() > 1 && search.questions.front().wants == game::Question::Wants::steps)
    keep_workings_that_fit(replies, memo, writer);
  const chat::Reply& last = replies.back();
  if (last.kind == chat::Kind::hint) memo.work.take_hint(search.questions.back().hint_level);
  if (last.kind == chat::Kind::solutions) memo.listed = static_cast<int>(last.listed);
  // A solution's working shows it, as a list would.
  if (last.kind == chat::Kind::steps) memo.listed = std::max(memo.listed, 1);
  return replies;
}

}  // namespace bot24::service
