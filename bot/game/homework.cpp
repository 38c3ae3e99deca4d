#include "bot/game/homework.hpp"

#include <algorithm>

#include "bot/game/operations.hpp"

namespace bot24::game {
namespace {

using intent::MarkPage;
using outcome::Marked;

Marked judge_answer(Marked marked) {
  const Puzzle& puzzle = marked.exercise.puzzle;
  const Mark mark = puzzle.numbers.empty() ? Mark{check(marked.attempt, puzzle.powers)}
                                           : check(marked.exercise, marked.attempt);
  marked.is_right = mark.is_right();
  marked.broken = mark.broken;
  if (const auto* mistake = std::get_if<Mistake>(&mark.verdict)) marked.mistake = *mistake;
  if (const auto* unfinished = std::get_if<Unfinished>(&mark.verdict))
    marked.mistake = WrongValue{unfinished->remaining.back()};
  return marked;
}

/// Answers without numbers go by their hands, or else by their order if there is one for each.
const Task* remembered_for(const MarkPage& page, std::size_t place,
                           const std::vector<Task>& tasks) {
  const MarkPage::Item& item = page.items[place];
  const auto task = std::ranges::find_if(tasks, [&](const Task& one) {
    return item.number > 0
               ? one.number == item.number
               : one.number > 0 && uses_exactly(item.attempt, one.exercise.puzzle.numbers);
  });
  if (task != tasks.end()) return &*task;
  return item.number == 0 && tasks.size() > 1 && tasks.size() == page.items.size() ? &tasks[place]
                                                                                   : nullptr;
}

/// Only what can be told to the other replicas is kept.
std::optional<Attempt> keepable(const Attempt& attempt) {
  const bool fits = attempt.equations.size() <= solver::max_numbers &&
                    std::ranges::all_of(attempt.equations, [](const Step& step) {
                      return read_postfix(postfix_of(step)).has_value();
                    });
  return fits && !attempt.equations.empty() ? std::optional(attempt) : std::nullopt;
}

}  // namespace

Exercise own_numbers(const Attempt& attempt, int target) {
  Exercise exercise{{.target = target}};
  Hand& numbers = exercise.puzzle.numbers;
  for (const Fraction& number : numbers_in(attempt))
    numbers.push_back(number.is_whole() && number.numerator() <= solver::max_number
                          ? static_cast<int>(number.numerator())
                          : solver::max_number + 1);
  std::ranges::sort(numbers);
  if (solver::find_fault(exercise.puzzle)) numbers.clear();
  return exercise;
}

Marking mark(const MarkPage& page, std::vector<Task> remembered, bool powers) {
  Marking marking;
  Marked::Total total{.count = static_cast<int>(page.items.size())};
  bool is_new_page = false;
  for (std::size_t place = 0; place < page.items.size(); ++place) {
    const auto& [label, beside, attempt, says_impossible] = page.items[place];
    const Task* known =
        beside || page.target != usual_target ? nullptr : remembered_for(page, place, remembered);
    Marked marked{.number = label > 0          ? label
                            : known != nullptr ? known->number
                                               : static_cast<int>(place) + 1,
                  .exercise = beside             ? *beside
                              : known != nullptr ? known->exercise
                                                 : own_numbers(attempt, page.target),
                  .has_hand = beside || known != nullptr,
                  .attempt = attempt};
    Puzzle& puzzle = marked.exercise.puzzle;
    puzzle.powers =
        (puzzle.powers || powers) && puzzle.numbers.size() <= solver::max_numbers_with_powers;
    if (!attempt.equations.empty() || attempt.flaw) {
      marked = judge_answer(std::move(marked));
    } else if (says_impossible && puzzle.numbers.size() <= max_numbers_among_hands) {
      marked.answer = Marked::Answer::impossible;
      marked.is_right =
          solve({marked.exercise.as_set(), marked.exercise.restrictions}).solutions.list.empty();
    } else {
      marked.answer = Marked::Answer::blank;
    }
    total.right += marked.is_right ? 1 : 0;
    is_new_page = is_new_page || known == nullptr;
    if (!marked.exercise.puzzle.numbers.empty())
      marking.homework.push_back(
          {marked.number, marked.exercise, marked.is_right ? std::nullopt : keepable(attempt)});
    if (total.count == 1 && label == 0) marked.number = 0;
    marking.marks.push_back(std::move(marked));
  }
  if (total.count > 1) marking.marks.back().total = total;
  if (is_new_page) return marking;
  for (Task& task : marking.homework)
    *std::ranges::find(remembered, task.number, &Task::number) = std::move(task);
  marking.homework = std::move(remembered);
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
  const auto task = std::ranges::find(homework, exercise, &Task::exercise);
  if (task != homework.end()) {
    task->wrong_answer = kept;
  } else if (kept) {
    homework.push_back({0, exercise, kept});
  }
}

}  // namespace bot24::game
