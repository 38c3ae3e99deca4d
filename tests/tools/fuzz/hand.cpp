#include <algorithm>

#include "bot/chat/text.hpp"
#include "bot/commands/help.hpp"
#include "bot/game/homework.hpp"
#include "bot/game/operations.hpp"
#include "bot/game/question.hpp"
#include "bot/reading/conversation.hpp"
#include "bot/wording/notation.hpp"
#include "tests/tools/fuzz/promises.hpp"
#include "tests/tools/fuzz/targets.hpp"

namespace bot24::fuzz {
namespace {

namespace intent = game::intent;

/// Five or six numbers would spend the run's time in the solver.
constexpr std::size_t most_numbers_solved = 4;

void require_within_limits(const game::Puzzle& puzzle) {
  const auto typed = wording::typed(puzzle);
  require(!solver::find_fault(puzzle), "a hand is within the limits", typed);
  require(std::ranges::is_sorted(puzzle.numbers), "a hand is sorted", typed);

  const auto again = reader().read("solve " + typed + (puzzle.powers ? " with powers" : ""), {});
  const auto* ask = reading::intent_in<intent::Ask>(again.meaning);
  require(ask != nullptr && ask->exercises.size() == 1 && ask->exercises[0].puzzle == puzzle,
          "a hand reads back as it is shown", typed);
}

void require_known_zone(const std::optional<std::string>& zone) {
  if (zone) require(game::canonical_zone(*zone) == zone, "a zone is a known one", *zone);
}

void require_within_limits(const game::Intent& wish) {
  if (const auto* play = std::get_if<intent::Play>(&wish)) {
    require(play->rounds >= 1 && play->rounds <= intent::max_match_rounds, "a match is playable");
    if (!play->own_hand) return;
    require(play->own_hand->numbers.size() == 4, "a round has four numbers");
    require_within_limits(*play->own_hand);
  } else if (const auto* subscribe = std::get_if<intent::Subscribe>(&wish)) {
    const auto time = subscribe->time_of_day.value_or(std::chrono::minutes{0});
    require(time.count() >= 0 && time < game::one_day, "a time is within the day");
    require_known_zone(subscribe->zone);
  } else if (const auto* set = std::get_if<intent::Set>(&wish)) {
    const int seconds = set->values.seconds.value_or(0);
    require(seconds == 0 ||
                (seconds >= intent::min_round_seconds && seconds <= intent::max_round_seconds),
            "a round's length is within the limits");
    if (!set->values.zone.empty()) require_known_zone(set->values.zone);
  } else if (const auto* name = std::get_if<intent::Name>(&wish)) {
    require(!name->name.empty() && chat::tidy_name(name->name) == name->name, "a name is tidy");
    require_storable_name(name->name);
  }
}

void require_helpful(const reading::Complaint& complaint) {
  for (const auto& suggestion : complaint.suggestions) {
    const auto meaning = reader().read(suggestion, {}).meaning;
    const auto* help = std::get_if<reading::Help>(&meaning);
    require(help != nullptr ? help->asked : std::holds_alternative<game::Intent>(meaning),
            "a suggestion works", suggestion);
  }
}

void require_answered(const game::Intent& wish, const game::Scene& scene,
                      const wording::ReplyWriter& writer) {
  const auto inquiry = game::inquiry_of(wish, scene);
  if (inquiry.refusal) require_sendable(wording::word(writer, *inquiry.refusal));
  for (const auto& question : inquiry.questions) {
    require_within_limits(question.puzzle());
    if (question.puzzle().numbers.size() > most_numbers_solved) continue;
    require_sendable(wording::word(writer, game::consult(question)));
  }
  if (const auto* page = std::get_if<intent::MarkPage>(&wish)) {
    require(!page->items.empty() && page->items.size() <= game::max_hands_at_once,
            "a page is within the limits");
    const auto [marks, homework] = game::mark_answers(*page, scene.memo, false);
    for (const auto& marked : marks) require_sendable(wording::word(writer, game::Outcome{marked}));
    for (const auto& task : homework) {
      if (task.wrong_answer)
        require_sendable(wording::word(writer, game::Outcome{game::explain_mistake(task)}));
    }
  }
  if (const auto* answer = std::get_if<intent::Answer>(&wish)) {
    auto subject = game::subject_of({}, scene).value_or(game::Subject{{{{3, 3, 8, 8}}}});
    const auto mark = game::check(subject.exercise, answer->attempt, &subject.work.steps);
    require_sendable(wording::word(writer, game::outcome_of(mark, {}, subject, true)));
  }
}

void read_in(const game::Venue& venue, const game::ChatState& state, std::string_view text,
             game::Memo memo = {}) {
  memo.mark = game::deal_mark(state);
  const game::Shown nothing;
  const game::Scene scene{state, venue, memo, nothing, {.daily = state.daily}};
  const chat::Message message{.text = std::string(text)};
  const auto [meaning, language] = reading::read_message(reader(), message, scene);
  const auto writer = writer_of(language, venue.has_members);
  if (const auto* wish = std::get_if<game::Intent>(&meaning)) {
    require(chat::is_valid_utf8(text), "broken text asks for nothing");
    require_within_limits(*wish);
    if (!venue.has_members) require_answered(*wish, scene, writer);
    return;
  }
  if (const auto* complaint = std::get_if<reading::Complaint>(&meaning))
    require_helpful(*complaint);
  const auto reply =
      commands::reply_without_move(message, meaning, scene, writer, game::Reach::always);
  require(reply || (venue.has_members && std::holds_alternative<reading::Silence>(meaning)),
          "what is meant for the bot gets a reply");
  if (reply) require_sendable(*reply);
}

}  // namespace

void fuzz_hand(std::string_view text) {
  read_in(game::direct_venue, {}, text);
  const game::Work work{1, {game::read_postfix("3 4 / 3/4").value()}};
  read_in(game::direct_venue, {}, text, {game::Exercise{{{-6, 3, 4, 10}}, {3, 4, -6, 10}}, work});
  read_in(game::group_venue,
          {.round = game::Round{1, {{3, 3, 8, 8}}}, .daily = {{.hand = {1, 4, 5, 6}}}}, text);
}

}  // namespace bot24::fuzz
