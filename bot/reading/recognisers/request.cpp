#include "bot/reading/recognisers/request.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/reading/parts/parts.hpp"
#include "bot/reading/recognisers/marking.hpp"
#include "bot/reading/recognisers/several_hands.hpp"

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
  const game::Equation& sides = working.answer.attempt.equations.front();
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

bool answers_hand_in_play(const Context& context) {
  const Situation& situation = context.situation;
  const auto working = situation.open_hand
                           ? read_working(questions_and_answers(context.tokens, true), situation)
                           : std::nullopt;
  return working && game::uses_exactly(working->answer.attempt, *situation.open_hand);
}

}  // namespace

std::optional<Meaning> read_request(Tokens typed, HandRequest request, const Context& context) {
  const Situation& situation = context.situation;
  const bool is_plain = is_plain_hand(typed);
  const auto page =
      is_plain ? std::vector<Token>{} : questions_and_answers(typed, answers_hand_in_play(context));
  Tokens tokens = is_plain ? typed : page;
  const bool was_commanded = request.command != "command.solve";
  note_late_command(tokens, request);
  const auto wants = request.command == "command.hint"    ? Ask::Wants::hint
                     : request.command == "command.steps" ? Ask::Wants::working
                                                          : Ask::Wants::solutions;

  const bool expects_step = !situation.steps.empty() || (!situation.group && situation.open_hand);
  if (auto marked = is_plain ? std::nullopt : read_page_of_answers(tokens, context)) return marked;
  if (auto hands = read_several_hands(tokens, context)) {
    auto* ask = std::get_if<Ask>(std::get_if<game::Intent>(&*hands));
    if (ask != nullptr && wants == Ask::Wants::hint)
      return Complaint{"complaint.one_hand_at_a_time"};
    if (ask != nullptr) ask->wants = wants;
    return hands;
  }
  if (auto working = read_working(tokens, situation, expects_step);
      working && is_answer(*working, situation)) {
    if (!request.commanded && is_date(*working)) return std::nullopt;
    return std::move(working->answer);
  }
  if (!request.commanded && is_lone_factorial(tokens))
    return intent::Answer{parse_attempt({Line(tokens.begin(), tokens.end())})};

  Ask ask{.wants = wants, .hint_level = wants == Ask::Wants::hint ? take_hint_level(tokens) : 1};
  // After a page, "questions 1 and 2" are no hand.
  const bool names_questions = situation.has_page && count_digits(typed) < 3 &&
                               has_any(typed, {"ask.question", "hand.label"});
  HandReading hand = names_questions ? HandReading{} : read_hand(tokens, request, context);
  if (auto* complaint = std::get_if<Complaint>(&hand)) return std::move(*complaint);
  if (auto* found = std::get_if<game::Exercise>(&hand)) ask.exercises.push_back(std::move(*found));
  if (ask.exercises.empty() && !was_commanded) return std::nullopt;
  return ask;
}

Candidate::Fit fit_of(const Complaint& complaint, Tokens tokens) {
  constexpr std::array well_understood{"complaint.target_range", "complaint.two_readings",
                                       "complaint.cards_in_round", "complaint.own_stats",
                                       "complaint.worksheet"};
  const bool is_clear =
      count_digits(tokens) >= 3 || std::ranges::count(well_understood, complaint.key) > 0;
  return is_clear ? Candidate::good : Candidate::poor;
}

std::optional<Candidate> recognise_numbers(const Context& context) {
  const Tokens tokens = context.tokens.subspan(token_at(context.tokens, 0).text == "/" ? 1 : 0);
  auto meaning = read_request(tokens, {.commanded = context.situation.expects_hands}, context);
  if (!meaning) return std::nullopt;
  const auto* complaint = std::get_if<Complaint>(&*meaning);
  auto fit = complaint != nullptr ? fit_of(*complaint, tokens) : Candidate::sure;
  return Candidate{std::move(*meaning), fit};
}

}  // namespace bot24::reading
