#include "bot/game/homework.hpp"

#include <algorithm>

#include "bot/game/operations.hpp"

namespace bot24::game {
namespace {

using intent::MarkPage;
using outcome::Marked;

/// For numbers that could be no hand, only the value counts.
Verdict judge_value(const Attempt& attempt, const Puzzle& puzzle) {
  const Verdict verdict = check(attempt, puzzle.powers);
  const auto* mistake = std::get_if<Mistake>(&verdict);
  const auto* wrong = std::get_if<WrongValue>(mistake);
  if (wrong != nullptr && wrong->value == puzzle.target) return Right{};
  const bool makes_only_24 =
      std::holds_alternative<Right>(verdict) && puzzle.target != usual_target;
  return makes_only_24 ? Mistake{WrongValue{usual_target}} : verdict;
}

Marked judge_answer(Marked marked) {
  const Puzzle& puzzle = marked.exercise.puzzle;
  const Mark mark = puzzle.numbers.empty() ? Mark{judge_value(marked.attempt, puzzle)}
                                           : check(marked.exercise, marked.attempt);
  marked.is_right = mark.is_right();
  marked.broken = mark.broken;
  marked.mistake = mistake_in(mark.verdict);
  return marked;
}

/// Answers without numbers go by their hands, or else by their order if there is one for each.
const Task* task_for(const MarkPage& page, std::size_t place, const std::vector<Task>& tasks) {
  const MarkPage::Item& item = page.items[place];
  if (item.exercise || page.target != usual_target) return nullptr;
  const auto task = std::ranges::find_if(tasks, [&](const Task& one) {
    return item.number > 0 ? one.number == item.number
                           : uses_exactly(item.attempt, one.exercise.puzzle.numbers);
  });
  if (task != tasks.end()) return &*task;
  return item.number == 0 && tasks.size() > 1 && tasks.size() == page.items.size() ? &tasks[place]
                                                                                   : nullptr;
}

/// The one hand that was brought last, if the answer takes only its numbers or all but one.
const Exercise* last_hand_for(const MarkPage::Item& item, const MarkPage& page, const Memo& memo) {
  if (memo.homework.size() > 1 || !memo.exercise || memo.exercise->puzzle.target != page.target)
    return nullptr;
  const std::size_t needed = std::clamp<std::size_t>(numbers_in(item.attempt).size(), 2, 3);
  return count_used(item.attempt, memo.exercise->puzzle.numbers) >= needed ? &*memo.exercise
                                                                           : nullptr;
}

Marked mark_item(const MarkPage& page, const MarkPage::Item& item, const Exercise* known,
                 bool powers) {
  const Attempt& attempt = item.attempt;
  Marked marked{.exercise = item.exercise      ? *item.exercise
                            : known != nullptr ? *known
                                               : own_numbers(numbers_in(attempt), page.target),
                .has_hand = item.exercise || known != nullptr,
                .attempt = attempt};
  if (!item.exercise) page.rules.apply_to(marked.exercise);
  if (marked.exercise.fault()) marked.exercise.restrictions = {};
  Puzzle& puzzle = marked.exercise.puzzle;
  puzzle.powers =
      (puzzle.powers || powers) && (puzzle.numbers.empty() || marked.exercise.could_use_powers());
  if (!attempt.equations.empty() || attempt.flaw) return judge_answer(std::move(marked));

  const bool can_search = marked.has_hand && puzzle.numbers.size() <= max_numbers_among_hands;
  marked.answer =
      item.says_impossible && can_search ? Marked::Answer::impossible : Marked::Answer::blank;
  marked.is_right =
      marked.answer == Marked::Answer::impossible &&
      solve({marked.exercise.as_set(), marked.exercise.restrictions}).solutions.list.empty();
  return marked;
}

std::optional<Attempt> keepable(const Attempt& attempt) {
  const bool fits =
      attempt.equations.size() <= solver::max_numbers && can_be_kept(attempt.equations);
  return fits && !attempt.equations.empty() ? std::optional(attempt) : std::nullopt;
}

}  // namespace

Exercise own_numbers(const std::vector<Fraction>& numbers, int target) {
  Hand written;
  for (const Fraction& number : numbers) {
    if (!number.is_whole() || number.numerator() > solver::max_number) return {{.target = target}};
    written.push_back(static_cast<int>(number.numerator()));
  }
  const Exercise exercise = Exercise::of({written, target});
  return solver::find_fault(exercise.puzzle) ? Exercise{{.target = target}} : exercise;
}

bool can_be_kept(const std::vector<Step>& steps) {
  return steps.size() <= max_steps && std::ranges::all_of(steps, [](const Step& step) {
           return read_postfix(postfix_of(step)).has_value();
         });
}

std::optional<Mistake> mistake_in(const Verdict& verdict) {
  if (const auto* mistake = std::get_if<Mistake>(&verdict)) return *mistake;
  if (const auto* unfinished = std::get_if<Unfinished>(&verdict))
    return WrongValue{unfinished->remaining.back()};
  return std::nullopt;
}

Marking mark_answers(const MarkPage& page, const Memo& memo, bool powers) {
  std::vector<Task> given = memo.homework;
  std::erase_if(given, [](const Task& task) { return task.number == 0 || !task.has_hand; });
  Marking marking;
  bool is_on_given_page = false;
  for (const MarkPage::Item& item : page.items) {
    const std::size_t place = marking.marks.size();
    const Task* task = task_for(page, place, given);
    const Exercise* known = task != nullptr ? &task->exercise : last_hand_for(item, page, memo);
    Marked marked = mark_item(page, item, known, powers);
    marked.number = item.number > 0   ? item.number
                    : task != nullptr ? task->number
                                      : static_cast<int>(place) + 1;
    is_on_given_page = is_on_given_page || task != nullptr;
    if (!marked.exercise.puzzle.numbers.empty())
      marking.homework.push_back({marked.number, marked.exercise,
                                  marked.is_right ? std::nullopt : keepable(item.attempt),
                                  marked.has_hand});
    if (page.items.size() == 1 && item.number == 0) marked.number = 0;
    marking.marks.push_back(std::move(marked));
  }
  if (page.items.size() > 1) {
    marking.marks.back().total = {
        static_cast<int>(std::ranges::count(marking.marks, true, &Marked::is_right)),
        static_cast<int>(page.items.size())};
  }
  if (!is_on_given_page) return marking;
  for (Task& task : given) {
    const auto marked = std::ranges::find(marking.homework, task.number, &Task::number);
    if (marked != marking.homework.end()) task = std::move(*marked);
  }
  marking.homework = std::move(given);
  return marking;
}

Marked explain_mistake(const Task& task) {
  return judge_answer({.number = task.number,
                       .exercise = task.exercise,
                       .attempt = task.wrong_answer.value(),
                       .is_explained = true});
}

void note_answer(std::vector<Task>& homework, const Exercise& exercise, const Attempt* wrong) {
  const auto kept = wrong != nullptr ? keepable(*wrong) : std::nullopt;
  std::erase_if(homework, [](const Task& task) { return task.number == 0; });
  const auto task = std::ranges::find_if(
      homework, [&](const Task& one) { return one.exercise.puzzle == exercise.puzzle; });
  if (task != homework.end()) {
    task->wrong_answer = kept;
  } else if (kept) {
    homework.push_back({0, exercise, kept});
  }
}

}  // namespace bot24::game
