#include <algorithm>

#include "bot/chat/text.hpp"
#include "bot/chat/wording/notation.hpp"
#include "bot/chat/wording/wording.hpp"
#include "bot/game/question.hpp"
#include "bot/game/zone.hpp"
#include "tests/fuzz/promises.hpp"
#include "tests/fuzz/targets.hpp"

namespace bot24::fuzz {
namespace {

namespace intent = game::intent;

/// Five or six numbers would spend the run's time in the solver.
constexpr std::size_t most_numbers_solved = 4;

void require_within_limits(const game::Puzzle& puzzle) {
  const auto typed = chat::typed(puzzle);
  require(!solver::find_fault(puzzle), "a hand is within the limits", typed);
  require(std::ranges::is_sorted(puzzle.numbers), "a hand is sorted", typed);

  const auto again = reader().read("solve " + typed, {});
  const auto* solve = std::get_if<intent::Solve>(std::get_if<game::Intent>(&again.meaning));
  require(solve != nullptr && solve->puzzle == puzzle, "a hand reads back as it is shown", typed);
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
    const int seconds = set->seconds.value_or(0);
    require(seconds == 0 ||
                (seconds >= intent::min_round_seconds && seconds <= intent::max_round_seconds),
            "a round's length is within the limits");
    require_known_zone(set->zone);
  } else if (const auto* name = std::get_if<intent::Name>(&wish)) {
    require(!name->name.empty() && chat::tidy_name(name->name) == name->name, "a name is tidy");
    require_storable_name(name->name);
  }
}

void require_helpful(const chat::Complaint& complaint, const chat::Speaker& speaker) {
  require_sendable(chat::word(speaker, complaint));
  for (const auto& suggestion : complaint.suggestions) {
    const auto meaning = reader().read(suggestion, {}).meaning;
    const auto* help = std::get_if<chat::Help>(&meaning);
    require(help != nullptr ? help->asked : std::holds_alternative<game::Intent>(meaning),
            "a suggestion works", suggestion);
  }
}

void read_in(const chat::Situation& situation, std::string_view text) {
  const auto [meaning, language] = reader().read(text, situation);
  require(situation.group || !std::holds_alternative<chat::Silence>(meaning),
          "a direct chat gets an answer");
  const auto speaker = speaker_of(language, situation.group);
  if (const auto* complaint = std::get_if<chat::Complaint>(&meaning)) {
    require_helpful(*complaint, speaker);
  }
  const auto* wish = std::get_if<game::Intent>(&meaning);
  if (wish == nullptr) return;
  require(chat::is_valid_utf8(text), "broken text asks for nothing");
  require_within_limits(*wish);
  if (const auto question = game::question_in(*wish, {})) {
    require_within_limits(question->puzzle);
    if (situation.group || question->puzzle.numbers.size() > most_numbers_solved) return;
    require_sendable(chat::word(speaker, game::consult(*question)));
  }
}

}  // namespace

void fuzz_hand(std::string_view text) {
  read_in({}, text);
  read_in({.group = true, .open_hand = game::Hand{3, 3, 8, 8}, .daily_hands = {{1, 4, 5, 6}}},
          text);
}

}  // namespace bot24::fuzz
