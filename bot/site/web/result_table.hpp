#pragma once

#include "bot/chat/catalogue.hpp"
#include "bot/service/rooms.hpp"

namespace bot24::site::web {

/// A row of headings, then one for each player: their name, their totals, and for each hand their
/// seconds and their hints.
using ResultTable = std::vector<std::vector<std::string>>;

ResultTable result_table(const service::RoomView& view, const chat::Catalogue& catalogue);

/// In the form that Excel and WPS open by a double click, with each name as text.
std::string to_csv(const ResultTable& table);

}  // namespace bot24::site::web
