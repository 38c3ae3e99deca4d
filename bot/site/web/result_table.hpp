#pragma once

#include <boost/json/object.hpp>

#include "bot/store/results.hpp"
#include "bot/wording/tags.hpp"

namespace bot24::site::web {

/// For the page: the hands, and each player's milliseconds and hints on each.
boost::json::object results_view(const store::MatchResults& results,
                                 const wording::Catalogue& catalogue, const wording::Tags& tags);

/// A row of headings, then one for each player: their name, their totals, and for each hand their
/// seconds and their hints.
using ResultTable = std::vector<std::vector<std::string>>;

ResultTable result_table(const store::MatchResults& results, const wording::Catalogue& catalogue,
                         const wording::Tags& tags);

/// In the form that Excel and WPS open by a double click, with each name as text.
std::string to_csv(const ResultTable& table);

}  // namespace bot24::site::web
