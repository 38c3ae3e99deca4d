#include "bot/game/dealing.hpp"

#include <algorithm>

#include "bot/game/deck.hpp"

namespace bot24::game {
namespace {

using outcome::MatchOver;
using outcome::Notice;
using outcome::RoundOver;

constexpr std::size_t remembered_hands = 50;
constexpr std::size_t max_earlier_rounds = 5;
constexpr Duration usual_delivery_time{250};
constexpr double trap_share = 0.2;
constexpr std::size_t least_solutions_to_find_all = 3;
constexpr int max_unanswered_rounds = 2;

void show_round(Table& table, bool again) {
  const ChatState& state = table.state;
  const Round& round = *state.round;
  outcome::RoundStarted started{round, state.order, state.match, {}, 0, again};
  started.needs_slash = table.chat.group && state.settings.listen != Listen::all;
  if (round.deadline) started.time_left = *round.deadline - table.now;
  if (state.order.find_all) {
    started.left_to_find = solver::solve(round.puzzle).list.size() - round.finds.size();
  }
  table.tell(std::move(started));
}

Hand choose_hand(Table& table, const Round& round) {
  const ChatState& state = table.state;
  // A round would end by showing the solution of a daily puzzle that still counts.
  auto avoid = state.recent_hands;
  avoid.push_back(table.yesterday.hand);
  avoid.push_back(table.today.hand);

  const int highest_card = state.settings.highest_card;
  if (round.may_be_trap && std::bernoulli_distribution(trap_share)(table.random)) {
    return deal_trap(highest_card, round.puzzle.powers, avoid, table.random);
  }
  const std::size_t least = state.order.find_all ? least_solutions_to_find_all : 1;
  return deal({state.order.level, highest_card, least}, avoid, table.random);
}

void open_round(Table& table, const std::optional<Puzzle>& own_hand = {}) {
  ChatState& state = table.state;
  const bool kids = state.order.level == Level::kids;
  const bool plain = kids || state.order.find_all;

  Round round{.puzzle = own_hand.value_or(Puzzle{}),
              .own_hand = own_hand.has_value(),
              .may_be_trap = own_hand || (state.settings.traps && !plain),
              .opened_at = table.now};
  round.puzzle.powers = state.settings.powers && !plain;
  if (!own_hand) round.puzzle.numbers = choose_hand(table, round);
  if (const auto length = round_length(table); length.count() > 0 && !kids) {
    round.deadline = table.now + length;
  }

  std::erase(state.recent_hands, round.puzzle.numbers);
  state.recent_hands.push_back(round.puzzle.numbers);
  if (state.recent_hands.size() > remembered_hands) {
    state.recent_hands.erase(state.recent_hands.begin());
  }
  if (state.match) ++state.match->dealt;
  state.last_dealt = round.puzzle;
  state.round = std::move(round);
  show_round(table, false);
}

void close_round(Table& table, std::optional<Person> winner) {
  ChatState& state = table.state;
  if (state.last_round) state.earlier_rounds.push_back(*state.last_round);
  std::erase_if(state.earlier_rounds,
                [&](const EndedRound& ended) { return table.now - ended.at > late_window; });
  if (state.earlier_rounds.size() > max_earlier_rounds) {
    state.earlier_rounds.erase(state.earlier_rounds.begin());
  }
  state.last_round = {state.round->puzzle, table.now, std::move(winner)};
  state.round.reset();
}

void reveal_and_close(Table& table, RoundOver::Why why) {
  const Round& round = *table.state.round;
  const auto solutions = solver::solve(round.puzzle).list;
  RoundOver over{why, round.puzzle, {}, solutions.size(), table.state.order.find_all};
  for (int index = 0; index < std::ssize(solutions); ++index) {
    const bool found = std::ranges::count(round.finds, index, &Find::solution) > 0;
    if (over.find_all ? !found : index == 0) over.shown.push_back(solutions[index]);
  }
  table.tell(std::move(over));
  std::optional<Person> last_finder;
  if (why == RoundOver::Why::all_found) last_finder = round.finds.back().by;
  close_round(table, std::move(last_finder));
}

void end_match(Table& table, MatchOver::Why why) {
  table.tell(MatchOver{why, *table.state.match, table.state.order});
  table.state.match.reset();
}

void advance_match(Table& table, bool answered, bool chat_is_listening) {
  if (!table.state.match) return;
  Match& match = *table.state.match;
  match.unanswered_in_a_row = answered ? 0 : match.unanswered_in_a_row + 1;
  if (match.dealt >= match.rounds) {
    end_match(table, MatchOver::Why::finished);
  } else if (match.unanswered_in_a_row >= max_unanswered_rounds) {
    end_match(table, MatchOver::Why::abandoned);
  } else {
    table.tell(outcome::Standings{match, !chat_is_listening});
    if (chat_is_listening) open_round(table);
  }
}

bool is_in_charge(const Table& table, const Actor& actor) {
  return !table.chat.group || actor.role == Role::admin ||
         actor.person.id == table.state.order.starter;
}

/// Records a bystander's wish to end things. True once a second person shares it.
bool is_seconded(std::optional<std::string>& vote, const Actor& actor) {
  if (vote && *vote != actor.person.id) return true;
  vote = actor.person.id;
  return false;
}

}  // namespace

std::chrono::seconds round_length(const Table& table) {
  if (const auto seconds = table.state.settings.seconds) return std::chrono::seconds{*seconds};
  return table.chat.group ? table.rules.round_length : std::chrono::seconds{0};
}

void start_play(Table& table, const Actor& actor, const intent::Play& play) {
  ChatState& state = table.state;
  if (state.round) {
    start_clock(table, table.now);
    return show_round(table, true);
  }
  if (state.match) return resume_match(table);

  // An own hand has no level, and may have nothing to find.
  const Level level = play.level.value_or(play.own_hand ? Level::any : state.settings.level);
  const bool find_all =
      play.find_all && !(play.own_hand && solver::solve(*play.own_hand).list.empty());
  state.order = {level, find_all, actor.person.id, {actor.language, table.chat.thread}};
  state.order.level_named = play.level.has_value();
  if (play.rounds > 1 && !play.own_hand) state.match = Match{play.rounds};
  open_round(table, play.own_hand);
}

void play_next(Table& table, const Actor& actor) {
  const ChatState& state = table.state;
  if (state.round) {
    const bool in_match = state.match.has_value();
    skip_round(table, actor);
    if (in_match || state.round) return;
  }
  intent::Play play{.find_all = state.order.find_all};
  if (state.order.level_named) play.level = state.order.level;
  start_play(table, actor, play);
}

void skip_round(Table& table, const Actor& actor) {
  auto& round = table.state.round;
  if (!round) return table.tell(Notice::no_round);
  if (!is_in_charge(table, actor) && !is_seconded(round->skip_vote, actor)) {
    return table.tell(Notice::second_skip_needed);
  }
  end_without_winner(table, RoundOver::Why::skipped);
}

void stop_match(Table& table, const Actor& actor) {
  ChatState& state = table.state;
  if (!state.round && !state.match) return table.tell(Notice::no_round);
  if (!is_in_charge(table, actor) && !is_seconded(state.order.stop_vote, actor)) {
    return table.tell(Notice::second_stop_needed);
  }
  if (state.round) reveal_and_close(table, RoundOver::Why::skipped);
  if (state.match) end_match(table, MatchOver::Why::stopped);
}

void expire_round(Table& table) {
  const auto& round = table.state.round;
  if (!round || !round->running_deadline() || table.now < *round->deadline) return;
  const Instant deadline = *round->deadline;
  const bool answered = round->attempted;
  reveal_and_close(table, RoundOver::Why::timeout);
  table.state.last_round->at = deadline;
  table.state.last_round->unseen = table.reach != Reach::always;
  advance_match(table, answered, table.reach == Reach::always);
}

void start_clock(Table& table, Instant arrived) {
  auto& round = table.state.round;
  if (!round) return;
  const Duration delay = arrived - round->opened_at;
  if (round->is_unseen() && delay > usual_delivery_time) {
    round->opened_at += delay;
    if (round->deadline) *round->deadline += delay;
  }
  round->on_its_way = false;
}

void resume_match(Table& table) {
  if (table.state.match && !table.state.round) open_round(table);
}

void end_with_winner(Table& table, const Person& winner) {
  close_round(table, winner);
  advance_match(table, true, true);
}

void end_without_winner(Table& table, RoundOver::Why why) {
  reveal_and_close(table, why);
  advance_match(table, true, true);
}

}  // namespace bot24::game
