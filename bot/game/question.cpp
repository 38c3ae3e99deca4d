#include "bot/game/question.hpp"

#include <algorithm>

#include "bot/game/operations.hpp"

namespace bot24::game {
namespace {

using intent::Ask;
using Wants = Question::Wants;

/// With the nearest thing to a solution: one that breaks a rule, or else a trick.
outcome::Unsolvable unsolvable(const Question& question, const Findings& found) {
  const Exercise& exercise = question.exercise;
  outcome::Unsolvable told{exercise, found.without_restrictions, found.solutions.nearest};
  if (told.without_restrictions || told.nearest || exercise.restrictions.missing_card) return told;
  const Puzzle& puzzle = exercise.puzzle;
  // Whoever brings such a hand may be playing Countdown, where numbers can be left out.
  if (puzzle.target != usual_target || puzzle.numbers.size() > cards_in_hand) {
    const auto with_fewer = solver::solve_restricted(puzzle, {.subset = true}).list;
    if (!with_fewer.empty() && with_fewer.front().numbers().size() > 1)
      told.with_fewer = with_fewer.front();
    if (told.with_fewer) return told;
  }
  if (question.is_childs) return told;
  if (!puzzle.powers && exercise.could_use_powers()) {
    const auto with_powers = solver::solve({puzzle.numbers, puzzle.target, true}).list;
    if (!with_powers.empty()) told.with_power = with_powers.front();
  }
  if (!told.with_power) told.trick = solver::find_trick(puzzle, solver::Notation::pretty);
  return told;
}

outcome::Working explain(const Question& question, const std::vector<solver::Expression>& list) {
  if (question.solution == 0) {
    const auto solution = taught_solution(question.exercise, list);
    return {question.exercise, solution, lesson_of(solution)};
  }
  const auto count = static_cast<int>(list.size());
  const int wanted = question.solution == intent::last_solution ? count : question.solution;
  const int place = std::clamp(wanted, 1, count);
  const auto& solution = list[place - 1];
  return outcome::Working{question.exercise, solution, lesson_of(solution), place, wanted,
                          list.size()};
}

Question question_on(const Exercise& exercise, const Ask& ask, const Memo& progress) {
  const bool has_hints_left = progress.listed == 0 && progress.work.has_hints_left();
  Question hint{.wants = Wants::hint,
                .exercise = exercise,
                .hint_level = ask.hint_level,
                .work = progress.work};
  switch (ask.wants) {
    case Ask::Wants::solutions: return {Wants::solutions, exercise};
    case Ask::Wants::other_solutions:
      return {.wants = Wants::solutions,
              .exercise = exercise,
              .listed = static_cast<std::size_t>(progress.listed)};
    case Ask::Wants::hint: return hint;
    case Ask::Wants::rescue: return has_hints_left ? hint : Question{Wants::steps, exercise};
    case Ask::Wants::answer: return {Wants::steps, exercise};
    case Ask::Wants::working:
    case Ask::Wants::reason:
    case Ask::Wants::mistake: break;
  }
  return {.wants = Wants::steps,
          .exercise = exercise,
          .solution = ask.place.value_or(progress.solution)};
}

Inquiry refuse(std::string_view key, std::string_view argument, std::size_t number) {
  return {.refusal = Notice{.key = key, .arguments = {{argument, std::to_string(number)}}}};
}

/// The wrong answers that "why?" is about: the one with that number, or else all of them.
std::vector<Task> mistakes_meant(const Ask& ask, const Scene& scene) {
  if (scene.memo.mark != deal_mark(scene.state)) return {};
  const Memo& memo = scene.memo;
  // Once a solution has been shown, a bare "why?" is about that.
  if (ask.wants != Ask::Wants::mistake && (ask.wants != Ask::Wants::reason || !memo.was_just_wrong))
    return {};
  std::vector<Task> tasks = memo.homework;
  const bool has_lone_answer = !tasks.empty() && tasks.back().number == 0;
  if (ask.place == intent::last_solution && !tasks.empty()) tasks = {tasks.back()};
  std::erase_if(tasks, [&](const Task& task) {
    return !task.wrong_answer ||
           (ask.place > 0 ? task.number != ask.place : has_lone_answer && task.number > 0);
  });
  return tasks;
}

Inquiry follow_up(Ask ask, const Scene& scene) {
  if (auto mistakes = mistakes_meant(ask, scene); !mistakes.empty())
    return {.mistakes = std::move(mistakes)};
  if (ask.wants == Ask::Wants::mistake) return {.refusal = Notice{"notice.no_mistake", {"steps"}}};
  const auto subject = subject_of({}, scene);
  if (!subject) return {.refusal = Notice{"notice.no_hand", {"hint 3 3 8 8", "steps 3 3 8 8"}}};
  if (subject->is<Gone>()) return {.refusal = Notice{"notice.round_is_over"}};
  // On an open hand, only a plain wish for the working gives it up.
  if (ask.wants == Ask::Wants::reason && subject->is<OpenRound>()) ask.wants = Ask::Wants::hint;
  const Memo& memo = scene.current_memo();
  Exercise exercise = subject->exercise;
  Memo progress = memo.exercise == exercise ? memo : Memo{};
  std::vector<Task> page = memo.homework;
  std::erase_if(page, [](const Task& task) { return task.number == 0; });

  if (ask.place == intent::every_question) {
    ask.place.reset();
    Inquiry inquiry{.memo = {.homework = page}};
    for (const Task& task : page) {
      if (task.exercise.puzzle.numbers.size() <= max_numbers_among_hands)
        inquiry.questions.push_back({Wants::steps, task.exercise});
    }
    if (inquiry.questions.size() > 1) return inquiry;
  }
  // After several hands, "the second one" is a hand, and otherwise a solution.
  const bool is_on_homework = memo.listed <= 1 && memo.solution <= 1 && memo.work.hints == 0;
  if (ask.place && !page.empty() && (ask.names_question || (is_on_homework && page.size() > 1))) {
    auto task = std::ranges::find(page, *ask.place, &Task::number);
    // On a page that starts at 5, "the second one" is question 6.
    if (task == page.end() && *ask.place <= std::ssize(page) && *ask.place < page.front().number)
      task = *ask.place == intent::last_solution ? page.end() - 1 : page.begin() + *ask.place - 1;
    if (task == page.end()) return refuse("complaint.no_such_hand", "count", page.size());
    exercise = task->exercise;
    if (exercise != memo.exercise) progress = {.listed = memo.listed > 0 ? 1 : 0};
    if (ask.wants == Ask::Wants::rescue) progress.listed = memo.listed;
    ask.place.reset();
  }
  const Exercise unchanged = exercise;
  exercise.puzzle.target = ask.target.value_or(exercise.puzzle.target);
  ask.rules.apply_to(exercise);
  if (const auto fault = exercise.fault())
    return refuse(complaint_key(*fault), "max", solver::max_numbers_with_powers);
  if (exercise != unchanged) progress = {};
  Inquiry inquiry{
      {question_on(exercise, ask, progress)}, {}, memo.exercise == exercise ? memo : Memo{}};
  inquiry.memo.homework = memo.homework;
  return inquiry;
}

Inquiry ask_about_named(const Ask& ask, const Scene& scene) {
  Inquiry inquiry;
  if (ask.exercises.size() > 1) {
    // A page whose labels repeat, or are missing, is numbered in order.
    const bool is_labelled =
        std::ranges::count(ask.labels, 0) == 0 &&
        std::ranges::adjacent_find(ask.labels, std::greater_equal{}) == ask.labels.end();
    for (const auto& exercise : ask.exercises) {
      const std::size_t place = inquiry.questions.size();
      inquiry.questions.push_back(
          {ask.wants == Ask::Wants::working ? Wants::steps : Wants::easiest, exercise});
      inquiry.memo.homework.push_back(
          {is_labelled ? ask.labels.at(place) : static_cast<int>(place) + 1, exercise});
    }
    return inquiry;
  }
  const Exercise& named = ask.exercises.front();
  // A button names its hand, and must lose neither the page that it is on nor the work so far.
  const Memo& memo = scene.current_memo();
  const auto is_that_hand = [&](const Task& task) { return task.exercise.puzzle == named.puzzle; };
  if (std::ranges::any_of(memo.homework, is_that_hand)) inquiry.memo.homework = memo.homework;
  const auto as_posed = [](const Exercise& exercise) {
    return std::tuple{exercise.as_set().numbers, exercise.puzzle.target, exercise.restrictions};
  };
  if (ask.wants == Ask::Wants::hint && memo.exercise && as_posed(*memo.exercise) == as_posed(named))
    inquiry.memo.work = memo.work;
  inquiry.questions.push_back(question_on(named, ask, inquiry.memo));
  return inquiry;
}

/// Outside a round, a bare `skip` gives up only a hand that its sender is still working on.
bool asks_for_working(const intent::Skip& skip, const Scene& scene) {
  const auto subject = subject_of({}, scene);
  if (subject && subject->is<OpenRound>()) return false;
  if (skip.asks_for_answer || !subject) return skip.asks_for_answer;
  if (const auto* daily = std::get_if<DailyPuzzle>(&subject->source))
    return scene.is_working_alone_on(*daily);
  const auto& old = scene.hands.old_daily;
  return subject->is<Gone>() || subject->work.hints > 0 ||
         (old && old->hand == subject->dealt().numbers);
}

}  // namespace

Inquiry inquiry_of(const Intent& intent, const Scene& scene) {
  Inquiry inquiry;
  if (const auto* ask = std::get_if<Ask>(&intent)) {
    inquiry = ask->exercises.empty() ? follow_up(*ask, scene) : ask_about_named(*ask, scene);
  } else if (const auto* skip = std::get_if<intent::Skip>(&intent);
             skip && asks_for_working(*skip, scene)) {
    inquiry = follow_up({skip->is_stuck ? Ask::Wants::rescue : Ask::Wants::answer}, scene);
  }
  if (inquiry.questions.empty()) return inquiry;
  for (auto& question : inquiry.questions) {
    Puzzle& puzzle = question.exercise.puzzle;
    const bool by_setting = scene.state.settings.powers && !question.exercise.refuses_powers;
    puzzle.powers = (puzzle.powers || by_setting) && question.exercise.could_use_powers();
    question.is_childs = is_childs(scene.state, scene.venue);
  }
  const Question& last = inquiry.questions.back();
  inquiry.memo.exercise = last.exercise;
  inquiry.memo.mark = deal_mark(scene.state);
  inquiry.memo.misses = 0;
  inquiry.memo.was_just_wrong = false;
  if (last.wants == Wants::steps) inquiry.memo.solution = last.solution;
  return inquiry;
}

Outcome consult(const Question& question) {
  const Exercise& exercise = question.exercise;
  if (question.wants == Wants::hint) {
    const int level = Work(question.work).take_hint(question.hint_level);
    return outcome::Hinted{.exercise = exercise,
                           .clue = hint(exercise, question.work.steps, level),
                           .may_be_trap = true,
                           .is_further = question.work.hints == hint_count || level > hint_count};
  }
  Findings found = solve({exercise.as_set(), exercise.restrictions});
  auto& solutions = found.solutions;
  if (question.wants == Wants::steps && found.without_restrictions) {
    auto working =
        explain({Wants::steps, {exercise.puzzle, exercise.written}}, {*found.without_restrictions});
    working.lifted = exercise.restrictions;
    return working;
  }
  if (solutions.list.empty()) return unsolvable(question, found);

  if (question.wants == Wants::steps && !solutions.list.front().steps().empty())
    return explain(question, solutions.list);
  outcome::Solved solved{
      .exercise = exercise, .solutions = std::move(solutions), .listed = question.listed};
  const auto& list = solved.solutions.list;
  if (question.wants == Wants::easiest) solved.taught = taught_solution(exercise, list);
  // The one solution that they have seen is the taught one. A list keeps its order and its numbers.
  if (question.listed == 1 && !is_taught_by_first(exercise, list)) solved.listed = 0;
  if (found.difficulty) solved.level = level_of(*found.difficulty);
  return solved;
}

}  // namespace bot24::game
