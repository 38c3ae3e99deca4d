#include "bot/game/rounds/modes/challenge.hpp"

#include <algorithm>

#include "bot/game/deck/deck.hpp"
#include "bot/game/rounds/dealing.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

/// Its ranking and its solutions can be looked at for so long after it closes.
constexpr std::chrono::days time_on_show{7};

/// The actor's entry, which is added if need be.
Entrant& own_entry(GameContext& context) {
  auto& entrants = context.state.challenge.value().entrants;
  const auto found = std::ranges::find(entrants, context.actor->person, &Entrant::player);
  return found == entrants.end() ? entrants.emplace_back(Entrant{context.actor->person}) : *found;
}

bool has_closed(const GameContext& context) {
  return context.now >= context.state.challenge.value().closes_at;
}

void deal_own_hand(GameContext& context) {
  ChatState& state = context.state;
  if (state.round) return show_round(context, true);
  const auto& hands = state.challenge.value().hands;
  const std::size_t played = own_entry(context).points.size();
  if (played == hands.size()) return context.tell(Notice{"challenge.all_played"});
  state.round = {.id = static_cast<std::int64_t>(played) + 1,
                 .puzzle = {hands[played].cards},
                 .opened_at = context.now};
  context.effects.deals.emplace_back(state.round->id, hands[played].cards);
  show_round(context, false);
}

void end_own_hand(GameContext& context, int points) {
  own_entry(context).points.push_back(points);
  context.state.round.reset();
}

/// The room has no round between moves. During one it has the actor's, so every rule of a round
/// applies as it is.
class Challenging final : public Mode {
 public:
  const Round* round_of(const ChatState& state, const Person& player) const override {
    const Entrant* entrant = entrant_in(state.challenge.value(), player);
    return entrant != nullptr && entrant->round ? &*entrant->round : nullptr;
  }

  void around_move(GameContext& context, const std::function<void()>& rule) const override {
    ChatState& state = context.state;
    const Person player = context.actor->person;
    if (const Round* own = round_of(state, player); own != nullptr && !has_closed(context)) {
      state.round = *own;
      state.round->opened_at = std::min(own->opened_at, context.now);
    }
    rule();
    auto round = std::exchange(state.round, std::nullopt);
    if (entrant_in(state.challenge.value(), player) != nullptr)
      own_entry(context).round = std::move(round);
  }

  bool grants(GameContext& context, Wish wish) const override {
    const auto& round = context.state.round;
    if (has_closed(context)) {
      context.tell(Notice{"challenge.closed"});
    } else if (context.actor->lacks_seat) {
      context.tell(Notice{"notice.needs_seat"});
    } else if (wish == Wish::deal) {
      deal_own_hand(context);
    } else if (wish == Wish::skip && round) {
      context.tell(reveal(*round, outcome::RoundOver::Why::skipped));
      end_own_hand(context, 0);
    } else {
      context.tell(Notice{"challenge.own_pace"});
    }
    return true;
  }

  void forget(ChatState& state, const Person& player) const override {
    std::erase_if(state.challenge.value().entrants,
                  [&](const Entrant& entrant) { return entrant.player == player; });
  }

  void on_correct(GameContext& context, const Person& player, const Attempt& attempt,
                  const Right& right) const override {
    const Round& round = context.state.round.value();
    count_find(context.state.challenge.value().hands.at(round.id - 1).finds,
               place_of(right, round.puzzle));
    const outcome::Won won = credit(context, player, attempt, right);
    context.tell(won);
    end_own_hand(context, won.points.value());
  }
};

constexpr Challenging challenging;

}  // namespace

const Mode& challenge_mode = challenging;

NewRoom make_challenge(const GameContext& context, const intent::Challenge& wish) {
  const ChatSettings& settings = context.state.settings;
  const DealSpec wanted{wish.level.value_or(settings.level), settings.highest_card};
  Challenge challenge{.closes_at = context.now + challenge_length};
  auto avoid = context.state.recent_hands;
  for (const DailyPuzzle& daily : context.current_dailies()) avoid.push_back(daily.hand);
  for (int count = 0; count < wish.hands; ++count) {
    avoid.push_back(deal(wanted, avoid, context.records.random()));
    challenge.hands.push_back({avoid.back()});
  }
  const Instant kept_until = challenge.closes_at + time_on_show;
  return {{.order = {.level = wanted.level, .mode = ModeName::challenge},
           .rounds_dealt = wish.hands,
           .match = Match{.rounds = wish.hands, .dealt = wish.hands},
           .challenge = std::move(challenge)},
          kept_until};
}

const Entrant* entrant_in(const Challenge& challenge, const Person& player) {
  const auto found = std::ranges::find(challenge.entrants, player, &Entrant::player);
  return found == challenge.entrants.end() ? nullptr : &*found;
}

std::size_t hands_revealed_to(const Challenge& challenge, const Person& player, Instant now) {
  if (now >= challenge.closes_at) return challenge.hands.size();
  const Entrant* entrant = entrant_in(challenge, player);
  return entrant == nullptr ? 0 : entrant->points.size();
}

}  // namespace bot24::game
