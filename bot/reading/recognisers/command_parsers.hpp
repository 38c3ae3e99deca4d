#pragma once

#include "bot/reading/recognisers/command.hpp"

/// What follows each command's word. `commands/table.cpp` says which command has which.
namespace bot24::reading {

CommandParser read_solve, read_steps, read_hint, read_undo, read_stuck, read_remark;
CommandParser read_play, read_next, read_give_up, read_cannot, read_top, read_stats;
CommandParser read_subscribe, read_unsubscribe, read_name, read_help;
CommandParser read_daily, read_practice, read_review, read_worksheet;
CommandParser read_challenge, read_standings, read_membership;

std::optional<game::Level> level_of(const Token& token);
bool names_earlier_week(const Token& token);
/// The daily puzzle of a level that the tokens name.
std::optional<game::Series> series_in(Tokens tokens);

Complaint no_such_ranking(Tokens typed, const Context& context);

/// A zone's canonical name, from its name, a city, an offset or a catalogue's word for it.
std::variant<std::string, Complaint> read_zone(Tokens tokens, const Context& context);

/// As `19:00-22:00` or `7pm to 10pm`. Empty if it is no such thing.
std::optional<game::Hours> read_hours(Tokens tokens);

/// The time and the zone that a sentence names, wherever they stand in it.
std::variant<game::intent::Subscribe, Complaint> read_loose_schedule(Tokens tokens,
                                                                     const Context& context);

/// Gives `meaning` if nothing follows but padding and the word for "confirm".
std::optional<Meaning> read_confirmable(const Command& command, const Context& context,
                                        Meaning meaning);

/// Gives `meaning` if nothing follows but padding, and words with these senses.
std::optional<Meaning> read_bare(const Command& command, const Context& context, Meaning meaning,
                                 std::initializer_list<Sense> senses = {});

}  // namespace bot24::reading
