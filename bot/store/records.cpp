#include "bot/store/records.hpp"

#include "bot/store/json_codec.hpp"

// These names are the storage format: one may be added, but renaming one takes a migration.
namespace bot24::game {
BOOST_DESCRIBE_ENUM(Level, any, kids, easy, medium, hard, expert)
BOOST_DESCRIBE_ENUM(Listen, all, commands, off)
BOOST_DESCRIBE_ENUM(ModeName, first_wins, find_all, everyone, practice, review)
BOOST_DESCRIBE_ENUM(Pattern, product, adjustment, spare_numbers, quotient, fraction)
BOOST_DESCRIBE_ENUM(MatchEnd, finished, stopped, abandoned)
BOOST_DESCRIBE_STRUCT(Hours, (), (from, to))
BOOST_DESCRIBE_STRUCT(Person, (), (id))
BOOST_DESCRIBE_STRUCT(ChatSettings, (),
                      (language, zone, seconds, level, highest_card, powers, traps, listen, pause,
                       hours, admins_start))
BOOST_DESCRIBE_STRUCT(PushTarget, (), (language, thread, strict))
BOOST_DESCRIBE_STRUCT(PlayOptions, (),
                      (level, mode, starter, voice, level_named, stop_vote, clock_lag, target))
BOOST_DESCRIBE_STRUCT(Find, (), (solution, by))
BOOST_DESCRIBE_STRUCT(Effort, (), (player, hints, taken, points, solution, looked_up))
BOOST_DESCRIBE_STRUCT(Round, (),
                      (id, puzzle, own_hand, may_be_trap, opened_at, deadline, hints, attempted,
                       finds, skip_vote, steps_so_far, on_its_way, efforts, hinted_at, is_review))
BOOST_DESCRIBE_STRUCT(EndedRound, (),
                      (id, puzzle, at, winner, unseen, opened_at, takes_runners_up, efforts,
                       is_review))
BOOST_DESCRIBE_STRUCT(Standing, (), (player, points, wins))
BOOST_DESCRIBE_STRUCT(Match, (),
                      (rounds, dealt, unanswered_in_a_row, standings, resumes_at, barred))
BOOST_DESCRIBE_STRUCT(Podium, (), (why, match))
BOOST_DESCRIBE_STRUCT(Repeats, (), (user, count, at))
BOOST_DESCRIBE_STRUCT(DailySheet, (),
                      (date, hand, shown, solution_shown, solver, hints, shown_at, only_queued))
BOOST_DESCRIBE_STRUCT(Subscription, (), (time_of_day, next_date, voice))
BOOST_DESCRIBE_STRUCT(GroupChoices, (), (settings, subscribed, push_time))
BOOST_DESCRIBE_STRUCT(Proposal, (), (choices, by, at))
BOOST_DESCRIBE_STRUCT(Chooser, (), (choice, user))
BOOST_DESCRIBE_STRUCT(ChatState, (),
                      (settings, order, rounds_dealt, round, last_round, earlier_rounds, match,
                       recent_hands, last_dealt, daily, subscription, last_pushed, podium, skips,
                       season, season_requests, season_vote, choosers, proposals, old_daily,
                       device_zone))
BOOST_DESCRIBE_STRUCT(Run, (), (first, last, solved))
BOOST_DESCRIBE_STRUCT(Streak, (),
                      (latest, before, best, excused_until, freezes, frozen, older, pending))
BOOST_DESCRIBE_STRUCT(DailyEffort, (),
                      (date, hints, warned, forfeited, solved, looked_up, seen_at, taken))
BOOST_DESCRIBE_STRUCT(PracticeResult, (), (solved, hints, seconds, pattern, rating))
BOOST_DESCRIBE_STRUCT(MissedHand, (), (hand, due, returns, solved_on))
BOOST_DESCRIBE_STRUCT(Practice, (), (rating, rated, recent, missed, is_for_kids))
BOOST_DESCRIBE_STRUCT(Player, (),
                      (name, name_approved, hidden_names, streak, daily, asked_to_forget_at,
                       practice))
}  // namespace bot24::game

namespace bot24::store {

/// Before there were modes, this flag stood for the second one. A replica of that age reads it.
constexpr std::string_view find_all_flag = R"({"find_all":true})";

std::string encode(const game::ChatState& state) {
  if (state.order.mode != game::ModeName::find_all || !state.order.unknown.empty()) {
    return json_codec::encode(state);
  }
  game::ChatState flagged = state;
  flagged.order.unknown = find_all_flag;
  return json_codec::encode(flagged);
}

std::string encode(const game::Player& player) { return json_codec::encode(player); }
std::string encode(const game::Hand& hand) { return json_codec::encode(hand); }

game::ChatState decode_chat(std::string_view text) {
  auto state = json_codec::decode<game::ChatState>(text, "a chat's state");
  if (state.order.unknown == find_all_flag) {
    state.order.mode = game::ModeName::find_all;
    state.order.unknown.clear();
  }
  // No rule can do without these hands.
  const auto is_unplayable = [](const auto& round) {
    return solver::find_fault(round.puzzle).has_value();
  };
  if (state.round && is_unplayable(*state.round)) state.round.reset();
  if (state.last_round && is_unplayable(*state.last_round)) state.last_round.reset();
  std::erase_if(state.earlier_rounds, is_unplayable);
  std::erase_if(state.daily,
                [](const auto& sheet) { return solver::find_fault({sheet.hand}).has_value(); });
  if (state.old_daily && solver::find_fault({state.old_daily->hand})) state.old_daily.reset();
  if (solver::find_fault({{1, 1}, state.order.target})) state.order.target = game::usual_target;
  if (state.last_dealt && solver::find_fault(*state.last_dealt)) state.last_dealt.reset();
  return state;
}

game::Player decode_player(std::string_view text) {
  auto player = json_codec::decode<game::Player>(text, "a player's record");
  std::erase_if(player.practice.missed,
                [](const auto& missed) { return solver::find_fault({missed.hand}).has_value(); });
  return player;
}

game::Hand decode_hand(std::string_view text) {
  return json_codec::decode<game::Hand>(text, "a daily puzzle");
}

}  // namespace bot24::store
