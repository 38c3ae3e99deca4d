#pragma once

#include <boost/json/object.hpp>

#include "bot/game/coach/coach.hpp"
#include "bot/wording/reply_writer.hpp"

/// Solutions, lessons and hints, for the page to draw as cards.
namespace bot24::site::web {

/// Each method's name and tip, by the name that a lesson gives it.
boost::json::object methods_view(const wording::Catalogue& catalogue);

/// Its text and its steps.
boost::json::object solution_view(const solver::Expression& solution);

/// The same, with its method. With a writer it also says what to aim for.
boost::json::object lesson_view(const solver::Expression& solution,
                                const wording::ReplyWriter* writer = nullptr);

/// For a puzzle that has a solution.
boost::json::object taught_view(const game::Puzzle& puzzle, const wording::ReplyWriter& writer);

/// The hints that were given, as they stand where the last was asked, the cards that the last one
/// points at, and what share of the points the next would cost.
boost::json::object hints_view(const game::Puzzle& puzzle, const game::Work& work,
                               bool earns_points, const wording::ReplyWriter& writer);

/// A hand with the solutions that players found, the commonest first, and a lesson on one of them.
/// If nobody found any, the lesson is the coach's. `finds` counts the players for each place in the
/// solver's list.
boost::json::object finds_view(const game::Puzzle& puzzle, std::span<const int> finds,
                               bool may_reveal = true);

}  // namespace bot24::site::web
