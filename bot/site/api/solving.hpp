#pragma once

#include <functional>
#include <vector>

#include "bot/reading/reader.hpp"
#include "bot/site/api/parameters.hpp"

// How the solve API, MCP and the command line read hands and write their solutions.
namespace bot24::site::api {

/// A command makes its reader only if a text needs it, since that takes longer than a search.
using LazyReader = std::function<const reading::Reader&()>;

/// Whether it is one or more lists such as `1,4,5,6`, which are taken just as they stand. A chat's
/// reader could take the last number for the target.
bool is_plain_list(std::string_view text, const game::Search& defaults);

/// The search with the numbers of one such list.
game::Search read_list(std::string_view list, game::Search search = {});

/// The exercise with the default rules as well as its own, and the default target unless it names
/// one.
game::Search with_defaults(const game::Exercise& exercise, const game::Search& defaults);

/// Up to ten hands, from `numbers` or from a `text` that is read as chat reads it. `defaults` has
/// the target and the rules that hold unless the parameters say otherwise.
std::vector<game::Search> read_hands(const Parameters& parameters, const game::Search& defaults,
                                     const LazyReader& reader);
game::Search read_one_hand(const Parameters& parameters, const game::Search& defaults,
                           const LazyReader& reader);

/// `{"numbers":[1,4,5,6],"target":24,"solutions":["4/(1-5/6)",…],"difficulty":0.99}`, on one line.
std::string solutions_json(const game::Search& search, const game::Findings& found);

/// Boost.JSON would write 0.99 as 9.9E-1.
std::string difficulty_json(std::optional<double> difficulty);

}  // namespace bot24::site::api
