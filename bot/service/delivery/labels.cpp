#include "bot/service/delivery/labels.hpp"

#include "bot/game/rounds/match.hpp"

namespace bot24::service {
namespace {

using namespace game::outcome;
using game::News;
using store::Urgency;

template <class... Kinds>
bool is_one_of(const game::Outcome& outcome) {
  return (holds_alternative<Kinds>(outcome) || ...);
}

std::optional<store::Label> label_of(const game::Outcome& told, const game::GameContext& game) {
  store::Label wrong{Urgency::verdict, wrong_answer_key};
  if (const auto* over = get_if<RoundOver>(&told); over && over->why == RoundOver::Why::timeout)
    return {{Urgency::game, {}, {News::Kind::timeout, game.state.last_round.value().id}}};
  if (const auto* missed = get_if<Missed>(&told)) {
    if (missed->subject.is<game::EndedRound>()) return {{Urgency::aside, "late mistake"}};
    if (missed->subject.is<game::OpenRound>() && !missed->steps_kept) return wrong;
  }
  // A fine and points must be told, whatever happens next.
  if (const auto* claim = get_if<FalseClaim>(&told))
    return claim->fine > 0 ? store::Label{Urgency::game} : wrong;
  if (const auto* late = get_if<Late>(&told); late && late->points > 0)
    return {{Urgency::verdict, "scored"}};
  if (is_one_of<Late, Repeated, DailyClosed, LookedUp>(told)) return {{Urgency::verdict, "late"}};
  if (is_one_of<Won, RoundOver, MatchOver, DailySolved>(told)) return {{Urgency::game}};
  return std::nullopt;
}

}  // namespace

store::Label label_for(const commands::Played& played, const game::GameContext& game) {
  const auto& outcomes = played.effects.outcomes;
  for (const auto& told : outcomes) {
    if (const auto* started = get_if<RoundStarted>(&told); started && started->round.on_its_way)
      return {Urgency::game, {}, {News::Kind::deal, started->round.id}};
    if (const auto* post = get_if<DailyShown>(&told); post && played.effects.push)
      return {Urgency::daily, {}, {News::Kind::daily, post->today.number()}};
  }
  for (const auto& told : outcomes) {
    if (auto label = label_of(told, game)) return std::move(*label);
  }
  return {.key = played.supersedes};
}

bool is_worth_a_send(const game::Effects& effects, const game::GameContext& game) {
  if (effects.outcomes.size() != 1 || !game.queues_replies || game.reach != game::Reach::always ||
      !game::is_in_pausing_match(game))
    return true;
  const auto* late = get_if<Late>(effects.outcomes.data());
  const auto* missed = get_if<Missed>(effects.outcomes.data());
  const game::EndedRound* ended = late != nullptr ? &late->round : nullptr;
  if (missed != nullptr) ended = std::get_if<game::EndedRound>(&missed->subject.source);
  if (ended == nullptr || !ended->takes_runners_up) return true;
  const bool is_named_later =
      game.state.match->resumes_at && ended->id == game.state.last_round->id;
  return late != nullptr && late->points > 0 && !is_named_later;
}

}  // namespace bot24::service
