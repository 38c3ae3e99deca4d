#include "bot/game/turn.hpp"

#include <algorithm>

#include "bot/game/daily.hpp"
#include "bot/game/dealing.hpp"
#include "bot/game/preferences.hpp"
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

/// The rounds whose hands can still be answered late, the last one first.
std::vector<EndedRound> just_ended(const ChatState& state, Instant now) {
  if (!state.last_round) return {};
  std::vector rounds{*state.last_round};
  rounds.insert(rounds.end(), state.earlier_rounds.rbegin(), state.earlier_rounds.rend());
  std::erase_if(rounds, [&](const EndedRound& ended) {
    return now - ended.at > (ended.unseen ? Duration{one_day} : late_window);
  });
  return rounds;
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
    const auto ended = just_ended(state_, table_.now);
    const auto is_about = [&](const Puzzle& puzzle) {
      return count_used(attempt, puzzle.numbers) >= telling_numbers;
    };

    if (state_.round && uses_exactly(attempt, state_.round->puzzle.numbers)) {
      return answer_round(table_, actor_, answer);
    }
    for (const auto& round : ended) {
      if (!uses_exactly(attempt, round.puzzle.numbers)) continue;
      return answer_late(table_, actor_, round, attempt);
    }
    if (const auto* daily = daily_answered_by(table_, attempt)) {
      return answer_daily(table_, actor_, *daily, attempt);
    }
    // `3 × 8` must not pass for a right answer while a hand is waiting for one.
    const bool is_partial = numbers_in(attempt).size() < table_.today.hand.size();
    if (state_.round && (is_partial || is_about(state_.round->puzzle))) {
      return answer_round(table_, actor_, answer);
    }
    if (table_.chat.group && !ended.empty() && is_about(ended.front().puzzle)) {
      return answer_late(table_, actor_, ended.front(), attempt);
    }
    if (is_partial && is_working_on_daily() && is_about({table_.today.hand})) {
      return answer_daily(table_, actor_, table_.today, attempt);
    }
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
    const bool gives_up_daily =
        state_.last_dealt == Puzzle{table_.today.hand} && is_working_on_daily();
    if (!state_.round && (skip.asks_for_answer || gives_up_daily)) return (*this)(intent::Steps{});
    skip_round(table_, actor_);
  }

  void operator()(const intent::Next&) { play_next(table_, actor_); }
  void operator()(const intent::Impossible&) { claim_impossible(table_, actor_); }
  void operator()(const intent::Stop&) { stop_match(table_, actor_); }
  void operator()(const intent::Daily&) { show_daily(table_, actor_); }
  void operator()(const intent::Room&) { table_.tell(outcome::Room{}); }
  void operator()(const intent::Forget& forget) { ask_to_forget(table_, actor_, forget); }

  void operator()(const intent::Top& top) {
    const bool needs_name = !table_.chat.group && !actor_.record.name_chosen;
    table_.tell(outcome::Leaderboard{.this_week = top.this_week, .needs_name = needs_name});
  }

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
    if (set != intent::Set{} && !may_configure()) return table_.tell(Notice::admins_only);
    apply_settings(table_, actor_, set);
  }

 private:
  bool may_configure() const { return !table_.chat.group || actor_.role != Role::member; }

  std::optional<DailySheet> sheet_given_away_by(const Puzzle& puzzle) const {
    std::optional<DailySheet> latest;
    for (const auto& sheet : open_sheets(state_, table_.today.date)) {
      if (gives_away(puzzle, {sheet.hand}) && (!latest || sheet.date > latest->date))
        latest = sheet;
    }
    return latest;
  }

  bool is_working_on_daily() const {
    return !table_.chat.group && sheet_given_away_by({table_.today.hand}) &&
           !has_solved(actor_.record, table_.today.date);
  }

  template <class Request>
  void ask_about_named_or_dealt(Request request) {
    if (!request.puzzle) request.puzzle = state_.round ? state_.round->puzzle : state_.last_dealt;
    if (!request.puzzle) return table_.tell(Notice::no_hand);
    ask(*question_in(request, state_.settings));
  }

  void ask(const Question& question) {
    if (state_.round && gives_away(question.puzzle, state_.round->puzzle)) {
      return ask_about_round(question);
    }
    if (const auto sheet = sheet_given_away_by(question.puzzle)) {
      return ask_about_daily(table_, actor_, *sheet, question);
    }
    table_.tell(consult(question));
  }

  void ask_about_round(const Question& question) {
    const Puzzle open = state_.round->puzzle;
    const bool same = question.puzzle.numbers == open.numbers;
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
  if (!std::holds_alternative<intent::Forget>(intent)) actor.record.asked_to_forget_at.reset();
  std::visit(Turn{table, actor}, intent);
}

bool HandsInPlay::guard(const Puzzle& puzzle) const {
  const auto at_risk = [&](const Hand& hand) {
    return std::ranges::includes(puzzle.numbers, hand);
  };
  return (round && at_risk(*round)) || std::ranges::any_of(daily, at_risk);
}

HandsInPlay hands_in_play(const ChatState& state, const Rules& rules, Instant now) {
  HandsInPlay hands;
  if (state.round) hands.round = state.round->puzzle.numbers;
  for (const auto& ended : just_ended(state, now)) hands.just_ended.push_back(ended.puzzle.numbers);
  if (state.daily.empty()) return hands;
  for (const auto& sheet : open_sheets(state, local_date(now, zone_of(state, rules)))) {
    hands.daily.push_back(sheet.hand);
  }
  return hands;
}

}  // namespace bot24::game
