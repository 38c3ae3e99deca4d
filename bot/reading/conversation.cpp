#include "bot/reading/conversation.hpp"

namespace bot24::reading {
namespace {

bool asks_something(const Reading& reading) {
  const auto* help = std::get_if<Help>(&reading.meaning);
  if (help != nullptr) return help->asked;
  return std::holds_alternative<game::Intent>(reading.meaning) ||
         std::holds_alternative<FollowUp>(reading.meaning);
}

/// Whether the hand that a follow-up would be about came within the memo's lifetime.
bool has_hand_lately(const game::Scene& scene) {
  const game::Memo& memo = scene.memo;
  const auto& ended = scene.state.last_round;
  return scene.current_memo().exercise ||
         ((memo.exercise || memo.has_asked_for_daily) && memo.misses == 0) ||
         (ended && scene.at - ended->at <= game::memo_lifetime);
}

Situation situation_of(const chat::Message& message, const game::Scene& scene,
                       const std::optional<game::Subject>& at_hand) {
  const auto& [just_ended, daily, old_daily, has_just_played] = scene.hands;
  const auto& round = scene.state.round;
  Situation situation{.group = scene.venue.has_members,
                      .addressed = message.addressed,
                      .listen = scene.state.settings.listen,
                      .language = scene.state.settings.language,
                      .fallback_language = message.language,
                      .has_just_played = has_just_played && !round,
                      .strict = message.strict && !message.is_for_this_bot};
  situation.has_page = scene.current_memo().homework.size() > 1;
  if (round) situation.open_hand = round->puzzle.numbers;
  if (at_hand) situation.steps = at_hand->work.steps;
  // A player's own hints on a daily puzzle are known only in the turn.
  situation.may_have_hint =
      at_hand && (at_hand->work.hints > 0 || at_hand->is<game::DailyPuzzle>());
  if (at_hand && !round && has_hand_lately(scene))
    situation.remembered_hand = at_hand->exercise.puzzle.numbers;
  for (const auto& sheet : daily) situation.daily_hands.push_back(sheet.hand);
  if (old_daily) situation.daily_hands.push_back(old_daily->hand);
  for (const auto& ended : just_ended) {
    if (situation.recent_hand) {
      // Earlier hands are heard as a daily one is: only with exactly their numbers.
      situation.daily_hands.push_back(ended.puzzle.numbers);
    } else {
      situation.recent_hand = ended.puzzle.numbers;
    }
  }
  return situation;
}

/// During a round, only a plain wish for its answer gives it up.
Meaning during_round(const Ask& ask, bool has_rivals) {
  using enum Ask::Wants;
  switch (ask.wants) {
    case solutions:
    case other_solutions:
    case mistake: return ask;
    case reason: return has_rivals ? Ask{working} : ask;
    case working: return Ask{has_rivals ? working : hint};
    case hint: return Ask{hint};
    case answer: return game::intent::Skip{.asks_for_answer = true};
    case rescue: break;
  }
  // Rivals would all see the hint, so a sigh does not ask for one.
  if (has_rivals) return Help{.asked = false};
  return game::intent::Skip{.asks_for_answer = true, .is_stuck = true};
}

Meaning meaning_of(const FollowUp& words, const game::Scene& scene, bool has_hand) {
  if (scene.state.round) return during_round(words.ask, scene.venue.has_rivals);
  if (has_hand || !scene.current_memo().homework.empty()) return words.ask;
  if (words.is_overheard) return Silence{};
  return words.otherwise ? Meaning{*words.otherwise} : Help{.asked = false};
}

}  // namespace

Reading read_message(const Reader& reader, const chat::Message& message, const game::Scene& scene,
                     const game::Hand& posted_hand) {
  if (message.event != chat::Event::text) return {Silence{}};
  if (const auto& move = message.move)
    return {move->intent ? Meaning{*move->intent}
                         : reader.read_answer(message.text, move->shown.steps)};
  const auto at_hand = game::subject_of({}, scene);
  Situation situation = situation_of(message, scene, at_hand);
  if (!posted_hand.empty()) situation.daily_hands.push_back(posted_hand);
  auto reading = reader.read(message.text, situation);
  for (const auto& cut : message.other_texts) {
    if (asks_something(reading)) break;
    if (auto other = reader.read(cut, situation); asks_something(other)) reading = std::move(other);
  }
  if (const auto* words = std::get_if<FollowUp>(&reading.meaning))
    reading.meaning = meaning_of(*words, scene, at_hand.has_value());
  return reading;
}

}  // namespace bot24::reading
