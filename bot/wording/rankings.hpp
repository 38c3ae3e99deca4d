#pragma once

#include "bot/wording/wording.hpp"

namespace bot24::wording {

inline constexpr std::size_t leaders_shown = 3;

/// A medal or a number, for a place from 0.
std::string place_mark(std::size_t place);
/// `key` names another text than the usual one.
std::string ranking_line(const ReplyWriter& writer, std::size_t place, const game::Standing& entry,
                         std::string_view key = {});
/// `alone`: the one player of a direct chat's match, who needs no place.
Reply ranking(const ReplyWriter& writer, Kind kind, const std::string& heading,
              const std::vector<game::Standing>& standings, std::size_t max_shown,
              bool alone = false);

Reply word(const ReplyWriter& writer, const outcome::Standings& standings);
Reply word(const ReplyWriter& writer, const outcome::MatchOver& over);

}  // namespace bot24::wording
