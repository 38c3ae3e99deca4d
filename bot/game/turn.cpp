#include "bot/game/turn.hpp"

#include <algorithm>

#include "bot/game/daily.hpp"
#include "bot/game/dealing.hpp"
#include "bot/game/privacy.hpp"
#include "bot/game/round.hpp"
#include "bot/game/subscription.hpp"
#include "bot/game/zone.hpp"

namespace bot24::game {
namespace {

using outcome::Notice;
using outcome::Withheld;

/// An expression with this many of a hand's numbers is taken for an answer to it.
constexpr std::size_t telling_numbers = 2;

bool has_just_ended(const ChatState& state, Instant now) {
  return state.last_round &&
         (state.last_round->unseen || now - state.last_round->at <= late_window);
}

/// Sends each intent to the rule that it calls on.
class Turn {
 public:
  Turn(Table& table, Actor& actor) : table_(table), state_(table.state), actor_(actor) {}

  void operator()(const intent::Solve& solve) { ask(*question_in(solve, state_.settings)); }

  void operator()(intent::Steps steps) { ask_about_named_or_dealt(std::move(steps)); }

  void operator()(intent::Hint hint) { ask_about_named_or_dealt(std::move(hint)); }

  void operator()(const intent::Answer& answer) {
    const Attempt& attempt = answer.attempt;
    const Hand none;
    const Hand& open = state_.round ? state_.round->puzzle.numbers : none;
    const Hand& ended =
        has_just_ended(state_, table_.now) ? state_.last_round->puzzle.numbers : none;
    const auto is_all_of = [&](const Hand& hand) {
      return !hand.empty() && uses_exactly(attempt, hand);
    };
    const auto is_about = [&](const Hand& hand) {
      return !hand.empty() && count_used(attempt, hand) >= telling_numbers;
    };

    if (is_all_of(open)) return answer_round(table_, actor_, attempt);
    if (is_all_of(ended)) return answer_late(table_, actor_, attempt);
    if (const auto* daily = daily_answered_by(table_, attempt)) {
      return answer_daily(table_, actor_, *daily, attempt);
    }
    if (is_about(open)) return answer_round(table_, actor_, attempt);
    if (table_.chat.group && is_about(ended)) return answer_late(table_, actor_, attempt);
    if (is_start_on_daily(attempt)) return answer_daily(table_, actor_, table_.today, attempt);
    table_.tell(check_only(attempt, state_.settings));
  }

  void operator()(const intent::Play& play) {
    if (play.own_hand && !state_.round) {
      if (const auto sheet = sheet_given_away_by(*play.own_hand)) {
        return table_.tell(
            Withheld{Withheld::Why::daily_as_own_hand, *play.own_hand, {sheet->hand}});
      }
    }
    start_play(table_, actor_, play);
  }

  void operator()(const intent::Skip& skip) {
    if (skip.asks_for_answer && !state_.round) return (*this)(intent::Steps{});
    skip_round(table_, actor_);
  }

  void operator()(const intent::Next&) { play_next(table_, actor_); }
  void operator()(const intent::Impossible&) { claim_impossible(table_, actor_); }
  void operator()(const intent::Stop&) { stop_match(table_, actor_); }
  void operator()(const intent::Daily&) { show_daily(table_, actor_); }
  void operator()(const intent::Room&) { table_.tell(outcome::Room{}); }
  void operator()(const intent::Top& top) { table_.tell(outcome::Leaderboard{top.this_week}); }
  void operator()(const intent::Forget& forget) { ask_to_forget(table_, actor_, forget); }

  void operator()(const intent::Stats&) {
    const Streak& streak = actor_.record.streak;
    table_.tell(
        outcome::Record{{actor_.person}, length_on(streak, table_.today.date), streak.best});
  }

  void operator()(const intent::Name& name) {
    actor_.record.name = name.name;
    actor_.record.name_chosen = true;
    table_.tell(outcome::Named{name.name});
  }

  void operator()(const intent::Subscribe& wish) {
    if (!may_configure()) return table_.tell(Notice::admins_only);
    subscribe(table_, actor_, wish);
  }

  void operator()(const intent::Unsubscribe&) {
    if (!may_configure()) return table_.tell(Notice::admins_only);
    table_.tell(outcome::Unsubscribed{state_.subscription.has_value()});
    state_.subscription.reset();
  }

  void operator()(const intent::Set& set) {
    const bool changes = set != intent::Set{};
    if (changes && !may_configure()) return table_.tell(Notice::admins_only);
    ChatSettings& settings = state_.settings;
    settings.language = set.language.value_or(settings.language);
    settings.level = set.level.value_or(settings.level);
    settings.highest_card = set.highest_card.value_or(settings.highest_card);
    settings.powers = set.powers.value_or(settings.powers);
    settings.traps = set.traps.value_or(settings.traps);
    settings.listen = set.listen.value_or(settings.listen);
    if (set.seconds) settings.seconds = set.seconds;
    if (set.zone) change_zone(table_, actor_, *set.zone);

    ChatSettings shown = settings;
    shown.seconds = static_cast<int>(round_length(table_).count());
    shown.zone = zone_of(state_, table_.rules);
    table_.tell(outcome::Settings{std::move(shown), changes});
  }

 private:
  bool may_configure() const { return !table_.chat.group || actor_.role != Role::member; }

  std::optional<DailySheet> sheet_given_away_by(const Puzzle& puzzle) const {
    std::optional<DailySheet> latest;
    for (const auto& sheet : open_sheets(state_, table_.today.date)) {
      if (gives_away(puzzle, sheet.hand) && (!latest || sheet.date > latest->date)) latest = sheet;
    }
    return latest;
  }

  /// A first step on today's puzzle, which must not pass as a checked expression that makes 24.
  bool is_start_on_daily(const Attempt& attempt) const {
    const auto sheet = sheet_given_away_by({table_.today.hand});
    return !table_.chat.group && sheet && sheet->date == table_.today.date &&
           count_used(attempt, sheet->hand) == numbers_in(attempt).size();
  }

  template <class Request>
  void ask_about_named_or_dealt(Request request) {
    if (!request.puzzle) request.puzzle = state_.round ? state_.round->puzzle : state_.last_dealt;
    if (!request.puzzle) return table_.tell(Notice::no_hand);
    ask(*question_in(request, state_.settings));
  }

  void ask(const Question& question) {
    if (state_.round && gives_away(question.puzzle, state_.round->puzzle.numbers)) {
      return ask_about_round(question);
    }
    if (const auto sheet = sheet_given_away_by(question.puzzle)) {
      return ask_about_daily(table_, actor_, *sheet, question);
    }
    table_.tell(consult(question));
  }

  void ask_about_round(const Question& question) {
    const Puzzle open = state_.round->puzzle;
    const bool same =
        question.puzzle.numbers == open.numbers && question.puzzle.target == open.target;
    if (same && question.wants == Question::Wants::hint) {
      return hint_round(table_, question.hint_level);
    }
    if (same && question.wants == Question::Wants::steps && !table_.chat.group) {
      table_.tell(consult({Question::Wants::steps, open}));
      return end_without_winner(table_, outcome::RoundOver::Why::gave_up);
    }
    table_.tell(Withheld{Withheld::Why::round_open, question.puzzle, open});
  }

  Table& table_;
  ChatState& state_;
  Actor& actor_;
};

}  // namespace

void take_turn(Table& table, Actor& actor, const Intent& intent) {
  std::visit(Turn{table, actor}, intent);
}

bool HandsInPlay::guard(const Puzzle& puzzle) const {
  const auto at_risk = [&](const Hand& hand) { return gives_away(puzzle, hand); };
  return (round && at_risk(*round)) || std::ranges::any_of(daily, at_risk);
}

HandsInPlay hands_in_play(const ChatState& state, const Rules& rules, Instant now) {
  HandsInPlay hands;
  if (state.round) hands.round = state.round->puzzle.numbers;
  if (has_just_ended(state, now)) hands.just_ended = state.last_round->puzzle.numbers;
  if (state.daily.empty()) return hands;
  for (const auto& sheet : open_sheets(state, local_date(now, zone_of(state, rules)))) {
    hands.daily.push_back(sheet.hand);
  }
  return hands;
}

}  // namespace bot24::game
