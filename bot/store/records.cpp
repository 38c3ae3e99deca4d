#include "bot/store/records.hpp"

#include "bot/store/json_codec.hpp"

// These names are the storage format: one may be added, but renaming one takes a migration.
namespace bot24::game {
BOOST_DESCRIBE_ENUM(Level, any, kids, easy, medium, hard)
BOOST_DESCRIBE_ENUM(Listen, all, commands, off)
BOOST_DESCRIBE_STRUCT(Person, (), (id, name))
BOOST_DESCRIBE_STRUCT(ChatSettings, (),
                      (language, zone, seconds, level, highest_card, powers, traps, listen))
BOOST_DESCRIBE_STRUCT(Voice, (), (language, thread))
BOOST_DESCRIBE_STRUCT(Order, (), (level, find_all, starter, voice, level_named, stop_vote))
BOOST_DESCRIBE_STRUCT(Find, (), (solution, by))
BOOST_DESCRIBE_STRUCT(Round, (),
                      (puzzle, own_hand, may_be_trap, opened_at, deadline, hints, attempted, finds,
                       skip_vote, steps_so_far, on_its_way))
BOOST_DESCRIBE_STRUCT(EndedRound, (), (puzzle, at, winner, unseen))
BOOST_DESCRIBE_STRUCT(Standing, (), (player, points, wins))
BOOST_DESCRIBE_STRUCT(Match, (), (rounds, dealt, unanswered_in_a_row, standings))
BOOST_DESCRIBE_STRUCT(DailySheet, (), (date, hand, shown, solution_shown, solver, hints))
BOOST_DESCRIBE_STRUCT(Subscription, (), (time_of_day, next_date, voice))
BOOST_DESCRIBE_STRUCT(ChatState, (),
                      (settings, order, round, last_round, earlier_rounds, match, recent_hands,
                       last_dealt, daily, subscription, last_pushed))
BOOST_DESCRIBE_STRUCT(Run, (), (first, last, solved))
BOOST_DESCRIBE_STRUCT(Streak, (), (latest, before, best, excused_until))
BOOST_DESCRIBE_STRUCT(DailyEffort, (), (date, hints, warned, forfeited, solved))
BOOST_DESCRIBE_STRUCT(Player, (), (name, name_chosen, streak, daily, asked_to_forget_at))
}  // namespace bot24::game

namespace bot24::store {

std::string encode(const game::ChatState& state) { return json_codec::encode(state); }
std::string encode(const game::Player& player) { return json_codec::encode(player); }
std::string encode(const game::Hand& hand) { return json_codec::encode(hand); }

game::ChatState decode_chat(std::string_view text) {
  return json_codec::decode<game::ChatState>(text);
}

game::Player decode_player(std::string_view text) { return json_codec::decode<game::Player>(text); }
game::Hand decode_hand(std::string_view text) { return json_codec::decode<game::Hand>(text); }

}  // namespace bot24::store
