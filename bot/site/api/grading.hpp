#pragma once

#include "bot/site/api/solving.hpp"
#include "bot/wording/reply_writer.hpp"

// How the check API, MCP and the command line grade an answer.
namespace bot24::site::api {

BOOST_DEFINE_ENUM_CLASS(Reason, wrong_value, wrong_numbers, breaks_rule, unreadable)

struct Grade {
  game::Exercise exercise;
  /// Empty for a right answer.
  std::optional<Reason> reason;
  /// Both are empty if the answer has no calculation. It may name a missing card, or say that there
  /// is no solution.
  std::optional<game::Attempt> attempt;
  std::optional<game::Mark> mark;
};

/// Only what is in the last `<answer>` tags counts, and only the end of what is too long for a
/// chat.
Grade grade(const game::Search& hand, std::string_view answer, const LazyReader& reader);

/// From the parameters of a hand, and its `answer`.
Grade grade(const Parameters& parameters, const game::Search& defaults, const LazyReader& reader);

std::string explanation_of(const Grade& grade, const wording::ReplyWriter& writer);

/// `{"correct":false,"reason":"wrong_value","expression":"8*3+8-3"}`.
boost::json::object grade_json(const Grade& grade);

}  // namespace bot24::site::api
