#pragma once

#include <boost/describe.hpp>

#include "bot/chat/reply.hpp"

// Replies are stored under these names: one may be added, but renaming one takes a migration.
namespace bot24::chat {
BOOST_DESCRIBE_ENUM(Kind, solutions, no_solution, steps, hint, round_started, correct, wrong, late,
                    round_over, match_over, leaderboard, stats, daily, subscribed, unsubscribed,
                    settings, room, help, error)
BOOST_DESCRIBE_STRUCT(Suggestion, (), (label, command))
BOOST_DESCRIBE_STRUCT(Entry, (), (user, name, points, wins))
BOOST_DESCRIBE_STRUCT(Reply, (),
                      (kind, text, language, suggestions, puzzle, shows_cards, entries, wins,
                       streak, date, url, people, brief, with_addressee, points, rating,
                       numbers_left, steps, forgotten))
}  // namespace bot24::chat
