#include "bot/game/rules.hpp"

#include <algorithm>
#include <utility>

#include "bot/game/daily/daily.hpp"
#include "bot/game/daily/subscription.hpp"
#include "bot/game/hands_in_play.hpp"

namespace bot24::game {
namespace {

using outcome::Notice;
using outcome::Withheld;

/// An expression with this many of a hand's numbers is taken for an answer to it.
constexpr std::size_t telling_numbers = 2;

/// Sends each intent to the rule that it calls on.
class Dispatch {
 public:
  Dispatch(GameContext& context, Actor& actor, const event::Move& move)
      : context_(context),
        state_(context.state),
        actor_(actor),
        move_(move),
        hands_(hands_in_play(state_, context.rules, context.answered_at())) {}

  void operator()(const intent::Solve& solve) { ask_all(solve); }
  void operator()(const intent::SolveEach& each) { ask_all(each); }
  void operator()(const intent::Steps& steps) { ask_about_named_or_dealt(steps); }
  void operator()(const intent::Hint& hint) { ask_about_named_or_dealt(hint); }
  void operator()(const intent::Top& top) { show_ranking(context_, actor_, top); }
  void operator()(const intent::NewSeason& wish) { start_season(context_, actor_, wish); }
  void operator()(const intent::Stats&) { show_record(context_, actor_); }
  void operator()(const intent::DailyTop&) {
    show_daily_ranking(context_, actor_, move_.daily.has_value());
  }
  void operator()(const intent::Worksheet& wish) { offer_worksheet(context_, wish); }
  void operator()(const intent::Undo& undo) { undo_step(context_, undo); }
  void operator()(const intent::Subscribe& wish) { subscribe(context_, actor_, wish); }
  void operator()(const intent::Unsubscribe&) { unsubscribe(context_, actor_); }
  void operator()(const intent::Room&) { context_.tell(context_.records.open_room()); }
  void operator()(const intent::Set& set) { apply_settings(context_, actor_, set); }
  void operator()(const intent::Name& name) { choose_name(context_, actor_, name); }
  void operator()(const intent::Forget& wish) { ask_to_forget(context_, actor_, wish); }

  void operator()(const intent::Answer& answer) {
    const Attempt& attempt = answer.attempt;
    const auto& ended = hands_.just_ended;
    const auto is_about = [&](const Puzzle& puzzle) {
      return count_used(attempt, puzzle.numbers) >= telling_numbers;
    };

    if (names_past_round()) {
      const auto* round = named_ended_round();
      if (round == nullptr) return context_.tell(Notice::round_is_over);
      return answer_late(context_, actor_, *round, attempt);
    }
    if (state_.round && (move_.round || uses_exactly(attempt, state_.round->puzzle.numbers))) {
      return answer_round(context_, actor_, answer);
    }
    for (const auto& round : ended) {
      if (!uses_exactly(attempt, round.puzzle.numbers)) continue;
      return answer_late(context_, actor_, round, attempt);
    }
    if (const auto daily = daily_answered_by(context_, attempt); daily && may_mean(*daily)) {
      return answer_daily(context_, actor_, *daily, answer);
    }
    if (state_.round && closed_since_it_was_sent() != nullptr) {
      return context_.tell(Notice::round_is_over);
    }
    // `3 × 8` must not pass for a right answer while a hand is waiting for one.
    const bool is_partial = numbers_in(attempt).size() < cards_in_hand;
    const bool fits_ended_better = state_.round && !ended.empty() &&
                                   is_about(ended.front().puzzle) && context_.chat.group &&
                                   count_used(attempt, ended.front().puzzle.numbers) >
                                       count_used(attempt, state_.round->puzzle.numbers);
    if (state_.round && !fits_ended_better && (is_partial || is_about(state_.round->puzzle))) {
      return answer_round(context_, actor_, answer);
    }
    if (context_.chat.group && !ended.empty() && is_about(ended.front().puzzle)) {
      return answer_late(context_, actor_, ended.front(), attempt);
    }
    for (const auto* daily : {&context_.todays_puzzle(), &context_.yesterdays_puzzle()}) {
      if (is_partial && is_working_on(*daily) && is_about({daily->hand})) {
        return answer_daily(context_, actor_, *daily, answer);
      }
    }
    context_.tell(check_only(answer, state_.settings));
  }

  void operator()(const intent::Daily& wish) {
    // So that a bare `hint` is about the puzzle. A page's moves name their hand.
    if (!move_.daily) put_round_aside(context_);
    show_daily(context_, actor_, wish);
  }

  void operator()(const intent::Play& play) {
    // Skipping it would show the solutions.
    if (const auto* ended = play.own_hand ? hands_.ended_given_away_by(*play.own_hand) : nullptr)
      return context_.tell(Withheld{Withheld::Why::runners_up, *play.own_hand, ended->puzzle});
    const auto* sheet =
        play.own_hand && !state_.round ? hands_.daily_given_away_by(*play.own_hand) : nullptr;
    if (sheet == nullptr) return start_play(context_, actor_, play);
    context_.tell(Withheld{Withheld::Why::daily_as_own_hand, *play.own_hand, {sheet->hand}});
  }

  void operator()(const intent::Skip& skip) {
    if (names_past_round()) return context_.tell(Notice::round_is_over);
    if (skip.is_stuck && !context_.chat.group && state_.round && has_hints_left()) {
      return (*this)(intent::Hint{});
    }
    const auto was_dealt_last = [&](const DailyPuzzle& daily) {
      return state_.last_dealt == Puzzle{daily.hand} && is_working_on(daily);
    };
    const bool shows_answer =
        !state_.round && (skip.asks_for_answer || was_dealt_last(context_.todays_puzzle()) ||
                          was_dealt_last(context_.yesterdays_puzzle()) || hands_.old_daily);
    if (shows_answer) return (*this)(intent::Steps{});
    skip_round(context_, actor_);
  }

  void operator()(const intent::Next&) {
    // A tap that was meant to go on with a match must not replace its podium.
    if (names_past_round() && (state_.round || state_.podium))
      return context_.tell(Notice::round_is_over);
    play_next(context_, actor_);
  }

  void operator()(const intent::Stop&) {
    if (names_past_round() && !state_.match) return context_.tell(Notice::round_is_over);
    stop_match(context_, actor_);
  }

  void operator()(const intent::Impossible&) {
    if (names_past_round()) return claim_impossible_late(context_, actor_, named_ended_round());
    if (const auto* round = closed_since_it_was_sent()) {
      return claim_impossible_late(context_, actor_, round);
    }
    claim_impossible(context_, actor_);
  }

 private:
  /// A move that was meant for one round never counts in another.
  bool names_past_round() const {
    return move_.round && (!state_.round || state_.round->id != *move_.round);
  }

  const EndedRound* named_ended_round() const {
    const auto round = std::ranges::find(hands_.just_ended, move_.round, &EndedRound::id);
    return round == hands_.just_ended.end() ? nullptr : &*round;
  }

  /// The round that was open when a delayed answer was sent, if it has ended since.
  const EndedRound* closed_since_it_was_sent() const {
    const EndedRound* first = nullptr;
    for (const auto& round : hands_.just_ended) {
      if (context_.answer_sent_at && round.at > *context_.answer_sent_at) first = &round;
    }
    return first;
  }

  /// In a group's round, an answer is not taken for one to a daily puzzle that nobody has seen.
  bool may_mean(const DailyPuzzle& daily) const {
    return !state_.round || !context_.chat.group ||
           hands_.daily_given_away_by({daily.hand}) != nullptr;
  }

  bool has_hints_left() const {
    const Round& round = *state_.round;
    return round.hints == 0 || !clue_for({round.puzzle}, round.hints, true).is_last;
  }

  bool is_working_on(const DailyPuzzle& daily) const {
    return !context_.chat.group && hands_.daily_given_away_by({daily.hand}) != nullptr &&
           !entry_on(actor_.record.daily, daily.date).solved;
  }

  template <class Request>
  void ask_about_named_or_dealt(Request request) {
    if (!request.exercise) {
      if (names_past_round()) return context_.tell(Notice::round_is_over);
      const auto dealt = state_.round ? state_.round->puzzle : state_.last_dealt;
      if (!dealt) return context_.tell(Notice::no_hand);
      request.exercise = {*dealt};
    }
    ask_all(request);
  }

  void ask_all(const Intent& wanted) {
    // A message that is warned about the daily puzzle must not also forfeit it.
    bool asked_about_daily = false;
    for (const auto& question : questions_in(wanted, state_.settings)) {
      const bool is_daily = hands_.daily_given_away_by(question.puzzle()) != nullptr;
      if (!is_daily || !std::exchange(asked_about_daily, true)) ask(question);
    }
  }

  void ask(const Question& question) {
    if (hands_.round_is_given_away_by(question.puzzle()))
      return ask_about_round(context_, actor_, question);
    if (const auto* ended = hands_.ended_given_away_by(question.puzzle())) {
      return context_.tell(Withheld{Withheld::Why::runners_up, question.puzzle(), ended->puzzle});
    }
    const auto answer = [&] { return move_.searched ? *move_.searched : consult(question); };
    if (const auto* sheet = hands_.daily_given_away_by(question.puzzle())) {
      return ask_about_daily(context_, actor_, *sheet, question, answer);
    }
    context_.tell(answer());
  }

  GameContext& context_;
  ChatState& state_;
  Actor& actor_;
  const event::Move& move_;
  const HandsInPlay hands_;
};

}  // namespace

void make_move(GameContext& context, Actor& actor, const event::Move& move) {
  const bool plays = is_answer(move.intent) || std::holds_alternative<intent::Hint>(move.intent);
  if (plays && actor.lacks_seat) return context.tell(Notice::needs_seat);
  if (move.daily && play_shown_daily(context, actor, move.intent, *move.daily)) return;
  discount_absence(context, move);
  std::visit(Dispatch{context, actor, move}, move.intent);
}

}  // namespace bot24::game
