#include "bot/game/steps.hpp"

#include <algorithm>

#include "bot/game/daily/daily.hpp"
#include "bot/game/daily/posts.hpp"
#include "bot/game/homework.hpp"

namespace bot24::game {

void keep_steps(GameContext& context, const Subject& subject) {
  if (context.actor->shown.is_from_page) return;
  if (const auto* daily = std::get_if<DailyPuzzle>(&subject.source)) {
    edit_sheet(context, *daily).work.steps = subject.work.steps;
  } else if (subject.is<OpenRound>()) {
    context.state.round->work.steps = subject.work.steps;
  } else {
    context.effects.memo.emplace(context.actor->memo).work.steps = subject.work.steps;
  }
}

bool may_come_in_steps(const Subject& subject, const Scene& scene) {
  // A page keeps each player's steps to themselves.
  if (subject.is<Brought>() || (scene.venue.has_rivals && scene.shown.is_from_page)) return true;
  if (scene.venue.has_rivals || subject.is<EndedRound>()) return false;
  const auto at_hand = subject_of({}, scene);
  return at_hand && at_hand->dealt() == subject.dealt();
}

std::optional<bool> can_finish_if_told(GameContext& context, const Subject& subject) {
  const Subject guarded = subject_of({.named = &subject.exercise}, context.scene()).value();
  if (context.venue.has_rivals && !guarded.is<Brought>()) return std::nullopt;
  const auto* daily = std::get_if<DailyPuzzle>(&guarded.source);
  if (daily != nullptr && counts_for_a_place(*daily, context.actor->record, context.today))
    return std::nullopt;
  // It may be in play in another chat.
  if (guarded.is<Brought>())
    std::ranges::move(subject.exercise.puzzles_shown(),
                      std::back_inserter(context.effects.looked_up));
  return can_finish(subject.exercise, subject.work.steps);
}

bool take_as_first_step(GameContext& context, Subject& subject, const Attempt& attempt,
                        const Mark& mark) {
  const auto* wrong = std::get_if<WrongNumbers>(std::get_if<Mistake>(&mark.verdict));
  if (wrong == nullptr || attempt.equations.size() != 1 || context.actor->shown.is_from_page)
    return false;
  Subject begun = subject;
  begun.work.steps = attempt.equations;
  if (!can_be_kept(begun.work.steps) || !numbers_left(begun.work.steps, subject.exercise.puzzle) ||
      can_finish_if_told(context, begun) != true)
    return false;
  subject = std::move(begun);
  return true;
}

void undo(GameContext& context, const intent::Undo& undo) {
  auto subject = subject_of({}, context.scene());
  if (!subject || subject->work.steps.empty())
    return context.tell(Notice{"notice.nothing_to_undo"});
  auto& steps = subject->work.steps;
  // A wrong step was never kept, though it is the first that they mean to take back.
  const Memo& memo = context.actor->memo;
  const bool was_wrong = memo.was_just_wrong && memo.mark == deal_mark(context.state);
  steps.resize(steps.size() - std::min(undo.steps - (was_wrong ? 1 : 0), steps.size()));
  keep_steps(context, *subject);
  if (!context.effects.memo && was_wrong) context.effects.memo = memo;
  if (was_wrong) context.effects.memo->was_just_wrong = false;
  if (!subject->is<Brought>()) subject->exercise = {subject->dealt()};
  const Puzzle& puzzle = subject->exercise.puzzle;
  context.tell(outcome::Undone{
      subject->exercise,
      numbers_left(steps, puzzle).value_or(Numbers(puzzle.numbers.begin(), puzzle.numbers.end())),
      steps.empty() ? std::nullopt : can_finish_if_told(context, *subject)});
}

}  // namespace bot24::game
