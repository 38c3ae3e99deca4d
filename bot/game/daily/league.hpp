#pragma once

#include "bot/game/context.hpp"

/// A group's league: its members' daily puzzles count there, wherever they are solved.
namespace bot24::game {

/// Whoever plays in a group is in its league for so long.
inline constexpr std::chrono::days league_membership{14};

/// After the day's first solver, a group hears of the others so much later, and together.
inline constexpr std::chrono::hours league_news_delay{4};

/// What the group's post of today's puzzle tells of its league.
outcome::DailyShown::League league_report(const GameContext& context, Series series);

/// Everyone in the group has now seen that solution of the puzzle.
void note_posted(GameContext& context, const DailyPuzzle& puzzle, std::optional<int> solution);
/// Whether the solution had been posted in that sheet's group by then.
bool had_seen(const DailySheet& sheet, const Solve& solve);

/// Notes that someone in the group has solved the puzzle, which keeps its run of days.
void note_group_solver(GameContext& context, const DailyPuzzle& puzzle, const Person& player);

/// Ranks a result from another chat here too, with its points. False if the player is on that
/// date's ranking already, or the date's solution has been shown.
bool enter_in_league(GameContext& context, DailyResult result);

/// The same, and the group is told, now or later.
void hear_of_result(GameContext& context, const DailyResult& result);

/// Tells the group of its latest solvers, if that is due.
void tell_league_news(GameContext& context);
void drop_from_league_news(ChatState& state, const std::string& user);

/// The actor has asked for the puzzle in a group, and may have solved it before they were a member.
void note_interest(GameContext& context);
/// The actor came to their direct chat by the button of the group with this code, if there is one.
/// Gives what they must be told besides the puzzle.
std::optional<Notice> join_by_button(GameContext& context, const std::string& code);
void change_membership(GameContext& context, const intent::Membership& wish);

}  // namespace bot24::game
