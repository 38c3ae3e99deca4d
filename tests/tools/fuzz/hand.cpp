#include <algorithm>

#include "bot/chat/text.hpp"
#include "bot/game/daily/zone.hpp"
#include "bot/game/question.hpp"
#include "bot/reading/conversation.hpp"
#include "bot/reading/follow_up.hpp"
#include "bot/wording/notation.hpp"
#include "bot/wording/wording.hpp"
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
  const auto* solve = std::get_if<intent::Solve>(std::get_if<game::Intent>(&again.meaning));
  require(solve != nullptr && solve->exercise.puzzle == puzzle, "a hand reads back as it is shown",
          typed);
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

void require_helpful(const reading::Complaint& complaint, const wording::ReplyWriter& writer) {
  require_sendable(reading::complain(writer, complaint));
  for (const auto& suggestion : complaint.suggestions) {
    const auto meaning = reader().read(suggestion, {}).meaning;
    const auto* help = std::get_if<reading::Help>(&meaning);
    require(help != nullptr ? help->asked : std::holds_alternative<game::Intent>(meaning),
            "a suggestion works", suggestion);
  }
}

void require_answered(const game::Intent& wish, const wording::ReplyWriter& writer) {
  for (const auto& question : game::questions_in(wish, {})) {
    require_within_limits(question.puzzle());
    if (question.puzzle().numbers.size() > most_numbers_solved) continue;
    require_sendable(wording::word(writer, game::consult(question)));
  }
  if (const auto* answer = std::get_if<intent::Answer>(&wish)) {
    require_sendable(wording::word(writer, game::check_only(*answer, {})));
  }
}

void read_in(const reading::Situation& situation, std::string_view text, reading::Memo memo = {}) {
  auto reading = reader().read(text, situation);
  require(situation.group || !std::holds_alternative<reading::Silence>(reading.meaning),
          "a direct chat gets an answer");
  const game::ChatState state;
  const chat::Message message;
  memo.mark = reading::deal_mark(state);
  if (reading::needs_memo(reading)) reading::follow_up(reading, reader(), message, state, memo);

  const auto writer = writer_of(reading.language, situation.group);
  if (const auto* complaint = std::get_if<reading::Complaint>(&reading.meaning)) {
    require_helpful(*complaint, writer);
  } else if (const auto* wish = std::get_if<game::Intent>(&reading.meaning)) {
    require(chat::is_valid_utf8(text), "broken text asks for nothing");
    require_within_limits(*wish);
    if (!situation.group) require_answered(*wish, writer);
  } else if (!std::holds_alternative<reading::Silence>(reading.meaning)) {
    const auto reply =
        reading::reply_without_move(message, reading, {}, writer, game::Reach::always);
    require(reply.has_value(), "what is meant for the bot gets a reply");
    if (reply) require_sendable(*reply);
  }
}

}  // namespace

void fuzz_hand(std::string_view text) {
  read_in({}, text);
  read_in({}, text, {game::Exercise{{{-6, 3, 4, 10}}, {3, 4, -6, 10}}, 1, 1});
  read_in({.group = true, .open_hand = game::Hand{3, 3, 8, 8}, .daily_hands = {{1, 4, 5, 6}}},
          text);
}

}  // namespace bot24::fuzz
