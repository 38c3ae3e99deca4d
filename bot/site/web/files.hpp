#pragma once

#include <map>

#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::site::web {

/// The files of the game's page and of the console, which are built into the binary, by their paths
/// below `bot/page`.
const std::map<std::string_view, std::string_view>& page_files();

/// Serves the scripts, styles and pictures below `prefix`. The quota must outlive the router.
void add_file_routes(net::Router& router, std::string_view prefix, net::Quota& quota);

std::string escaped(std::string text);

const wording::Catalogue& preferred_catalogue(const wording::Catalogues& catalogues,
                                              const net::Request& request);

/// An HTML file with each `{key}` filled in from `markup`, or else from the catalogue.
std::string filled_in(std::string_view file, const wording::Catalogue& catalogue,
                      const wording::Arguments& markup);

/// Such a file as a page. `more_sources` are what it may connect to besides its own origin, each
/// after a space.
net::Response html_response(std::string_view file, const wording::Catalogue& catalogue,
                            std::string_view more_sources = {},
                            const wording::Arguments& markup = {});

}  // namespace bot24::site::web
