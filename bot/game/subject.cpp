#include "bot/game/subject.hpp"

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>

#include "bot/game/context.hpp"
#include "bot/game/deck/deck.hpp"
#include "bot/game/judge/judge.hpp"

namespace bot24::game {
namespace {

using Found = std::optional<Subject>;

Subject round_subject(const Scene& scene) {
  const Round& round = *scene.state.round;
  Subject subject{{round.puzzle}, OpenRound{round.puzzle}, round.work};
  if (scene.turn == nullptr || !scene.turn->actor->gets_private_hints) return subject;
  const auto own = std::ranges::find(round.efforts, scene.turn->actor->person, &Effort::player);
  if (own != round.efforts.end() && own->hints >= round.work.hints)
    subject.work = {.hints = own->hints, .hinted = own->hinted};
  return subject;
}

Subject ended_subject(const EndedRound& ended) { return {{ended.puzzle}, ended}; }

DailyPuzzle puzzle_on(const DailySheet& sheet) {
  return {.date = sheet.date, .hand = sheet.hand, .series = sheet.series};
}

Subject daily_subject(const DailyPuzzle& daily, const Scene& scene) {
  const bool is_old = scene.turn != nullptr && daily.date < scene.turn->yesterday();
  const auto& sheets = is_old ? scene.state.old_dailies : scene.state.daily;
  // Everyone has the same puzzle, so a chat's choice of powers does not apply.
  Subject subject{{{daily.hand}}, daily, entry_on(sheets, daily).work};
  if (scene.turn != nullptr && scene.turn->keeps_own_hints(daily.date)) {
    const DailyEffort own = entry_on(scene.turn->actor->record.daily, daily);
    subject.work = {own.hints, subject.work.steps, own.hinted};
  }
  return subject;
}

/// The spoiler guard: help with a hand is about whatever hand in play it would give away.
Subject in_play_or_brought(const Exercise& exercise, const Scene& scene) {
  const auto as_asked = [&](Subject subject) {
    subject.exercise = exercise;
    return subject;
  };
  const auto& round = scene.state.round;
  if (round && gives_away(exercise, round->puzzle)) return as_asked(round_subject(scene));
  for (const auto& ended : scene.hands.just_ended) {
    if (ended.takes_runners_up && gives_away(exercise, ended.puzzle))
      return as_asked(ended_subject(ended));
  }
  for (const auto& sheet : scene.hands.daily) {
    if (gives_away(exercise, {sheet.hand})) return as_asked(daily_subject(puzzle_on(sheet), scene));
  }
  const Memo& memo = scene.current_memo();
  return {exercise, Brought{}, memo.exercise == exercise ? memo.work : Work{}};
}

bool is_partial(const Attempt& attempt) { return numbers_in(attempt).size() < cards_in_hand; }

/// An expression with two of a hand's numbers is taken for an answer to it.
bool resembles(const Attempt& attempt, const Hand& hand) { return count_used(attempt, hand) >= 2; }

/// A move that was meant for one hand never counts for another.
Found shown_on_the_page(const Mention& mention, const Scene& scene) {
  const Shown& shown = scene.shown;
  if (!shown.round && !shown.daily) return std::nullopt;
  Subject subject{.source = Gone{}};
  const auto ended = std::ranges::find(scene.hands.just_ended, shown.round, &EndedRound::id);
  const GameContext* turn = scene.turn;
  if (shown.daily && !scene.venue.has_rivals && turn != nullptr &&
      turn->has_daily_on(*shown.daily)) {
    subject = daily_subject(turn->daily_puzzle(*shown.daily, shown.series), scene);
  } else if (scene.state.round && scene.state.round->id == shown.round) {
    subject = round_subject(scene);
  } else if (ended != scene.hands.just_ended.end() && (mention.attempt || mention.is_claim)) {
    subject = ended_subject(*ended);
  }
  subject.work.steps = shown.steps;
  return subject;
}

Found named_by_the_message(const Mention& mention, const Scene& scene) {
  return mention.named != nullptr ? Found(in_play_or_brought(*mention.named, scene)) : std::nullopt;
}

Found round_answered_in_full(const Mention& mention, const Scene& scene) {
  if (mention.attempt == nullptr) return std::nullopt;
  const auto& round = scene.state.round;
  if (round && uses_exactly(*mention.attempt, round->puzzle.numbers)) return round_subject(scene);
  for (const auto& ended : scene.hands.just_ended) {
    if (uses_exactly(*mention.attempt, ended.puzzle.numbers)) return ended_subject(ended);
  }
  return std::nullopt;
}

Found daily_answered_in_full(const Mention& mention, const Scene& scene) {
  if (mention.attempt == nullptr || scene.turn == nullptr) return std::nullopt;
  const bool is_racing = scene.state.round && scene.venue.has_rivals;
  for (const DailyPuzzle& daily : scene.turn->current_dailies()) {
    const DailySheet sheet = entry_on(scene.state.daily, daily);
    // During a race, an answer is not taken for one to a puzzle that nobody there has seen.
    const bool is_open = !sheet.solution_shown && (sheet.shown || !is_racing);
    if (is_open && uses_exactly(*mention.attempt, daily.hand)) return daily_subject(daily, scene);
  }
  const auto& old = scene.hands.old_daily;
  if (old && !is_racing && uses_exactly(*mention.attempt, old->hand))
    return daily_subject(puzzle_on(*old), scene);
  return std::nullopt;
}

/// A delayed answer is about the round that was open when it was sent.
Found round_closed_meanwhile(const Mention& mention, const Scene& scene) {
  if (scene.turn == nullptr || !scene.turn->answer_sent_at) return std::nullopt;
  const EndedRound* first = nullptr;
  for (const auto& ended : scene.hands.just_ended) {
    if (ended.at > scene.at) first = &ended;
  }
  if (first == nullptr) return std::nullopt;
  if (mention.is_claim) return ended_subject(*first);
  return scene.state.round ? Found({.source = Gone{}}) : std::nullopt;
}

/// A runner-up's `impossible` must be neither fined nor rewarded on the match's next hand.
Found trap_just_ended(const Mention& mention, const Scene& scene) {
  const ChatState& state = scene.state;
  const auto& last = state.last_round;
  if (!mention.is_claim || !last || scene.at - last->at > late_window) return std::nullopt;
  const bool is_overtaken = state.match && state.match->dealt > 1 && last->winner &&
                            scene.turn != nullptr && last->winner != scene.turn->actor->person;
  if ((state.round && !is_overtaken) || !is_trap(last->puzzle)) return std::nullopt;
  return ended_subject(*last);
}

/// Among rivals, a slip may be meant for the round that has just been won.
Found round_just_ended(const Mention& mention, const Scene& scene) {
  const auto& ended = scene.hands.just_ended;
  if (mention.attempt == nullptr || !scene.venue.has_rivals || ended.empty()) return std::nullopt;
  const Attempt& attempt = *mention.attempt;
  const Hand& hand = ended.front().puzzle.numbers;
  const auto& round = scene.state.round;
  const bool fits_better =
      !round || count_used(attempt, hand) > count_used(attempt, round->puzzle.numbers);
  return fits_better && resembles(attempt, hand) ? Found(ended_subject(ended.front()))
                                                 : std::nullopt;
}

Found round_that_is_open(const Mention& mention, const Scene& scene) {
  const auto& round = scene.state.round;
  const Attempt* attempt = mention.attempt;
  // `3 × 8` must not pass for a right answer while a hand is waiting for one.
  const bool fits = round && (attempt == nullptr || is_partial(*attempt) ||
                              resembles(*attempt, round->puzzle.numbers));
  return fits ? Found(round_subject(scene)) : std::nullopt;
}

Found last_brought(const Mention& mention, const Scene& scene) {
  const auto& exercise = scene.current_memo().exercise;
  if (!exercise || mention.is_claim) return std::nullopt;
  Subject subject = in_play_or_brought(*exercise, scene);
  if (mention.attempt == nullptr) return subject;
  // A whole hand's worth of other numbers is a sum of its own.
  const Hand& hand = exercise->puzzle.numbers;
  const std::size_t used = count_used(*mention.attempt, hand);
  const std::size_t numbers = numbers_in(*mention.attempt).size();
  const Work& work = scene.current_memo().work;
  const bool has_steps = !work.steps.empty() || !subject.work.steps.empty();
  const bool is_step = numbers < hand.size() && (used > 0 || has_steps);
  const std::size_t chosen = exercise->restrictions.missing_card ? 1 : 0;
  const bool fits = uses_exactly(*mention.attempt, hand) || used + chosen >= numbers || is_step;
  if (!fits) return std::nullopt;
  const auto* daily = std::get_if<DailyPuzzle>(&subject.source);
  if (daily != nullptr && daily->hand == hand && !scene.venue.has_rivals)
    return daily_subject(*daily, scene);
  return Subject{*exercise, Brought{}, work};
}

Found daily_answered_in_part(const Mention& mention, const Scene& scene) {
  if (mention.attempt == nullptr) return std::nullopt;
  for (const DailySheet& sheet : scene.hands.daily) {
    const bool goes_on = !sheet.work.steps.empty() && scene.state.last_dealt == Puzzle{sheet.hand};
    if (is_partial(*mention.attempt) && (goes_on || resembles(*mention.attempt, sheet.hand)) &&
        scene.is_working_alone_on(puzzle_on(sheet))) {
      return daily_subject(puzzle_on(sheet), scene);
    }
  }
  return std::nullopt;
}

Found last_dealt(const Mention& mention, const Scene& scene) {
  if (mention.attempt != nullptr || mention.is_claim || !scene.state.last_dealt)
    return std::nullopt;
  return in_play_or_brought({*scene.state.last_dealt}, scene);
}

// The first that fits is what the message is about.
constexpr std::array subject_cases{shown_on_the_page,
                                   named_by_the_message,
                                   round_answered_in_full,
                                   daily_answered_in_full,
                                   round_closed_meanwhile,
                                   trap_just_ended,
                                   round_just_ended,
                                   round_that_is_open,
                                   last_brought,
                                   daily_answered_in_part,
                                   last_dealt};

}  // namespace

std::optional<Subject> subject_of(const Mention& mention, const Scene& scene) {
  for (const auto find : subject_cases) {
    if (auto subject = find(mention, scene)) return subject;
  }
  return std::nullopt;
}

Puzzle Subject::dealt() const {
  if (const auto* round = std::get_if<OpenRound>(&source)) return round->puzzle;
  if (const auto* ended = std::get_if<EndedRound>(&source)) return ended->puzzle;
  if (const auto* daily = std::get_if<DailyPuzzle>(&source)) return {daily->hand};
  return exercise.puzzle;
}

const Memo& Scene::current_memo() const {
  static const Memo none;
  return memo.mark == deal_mark(state) && !state.round ? memo : none;
}

bool Scene::is_working_alone_on(const DailyPuzzle& daily) const {
  return !venue.has_rivals &&
         (turn == nullptr || !entry_on(turn->actor->record.daily, daily).solved);
}

std::uint32_t deal_mark(const ChatState& state) {
  auto hash = static_cast<std::size_t>(2 * state.rounds_dealt + (state.round ? 1 : 0));
  if (state.last_dealt) boost::hash_combine(hash, state.last_dealt->numbers);
  return static_cast<std::uint32_t>(hash);
}

}  // namespace bot24::game
