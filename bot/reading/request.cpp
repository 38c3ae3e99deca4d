#include "bot/reading/request.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/reading/number_lists.hpp"
#include "bot/reading/parser.hpp"
#include "bot/reading/several_hands.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;

constexpr int max_hint_level = 9;

/// Takes the `#2` off the end of a hint's request, or a number that stands there alone.
int take_hint_level(Tokens& tokens) {
  const Tokens request = trimmed(tokens);
  if (request.empty() || !request.back().is_whole()) return 1;
  const auto last = static_cast<std::size_t>(&request.back() - tokens.data());
  const int level = request.back().whole();
  if (token_at(tokens, last - 1).text != "#" && (request.size() > 1 || level > max_hint_level)) {
    return 1;
  }
  tokens = tokens.first(last);
  return std::clamp(level, 1, max_hint_level);
}

/// In "3 3 8 8, a hint please", the command comes late.
void note_late_command(Tokens tokens, HandRequest& request) {
  if (request.command != "command.solve") return;
  for (const Token& token : tokens) {
    if (token.is("command.hint") || token.is("command.no_spoilers"))
      request.command = "command.hint";
    if (token.is("command.steps")) request.command = "command.steps";
  }
}

/// `2026-12-25` or `25/12/2026`, unless it happens to make 24.
bool is_date(const Working& working) {
  if (working.joined_numbers != 3) return false;
  const game::Equation& sides = working.attempt.equations.front();
  if (sides.size() > 1 || game::value_of(sides[0]) == game::usual_target) return false;
  const auto parts = game::numbers_in(sides[0]);
  const auto is_within = [&](std::size_t part, int least, int most) {
    return parts[part].is_whole() && parts[part].numerator() >= least &&
           parts[part].numerator() <= most;
  };
  const auto is_year = [&](std::size_t part) { return is_within(part, 1900, 2099); };
  const auto is_day = [&](std::size_t part) { return is_within(part, 1, 31); };
  return parts.size() == 3 && is_day(1) && ((is_year(0) && is_day(2)) || (is_day(0) && is_year(2)));
}

/// After a lone card, as in `4!`, a final `!` can only be a factorial.
bool is_lone_factorial(Tokens tokens) {
  return tokens.size() == 2 && tokens[0].is_whole() && tokens[0].form == Form::digits &&
         tokens[0].text.size() <= 2 && tokens[0].whole() <= king &&
         tokens[1].is(Symbol::exclamation);
}

}  // namespace

bool is_answer(const Working& working, const Situation& situation) {
  const std::size_t count = working.joined_numbers;
  if (count == 0) return true;
  for (const auto* hand : {&situation.open_hand, &situation.recent_hand}) {
    if (*hand && game::uses_exactly(working.attempt, **hand)) return true;
  }
  if (working.joined_by_punctuation) return false;

  const game::Equation& sides = working.attempt.equations.front();
  const auto value = game::value_of(sides.front());
  if (count == cards_in_hand) {
    return value == game::usual_target || (sides.size() > 1 && game::value_of(sides[1]) == value);
  }
  // "10-12 works for me".
  return !working.in_sentence || sides.size() > 1 || value == game::usual_target;
}

std::optional<Meaning> read_request(Tokens tokens, HandRequest request, const Context& context) {
  if (auto hands = read_several_hands(tokens, context)) {
    const bool wants_solutions = request.command == "command.solve";
    return wants_solutions ? std::move(*hands) : Complaint{"complaint.one_hand_at_a_time"};
  }
  const Situation& situation = context.situation;
  const bool expects_step = !situation.steps.empty() || (!situation.group && situation.open_hand);
  if (auto working = read_working(tokens, expects_step, situation.steps);
      working && is_answer(*working, context.situation)) {
    if (!request.commanded && is_date(*working)) return std::nullopt;
    return intent::Answer{std::move(working->attempt)};
  }
  if (!request.commanded && is_lone_factorial(tokens)) {
    return intent::Answer{parse_attempt({Line(tokens.begin(), tokens.end())})};
  }
  const bool was_commanded = request.command != "command.solve";
  note_late_command(tokens, request);
  const int level = request.command == "command.hint" ? take_hint_level(tokens) : 1;

  HandReading hand = read_hand(tokens, request, context);
  if (auto* complaint = std::get_if<Complaint>(&hand)) return std::move(*complaint);
  Ask ask{.hint_level = level};
  if (auto* found = std::get_if<game::Exercise>(&hand)) ask.exercises.push_back(std::move(*found));
  if (ask.exercises.empty() && !was_commanded) return std::nullopt;
  if (request.command == "command.hint") ask.wants = Ask::Wants::hint;
  if (request.command == "command.steps") ask.wants = Ask::Wants::working;
  return ask;
}

}  // namespace bot24::reading
