#include "bot/reading/follow_up.hpp"

#include <boost/container_hash/hash.hpp>

namespace bot24::reading {
namespace {

namespace intent = game::intent;
using Wants = FollowUp::Wants;

/// The follow-up that a bare command stands for, if it does.
std::optional<FollowUp> as_follow_up(const Meaning& meaning) {
  if (const auto* plain = std::get_if<FollowUp>(&meaning)) return *plain;
  if (const auto* steps = intent_in<intent::Steps>(meaning); steps && !steps->exercise) {
    return FollowUp{Wants::working};
  }
  if (const auto* hint = intent_in<intent::Hint>(meaning); hint && !hint->exercise) {
    return FollowUp{Wants::hint};
  }
  if (const auto* skip = intent_in<intent::Skip>(meaning)) {
    return FollowUp{skip->is_stuck ? Wants::rescue : Wants::answer};
  }
  return std::nullopt;
}

game::Exercise changed(game::Exercise exercise, const FollowUp& wish) {
  exercise.puzzle.target = wish.target.value_or(exercise.puzzle.target);
  wish.rules.apply_to(exercise);
  return exercise;
}

/// A round's own rules say what may be told. Only a plain wish for its answer gives it up.
Meaning in_round(const FollowUp& wish, const game::Puzzle& open, bool group) {
  switch (wish.wants) {
    case Wants::solutions:
    case Wants::other_solutions: return intent::Solve{changed({open}, wish)};
    case Wants::working: return group ? game::Intent{intent::Steps{}} : intent::Hint{};
    case Wants::hint: return intent::Hint{};
    case Wants::answer: return intent::Skip{.asks_for_answer = true};
    case Wants::rescue: break;
  }
  // In a group everyone sees a hint, so a sigh does not ask for one.
  if (group) return Help{.asked = false};
  return intent::Skip{.asks_for_answer = true, .is_stuck = true};
}

Meaning about(const game::Exercise& known, const FollowUp& wish, Memo memo) {
  const game::Exercise exercise = changed(known, wish);
  if (solver::find_fault(exercise.puzzle)) {
    return Complaint{"complaint.powers_on_many",
                     {{"max", std::to_string(solver::max_numbers_with_powers)}}};
  }
  if (exercise != known) memo = {};
  switch (wish.wants) {
    case Wants::solutions: return intent::Solve{exercise};
    case Wants::other_solutions: return intent::Solve{exercise, memo.listed};
    case Wants::working: return intent::Steps{exercise, wish.place.value_or(memo.solution)};
    case Wants::rescue:
      if (memo.listed > 0 || memo.hints >= game::hint_count) break;
      [[fallthrough]];
    case Wants::hint: return intent::Hint{exercise, memo.hints + 1};
    case Wants::answer: break;
  }
  return intent::Steps{exercise};
}

/// After several hands, "the second one" is a hand, and otherwise a solution.
Meaning about_remembered(FollowUp wish, const Reader& reader, const Memo& memo,
                         const game::Exercise& last) {
  const bool is_on_sheet = memo.listed <= 1 && memo.solution == 1 && memo.hints == 0;
  const auto sheet = wish.place && (wish.names_question || is_on_sheet)
                         ? reader.read(memo.sheet, {}).meaning
                         : Meaning{};
  const auto* each = intent_in<intent::SolveEach>(sheet);
  if (each == nullptr) return about(last, wish, memo);
  const auto count = static_cast<int>(each->exercises.size());
  const int place = wish.place == intent::last_solution ? count : wish.place.value_or(1);
  if (place > count) return Complaint{"complaint.no_such_hand", {{"count", std::to_string(count)}}};
  wish.place.reset();
  const auto& exercise = each->exercises.at(static_cast<std::size_t>(place - 1));
  return about(exercise, wish, exercise == last ? memo : Memo{.listed = 1});
}

void take_up_steps(intent::Answer& answer, const Reader& reader, Memo& memo) {
  if (!memo.exercise) return;
  answer.remembered = memo.exercise;
  answer.keeps_steps = memo.steps.size() + answer.text.size() < max_memo_text_bytes;
  if (!memo.steps.empty()) {
    const auto together = reader.read(memo.steps + "\n" + answer.text, {}).meaning;
    if (const auto* continued = intent_in<intent::Answer>(together))
      answer.continued = continued->attempt;
  }
  const auto verdict = game::judge_with_earlier_steps(answer, memo.exercise->puzzle, memo.steps);
  if (!answer.keeps_steps || std::holds_alternative<game::Right>(verdict)) memo.steps.clear();
}

void take_back_step(intent::Undo& undo, const Reader& reader, std::string& steps) {
  undo.had_steps = !steps.empty();
  const auto last_line = steps.rfind('\n');
  steps.resize(last_line == std::string::npos ? 0 : last_line);
  undo.steps = steps;
  const auto left = reader.read(steps, {.is_on_board = true}).meaning;
  if (const auto* answer = intent_in<intent::Answer>(left)) undo.attempt = answer->attempt;
}

/// Empty where the meaning stands as it is. `memo` is the one that is current, or an empty one.
std::optional<Meaning> resolve(const Meaning& meaning, const Reader& reader, const Message& message,
                               const game::ChatState& state, Memo memo) {
  const auto wish = as_follow_up(meaning);
  const bool is_command = std::holds_alternative<game::Intent>(meaning);
  // The rules know which round a command is about.
  if (!wish || (is_command && (state.round || message.names_its_hand()))) return std::nullopt;
  if (state.round) return in_round(*wish, state.round->puzzle, message.chat.group);
  // With nothing to give up, `skip` says so.
  const auto* skip = intent_in<intent::Skip>(meaning);
  if (skip != nullptr && !skip->asks_for_answer && memo.hints == 0) return std::nullopt;

  if (const auto* hint = intent_in<intent::Hint>(meaning); hint && hint->level > 1)
    memo.hints = hint->level - 1;
  if (memo.exercise) return about_remembered(*wish, reader, memo, *memo.exercise);
  if (state.last_dealt) return about({*state.last_dealt}, *wish, memo);
  if (is_command) return std::nullopt;
  if (wish->is_overheard) return Silence{};
  return wish->otherwise ? Meaning{*wish->otherwise} : Help{.asked = false};
}

}  // namespace

std::uint16_t deal_mark(const game::ChatState& state) {
  auto hash = static_cast<std::size_t>(2 * state.rounds_dealt + (state.round ? 1 : 0));
  if (state.last_dealt) boost::hash_combine(hash, state.last_dealt->numbers);
  return static_cast<std::uint16_t>(hash);
}

std::optional<RememberedHand> remembered_hand(const std::optional<Memo>& memo,
                                              const game::ChatState& state, game::Instant now) {
  if (memo && memo->exercise && memo->mark == deal_mark(state)) {
    return RememberedHand{memo->exercise->puzzle.numbers, !memo->steps.empty()};
  }
  // Asking for the daily puzzle leaves an empty memo.
  const bool was_dealt_lately = (memo && memo->misses == 0) ||
                                (state.last_round && now - state.last_round->at <= memo_lifetime);
  if (!state.last_dealt || !was_dealt_lately) return std::nullopt;
  return RememberedHand{state.last_dealt->numbers};
}

bool needs_memo(const Reading& reading) {
  const auto* help = std::get_if<Help>(&reading.meaning);
  return (help != nullptr && !help->asked) || as_follow_up(reading.meaning) ||
         intent_in<intent::Answer>(reading.meaning) != nullptr ||
         intent_in<intent::Undo>(reading.meaning) != nullptr;
}

void follow_up(Reading& reading, const Reader& reader, const Message& message,
               const game::ChatState& state, Memo& memo) {
  Meaning& meaning = reading.meaning;
  const bool is_current = memo.mark == deal_mark(state) && !state.round;
  auto* wanted = std::get_if<game::Intent>(&meaning);
  if (auto* answer = std::get_if<intent::Answer>(wanted)) {
    if (is_current && !message.names_its_hand()) take_up_steps(*answer, reader, memo);
  } else if (auto* undo = std::get_if<intent::Undo>(wanted)) {
    std::string of_round = state.round ? state.round->steps_so_far : "";
    take_back_step(*undo, reader, is_current ? memo.steps : of_round);
    if (is_current && memo.exercise) undo->remembered = memo.exercise->puzzle;
  } else if (auto resolved = resolve(meaning, reader, message, state, is_current ? memo : Memo{})) {
    meaning = std::move(*resolved);
  }
  if (auto* help = std::get_if<Help>(&meaning); help && !help->asked)
    help->earlier_misses = memo.misses++;
}

Memo memo_after(const game::Question& question, const Reply* reply, const game::ChatState& state,
                const Memo& before) {
  Memo memo{question.exercise};
  if (before.exercise == memo.exercise) memo = before;
  memo.mark = deal_mark(state);
  memo.misses = 0;
  memo.sheet = before.sheet;
  if (question.wants == game::Question::Wants::steps) memo.solution = question.solution;
  if (reply == nullptr) return memo;
  if (reply->kind == Kind::hint) memo.hints = std::min(question.hint_level, game::hint_count);
  if (reply->kind == Kind::solutions) memo.listed = reply->listed;
  // The first solution's working shows it, as a list would.
  if (reply->kind == Kind::steps) memo.listed = std::max<std::size_t>(memo.listed, 1);
  return memo;
}

}  // namespace bot24::reading
